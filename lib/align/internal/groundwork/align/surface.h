// Splats, point clouds and meshes as the same kind of thing, so that each can be laid on any other.
#pragma once

#include <optional>
#include <vector>

#include "groundwork/cloud/point_cloud.h"
#include "groundwork/mesh/mesh.h"
#include "groundwork/splat/splats.h"

namespace groundwork::align {

struct Points {
  std::vector<Vec3> positions;
  std::vector<Vec3> colours;  // RGB from 0 to 1, or empty
  std::vector<Vec3> fronts;   // of a mesh: the way that each point's triangle faces

  void add(const Points& from, std::size_t index) {
    positions.push_back(from.positions[index]);
    if (!from.colours.empty()) colours.push_back(from.colours[index]);
    if (!from.fronts.empty()) fronts.push_back(from.fronts[index]);
  }
};

// The foreground of a scan or a mesh. Nothing in it depends on the unit or on the frame.
struct Surface {
  Points cover;                 // spread evenly over what is seen, however many splats or triangles make it
  Points centres;               // the scan's own, which are sharper but uneven; empty for a mesh
  std::optional<Vec3> up = {};  // may be wrong, so it only chooses between poses that fit equally well
  std::size_t first_half = 0;   // so many points of the cover come from every other splat or point; 0 for a mesh

  const Points& sharpest() const { return centres.positions.empty() ? cover : centres; }
};

// These throw kBadInput if there is too little to make a surface.
Surface surface_of(const Splats& splats);
Surface surface_of(const PointCloud& cloud);
Surface surface_of(const Mesh& mesh);

}  // namespace groundwork::align
