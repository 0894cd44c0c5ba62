#include "loader.h"

#include <pthread.h>

#include <utility>

namespace groundwork::chunks {

Loader::Loader(std::function<LoadedPointer(GridCell)> load) : load_(std::move(load)), thread_([this] { work(); }) {}

Loader::~Loader() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Loader::request(const std::vector<GridCell>& cells) {
  const std::lock_guard lock(mutex_);
  std::vector<GridCell> under_way;
  if (in_flight_) under_way.push_back(*in_flight_);
  for (const LoadedPointer& loaded : arrived_) under_way.push_back(loaded->chunk.cell);
  std::sort(under_way.begin(), under_way.end());
  queue_.clear();
  for (const GridCell cell : cells) {
    if (!std::binary_search(under_way.begin(), under_way.end(), cell)) queue_.push_back(cell);
  }
  if (is_parked_ && !queue_.empty()) wake_.notify_one();
}

LoadedPointer Loader::take() {
  if (!has_arrivals_) return nullptr;
  const std::lock_guard lock(mutex_);
  LoadedPointer loaded = std::move(arrived_.front());
  arrived_.pop_front();
  has_arrivals_ = !arrived_.empty();
  return loaded;
}

void Loader::discard(LoadedPointer chunk) {
  const std::lock_guard lock(mutex_);
  discarded_.push_back(std::move(chunk));
  if (is_parked_) wake_.notify_one();
}

// Waking a thread would be most of an update's cost. So while the camera is on the move this one looks for work by
// itself, and it needs waking only after a pause.
void Loader::wait_for_work(std::unique_lock<std::mutex>& lock) {
  constexpr std::chrono::milliseconds kLookEvery(2);
  constexpr int kLooksBeforeParking = 1000;
  const auto has_work = [this] { return stopping_ || !queue_.empty() || !discarded_.empty(); };
  for (int look = 0; look < kLooksBeforeParking && !has_work(); ++look) wake_.wait_for(lock, kLookEvery);
  is_parked_ = true;
  wake_.wait(lock, has_work);
  is_parked_ = false;
}

void Loader::work() {
#ifdef SCHED_BATCH
  // Otherwise waking this thread may take the core from the one that woke it, in the middle of its frame.
  const sched_param priority{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &priority);
#endif
  std::unique_lock lock(mutex_);
  for (;;) {
    wait_for_work(lock);
    if (stopping_) return;
    std::vector<LoadedPointer> discarded = std::exchange(discarded_, {});
    if (!queue_.empty()) {
      in_flight_ = queue_.front();
      queue_.pop_front();
    }
    const std::optional<GridCell> cell = in_flight_;
    lock.unlock();
    discarded.clear();
    LoadedPointer loaded = cell ? load_(*cell) : nullptr;
    lock.lock();
    in_flight_.reset();
    if (loaded == nullptr) continue;
    arrived_.push_back(std::move(loaded));
    has_arrivals_ = true;
  }
}

}  // namespace groundwork::chunks
