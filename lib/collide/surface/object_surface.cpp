#include "surface/object_surface.h"

#include "field/deposit.h"
#include "field/unseen.h"
#include "navigation/sight.h"
#include "surface/cull.h"
#include "surface/fit.h"
#include "surface/marching_cubes.h"
#include "surface/parts.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// The cells that show from outside, and the first solid ones behind them. Gaps of a cell or two count as closed.
BitGrid open_to_outside(const Gaussians& gaussians, Vec3 size_m, float cell_m) {
  DensityField coarse(size_m, cell_m);
  deposit(gaussians, every_leaf, kSurfaceLevel, coarse);
  const BitGrid solid = solid_cells(coarse, kObjectCellVoxels * kSurfaceLevel);
  const Extent& cells = solid.cells();
  BitGrid shell(cells);
  for_cells(cells, {}, cells, [&](Coord cell) {
    if (!cells.contains(cell - Coord{1, 1, 1}) || !cells.contains(cell + Coord{1, 1, 1})) shell.set(cell);
  });
  BitGrid open = std::move(cells_in_sight(solid, shell, kPlainSightLines).back());
  spread(solid, kBetweenLinesCells + 1, open);
  open_to_surfaces(solid_cells(coarse, kDenseDepth), open);
  return open;
}

// Gives leaves to all that is not open, so that the surface around it closes, and clears the field's rim for the same
// end.
void close_off(const BitGrid& open, float cell_m, Vec3 size_m, DensityField& field) {
  const Extent leaves{field.bricks() * 4};
  const float leaf_m = field.voxel_m() * kLeafSide;
  for_cells(leaves, {}, leaves, [&](Coord leaf) {
    bool enclosed = false;
    for_cells(open.cells(), floor_int((to_vec3(leaf) * leaf_m - all_axes(field.voxel_m())) / cell_m),
              floor_int(to_vec3(leaf + Coord{1, 1, 1}) * leaf_m / cell_m) + Coord{1, 1, 1},
              [&](Coord cell) { enclosed |= !open.at(cell); });
    if (enclosed) field.touch_leaf(leaf);
  });
  fill_unseen(open, cell_m, kSurfaceLevel, field);
  const Extent inner{floor_int(size_m / field.voxel_m()) - Coord{1, 1, 1}};
  for (const Coord leaf : field.leaves()) {
    float* values = field.touch_leaf(leaf);
    for_cells(kLeafVoxels, {}, kLeafVoxels, [&](Coord voxel) {
      if (!inner.contains(leaf * kLeafSide + voxel - Coord{1, 1, 1})) values[kLeafVoxels.index(voxel)] = 0;
    });
  }
}

}  // namespace

ObjectSurface surface_of_object(const Gaussians& gaussians, const WorkingFrame& frame,
                                const CollisionSettings& settings, Stages::Track& track) {
  const Resolution resolution = resolution_of_object(settings, frame);
  const float voxel_m = resolution.voxel_m;
  const Vec3 size = frame.size_m;
  // The inside is filled, so a voxel costs by volume too.
  require_room(size,
               2 * (size.x * size.y + size.y * size.z + size.z * size.x) + size.x * size.y * size.z / voxel_m / 50,
               voxel_m);

  GradedField graded(DensityField(size, voxel_m));
  DensityField& field = graded[0];
  deposit(gaussians, every_leaf, kSurfaceLevel, field);
  if (!settings.field_path.empty()) {
    DensityField::save(settings.field_path, {{"density", &field}}, frame.from_stored.inverse());
  }

  track.begin("march", 0.4f);
  const float cell_m = kObjectCellVoxels * std::max(voxel_m, resolution_of_object({}, frame).voxel_m);
  if (!settings.keep_all) close_off(open_to_outside(gaussians, size, cell_m), cell_m, size, field);
  MarchedMesh marched = march_cubes(graded, kSurfaceLevel);
  Mesh& mesh = marched.mesh;
  const Parts parts = find_parts(mesh);
  double largest_m2 = 0;
  for (const Parts::Part& part : parts.all) largest_m2 = std::max(largest_m2, part.area_m2);
  const auto is_cavity = [&](const Parts::Part& part) { return part.volume_m3 < 0 && !settings.keep_all; };
  const auto is_floater = [&](const Parts::Part& part) {
    return part.triangles > 0 && part.area_m2 < kObjectFloaterShare * largest_m2;
  };
  std::vector<std::uint8_t> kept(mesh.vertices.size());
  for (std::size_t v = 0; v < kept.size(); ++v) {
    const Parts::Part& part = parts.all[parts.of_vertex[v]];
    kept[v] = !is_cavity(part) && !is_floater(part);
  }
  std::size_t floaters = 0;
  for (const Parts::Part& part : parts.all) floaters += is_floater(part) && !is_cavity(part);
  keep_around(marched, std::move(kept), 0, 0);

  track.begin("fit", 0.5f);
  const Rings rings(mesh);
  const std::vector<Vec3> normals =
      fit_to_visible(marched, rings, graded, kSurfaceLevel, {&gaussians, 1}, frame.splat_scale_m).normals;

  track.begin("simplify", 0.7f);
  const std::vector<Leeway> leeways(mesh.vertices.size(), {resolution.tolerance_m, voxel_m});
  return {simplified(std::move(mesh), rings, normals, leeways, voxel_m), resolution, floaters};
}

}  // namespace groundwork::collide
