#pragma once

#include "schedule/grid.h"
#include "surface/flatten.h"

namespace groundwork::collide {

// The edge of the shared lattice that marching cubes put a vertex on. Both sides of a seam give it the same name.
using SeamName = std::array<int, 4>;  // its voxel; then its axis, plus 3 in the far tier

// The part of a block that is meshed at one time. The surface is made a little beyond it, so that its edge is fitted as
// any other place is, and then cut back along the faces of the cubes.
class Window {
 public:
  static constexpr int kMarginSquares = 1;

  Window(const SharedGrid& grid, Coord origin, const Rect& rect)
      : grid_(grid),
        origin_(origin),
        rect_(rect),
        core_(grid.box_of(rect, origin)),
        halo_(widened(core_, kMarginSquares * grid.square_m())) {}

  const SharedGrid& grid() const { return grid_; }
  const Box& core() const { return core_; }
  const Box& halo() const { return halo_; }
  // Whether a part with this box may go on beyond the halo.
  bool cuts_short(const Box& box) const {
    const Box whole = widened(halo_, -grid_.square_m() / 4);
    return !whole.contains(box.min) || !whole.contains(box.max);
  }

  struct Cut {
    std::vector<std::uint32_t> kept;  // the vertices that stay
    std::vector<Triangle> triangles;  // of those
    std::vector<std::uint32_t> pins;  // for each of them, 0, or 1 more than its index in names()

    template <typename Value>
    std::vector<Value> kept_of(const std::vector<Value>& values) const {
      std::vector<Value> result(kept.size());
      for (std::size_t i = 0; i < kept.size(); ++i) result[i] = values[kept[i]];
      return result;
    }
  };
  // For a mesh whose vertices are still where marching cubes put them.
  Cut plan_cut(const Mesh& mesh, float voxel_m, bool far_tier);
  const std::vector<SeamName>& names() const { return names_; }

  std::vector<Plane> planes;  // of the surface's flat regions, once it is made

 private:
  SharedGrid grid_;
  Coord origin_;
  Rect rect_;
  Box core_, halo_;
  std::vector<SeamName> names_;
};

}  // namespace groundwork::collide
