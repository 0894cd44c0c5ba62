#pragma once

#include <cstddef>
#include <functional>

namespace groundwork::collide {

// Calls work(begin, end) on oneTBB's threads, for ranges of at least about `grain` that cover 0 to count.
// Where the ranges split varies from run to run, so results must not depend on it.
void parallel_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

// For many light items.
template <typename Work>
void parallel_each(std::size_t count, const Work& work) {
  parallel_ranges(count, 2048, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) work(i);
  });
}

// For items that are each worth a thread.
void parallel_tasks(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace groundwork::collide
