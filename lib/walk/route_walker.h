#pragma once

#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourPathCorridor.h>

#include <vector>

#include "capsule_world.h"
#include "groundwork/walk/walk.h"

namespace groundwork::walking {

// Plans with Detour, and steers a Character. Each thread needs its own.
class RouteWalker {
 public:
  RouteWalker(const dtNavMesh& navmesh, const CapsuleWorld& world, const Agent& agent);

  RouteResult walk(const Route& route);

 private:
  struct Place {
    dtPolyRef polygon = 0;
    Vec3 position;
  };

  Place nearest_place(Vec3 position) const;
  // Sets the corridor, and returns its length; nothing if there is no way.
  std::optional<float> plan(const Place& from, const Place& to);
  Vec3 point_ahead(float distance);

  const CapsuleWorld& world_;
  Agent agent_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  dtPathCorridor corridor_;
  std::vector<dtPolyRef> path_;
};

}  // namespace groundwork::walking
