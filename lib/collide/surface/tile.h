#pragma once

#include "schedule/ground_plan.h"
#include "simplify/stitch.h"
#include "tuning.h"

namespace groundwork::collide {

// A place gets two surfaces that overlap a little: a fine one within reach of where the scanner went, and a coarse one
// for all else that can be seen from there.
enum class Tier { kNear, kFar };

// The part of one tier that is meshed at one time. The surface is made in a halo too, so that its edge is fitted as any
// other place is, and then cut back along the faces of the cubes.
class Tile {
 public:
  Tile(const Lattice& lattice, Coord origin, const Rect& rect, Tier tier, float voxel_m)
      : lattice_(lattice), origin_(origin), rect_(rect), tier_(tier), voxel_m_(voxel_m) {}

  Tier tier() const { return tier_; }
  float voxel_m() const { return voxel_m_; }
  bool has_seams() const { return rect_ != Rect{}; }
  // In the sector's frame.
  Box core() const { return lattice_.box_of(rect_, origin_); }
  Box halo() const {
    return widened(core(), std::min(kTileHaloSquares * lattice_.square_m(), kTileHaloVoxels * voxel_m_));
  }
  // Whether a part with this box may go on beyond the halo.
  bool cuts_short(const Box& box) const {
    const Box whole = widened(halo(), -lattice_.square_m() / 4);
    return !whole.contains(box.min) || !whole.contains(box.max);
  }

  struct Cut {
    std::vector<std::uint32_t> kept;  // the vertices that stay
    std::vector<Triangle> triangles;  // of those
    std::vector<std::uint32_t> pins;  // for each of them, 0, or 1 more than its index in `names`
    std::vector<SeamName> names;

    template <typename Value>
    std::vector<Value> kept_of(const std::vector<Value>& values) const {
      std::vector<Value> result(kept.size());
      for (std::size_t i = 0; i < kept.size(); ++i) result[i] = values[kept[i]];
      return result;
    }
  };
  // For a mesh whose vertices are still where marching cubes put them.
  Cut plan_cut(const Mesh& mesh) const;

 private:
  Lattice lattice_;
  Coord origin_;
  Rect rect_;
  Tier tier_;
  float voxel_m_;
};

}  // namespace groundwork::collide
