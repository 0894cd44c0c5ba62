#include "generate_memory.h"

#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "groundwork/collide/blocks.h"
#include "groundwork/core/text.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

// The tightest of this process's control group and those above it, in version 2 or 1.
std::uint64_t control_group_limit() {
  std::uint64_t least = UINT64_MAX;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_old = line.find(":memory:") != std::string::npos;
    if (!is_old && !line.starts_with("0::")) continue;
    fs::path folder = is_old ? "/sys/fs/cgroup/memory" : "/sys/fs/cgroup";
    for (const fs::path& part : fs::path(line.substr(line.find(':', line.find(':') + 1) + 1))) {
      if (part != "/") folder /= part;
      std::uint64_t limit = 0;
      if (std::ifstream(folder / (is_old ? "memory.limit_in_bytes" : "memory.max")) >> limit)
        least = std::min(least, limit);
    }
  }
  return least;
}

}  // namespace

std::uint64_t memory_of(const std::string& text) {
  const std::string lower = to_lower(text);
  const std::size_t at = std::min(lower.find_first_of("kmgt"), lower.size());
  const std::string rest = lower.substr(std::min(at + 1, lower.size()));
  const std::optional<double> number = parse_number(lower.substr(0, at));
  if (at == lower.size() || !number || !(rest.empty() || rest == "b" || rest == "i" || rest == "ib")) {
    throw Error(ErrorKind::kUsage, "expected a size with its unit, such as 800M or 3G, not " + quote(text));
  }
  const double bytes = std::ldexp(*number, 10 * static_cast<int>(std::string_view("kmgt").find(lower[at]) + 1));
  if (bytes < kLeastMaxMemoryBytes || bytes > 0x1p50) {
    throw Error(ErrorKind::kUsage,
                "must be from " + text_of_memory(kLeastMaxMemoryBytes) + " to 1024T, not " + quote(text));
  }
  return static_cast<std::uint64_t>(bytes);
}

std::string text_of_memory(std::uint64_t bytes) { return std::to_string(bytes >> 20) + "M"; }

std::uint64_t default_memory_here() {
  const std::uint64_t installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const std::uint64_t room = std::min(installed, control_group_limit()) / 4 * 3;
  return std::clamp(room - room % kLeastMaxMemoryBytes, kLeastMaxMemoryBytes, kDefaultMaxMemoryBytes);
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

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

}  // namespace groundwork::cli
