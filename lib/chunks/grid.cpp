#include "groundwork/chunks/split.h"
#include "tolerance.h"

namespace groundwork {
namespace {

constexpr std::uint32_t kLastIndex = 1U << 30;

Box used_bounds(const Mesh& mesh) {
  Box box;
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) box.grow(mesh.vertices[vertex]);
  }
  return box;
}

}  // namespace

std::string name_of(GridCell cell) { return "cell (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")"; }

std::uint32_t ChunkGrid::index_at(int axis, double coordinate) const {
  const double cells = (coordinate - bounds.min[axis]) / cell_m.at(axis);
  if (!(cells > 0)) return 0;
  if (cells >= kLastIndex) return kLastIndex;
  // Borders are rounded to float, which can move one past the coordinate.
  const auto index = static_cast<std::uint32_t>(cells);
  if (index > 0 && border(axis, index) > coordinate) return index - 1;
  return border(axis, index + 1) <= coordinate ? index + 1 : index;
}

std::uint32_t ChunkGrid::count(int axis) const {
  const std::uint32_t last = index_at(axis, bounds.max[axis]);
  return last > 0 && border(axis, last) == bounds.max[axis] ? last : last + 1;
}

Box ChunkGrid::box_of(GridCell cell) const {
  return {{border(0, cell.x), border(1, cell.y), bounds.min.z},
          {border(0, cell.x + std::int64_t{1}), border(1, cell.y + std::int64_t{1}), bounds.max.z}};
}

ChunkGrid grid_around(const Mesh& mesh, float cell_m) {
  return {mesh.triangles.empty() ? Box{{}, {}} : used_bounds(mesh), {cell_m, cell_m}};
}

ChunkGrid grown_to_hold(ChunkGrid grid, const Mesh& mesh) {
  const Box box = used_bounds(mesh);
  if (box.empty() || chunks::holds(grid.bounds, box, chunks::kCellSlackM)) return grid;
  for (const int axis : {0, 1}) {
    const double overhang_m = static_cast<double>(grid.bounds.min[axis]) - box.min[axis];
    if (overhang_m <= 0) continue;
    const double cells = std::min<double>(std::ceil(overhang_m / grid.cell_m[axis]), kLastIndex);
    grid.bounds.min[axis] = grid.border(axis, -static_cast<std::int64_t>(cells));
  }
  grid.bounds.grow(box.min);
  grid.bounds.grow(box.max);
  return grid;
}

}  // namespace groundwork
