#include "parallel.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace groundwork::collide {

void parallel_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                    [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); });
}

void parallel_tasks(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
}

void fault_in(void* memory, std::size_t bytes) {
  constexpr std::size_t kPageBytes = 4096;
  parallel_ranges(bytes / kPageBytes, 512, [memory](std::size_t begin, std::size_t end) {
    for (std::size_t page = begin; page < end; ++page) static_cast<volatile char*>(memory)[page * kPageBytes] = 0;
  });
}

void side_by_side(const std::function<void()>& first, const std::function<void()>& second) {
  tbb::parallel_invoke(first, second);
}

}  // namespace groundwork::collide
