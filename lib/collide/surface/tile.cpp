#include "surface/tile.h"

#include "parallel.h"

namespace groundwork::collide {

// A cube stands for a corner of the voxels, and a vertex for a face between two. Corners are counted in grade 0.
Tile::Corners Tile::corners_of_core(float voxel_m) const {
  const Coord first = origin_ * static_cast<int>(std::lround(lattice_.period_m() / voxel_m));
  const auto corner_at = [&](int square, int first_voxel) {
    return std::llround(square * (double{lattice_.square_m()} / voxel_m)) - first_voxel;
  };
  return {first,
          {corner_at(rect_.low[0], first.x), corner_at(rect_.low[1], first.y)},
          {corner_at(rect_.end[0], first.x), corner_at(rect_.end[1], first.y)}};
}

std::vector<std::uint8_t> Tile::near_seams(const MarchedMesh& marched, float voxel_m) const {
  const Corners core = corners_of_core(voxel_m);
  std::vector<std::uint8_t> is_near(marched.edges.size());
  parallel_each(is_near.size(), [&](std::size_t v) {
    const LatticeEdge& edge = marched.edges[v];
    for (int axis = 0; axis < 2; ++axis) {
      for (const long long seam : {core.low[axis], core.end[axis]})
        is_near[v] |= std::abs(edge.voxel[axis] + 1 - (seam >> edge.grade)) <= 1;
    }
  });
  return is_near;
}

Tile::Cut Tile::cut_back(MarchedMesh& marched, float voxel_m) const {
  const Corners core = corners_of_core(voxel_m);
  const auto last_corner = [&](std::uint32_t v, int axis) {
    return (marched.edges[v].voxel[axis] + 1) << marched.edges[v].grade;
  };
  std::erase_if(marched.mesh.triangles, [&](const Triangle& t) {
    const auto is_outside = [&](int axis) {
      const int corner = std::min({last_corner(t[0], axis), last_corner(t[1], axis), last_corner(t[2], axis)});
      return corner < core.low[axis] || corner >= core.end[axis];
    };
    return is_outside(0) || is_outside(1);
  });

  Cut cut{std::vector<std::uint32_t>(marched.edges.size()), {}};
  for (std::uint32_t v = 0; v < cut.pins.size(); ++v) {
    const LatticeEdge& edge = marched.edges[v];
    const auto straddles = [&](int axis) {
      const int from = edge.voxel[axis] << edge.grade, to = last_corner(v, axis);
      return edge.axis != axis &&
             ((from < core.low[axis] && to >= core.low[axis]) || (from < core.end[axis] && to >= core.end[axis]));
    };
    if (!straddles(0) && !straddles(1)) continue;
    const Coord shared = core.first_voxel + Coord{edge.voxel[0], edge.voxel[1], edge.voxel[2]} * (1 << edge.grade);
    cut.names.push_back({shared.x, shared.y, shared.z, edge.axis + 3 * edge.grade});
    cut.pins[v] = cut.names.size();
  }
  return cut;
}

}  // namespace groundwork::collide
