#pragma once

#include <tbb/parallel_for.h>

#include <algorithm>

#include "groundwork/core/progress.h"

namespace groundwork::walking {

// Runs `action` on each range of a parallel loop, and reports from the calling thread between batches.
template <typename Action>
void for_ranges_with_progress(std::size_t count, const Progress& progress, std::string_view stage, Action action) {
  const std::size_t batch = std::max<std::size_t>(count / 10, 128);
  for (std::size_t first = 0; first < count; first += batch) {
    report_progress(progress, stage, static_cast<float>(first) / static_cast<float>(count));
    tbb::parallel_for(tbb::blocked_range<std::size_t>(first, std::min(first + batch, count)),
                      [&](const tbb::blocked_range<std::size_t>& range) { action(range.begin(), range.end()); });
  }
}

}  // namespace groundwork::walking
