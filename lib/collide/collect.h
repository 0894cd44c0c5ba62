#pragma once

#include <algorithm>
#include <vector>

#include "parallel.h"

namespace groundwork::collide {

// Calls find(i, found) for many light items on all threads, and returns what they append, in the order of the items.
template <typename T, typename Find>
std::vector<T> parallel_collect(std::size_t count, const Find& find) {
  constexpr std::size_t kBatch = 4096;
  std::vector<std::vector<T>> batches((count + kBatch - 1) / kBatch);
  parallel_tasks(batches.size(), [&](std::size_t batch) {
    std::vector<T> found;
    for_range(batch * kBatch, std::min(count, (batch + 1) * kBatch), [&](std::size_t i) { find(i, found); });
    batches[batch] = std::move(found);
  });
  std::size_t total = 0;
  for (const std::vector<T>& batch : batches) total += batch.size();
  std::vector<T> all;
  all.reserve(total);
  for (const std::vector<T>& batch : batches) all.insert(all.end(), batch.begin(), batch.end());
  return all;
}

// The numbers below `count` that pass a test, in order.
template <typename Test>
std::vector<std::uint32_t> parallel_select(std::size_t count, const Test& passes) {
  return parallel_collect<std::uint32_t>(count, [&](std::uint32_t i, std::vector<std::uint32_t>& found) {
    if (passes(i)) found.push_back(i);
  });
}

}  // namespace groundwork::collide
