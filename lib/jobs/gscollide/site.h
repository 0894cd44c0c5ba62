// Several scans as one site. Each may name another that it was aligned to, and so on.
#pragma once

#include <utility>

#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

struct Site {
  std::vector<Transform> placements;  // by input, to the first one's stored coordinates; empty if none moves
  Paths settings_files;               // all that count, whether or not they are there
};

// Scans that were aligned to nothing are taken to share their coordinates. Throws kBadInput for a damaged settings
// file.
Site lay_out_site(const Paths& inputs, Log& log);

// A site has the coordinates, the settings and the name of its first input. If that was aligned to another of them,
// this puts the other first, so that the order in which they were named does not matter.
Paths anchor_first(Paths inputs);

// Whether `other` is a scan that settings place in one site with `scan`.
bool is_part_of_site(const Path& other, const Path& scan);

// anchor_first for the scans of a request. One that stands in the place of its mesh is among them.
template <typename Request>
Request with_anchor_first(Request request) {
  if (!request.scan.use_settings) return request;
  if constexpr (requires { request.inputs; }) {
    request.inputs = anchor_first(std::move(request.inputs));
  } else {
    Paths& scenes = request.more_scenes;
    if (is_part_of_site(request.mesh, request.scene)) scenes.insert(scenes.begin(), std::exchange(request.mesh, {}));
    scenes.insert(scenes.begin(), request.scene);
    scenes = anchor_first(std::move(scenes));
    request.scene = scenes.front();
    scenes.erase(scenes.begin());
  }
  return request;
}

// Whether the two scans have one settings file, as a.ply and a.spz do.
bool share_settings(const Path& a, const Path& b);

}  // namespace groundwork::jobs
