#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "groundwork/chunks/streamer.h"

namespace groundwork::chunks {

struct LoadedChunk {
  Chunk chunk;
  std::shared_ptr<void> prepared;  // after the chunk, which it may point into, so that it goes first
  std::string failure;             // empty if it loaded
};

using LoadedPointer = std::unique_ptr<LoadedChunk>;

// The loading thread and its queues. The lock is never held during a load.
class Loader {
 public:
  // `load` must not throw.
  explicit Loader(std::function<LoadedPointer(GridCell)> load);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader();

  // Replaces the queue, most urgent first. Cells that are being loaded, or wait to be taken, are not loaded again.
  void request(const std::vector<GridCell>& cells);
  // Null if nothing has arrived.
  LoadedPointer take();
  // Frees the chunk on the loading thread.
  void discard(LoadedPointer chunk);

 private:
  void work();
  void wait_for_work(std::unique_lock<std::mutex>& lock);

  std::function<LoadedPointer(GridCell)> load_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<GridCell> queue_;
  std::optional<GridCell> in_flight_;
  std::deque<LoadedPointer> arrived_;
  std::atomic<bool> has_arrivals_ = false;  // spares most updates the lock
  std::vector<LoadedPointer> discarded_;
  bool is_parked_ = false, stopping_ = false;
  std::thread thread_;  // last, so that it starts with the rest in place
};

}  // namespace groundwork::chunks
