#pragma once

#include <chrono>
#include <mutex>
#include <thread>

#include "groundwork/collide/generate.h"

namespace groundwork::collide {

// Tells the caller of progress, and adds up the time of each stage. Tasks that run at once share the time evenly.
class Stages {
 public:
  // One task's way through its stages.
  class Track {
   public:
    // `share` is the task's part of the whole job.
    Track(Stages& stages, float share) : stages_(stages), share_(share) {}
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    ~Track() { stages_.change(stage_, nullptr, share_ * (1 - done_)); }

    // Ends the stage before; `done` is of the task. Throws kCancelled once the caller has asked to stop.
    void begin(const char* stage, float done);

   private:
    Stages& stages_;
    float share_, done_ = 0;
    const char* stage_ = nullptr;
  };

  // `progress` will be called on this thread only.
  void report_to(const Progress& progress);
  // On that thread, passes on what has happened since the last call. Throws kCancelled.
  void report();
  std::vector<StageTime> times();

 private:
  void change(const char* from, const char* to, float more_done);

  std::mutex mutex_;
  Progress progress_;
  std::thread::id caller_;
  bool cancelled_ = false;
  float done_ = 0, reported_ = -1;
  std::vector<std::pair<const char*, float>> news_;
  std::vector<StageTime> times_;
  std::vector<std::size_t> running_;  // for each task, its stage in times_
  std::chrono::steady_clock::time_point changed_;
};

}  // namespace groundwork::collide
