#pragma once

#include "common/command.h"

namespace groundwork::cli {

// One suite, named for the command, with the console's cases. Throws kResource.
void write_junit(const std::filesystem::path& path, const Command& command, const Console& console, int exit_code);

}  // namespace groundwork::cli
