// What concerns the whole process, and so is no business of the library.
#pragma once

#include <cstdint>

namespace groundwork::cli {

// Turns what would kill the process for lack of resources into a message and exit code 4.
void prepare_process();

// oneTBB starts threads in the middle of work, and a failure then unwinds the stack under those that run. So if the
// address space is capped, this starts them all now.
void start_threads_if_capped();

// If it is kept, each stage takes over the memory of the one before and doesn't fault in new pages, but the peak grows.
// If not, every large array goes back to the system as soon as it is freed.
void keep_freed_memory(bool keep);

std::uint64_t peak_memory_bytes();

}  // namespace groundwork::cli
