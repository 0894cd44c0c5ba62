#pragma once

#include <functional>
#include <string_view>

#include "groundwork/core/error.h"

namespace groundwork {

// Told the current stage and the share of the whole job that is done, 0 to 1, on the thread that started the job.
// Return false to cancel. May be empty.
using Progress = std::function<bool(std::string_view stage, float done)>;

// Calls `progress` if there is one, and throws kCancelled if it says so.
inline void report_progress(const Progress& progress, std::string_view stage, float done) {
  if (progress && !progress(stage, done)) throw Error(ErrorKind::kCancelled, "cancelled");
}

}  // namespace groundwork
