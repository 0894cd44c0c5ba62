#include "surface/tile_surface.h"

#include "field/deposit.h"
#include "field/unseen.h"
#include "parallel.h"
#include "surface/cull.h"
#include "surface/fit.h"
#include "surface/flatten.h"
#include "surface/floaters.h"
#include "surface/marching_cubes.h"

namespace groundwork::collide {
namespace {

const BitGrid& open_cells(const Visibility& visibility, Tier tier) {
  return tier == Tier::kNear ? visibility.seen() : visibility.glimpsed();
}

// A faint sheet just under the floors closes holes that are too small for the survey's cells. Fitting ignores it.
Gaussians underlay(const Place& place, const Box& within) {
  Gaussians discs;
  for (std::size_t i = 0; i < place.spans.size(); ++i) {
    const Vec3 at = place.spans.position(i);
    if (place.floors.footing[i] != Footing::kClose || !within.contains(at)) continue;
    discs.push_back(floor_disc(at - Vec3{0, 0, kUnderlayBelowM}, place.spans.cell_m(), kUnderlayDepth));
  }
  return discs;
}

// Whether a vertex lies on matter, and not on the edge of unseen air.
bool touches_matter(const DensityField& field, Vec3 vertex) {
  const Vec3 at = vertex / field.voxel_m();
  return std::max(field.at(edge_start(at)), field.at(edge_end(at))) >= kSurfaceLevel;
}

// Drops floaters, background, the other tier's share, and the edges of unseen air but where they plug a hole.
// Returns how many floaters the tile's core had.
std::size_t cull(const Tile& tile, const Gaussians& gaussians, const TileContext& context, const DensityField& field,
                 Mesh& mesh) {
  const Visibility& visibility = context.visibility;
  const bool is_near = tile.tier() == Tier::kNear;
  const Parts parts = find_parts(mesh);
  std::vector<bool> dropped = find_floaters(parts, gaussians, context.place.solid, context.place.spans.cell_m());
  std::size_t floaters = 0;
  if (is_near) {
    for (std::size_t i = 0; i < parts.all.size(); ++i)
      floaters += dropped[i] && parts.all[i].volume_m3 > 0 && tile.core().contains(parts.all[i].box.centre());
  } else if (!context.keep_all) {
    std::vector<bool> comes_close(parts.all.size());
    for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
      if (visibility.distance_from_any_m(mesh.vertices[v]) <= kFarthestPartM) comes_close[parts.of_vertex[v]] = true;
    }
    for (std::size_t i = 0; i < parts.all.size(); ++i) {
      const bool is_background = parts.all[i].area_m2 < kSmallestFarPartM2 || !comes_close[i];
      if (is_background && !tile.cuts_short(parts.all[i].box)) dropped[i] = true;
    }
  }
  const Box fitted = widened(tile.core(), kFitHaloVoxels * tile.voxel_m());
  std::vector<std::uint8_t> marked(mesh.vertices.size());
  parallel_each(marked.size(), [&](std::size_t v) {
    const Vec3 at = mesh.vertices[v];
    marked[v] = !dropped[parts.of_vertex[v]] && fitted.contains(at) &&
                (visibility.distance_from_close_m(at) <= kNearM) == is_near && touches_matter(field, at);
  });
  keep_around(mesh, std::move(marked), is_near ? kNearOverlapEdges : kFarOverlapEdges,
              is_near ? kLargestNearGapVertices : kLargestFarGapVertices);
  return floaters;
}

// How many times the tolerance that simplification may stray at a point.
float slack_at(const Visibility& visibility, Tier tier, Vec3 point) {
  if (tier == Tier::kNear) return 1 + kNearSlackPerM * std::max(0.f, visibility.distance_from_close_m(point) - kTouchM);
  return std::min(kMostFarSlack, kLeastFarSlack + kFarSlackPerM * visibility.distance_from_any_m(point));
}

}  // namespace

DensityField field_of_tile(const Tile& tile, const Gaussians& gaussians, const TileContext& context) {
  const float voxel_m = tile.voxel_m(), cell_m = context.place.spans.cell_m();
  const Box halo = tile.halo();
  const LeafFilter wanted = [&](Coord leaf) {
    const Vec3 low = to_vec3(leaf * kLeafSide - Coord{1, 1, 1}) * voxel_m,
               high = low + all_axes((kLeafSide + 2) * voxel_m);
    if (!overlap_in_plan(halo, {low, high})) return false;
    const float beyond_m = context.visibility.distance_from_close_m((low + high) / 2) - kNearM;
    const float margin_m = kLeafSide * voxel_m + kDistanceGridCells * cell_m / 2;
    if ((tile.tier() == Tier::kNear ? beyond_m : -beyond_m) > margin_m) return false;
    return context.keep_all ||
           open_cells(context.visibility, tile.tier()).any(nearest_int(low / cell_m), nearest_int(high / cell_m));
  };
  DensityField field(context.frame.size_m, voxel_m);
  const Box within = widened(halo, 2 * voxel_m);
  deposit(gaussians, wanted, kSurfaceLevel, field, within);
  if (tile.tier() == Tier::kNear) deposit(underlay(context.place, halo), wanted, kSurfaceLevel, field, within);
  return field;
}

TileSurface surface_of_tile(const Tile& tile, const Gaussians& gaussians, const TileContext& context, float tolerance_m,
                            Stages::Track& track) {
  const float voxel_m = tile.voxel_m(), band_m = kFlatBandTolerances * tolerance_m;
  std::optional<DensityField> field = field_of_tile(tile, gaussians, context);

  track.begin("march", 0.15f);
  if (!context.keep_all)
    fill_unseen(open_cells(context.visibility, tile.tier()), context.place.spans.cell_m(), kSurfaceLevel, *field);
  Mesh mesh = march_cubes(*field, kSurfaceLevel);
  const std::size_t floaters = cull(tile, gaussians, context, *field, mesh);
  Tile::Cut cut = tile.has_seams() ? tile.plan_cut(mesh) : Tile::Cut{};
  Rings rings(mesh);

  track.begin("fit", 0.3f);
  std::vector<Vec3> normals = fit_to_visible(mesh, rings, *field, kSurfaceLevel, gaussians, context.frame.splat_scale_m,
                                             std::clamp(2 * field->voxel_m() / kFinestVoxelM - 1, 0.f, 1.f));
  field.reset();
  FlatRegions flats = tile.tier() == Tier::kNear ? flatten(mesh, rings, normals, band_m, voxel_m) : FlatRegions{};

  track.begin("simplify", 0.75f);
  if (tile.has_seams()) {
    mesh = {cut.kept_of(mesh.vertices), std::move(cut.triangles)};
    normals = cut.kept_of(normals);
    if (!flats.of_vertex.empty()) flats.of_vertex = cut.kept_of(flats.of_vertex);
    rings = Rings(mesh);
  }
  std::vector<float> tolerances_m(mesh.vertices.size());
  parallel_each(tolerances_m.size(), [&](std::size_t v) {
    tolerances_m[v] = tolerance_m * slack_at(context.visibility, tile.tier(), mesh.vertices[v]);
  });
  Simplifiable surface = simplified(std::move(mesh), rings, normals, tolerances_m, voxel_m, flats.of_vertex, cut.pins);
  lay_flat(surface, flats.planes, band_m);
  return {{std::move(surface), std::move(cut.names), std::move(flats.planes)}, floaters};
}

double surface_area_m2(const Place& place, const Visibility& visibility, std::size_t span, Tier tier) {
  const bool is_near = visibility.distance_from_close_m(place.spans.position(span)) < kNearM;
  return tier == Tier::kFar || is_near ? kSurfacePerTop * place.spans.cell_m() * place.spans.cell_m() : 0;
}

double near_area_m2(const Place& place, const Visibility& visibility) {
  double area_m2 = 0;
  for (std::size_t i = 0; i < place.spans.size(); ++i) area_m2 += surface_area_m2(place, visibility, i, Tier::kNear);
  return area_m2;
}

}  // namespace groundwork::collide
