#pragma once

#include "groundwork/core/progress.h"

namespace groundwork::cli {

// For one step of a job: its 0 to 1 becomes `start` to `start + share` of the whole.
inline Progress part_of(const Progress& whole, float start, float share) {
  return [=](std::string_view stage, float done) { return !whole || whole(stage, start + share * done); };
}

}  // namespace groundwork::cli
