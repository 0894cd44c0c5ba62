#pragma once

#include <cstdint>
#include <string>

namespace groundwork::cli {

// From "3G", "1.5GiB" or "800 MB", all in powers of 1,024. Throws kUsage.
std::uint64_t memory_of(const std::string& text);
// Such as "768M".
std::string text_of_memory(std::uint64_t bytes);

// The default, or less if the machine, or this process's control group, would not have room for that.
std::uint64_t default_memory_here();
std::uint64_t peak_memory_bytes();

// Each stage then takes over the memory of the one before, and doesn't fault in new pages. The peak grows a little.
void keep_freed_memory();

}  // namespace groundwork::cli
