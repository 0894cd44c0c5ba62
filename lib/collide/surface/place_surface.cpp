// A place gets two surfaces that overlap a little: a fine one within reach of where the scanner went, and a coarse
// one for all else that can be seen from there.
#include "field/deposit.h"
#include "field/unseen.h"
#include "job.h"
#include "parallel.h"
#include "schedule/window.h"
#include "surface/cull.h"
#include "surface/fit.h"
#include "surface/flatten.h"
#include "surface/floaters.h"
#include "surface/marching_cubes.h"

namespace groundwork::collide {
namespace {

constexpr float kNearM = 3.5f;
constexpr float kSmallestFarPartM2 = 8;
constexpr float kFarthestPartM = 6;  // a part that comes no closer than this to anyone is background

enum class Tier { kNear, kFar };

class PlaceBuilder {
 public:
  PlaceBuilder(const Job& job, const Place& place, const Visibility& visibility, Window* window)
      : job_(job), place_(place), cell_m_(place.spans.cell_m()), visibility_(visibility), window_(window) {}

  // The far tier's work fills the other threads while the near tier takes the steps that only one can.
  Simplifiable build() {
    job_.stages.begin("deposit", 0.3f);
    Draft near{Tier::kNear, field_of(Tier::kNear)}, far{Tier::kFar, {}};
    if (!job_.settings.field_path.empty()) {
      far.field = field_of(Tier::kFar);
      DensityField::save(job_.settings.field_path, {{"density", &*near.field}, {"density_far", &*far.field}},
                         job_.space.from_stored.inverse());
    }
    job_.stages.begin("march", 0.45f);
    march(near);
    side_by_side([&] { link(near); },
                 [&] {
                   if (!far.field) far.field = field_of(Tier::kFar);
                   march(far);
                 });
    job_.stages.begin("fit", 0.55f);
    fit(near);
    FlatRegions flats;
    Simplifiable far_surface;
    side_by_side([&] { flats = flatten(near.mesh, near.rings, near.normals, band_m(), near.voxel_m); },
                 [&] {
                   link(far);
                   fit(far);
                   far_surface = simplify(std::move(far), {});
                 });
    job_.stages.begin("simplify", 0.78f);
    Simplifiable surface = simplify(std::move(near), std::move(flats));
    surface.append(far_surface);
    return surface;
  }

 private:
  // One tier's surface on its way. Each step fills in more.
  struct Draft {
    Tier tier;
    std::optional<DensityField> field;
    float voxel_m = 0;
    Mesh mesh{};
    Window::Cut cut{};
    Rings rings{Mesh{}};
    std::vector<Vec3> normals{};
  };

  float band_m() const { return kFlatBandTolerances * job_.result.tolerance_m; }
  const BitGrid& open_cells(Tier tier) const {
    return tier == Tier::kNear ? visibility_.seen() : visibility_.glimpsed();
  }

  DensityField field_of(Tier tier) const {
    const float near_voxel_m = job_.result.voxel_m;
    float voxel_m = tier == Tier::kNear ? near_voxel_m : std::max(3 * cell_m_, 1.5f * near_voxel_m);
    if (window_ != nullptr) voxel_m = window_->grid().fitting_voxel_m(voxel_m);
    const LeafFilter wanted = [&](Coord leaf) {
      const Vec3 low = to_vec3(leaf * kLeafSide - Coord{1, 1, 1}) * voxel_m,
                 high = low + all_axes((kLeafSide + 2) * voxel_m);
      if (window_ != nullptr && !overlap_in_plan(window_->halo(), {low, high})) return false;
      const float distance_m = visibility_.distance_from_close_m((low + high) / 2),
                  margin_m = kLeafSide * voxel_m + 4 * cell_m_;
      if (tier == Tier::kNear ? distance_m > kNearM + margin_m : distance_m < kNearM - margin_m) return false;
      return job_.settings.keep_all || open_cells(tier).any(nearest_int(low / cell_m_), nearest_int(high / cell_m_));
    };
    DensityField field(job_.space.size_m, voxel_m);
    deposit(job_.space.gaussians, wanted, kSurfaceLevel, field);
    if (tier == Tier::kNear) deposit(underlay(), wanted, kSurfaceLevel, field);
    return field;
  }

  // A faint sheet just under the floors closes holes that are too small for the survey's cells. Fitting ignores it.
  Gaussians underlay() const {
    Gaussians tiles;
    for (std::size_t i = 0; i < place_.spans.size(); ++i) {
      if (place_.floors.footing[i] != Footing::kClose) continue;
      if (window_ != nullptr && !window_->halo().contains(place_.spans.position(i))) continue;
      tiles.push_back(floor_tile(place_.spans.position(i) - Vec3{0, 0, 0.02f}, cell_m_, 0.35f));
    }
    return tiles;
  }

  // Drops floaters, background, the other tier's share, and the edges of unseen air but where they plug a hole.
  void cull(Tier tier, const DensityField& field, Mesh& mesh) const {
    const Parts parts = find_parts(mesh);
    std::vector<bool> dropped = find_floaters(parts, job_.space.gaussians, place_.solid, cell_m_);
    std::vector<float> closest_m(parts.all.size(), kInfinity);
    for (std::size_t v = 0; v < mesh.vertices.size(); v += 4) {
      float& closest = closest_m[parts.of_vertex[v]];
      closest = std::min(closest, visibility_.distance_from_any_m(mesh.vertices[v]));
    }
    for (std::size_t i = 0; i < parts.all.size(); ++i) {
      const Box& box = parts.all[i].box;
      const bool is_ours = window_ == nullptr || window_->core().contains(box.centre());
      if (tier == Tier::kNear) job_.result.left_out.floaters += dropped[i] && parts.all[i].volume_m3 > 0 && is_ours;
      if (tier == Tier::kNear || job_.settings.keep_all || (window_ != nullptr && window_->cuts_short(box))) continue;
      dropped[i] = dropped[i] || parts.all[i].area_m2 < kSmallestFarPartM2 || closest_m[i] > kFarthestPartM;
    }
    std::vector<std::uint8_t> marked(mesh.vertices.size());
    parallel_each(marked.size(), [&](std::size_t v) {
      const Vec3 at = mesh.vertices[v];
      marked[v] = !dropped[parts.of_vertex[v]] &&
                  (visibility_.distance_from_close_m(at) <= kNearM) == (tier == Tier::kNear) &&
                  touches_matter(field, kSurfaceLevel, at);
    });
    keep_around(mesh, std::move(marked), tier == Tier::kNear ? 3 : 1, tier == Tier::kNear ? 400 : 30);
  }

  float tolerance_at(Tier tier, Vec3 point) const {
    const float slack = tier == Tier::kNear ? 1 + 1.1f * std::max(0.f, visibility_.distance_from_close_m(point) - 1.2f)
                                            : 3 + std::min(20.f, 2 * visibility_.distance_from_any_m(point));
    return job_.result.tolerance_m * slack;
  }

  void march(Draft& draft) const {
    if (!job_.settings.keep_all) fill_unseen(open_cells(draft.tier), cell_m_, kSurfaceLevel, *draft.field);
    draft.voxel_m = draft.field->voxel_m();
    draft.mesh = march_cubes(*draft.field, kSurfaceLevel);
  }

  void link(Draft& draft) const {
    cull(draft.tier, *draft.field, draft.mesh);
    if (window_ != nullptr) draft.cut = window_->plan_cut(draft.mesh, draft.voxel_m, draft.tier == Tier::kFar);
    draft.rings = Rings(draft.mesh);
  }

  void fit(Draft& draft) const {
    draft.normals = fit_to_visible(draft.mesh, draft.rings, *draft.field, kSurfaceLevel, job_.space.gaussians,
                                   job_.space.splat_scale_m);
    draft.field.reset();
  }

  Simplifiable simplify(Draft draft, FlatRegions flats) const {
    Mesh& mesh = draft.mesh;
    if (window_ != nullptr) {
      mesh = {draft.cut.kept_of(mesh.vertices), std::move(draft.cut.triangles)};
      draft.normals = draft.cut.kept_of(draft.normals);
      if (draft.tier == Tier::kNear) {
        flats.of_vertex = draft.cut.kept_of(flats.of_vertex);
        window_->planes = flats.planes;
      }
      draft.rings = Rings(mesh);
    }
    std::vector<float> tolerances_m(mesh.vertices.size());
    parallel_each(tolerances_m.size(),
                  [&](std::size_t v) { tolerances_m[v] = tolerance_at(draft.tier, mesh.vertices[v]); });
    Simplifiable surface = simplified(std::move(mesh), draft.rings, draft.normals, tolerances_m, draft.voxel_m,
                                      flats.of_vertex, draft.cut.pins);
    lay_flat(surface, flats.planes, band_m());
    return surface;
  }

  const Job& job_;
  const Place& place_;
  float cell_m_;
  const Visibility& visibility_;
  Window* window_;
};

}  // namespace

double near_area_m2(const Place& place, const Visibility& visibility, std::size_t span) {
  // Walls, ceilings and leaves come to about three times what faces up.
  const float cell_m = place.spans.cell_m();
  return visibility.distance_from_close_m(place.spans.position(span)) < kNearM ? 3 * cell_m * cell_m : 0;
}

double near_area_m2(const Place& place, const Visibility& visibility) {
  double area_m2 = 0;
  for (std::size_t i = 0; i < place.spans.size(); ++i) area_m2 += near_area_m2(place, visibility, i);
  return area_m2;
}

float usual_voxel_m(float splat_scale_m, double near_area_m2) {
  // A wide place saves time with larger voxels, as far as its splats are too large to show the difference.
  const float affordable_m = std::min(2 * splat_scale_m, static_cast<float>(std::sqrt(near_area_m2 / 6e5)));
  return std::max(std::clamp(std::round(100 * affordable_m) / 100, 0.05f, 0.08f),
                  splat_scale_m / kMostVoxelsPerSplatScale);
}

float usual_tolerance_m(float voxel_m) { return std::max(0.0125f, voxel_m / 6.4f); }

Simplifiable surface_of_place(const Job& job, const Place& place, const Visibility& visibility, Window* window) {
  return PlaceBuilder(job, place, visibility, window).build();
}

}  // namespace groundwork::collide
