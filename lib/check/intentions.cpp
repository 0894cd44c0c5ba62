#include "intentions.h"

namespace groundwork::check {

constexpr float kSheetM =
    2e-4f;  // a ray goes on this far past a sheet: the ends of a ramp lie only 1 mm over the floor
namespace {

bool is_plumb(Vec3 normal) { return std::abs(normal.z) <= 0.02f * length(normal); }

std::vector<bool> vertices_on_slopes(const Mesh& mesh) {
  std::vector<bool> touches(mesh.vertices.size());
  for (const Triangle& triangle : mesh.triangles) {
    if (is_plumb(area_normal(mesh, triangle))) continue;
    for (const std::uint32_t vertex : triangle) touches[vertex] = true;
  }
  return touches;
}

}  // namespace

Intentions::Intentions(const TracedScene& scene, const CheckSettings& settings, const std::vector<Vec3>& stored_places)
    : scene_(scene), settings_(settings), to_stored_(scene.to_z_up.inverse()) {
  if (settings.has_barrier) touches_slope_ = vertices_on_slopes(transformed(scene.stored_mesh, scene.to_z_up));
  const Additions& additions = settings.edits.additions;
  if (!additions.empty()) additions_.emplace(transformed(surface_of(additions), scene.to_z_up));
  for (const Vec3 stored : stored_places) {
    const Vec3 place = scene.to_z_up.point(stored), chest = to_stored_.point(place + Vec3{0, 0, 1});
    if (is_cut(place) || !leaves_standing_room(settings.edits, stored, chest)) continue;
    places_.push_back(place);
    floor_.add(place);
  }
}

// The margin is sideways, since a cut just under a floor leaves that floor whole.
bool Intentions::is_cut(Vec3 point) const {
  if (settings_.edits.clips.empty() && !settings_.bounds) return false;
  for (const Vec3 way : {Vec3{}, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}}) {
    const Vec3 stored = to_stored_.point(point + way * kFloorStepM);
    if (!keeps(settings_.edits.clips, stored) || (settings_.bounds && !settings_.bounds->contains(stored))) return true;
  }
  return false;
}

// The barrier is made of plumb sheets, with no top or bottom.
bool Intentions::is_barrier(const MeshHit& hit) const {
  return settings_.has_barrier && hit &&
         std::ranges::none_of(scene_.stored_mesh.triangles[hit.triangle], [&](auto v) { return touches_slope_[v]; });
}

// If nobody could stand behind a wall, it takes nothing from a player.
bool Intentions::is_fence(const Sightline& line) const {
  constexpr float kFenceHeightM = 2.5f;
  constexpr int kNearestStep = 2, kFarthestStep = 4;
  if (!is_plumb(line.hit.normal)) return false;
  if (is_barrier(line.hit)) return true;
  for (int step = kNearestStep; step <= kFarthestStep; ++step) {
    const Vec3 behind = line.ray.at(line.hit.depth) - line.hit.normal * (step * kFloorStepM);
    if (floor_.find(column_of(behind), behind.z - kFenceHeightM / 2, kFenceHeightM / 2) >= 0) return false;
  }
  return true;
}

// A ramp, or the lip at its top, has a tread under it that faces up too. No surface that was scanned has.
bool Intentions::is_ramp(const Sightline& line) const {
  constexpr float kHighestRampM = 0.45f, kSteepestUp = 0.3f;
  if (!settings_.has_ramps || line.hit.normal.z < kSteepestUp) return false;
  const Vec3 under = line.ray.at(line.hit.depth) - Vec3{0, 0, kSheetM};
  const MeshHit below = scene_.mesh.first_hit({under, {0, 0, -1}, kHighestRampM});
  return below && below.triangle != line.hit.triangle && below.normal.z > 0;
}

bool Intentions::allow_for(Sightline& line) const {
  constexpr float kNudgeM = 0.005f;
  constexpr int kMostSheets = 8;
  const Ray& ray = line.ray;
  const auto is_meant = [&] {
    const auto is_before = [&](float by_m) { return line.is_blocked() && line.hit.depth < line.seen.depth_25 - by_m; };
    return (is_before(kCrispM) && is_fence(line)) || (is_before(0) && is_ramp(line));
  };
  const MeshHit first = line.hit;
  for (int sheets = 0; sheets < kMostSheets && !places_.empty() && is_meant(); ++sheets) {
    const float passed = line.hit.depth + kSheetM;
    line.hit = scene_.mesh.first_hit({ray.at(passed), ray.direction});
    line.hit.depth += passed;
  }
  // If a fence is all that stands before the splats, it is their wall.
  if (line.is_leak() && is_plumb(first.normal) && !is_barrier(first)) line.hit = first;
  if (additions_ && additions_->first_hit({ray.origin, ray.direction, std::min(line.hit.depth + kNudgeM, ray.reach)}))
    return false;
  return !(line.is_opaque() && is_cut(ray.at(line.seen.depth_50)));
}

}  // namespace groundwork::check
