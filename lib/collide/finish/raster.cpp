#include "finish/raster.h"

#include <recastnavigation/Recast.h>

#include <memory>

#include "tuning.h"

namespace groundwork::collide {
namespace {

Box box_of(const Mesh& mesh, const Triangle& triangle) {
  Box box;
  for (const std::uint32_t vertex : triangle) box.grow(mesh.vertices[vertex]);
  return box;
}

Facing facing_of(const Mesh& mesh, const Triangle& triangle) {
  const float up = normalized(area_normal(mesh, triangle)).z;
  return up > kCosTread ? Facing::kUp : up < -kMostly ? Facing::kDown : Facing::kAside;
}

std::array<float, 3> y_up(Vec3 point) { return {point.x, point.z, point.y}; }

}  // namespace

Raster::Raster(const Mesh& mesh, const Box& area, float cell_m, int halo_cells)
    : mesh_(mesh), cell_m_(cell_m), halo_cells_(halo_cells), first_(cell_of(area.min)) {
  const Coord size = cell_of(area.max) - first_;
  tiles_ = {{size.x / kRasterTileCells + 1, size.y / kRasterTileCells + 1, 1}};
  cells_ = {{tiles_.x * kRasterTileCells, tiles_.y * kRasterTileCells, 1}};
  const auto tile_at = [&](Vec3 point) {
    const Vec3 tile = (point / cell_m - to_vec3(first_)) / kRasterTileCells;
    return floor_int(min(max(tile, {-1, -1, 0}), {tiles_.x + 0.f, tiles_.y + 0.f, 0}));
  };
  triangles_ = Groups(tiles(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
      const Box box = widened(box_of(mesh, mesh.triangles[i]), halo_cells * cell_m);
      for_cells(tiles_, tile_at(box.min), tile_at(box.max), [&](Coord tile) { add(tiles_.index(tile), i); });
    }
  });
}

Columns<SolidSpan> Raster::spans(std::size_t tile) const {
  const Coord first = first_cell(tile) - Coord{halo_cells_, halo_cells_, 0};
  const int side = kRasterTileCells + 2 * halo_cells_;
  Box box;
  for (const std::uint32_t i : triangles_[tile]) box = joined(box, box_of(mesh_, mesh_.triangles[i]));
  if (box.empty()) return {first_cell(tile), halo_cells_, [](Coord, auto&) {}};

  const Vec3 origin{first.x * cell_m_, first.y * cell_m_, box.min.z};
  const float layer_m = std::max(kRasterLayerM, box.size().z / (RC_SPAN_MAX_HEIGHT - 1));
  const Vec3 size{side * cell_m_, side * cell_m_, RC_SPAN_MAX_HEIGHT * layer_m};
  rcContext context(false);
  const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field(rcAllocHeightfield(), rcFreeHeightField);
  if (!field ||
      !rcCreateHeightfield(&context, *field, side, side, y_up({}).data(), y_up(size).data(), cell_m_, layer_m))
    throw std::bad_alloc();
  // Where spans merge, Recast keeps the label of the one on top only if the greater labels come first.
  std::array<std::vector<std::uint32_t>, 3> by_facing;
  for (const std::uint32_t i : triangles_[tile])
    by_facing[static_cast<int>(facing_of(mesh_, mesh_.triangles[i]))].push_back(i);
  for (int facing = 2; facing >= 0; --facing) {
    for (const std::uint32_t i : by_facing[facing]) {
      const auto corner = [&](int k) { return y_up(mesh_.vertices[mesh_.triangles[i][k]] - origin); };
      if (!rcRasterizeTriangle(&context, corner(0).data(), corner(1).data(), corner(2).data(), facing, *field,
                               kSameTopLayers))
        throw std::bad_alloc();
    }
  }
  return {first_cell(tile), halo_cells_, [&](Coord cell, std::vector<SolidSpan>& spans) {
            const Coord at = cell - first;
            for (const rcSpan* span = field->spans[at.x + at.y * side]; span != nullptr; span = span->next)
              spans.push_back(
                  {origin.z + span->smin * layer_m, origin.z + span->smax * layer_m, static_cast<Facing>(span->area)});
          }};
}

}  // namespace groundwork::collide
