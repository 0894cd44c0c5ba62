#pragma once

#include "groundwork/build/options.h"
#include "groundwork/build/stamp.h"

namespace groundwork::build {

// Throws kCheckFailed if the depfile's path holds something other than a depfile of ours.
void claim_depfile(const BuildOptions& options);

// Unless there is none to write, or this is a check. An input that is missing stands for the folder in which it would
// appear. Returns a warning for each path that Make and Ninja can't both read. Throws kUsage for an output whose path
// would break the file's lines.
std::vector<std::string> write_depfile(const BuildOptions& options, const Paths& outputs, const Paths& inputs);

}  // namespace groundwork::build
