#include "schedule/scheduler.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <thread>

#include "groundwork/core/random.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using collide::Scheduler;
using Turn = Scheduler::Turn;
using namespace std::chrono_literals;

void on_threads(int count, const std::function<void()>& work) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, count);
  tbb::task_arena(count).execute(work);
}

TEST(Scheduler, RunsEveryTaskAndNeverMoreThanFits) {
  on_threads(4, [] {
    Scheduler scheduler(100);
    Random random(1);
    std::atomic<int> used = 20, done = 0;
    const std::shared_ptr<void> held = scheduler.hold(20);
    for (int i = 0; i < 200; ++i) {
      const int bytes = 1 + static_cast<int>(random.below(60));
      scheduler.add(Turn::kFinishing, bytes, [&, bytes] {
        EXPECT_LE(used += bytes, 100);
        std::this_thread::sleep_for(200us);
        used -= bytes;
        ++done;
      });
    }
    const std::thread::id caller = std::this_thread::get_id();
    scheduler.run([&] { EXPECT_EQ(std::this_thread::get_id(), caller); });
    EXPECT_EQ(done, 200);
  });
}

TEST(Scheduler, UsesAsManyThreadsAsThereAre) {
  on_threads(4, [] {
    Scheduler scheduler(100);
    std::atomic<int> started = 0, met = 0;
    for (int i = 0; i < 4; ++i) {
      scheduler.add(Turn::kFinishing, 25, [&] {
        ++started;
        for (int tries = 0; started < 4 && tries < 20'000; ++tries) std::this_thread::sleep_for(1ms);
        met += started == 4;
      });
    }
    scheduler.run([] {});
    EXPECT_EQ(met, 4);
  });
}

TEST(Scheduler, FinishesOpenWorkFirstAndRunsWhatIsTooLargeAlone) {
  Scheduler scheduler(10);
  std::string order;
  for (const char name : {'a', 'b'}) {
    scheduler.add(Turn::kOpening, 50, [&, name] {
      order += name;
      for (const char part : {'1', '2'}) scheduler.add(Turn::kFinishing, 50, [&, part] { order += part; });
    });
  }
  scheduler.run([] {});
  EXPECT_EQ(order, "a12b12");
}

TEST(Scheduler, StopsAtTheFirstFailure) {
  Scheduler scheduler(1);
  int done = 0;
  scheduler.add(Turn::kFinishing, 1, [] { throw Error(ErrorKind::kResource, "no room"); });
  scheduler.add(Turn::kFinishing, 1, [&, held = scheduler.hold(0)] { ++done; });
  EXPECT_TRUE(throws(ErrorKind::kResource, "no room", [&] { scheduler.run([] {}); }));
  EXPECT_EQ(done, 0);
}

}  // namespace
}  // namespace groundwork::test
