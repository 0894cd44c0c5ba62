// Where a player gets to who takes no notice of the navigation mesh, and just keeps running.
#pragma once

#include "capsule_world.h"
#include "islands.h"

namespace groundwork::walking {

// The island of the floor under a point, or of the nearest within reach; and that place on it.
std::optional<std::pair<std::size_t, Vec3>> island_at(const dtNavMesh& navmesh, const std::vector<Island>& islands,
                                                      Vec3 point, Vec3 reach);

struct Runs {
  std::vector<bool> is_reached;  // by island
  std::vector<Escape> escapes;   // the reachable ones first, and then the widest
};

// Runs over every edge of the first island, and of each that such a run leads to. Below `bottom_y` there is nothing.
// With `try_doors`, it then does the same from the islands that lie just behind what stops such a run, at its level.
Runs run_over_edges(const dtNavMesh& navmesh, const std::vector<Island>& islands, std::size_t first,
                    const CapsuleWorld& world, float bottom_y, const Agent& agent, bool try_doors);

}  // namespace groundwork::walking
