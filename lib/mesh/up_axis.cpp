#include "groundwork/mesh/up_axis.h"

namespace groundwork {

Vec3 likely_up_axis(const Mesh& mesh) {
  constexpr float kLevelCosine = 0.94f;  // 20 degrees
  constexpr double kClearLead = 1.2;     // a ceiling is as large as its floor, so the more usual axis wins a near tie
  Vec3 best;
  double best_area = -1;
  for (const Vec3 up : {Vec3{0, 0, 1}, Vec3{0, 1, 0}, Vec3{0, -1, 0}}) {
    double area = 0;
    for (const Triangle& triangle : mesh.triangles) {
      const Vec3 normal = area_normal(mesh, triangle);
      if (dot(normal, up) > kLevelCosine * length(normal)) area += length(normal);
    }
    if (area > kClearLead * best_area) {
      best = up;
      best_area = area;
    }
  }
  return best;
}

}  // namespace groundwork
