#pragma once

#include <chrono>
#include <utility>

#include "common/console.h"
#include "groundwork/collide/blocks.h"

namespace groundwork::cli {

class Stopwatch {
 public:
  // Seconds since the last lap.
  double lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(started_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

// What a run achieved. It holds no times or paths, and travels in the output's header for cached runs to print.
Json report_of(const MergedCollision& collision, std::size_t blocks);

// Warns of a scene so far from its origin that single precision blurs it.
void warn_of_precision(const Json& json, Console& console);

// Adds `seconds`: each stage, and `total`. Logs them with -v.
void add_seconds(const std::vector<StageTime>& stages, Json& json, Console& console);

// For people, from a report with `output`, `cached` and `seconds`.
std::string describe_report(const Json& json);

}  // namespace groundwork::cli
