#pragma once

#include "field/working_frame.h"
#include "groundwork/collide/generate.h"
#include "navigation/place.h"
#include "tuning.h"

namespace groundwork::collide {

// In stored coordinates, and the best first.
using SpawnCandidates = std::array<std::optional<Spawn>, kSpawnCandidates>;

// On open floor that the edits leave, near the start or else the middle of the main floor. Each faces the longest walk.
SpawnCandidates propose_spawns(const Place& place, const WorkingFrame& frame, const CollisionSettings& settings);

// The first that has floor under it and room above it in the finished mesh, set down on that floor.
std::optional<Spawn> settle_spawn(const SpawnCandidates& candidates, const Mesh& mesh, const Frame& frame,
                                  const Agent& agent);

// settings.spawn on the floor under it, with a level heading; empty if there is no room to stand there.
std::optional<Spawn> settle_given_spawn(const CollisionSettings& settings, const Mesh& mesh, const Frame& frame);

}  // namespace groundwork::collide
