#include "surface/tile.h"

#include "parallel.h"
#include "surface/marching_cubes.h"

namespace groundwork::collide {

Tile::Cut Tile::plan_cut(const Mesh& mesh) const {
  const Coord first = origin_ * static_cast<int>(std::lround(lattice_.period_m() / voxel_m_));
  const auto plane_at = [&](int square, int first_voxel) {
    return std::llround(square * (double{lattice_.square_m()} / voxel_m_)) - first_voxel;
  };
  const std::array low{plane_at(rect_.low[0], first.x), plane_at(rect_.low[1], first.y)};
  const std::array end{plane_at(rect_.end[0], first.x), plane_at(rect_.end[1], first.y)};
  std::vector<Coord> voxels(mesh.vertices.size());
  parallel_each(voxels.size(), [&](std::size_t v) { voxels[v] = edge_start(mesh.vertices[v] / voxel_m_); });

  Cut cut;
  cut.triangles.reserve(mesh.triangles.size());
  cut.kept.reserve(voxels.size());
  cut.pins.reserve(voxels.size());
  std::vector<std::uint32_t> new_index(mesh.vertices.size(), 0);
  for (const Triangle& triangle : mesh.triangles) {
    const Coord a = voxels[triangle[0]], b = voxels[triangle[1]], c = voxels[triangle[2]];
    const int x = std::min({a.x, b.x, c.x}), y = std::min({a.y, b.y, c.y});
    if (x < low[0] || x >= end[0] || y < low[1] || y >= end[1]) continue;
    for (const std::uint32_t v : cut.triangles.emplace_back(triangle)) new_index[v] = 1;
  }
  for (std::uint32_t v = 0; v < new_index.size(); ++v) {
    if (std::exchange(new_index[v], cut.kept.size()) == 0) continue;
    const Coord voxel = voxels[v], shared = first + voxel;
    const Vec3 along = mesh.vertices[v] / voxel_m_ - to_vec3(voxel);
    const int axis = along.x > std::max(along.y, along.z) ? 0 : along.y > along.z ? 1 : 2;
    const bool on_seam = (axis != 0 && (voxel.x == low[0] || voxel.x == end[0])) ||
                         (axis != 1 && (voxel.y == low[1] || voxel.y == end[1]));
    if (on_seam) cut.names.push_back({shared.x, shared.y, shared.z, axis + (tier_ == Tier::kFar ? 3 : 0)});
    cut.kept.push_back(v);
    cut.pins.push_back(on_seam ? cut.names.size() : 0);
  }
  for (Triangle& triangle : cut.triangles) {
    for (std::uint32_t& v : triangle) v = new_index[v];
  }
  return cut;
}

}  // namespace groundwork::collide
