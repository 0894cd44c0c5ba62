#include "schedule/scheduler.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <map>
#include <mutex>

namespace groundwork::collide {

struct Scheduler::State {
  struct Task {
    double bytes;
    std::function<void()> work;
  };

  std::mutex mutex;
  double free_bytes = 0;
  std::size_t running = 0;
  std::multimap<Turn, Task> waiting;
  std::exception_ptr failure;
  tbb::task_group tasks;
  // The caller waits for `alarm`, whose one task is held back until another ends. Unlike a condition variable, that
  // lets it work meanwhile.
  tbb::task_group alarm;
  tbb::task_handle ring;

  // With the mutex held.
  void start_what_fits() {
    const std::size_t threads =
        std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                              tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
    while (!failure && !waiting.empty() && running < threads &&
           (running == 0 || waiting.begin()->second.bytes <= free_bytes)) {
      const auto task = std::make_shared<Task>(std::move(waiting.extract(waiting.begin()).mapped()));
      free_bytes -= task->bytes;
      ++running;
      tasks.run([this, task] {
        // Isolated, or a thread that waits for its own loop could take up another task, and hold this one up.
        attempt([&] { tbb::this_task_arena::isolate(task->work); });
        task->work = nullptr;
        const std::lock_guard lock(mutex);
        free_bytes += task->bytes;
        --running;
        start_what_fits();
        if (ring) alarm.run(std::move(ring));
      });
    }
  }

  void attempt(const std::function<void()>& work) {
    try {
      work();
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  }
};

Scheduler::Scheduler(double budget_bytes) : state_(std::make_unique<State>()) { state_->free_bytes = budget_bytes; }

Scheduler::~Scheduler() { state_->waiting.clear(); }  // while what they hold can still be given back

void Scheduler::add(Turn turn, double bytes, std::function<void()> work) {
  const std::lock_guard lock(state_->mutex);
  state_->waiting.emplace(turn, State::Task{bytes, std::move(work)});
}

std::shared_ptr<void> Scheduler::hold(double bytes) {
  const auto take = [state = state_.get()](double taken) {
    const std::lock_guard lock(state->mutex);
    state->free_bytes -= taken;
  };
  take(bytes);
  return {nullptr, [take, bytes](void*) { take(-bytes); }};
}

void Scheduler::run(const std::function<void()>& in_between) {
  State& s = *state_;
  for (;;) {
    {
      const std::lock_guard lock(s.mutex);
      s.start_what_fits();
      if (s.running == 0) break;
      s.ring = s.alarm.defer([] {});
    }
    s.alarm.wait();
    s.attempt(in_between);
  }
  s.tasks.wait();
  if (s.failure) std::rethrow_exception(s.failure);
}

}  // namespace groundwork::collide
