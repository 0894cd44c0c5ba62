#pragma once

#include <functional>
#include <memory>

namespace groundwork::collide {

// Runs tasks on oneTBB's threads, as many at once as fit in a memory budget. Threads that get no task help with the
// parallel loops of those that run. A task that doesn't fit even alone runs alone.
class Scheduler {
 public:
  explicit Scheduler(double budget_bytes);
  ~Scheduler();

  // Tasks start in the order that they were added, but those that finish earlier work go before those that open new.
  enum class Turn { kFinishing, kOpening };
  // A running task may add more.
  void add(Turn turn, double bytes, std::function<void()> work);
  // Counts memory that outlives its task, until the last copy of the result is gone.
  std::shared_ptr<void> hold(double bytes);

  // Returns when all tasks are done, and calls `in_between` on this thread whenever one is. If that or a task throws,
  // no more tasks start, and the first exception is passed on.
  void run(const std::function<void()>& in_between);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace groundwork::collide
