#include "schedule/stages.h"

#include <utility>

namespace groundwork::collide {

void Stages::Track::begin(const char* stage, float done) {
  stages_.change(std::exchange(stage_, stage), stage, share_ * (done - std::exchange(done_, done)));
  stages_.report();
}

void Stages::report_to(const Progress& progress) {
  progress_ = progress;
  caller_ = std::this_thread::get_id();
  cancelled_ = false;
  news_.clear();
}

void Stages::report() {
  std::unique_lock lock(mutex_);
  if (std::this_thread::get_id() == caller_) {
    for (const auto& [stage, done] : std::exchange(news_, {})) {
      if (cancelled_ || !progress_ || done <= reported_) continue;
      lock.unlock();
      const bool goes_on = progress_(stage, reported_ = done);
      lock.lock();
      cancelled_ = !goes_on;
    }
  }
  if (cancelled_) throw Error(ErrorKind::kCancelled, "cancelled");
}

std::vector<StageTime> Stages::times() {
  change(nullptr, nullptr, 0);
  return times_;
}

void Stages::change(const char* from, const char* to, float more_done) {
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::duration<double> passed = now - std::exchange(changed_, now);
  for (const std::size_t stage : running_) times_[stage].seconds += passed.count() / running_.size();
  done_ = std::min(1.f, done_ + more_done);

  const auto number_of = [&](const char* stage) -> std::size_t {
    const auto is_it = [&](const StageTime& time) { return time.stage == stage; };
    if (std::none_of(times_.begin(), times_.end(), is_it)) times_.push_back({stage});
    return std::find_if(times_.begin(), times_.end(), is_it) - times_.begin();
  };
  if (from != nullptr) running_.erase(std::find(running_.begin(), running_.end(), number_of(from)));
  if (to == nullptr) return;
  running_.push_back(number_of(to));
  news_.emplace_back(to, done_);
}

}  // namespace groundwork::collide
