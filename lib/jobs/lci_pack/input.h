#pragma once

#include "groundwork/chunks/source.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

// find_collision, with its notes logged. Throws kBadInput if there is none.
CollisionSource locate(const Path& path, Log& log);

// Also says so if a mesh had to be turned or scaled.
LciFile open_chunks(const CollisionSource& source, Log& log);

}  // namespace groundwork::jobs
