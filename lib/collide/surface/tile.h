#pragma once

#include "schedule/ground_plan.h"
#include "simplify/stitch.h"
#include "surface/marching_cubes.h"
#include "tuning.h"

namespace groundwork::collide {

// The part of a place that is meshed at one time. The surface is made in a halo too, so that its edge is fitted as any
// other place is, and then cut back along the faces of the cubes.
class Tile {
 public:
  Tile(const Lattice& lattice, Coord origin, const Rect& rect) : lattice_(lattice), origin_(origin), rect_(rect) {}

  bool has_seams() const { return rect_ != Rect{}; }
  // In the sector's frame.
  Box core() const { return lattice_.box_of(rect_, origin_); }
  Box halo(float voxel_m = kInfinity) const {
    return widened(core(), std::min(kTileHaloSquares * lattice_.square_m(), kTileHaloVoxels * voxel_m));
  }
  // Whether a part with this box may go on beyond the halo.
  bool cuts_short(const Box& box) const {
    const Box whole = widened(core(), lattice_.square_m() / 4);
    return !whole.contains(box.min) || !whole.contains(box.max);
  }

  struct Cut {
    std::vector<std::uint32_t> pins;  // for each vertex, 0, or 1 more than its index in `names`
    std::vector<SeamName> names;
  };
  // Removes the triangles of the halo, and leaves its vertices. `voxel_m` is that of grade 0.
  Cut cut_back(MarchedMesh& marched, float voxel_m) const;

  // For each vertex, whether it may belong to a cube at a seam.
  std::vector<std::uint8_t> near_seams(const MarchedMesh& marched, float voxel_m) const;

 private:
  struct Corners {
    Coord first_voxel;  // of the sector, in the scene
    std::array<long long, 2> low, end;
  };
  Corners corners_of_core(float voxel_m) const;

  Lattice lattice_;
  Coord origin_;
  Rect rect_;
};

}  // namespace groundwork::collide
