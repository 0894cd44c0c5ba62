#include "intentions.h"

namespace groundwork::check {

Intentions::Intentions(const TracedScene& scene, const CheckSettings& settings, const std::vector<Vec3>& stored_places)
    : scene_(scene), settings_(settings), to_stored_(scene.to_z_up.inverse()) {
  const Additions& additions = settings.edits.additions;
  if (!additions.empty()) additions_.emplace(transformed(surface_of(additions), scene.to_z_up));
  for (const Vec3 stored : stored_places) {
    const Vec3 place = scene.to_z_up.point(stored), chest = to_stored_.point(place + Vec3{0, 0, 1});
    const auto blocks = [&](const Volume& blocker) { return contains(blocker, chest); };
    if (is_cut(place) || std::any_of(additions.blockers.begin(), additions.blockers.end(), blocks)) continue;
    places_.push_back(place);
    floor_.add(place);
  }
}

bool Intentions::is_cut(Vec3 point) const {
  const Vec3 stored = to_stored_.point(point);
  const float margin = length(to_stored_.vector({kFloorStepM, 0, 0}));
  return !keeps(settings_.edits.clips, stored, margin) || (settings_.bounds && !settings_.bounds->contains(stored));
}

// A fence is plumb, and hangs on plumb posts. If nobody could stand behind it, it takes nothing from a player.
bool Intentions::is_fence(const Sightline& line) const {
  constexpr float kMostLean = 0.02f, kFenceHeightM = 2.5f;
  constexpr int kNearestStep = 2, kFarthestStep = 4;
  if (std::abs(line.hit.normal.z) > kMostLean) return false;
  const Triangle& triangle = scene_.stored_mesh.triangles[line.hit.triangle];
  for (int corner = 0; corner < 3 && settings_.has_barrier; ++corner) {
    const std::vector<Vec3>& vertices = scene_.stored_mesh.vertices;
    const Vec3 edge = scene_.to_z_up.vector(vertices[triangle[corner]] - vertices[triangle[(corner + 1) % 3]]);
    if (std::hypot(edge.x, edge.y) < kMostLean * std::abs(edge.z)) return true;
  }
  for (int step = kNearestStep; step <= kFarthestStep; ++step) {
    const Vec3 behind = line.ray.at(line.hit.depth) - line.hit.normal * (step * kFloorStepM);
    if (floor_.find(column_of(behind), behind.z - kFenceHeightM / 2, kFenceHeightM / 2) >= 0) return false;
  }
  return true;
}

bool Intentions::allow_for(Sightline& line) const {
  constexpr float kNudgeM = 0.005f;
  constexpr int kMostFences = 8;
  const Ray& ray = line.ray;
  const auto is_in_the_open = [&] { return line.is_blocked() && line.hit.depth < line.seen.depth_25 - kCrispM; };
  for (int fences = 0; fences < kMostFences && !places_.empty() && is_in_the_open() && is_fence(line); ++fences) {
    const float passed = line.hit.depth + kNudgeM;
    line.hit = scene_.mesh.first_hit({ray.at(passed), ray.direction});
    line.hit.depth += passed;
  }
  if (additions_ && additions_->first_hit({ray.origin, ray.direction, std::min(line.hit.depth + kNudgeM, ray.reach)}))
    return false;
  return !(line.is_opaque() && is_cut(ray.at(line.seen.depth_50)));
}

}  // namespace groundwork::check
