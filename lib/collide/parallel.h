#pragma once

#include <cstddef>
#include <functional>

#include "wide.h"

namespace groundwork::collide {

// Calls work(begin, end) on oneTBB's threads, for ranges of at least about `grain` that cover 0 to count.
// Where the ranges split varies from run to run, so results must not depend on it.
void parallel_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

template <typename Work>
GROUNDWORK_WIDE void for_range(std::size_t begin, std::size_t end, const Work& work) {
  for (std::size_t i = begin; i < end; ++i) work(i);
}

// For many light items.
template <typename Work>
void parallel_each(std::size_t count, const Work& work) {
  parallel_ranges(count, 2048, [&](std::size_t begin, std::size_t end) { for_range(begin, end, work); });
}

// For items that are each worth a thread.
void parallel_tasks(std::size_t count, const std::function<void(std::size_t)>& work);

// Maps fresh memory on all threads, so that the one that fills it with zeros doesn't wait for each page.
void fault_in(void* memory, std::size_t bytes);

// Runs both at once. For a step that can't be divided, with other work to keep the threads busy.
void side_by_side(const std::function<void()>& first, const std::function<void()>& second);

}  // namespace groundwork::collide
