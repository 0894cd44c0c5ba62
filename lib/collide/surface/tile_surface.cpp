#include "surface/tile_surface.h"

#include "parallel.h"
#include "surface/compact.h"
#include "surface/cull.h"
#include "surface/fit.h"
#include "surface/floaters.h"
#include "surface/vertex_data.h"

namespace groundwork::collide {
namespace {

// Drops floaters, background, and the edges of unseen air but where they plug a hole.
// Returns how many floaters the tile's core had.
std::size_t cull(const Tile& tile, const Gaussians& gaussians, const TileContext& context, MarchedMesh& marched) {
  const Mesh& mesh = marched.mesh;
  const Parts parts = find_parts(mesh);
  std::vector<bool> dropped = find_floaters(parts, gaussians, context.place.solid, context.place.spans.cell_m());
  std::vector<bool> is_near(parts.all.size()), is_in_range(parts.all.size());
  for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
    const std::uint32_t part = parts.of_vertex[v];
    if (is_near[part]) continue;
    is_near[part] = context.visibility.distance_from_close_m(mesh.vertices[v]) <= kNearM;
    if (context.visibility.distance_from_any_m(mesh.vertices[v]) <= kFarthestPartM) is_in_range[part] = true;
  }
  std::size_t floaters = 0;
  for (std::size_t i = 0; i < parts.all.size(); ++i) {
    const Parts::Part& part = parts.all[i];
    floaters += dropped[i] && is_near[i] && part.volume_m3 > 0 && tile.core().contains(part.box.centre());
    const bool is_background = !is_near[i] && (part.area_m2 < kSmallestFarPartM2 || !is_in_range[i]);
    if (is_background && !context.keep_all && !tile.cuts_short(part.box)) dropped[i] = true;
  }
  std::vector<std::uint8_t> marked(mesh.vertices.size());
  const Box core = tile.core();
  parallel_each(marked.size(), [&](std::size_t v) {
    const LatticeEdge& edge = marched.edges[v];
    marked[v] = !dropped[parts.of_vertex[v]] && edge.touches_matter &&
                widened(core, kFitHaloVoxels * context.resolution.voxel_of(edge.grade)).contains(mesh.vertices[v]);
  });
  const int rings = std::clamp(floor_int(kPastSightM / context.resolution.voxel_m), 1, kMostPastSightRings);
  keep_around(marched, std::move(marked), rings, kLargestGapVertices);
  return floaters;
}

// Whether a steep place is the top of a drop from a floor that the scanner was near.
bool is_on_brink(const Place& place, Vec3 point, Vec3 normal) {
  const Spans& spans = place.spans;
  const float cell_m = spans.cell_m();
  const Vec3 out = normalized({normal.x, normal.y, 0}) * cell_m;
  const std::uint32_t floor = spans.nearest(nearest_int((point - out * 1.5f) / cell_m), point.z, cell_m);
  return floor != kNoSpan && place.floors.footing[floor] != Footing::kNone &&
         spans.nearest(nearest_int((point + out * 2) / cell_m), point.z, 2 * cell_m) == kNoSpan;
}

// How far simplifying may stray at a vertex: further where nobody can touch it, and where the splats leave doubt.
Leeway leeway_at(const TileContext& context, const MarchedMesh& marched, const Fitted& fitted, std::size_t v) {
  const Resolution& resolution = context.resolution;
  const Vec3 point = marched.mesh.vertices[v], normal = fitted.normals[v];
  const int grade = marched.edges[v].grade;
  if (grade == 0 && std::abs(normal.z) < kCosGround && is_on_brink(context.place, point, normal))
    return {kRimSlack * resolution.tolerance_m, resolution.voxel_m, true};

  const bool on_rim = fitted.on_rim[v] != 0, is_ground = normal.z > kCosGround;
  const float by_distance =
      std::min({1 + kNearSlackPerM * std::max(0.f, context.visibility.distance_from_close_m(point) - kTouchM),
                kLeastFarSlack + kFarSlackPerM * context.visibility.distance_from_any_m(point),
                is_ground ? kMostFarGroundSlack : kMostFarSlack});
  const float haze = fitted.spreads_m[v] / usual_tolerance_m(resolution.voxel_m) - kCrispSpreadTolerances;
  const float most_by_haze = on_rim ? kMostRimHazeSlack : is_ground ? kMostGroundHazeSlack : kMostHazeSlack;
  const float slack = std::max({by_distance, std::min(1 + kSlackPerHaze * haze, most_by_haze),
                                kSlackPerFineVoxel * static_cast<float>(1 << grade)});
  // Coarse voxels blur clutter into haze, but a high ceiling has no others.
  const bool is_foggy = haze > kFogHaze && grade < (normal.z < -kCosGround ? kFirstFarGrade : 1);
  return {(on_rim ? kRimSlack : 1) * slack * resolution.tolerance_m, resolution.voxel_of(grade), on_rim, is_foggy};
}

}  // namespace

TileSurface surface_of_tile(const Tile& tile, Gaussians gaussians, const TileContext& context, Stages::Track& track) {
  const float voxel_m = context.resolution.voxel_m;
  std::optional<TileField> density = field_of_tile(tile, std::move(gaussians), context);

  track.begin("march", 0.15f);
  fill_field(density->field, context);
  MarchedMesh marched = march_cubes(density->field, kSurfaceLevel);
  compact_cubes(marched, tile.near_seams(marched, voxel_m));
  const std::size_t floaters = cull(tile, density->by_grade[0], context, marched);
  Rings rings(marched.mesh);

  track.begin("fit", 0.3f);
  Fitted fitted =
      fit_to_visible(marched, rings, density->field, kSurfaceLevel, density->by_grade, context.frame.splat_scale_m);
  density.reset();

  track.begin("simplify", 0.75f);
  Tile::Cut cut;
  if (tile.has_seams()) {
    cut = tile.cut_back(marched, voxel_m);
    drop_unused_vertices(marched.mesh, marched.edges, fitted.normals, fitted.spreads_m, fitted.on_rim, cut.pins);
    rings = Rings(marched.mesh);
  }
  std::vector<Leeway> leeways(marched.edges.size());
  parallel_each(leeways.size(), [&](std::size_t v) { leeways[v] = leeway_at(context, marched, fitted, v); });
  return {
      {simplified(std::move(marched.mesh), rings, fitted.normals, leeways, voxel_m, cut.pins), std::move(cut.names)},
      floaters};
}

}  // namespace groundwork::collide
