#include "machine_memory.h"

#include <unistd.h>
#include <algorithm>
#include <fstream>

#include "groundwork/collide/blocks.h"

namespace groundwork::jobs {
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

std::uint64_t default_memory_here() {
  const std::uint64_t installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const std::uint64_t room = std::min(installed, control_group_limit()) / 4 * 3;
  return std::clamp(room - room % kLeastMaxMemoryBytes, kLeastMaxMemoryBytes, kDefaultMaxMemoryBytes);
}

}  // namespace groundwork::jobs
