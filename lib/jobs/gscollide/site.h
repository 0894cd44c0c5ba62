// Several scans as one site. Each may name another that it was aligned to, and so on.
#pragma once

#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

struct Site {
  std::vector<Transform> placements;  // by input, to the first one's stored coordinates; empty if none moves
  Paths settings_files;               // all that count, whether or not they are there
};

// Scans that were aligned to nothing are taken to share their coordinates. Throws kBadInput for a damaged settings file.
Site lay_out_site(const Paths& inputs, Log& log);

// Whether the two scans have one settings file, as a.ply and a.spz do.
bool share_settings(const Path& a, const Path& b);

}  // namespace groundwork::jobs
