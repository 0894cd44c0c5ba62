// Preloaded into a command, so that a fault strikes at an exact point. These variables choose it:
//   FAULT_AT_WRITE=N    half way through the Nth write to a file, from 1, the disk is full...
//   FAULT_SIGNAL=S      ...or this signal arrives; without FAULT_AT_WRITE, just before the first rename
//   FAULT_NAMED_ONLY    the file system has no files without names, as NFS has none
//   FAULT_UNPRIVILEGED  root obeys permissions too
//   FAULT_MEMORY_KB=K   the address space may grow by this much
//   FAULT_CORES=N       the machine seems to have this many
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdlib>
#include <fstream>

namespace {

long setting(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtol(text, nullptr, 10) : 0;
}

[[gnu::constructor]] void restrict_process() {
  std::signal(SIGINT, SIG_DFL);  // a shell's background jobs inherit it ignored
  if (setting("FAULT_UNPRIVILEGED") != 0) {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> none{};
    if (syscall(SYS_capset, &header, none.data()) != 0) std::abort();
  }
  if (const long kilobytes = setting("FAULT_MEMORY_KB"); kilobytes > 0) {
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * getpagesize() + kilobytes * 1024;
    const rlimit limit{bytes, bytes};
    if (setrlimit(RLIMIT_AS, &limit) != 0) std::abort();
  }
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved.
extern "C" {

ssize_t write(int descriptor, const void* bytes, std::size_t count) {
  static std::atomic<long> writes = 0;
  struct stat status {};
  const long fatal = setting("FAULT_AT_WRITE");
  if (fatal > 0 && descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    const long number = ++writes;
    if (number == fatal) count /= 2;
    if (number > fatal) {
      if (const long signal = setting("FAULT_SIGNAL"); signal != 0) std::raise(static_cast<int>(signal));
      errno = ENOSPC;
      return -1;
    }
  }
  return syscall(SYS_write, descriptor, bytes, count);
}

int sched_getaffinity(pid_t process, std::size_t size, cpu_set_t* cores) noexcept {
  CPU_ZERO_S(size, cores);
  if (syscall(SYS_sched_getaffinity, process, size, cores) < 0) return -1;
  for (long core = 0; core < setting("FAULT_CORES"); ++core) CPU_SET_S(core, size, cores);
  return 0;
}

long sysconf(int name) noexcept {
  static const auto real = reinterpret_cast<long (*)(int)>(dlsym(RTLD_NEXT, "sysconf"));
  return name == _SC_NPROCESSORS_ONLN ? std::max(real(name), setting("FAULT_CORES")) : real(name);
}

int rename(const char* from, const char* to) noexcept {
  const long signal = setting("FAULT_SIGNAL");
  if (signal != 0 && setting("FAULT_AT_WRITE") == 0) std::raise(static_cast<int>(signal));
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int open(const char* path, int flags, ...) {
  const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
  if (is_nameless && setting("FAULT_NAMED_ONLY") != 0) {
    errno = EOPNOTSUPP;
    return -1;
  }
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = is_nameless || (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return openat(AT_FDCWD, path, flags, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
