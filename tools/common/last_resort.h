#pragma once

namespace groundwork::cli {

// oneTBB's threads start each other, and nothing can catch their failure to. This turns that, and running out of memory
// where no exception may pass, from an abort into a message and exit code 4.
void exit_cleanly_without_resources();

// oneTBB starts threads in the middle of work, and a failure then unwinds the stack under those that run. So if the
// address space is capped, this starts them all now.
void start_threads_if_capped();

}  // namespace groundwork::cli
