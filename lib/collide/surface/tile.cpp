#include "surface/tile.h"

namespace groundwork::collide {

// A cube stands for a corner of the voxels, and a vertex for a face between two. Corners are counted in grade 0.
Tile::Cut Tile::cut_back(MarchedMesh& marched, float voxel_m) const {
  const Coord first = origin_ * static_cast<int>(std::lround(lattice_.period_m() / voxel_m));
  const auto corner_at = [&](int square, int first_voxel) {
    return std::llround(square * (double{lattice_.square_m()} / voxel_m)) - first_voxel;
  };
  const std::array low{corner_at(rect_.low[0], first.x), corner_at(rect_.low[1], first.y)};
  const std::array end{corner_at(rect_.end[0], first.x), corner_at(rect_.end[1], first.y)};
  const auto last_corner = [&](std::uint32_t v, int axis) {
    return (marched.edges[v].voxel[axis] + 1) << marched.edges[v].grade;
  };
  std::erase_if(marched.mesh.triangles, [&](const Triangle& t) {
    const auto is_outside = [&](int axis) {
      const int corner = std::min({last_corner(t[0], axis), last_corner(t[1], axis), last_corner(t[2], axis)});
      return corner < low[axis] || corner >= end[axis];
    };
    return is_outside(0) || is_outside(1);
  });

  Cut cut{std::vector<std::uint32_t>(marched.edges.size()), {}};
  for (std::uint32_t v = 0; v < cut.pins.size(); ++v) {
    const LatticeEdge& edge = marched.edges[v];
    const auto straddles = [&](int axis) {
      const int from = edge.voxel[axis] << edge.grade, to = last_corner(v, axis);
      return edge.axis != axis && ((from < low[axis] && to >= low[axis]) || (from < end[axis] && to >= end[axis]));
    };
    if (!straddles(0) && !straddles(1)) continue;
    const Coord shared = first + Coord{edge.voxel[0], edge.voxel[1], edge.voxel[2]} * (1 << edge.grade);
    cut.names.push_back({shared.x, shared.y, shared.z, edge.axis + 3 * edge.grade});
    cut.pins[v] = cut.names.size();
  }
  return cut;
}

}  // namespace groundwork::collide
