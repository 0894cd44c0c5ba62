#include "course.h"

#include "search.h"
#include "tolerance.h"

namespace groundwork::chunks {
namespace {

Box plan_of(const ChunkGrid& grid, GridCell cell) {
  Box box = grid.box_of(cell);
  box.min.z = box.max.z = 0;
  return box;
}

}  // namespace

float Course::distance_from_camera(const ChunkGrid& grid, GridCell cell) const {
  return distance_to(plan_of(grid, cell), from_);
}

float Course::distance_from_way(const ChunkGrid& grid, GridCell cell) const {
  const Box box = plan_of(grid, cell);
  float nearest = distance_to(box, from_);
  const float lead_squared = dot(lead_, lead_);
  if (!(lead_squared > 0 && lead_squared < kInfinity)) return nearest;
  // The way is nearest at an end, abreast of a corner, or where it enters the cell.
  const auto try_share = [&](float share) {
    nearest = std::min(nearest, distance_to(box, from_ + lead_ * std::clamp(share, 0.0f, 1.0f)));
  };
  try_share(1);
  for (const float x : {box.min.x, box.max.x}) {
    for (const float y : {box.min.y, box.max.y}) try_share(dot(Vec3{x, y, 0} - from_, lead_) / lead_squared);
  }
  for (const int axis : {0, 1}) {
    if (lead_[axis] != 0) try_share(((lead_[axis] > 0 ? box.min : box.max)[axis] - from_[axis]) / lead_[axis]);
  }
  return nearest;
}

std::vector<GridCell> Course::cells_within(const LciFile& file, float radius_m) const {
  if (radius_m == kInfinity) return file.cells();
  const Box way{min(from_, from_ + lead_), max(from_, from_ + lead_)};
  std::vector<GridCell> cells = cells_under(file, padded(way, radius_m + kCellSlackM));
  std::erase_if(cells, [&](GridCell cell) {
    return distance_from_camera(file.grid(), cell) > radius_m && distance_from_way(file.grid(), cell) > radius_m;
  });
  return cells;
}

}  // namespace groundwork::chunks
