#pragma once

#include <chrono>

#include "groundwork/collide/generate.h"

namespace groundwork::collide {

// Reports progress, and adds up the time of each stage.
class Stages {
 public:
  explicit Stages(const Progress& progress) : progress_(progress) {}

  // Ends the stage before. A stage may run several times.
  void begin(const std::string& stage, float done) {
    end();
    report_progress(progress_, stage, done);
    const auto is_it = [&](const StageTime& time) { return time.stage == stage; };
    current_ = std::find_if(times_.begin(), times_.end(), is_it) - times_.begin();
    if (current_ == times_.size()) times_.push_back({stage});
  }
  // It may go on afterwards.
  std::vector<StageTime> finish() {
    end();
    return times_;
  }

 private:
  void end() {
    const auto now = std::chrono::steady_clock::now();
    if (!times_.empty()) times_[current_].seconds += std::chrono::duration<double>(now - started_).count();
    started_ = now;
  }

  const Progress& progress_;
  std::vector<StageTime> times_;
  std::size_t current_ = 0;
  std::chrono::steady_clock::time_point started_;
};

}  // namespace groundwork::collide
