#pragma once

namespace groundwork::cli {

// oneTBB's threads start each other, and nothing can catch their failure to. This turns that, and running out of memory
// where no exception may pass, from an abort into a message and exit code 4.
void exit_cleanly_without_resources();

}  // namespace groundwork::cli
