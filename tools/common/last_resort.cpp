#include "common/last_resort.h"

#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <exception>
#include <string_view>

#include "common/command.h"

namespace groundwork::cli {
namespace {

std::terminate_handler usual_handler = nullptr;

bool lacks_resources(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::bad_alloc&) {
    return true;
  } catch (const std::exception& error) {
    return std::string_view(error.what()).starts_with("pthread_create");
  } catch (...) {
    return false;
  }
}

bool is_capped(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void exit_cleanly_without_resources() {
  usual_handler = std::set_terminate([] {
    if (const std::exception_ptr thrown = std::current_exception(); !thrown || !lacks_resources(thrown))
      usual_handler();
    std::fputs("error: out of memory, or of threads; fewer --threads need less of both\n", stderr);
    _exit(kNoResources);
  });
}

void start_threads_if_capped() {
  if (!is_capped(RLIMIT_AS) && !is_capped(RLIMIT_DATA)) return;
  const std::size_t threads =
      std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  std::atomic<std::size_t> started = 0;
  const auto meet = [&] {
    ++started;
    for (int tries = 0; started < threads && tries < 2000; ++tries) usleep(500);
  };
  tbb::task_group group;
  try {
    for (std::size_t i = 1; i < threads; ++i) group.run(meet);
    meet();
    group.wait();
  } catch (...) {
    std::terminate();
  }
}

}  // namespace groundwork::cli
