#pragma once

#include "job.h"
#include "schedule/partition.h"
#include "schedule/plan.h"
#include "simplify/stitch.h"

namespace groundwork::collide {

struct BlockSurvey {
  Coord origin;     // of its frame, in periods
  Workspace space;  // without Gaussians
  Place place;
  std::vector<Square> squares;  // with their splats
};

// Holds no more than a batch and a sample of the splats at a time. Without a standard, the block sets its own.
BlockSurvey survey_block(const Spool& spool, const Decisions& shared, const Block& block, const Agent& agent,
                         std::optional<FloorStandard> standard);

struct BlockFigures {
  Transform from_stored;  // to the frame of its meshes
  float voxel_m = 0, tolerance_m = 0;
  double floor_m2 = 0, sealed_m2 = 0;
  LeftOut left_out;  // beyond what the plan counts
  std::size_t thinned_by = 1;
};

struct BlockMesh {
  BlockFigures figures;
  Unstitched unstitched;
  Mesh fence;

  template <typename Self, typename Visit>
  static void members(Self& block, Visit& visit) {
    auto& surface = block.unstitched.surface;
    visit(block.figures, surface.mesh.vertices, surface.mesh.triangles, surface.quadrics, block.unstitched.names,
          block.unstitched.planes, block.fence.vertices, block.fence.triangles);
  }
};

// Surveys the block once, and meshes it in as many windows as memory demands.
BlockMesh mesh_block(const Spool& spool, const Decisions& shared, const Block& block, const CollisionSettings& settings,
                     Stages& stages);

// For a scene without a floor, which has one block. `splats` are one in `thinned_by` of the scene's.
BlockMesh mesh_object(Splats splats, std::size_t thinned_by, const Decisions& shared, const CollisionSettings& settings,
                      Stages& stages);

}  // namespace groundwork::collide
