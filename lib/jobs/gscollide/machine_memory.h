#pragma once

#include <cstdint>

namespace groundwork::jobs {

// The default, or less if the machine, or this process's control group, would not have room for that.
std::uint64_t default_memory_here();

}  // namespace groundwork::jobs
