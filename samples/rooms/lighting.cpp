#include "lighting.h"
#include "groundwork/core/components.h"

namespace groundwork::samples {
namespace {

// Negative inside.
float distance_outside(const Box& box, Vec3 point) {
  const Vec3 beyond = max(box.min - point, point - box.max);
  return largest(beyond);
}

float signed_distance(Vec3 point, const std::vector<Brush>& brushes) {
  float in_air = 0, from_solids = kInfinity;
  for (const Brush& brush : brushes) {
    if (brush.fill == Fill::kAir) in_air = std::max(in_air, -distance_outside(brush.box, point));
    if (brush.fill == Fill::kSolid) from_solids = std::min(from_solids, distance_outside(brush.box, point));
  }
  return std::clamp(from_solids, 0.0f, in_air);
}

bool in_shadow(Vec3 point, Vec3 lamp, const std::vector<Brush>& brushes) {
  const Vec3 way = lamp - point, inverse{1 / way.x, 1 / way.y, 1 / way.z};
  return std::any_of(brushes.begin(), brushes.end(), [&](const Brush& brush) {
    if (brush.fill != Fill::kSolid) return false;
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const float low = (brush.box.min[axis] - point[axis]) * inverse[axis];
      const float high = (brush.box.max[axis] - point[axis]) * inverse[axis];
      enter = std::max(enter, std::min(low, high));
      leave = std::min(leave, std::max(low, high));
    }
    return enter < leave;
  });
}

}  // namespace

Vec3 light_at(Vec3 point, Vec3 normal, const std::vector<Brush>& brushes, const std::vector<Vec3>& lamps) {
  float openness = 0;
  for (const float reach_m : {0.12f, 0.45f})
    openness += signed_distance(point + normal * reach_m, brushes) / reach_m / 2;
  const float soft = (0.42f + 0.26f * openness) * (1 + 0.06f * normal.x - 0.1f * normal.y);

  const Vec3 lamp = *std::min_element(
      lamps.begin(), lamps.end(), [&](Vec3 a, Vec3 b) { return std::abs(a.x - point.x) < std::abs(b.x - point.x); });
  const Vec3 to_lamp = lamp - point;
  float direct = 0.48f * std::max(0.0f, dot(normal, normalized(to_lamp))) / (1 + dot(to_lamp, to_lamp) / 30);
  if (direct > 0 && in_shadow(point + normal * 0.02f, lamp, brushes)) direct *= 0.2f;
  return Vec3{0.97f, 0.99f, 1.03f} * soft + Vec3{1.05f, 0.98f, 0.86f} * direct;
}

}  // namespace groundwork::samples
