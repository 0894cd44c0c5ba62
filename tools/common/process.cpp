#include "common/process.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <exception>
#include <fstream>
#include <string_view>

#include "groundwork/jobs/job.h"

namespace groundwork::cli {
namespace {

constexpr std::size_t kStartingBytesPerThread = 6 << 20;  // a stack, and a first block of oneTBB's allocator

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

[[noreturn]] void exit_for_lack_of_resources() {
  std::fputs("error: out of memory, or of threads; fewer --threads need less of both\n", stderr);
  _exit(static_cast<int>(jobs::Status::kNoResources));
}

bool is_capped(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void prepare_process() {
  // A file-size limit then fails the write, with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  // The files of one output, which may be thousands, are safest if they stay open until all are written.
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
  // oneTBB's threads start each other, and nothing can catch their failure to; nor a lack of memory where no exception
  // may pass.
  usual_handler = std::set_terminate([] {
    if (const std::exception_ptr thrown = std::current_exception(); !thrown || !lacks_resources(thrown))
      usual_handler();
    exit_for_lack_of_resources();
  });
}

void start_threads_if_capped() {
  if (!is_capped(RLIMIT_AS) && !is_capped(RLIMIT_DATA)) return;
  const std::size_t threads =
      std::min<std::size_t>(tbb::this_task_arena::max_concurrency(),
                            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  // oneTBB 2022 spins for ever if an allocation fails while it sets itself up, so that much room is made sure of first.
  const std::size_t bytes = (threads + 2) * kStartingBytesPerThread;
  void* room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED) exit_for_lack_of_resources();
  munmap(room, bytes);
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

void keep_freed_memory([[maybe_unused]] bool keep) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 256 << 10);
  mallopt(M_MMAP_MAX, keep ? 0 : 1 << 16);
  mallopt(M_TRIM_THRESHOLD, keep ? 1 << 30 : 1 << 20);
#endif
}

std::uint64_t peak_memory_bytes() {
  // getrusage would count the memory of the process that started this one.
  std::ifstream status("/proc/self/status");
  std::uint64_t kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  return kilobytes << 10;
}

}  // namespace groundwork::cli
