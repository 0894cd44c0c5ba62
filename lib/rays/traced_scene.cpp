#include "groundwork/rays/traced_scene.h"

namespace groundwork {

TracedScene::TracedScene(const Splats& scan, Mesh collision, const Frame& frame)
    : to_z_up(to_z_up_metres(frame)),
      stored_mesh(std::move(collision)),
      mesh(transformed(stored_mesh, to_z_up)),
      splats(scan, to_z_up) {
  constexpr std::size_t kSamples = 20'000;
  for (std::size_t i = 0; i < scan.size(); i += scan.size() / kSamples + 1) {
    if (const Vec3 point = to_z_up.point(scan.means[i]); is_finite(point)) body_points.push_back(point);
  }
  if (body_points.empty()) return;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    values.reserve(body_points.size());
    for (const Vec3 point : body_points) values.push_back(point[axis]);
    std::sort(values.begin(), values.end());
    const std::size_t outliers = values.size() / 30;
    const float low = values[outliers], high = values[values.size() - 1 - outliers], margin = (high - low) / 10;
    body.min[axis] = std::max(low - margin, values.front());
    body.max[axis] = std::min(high + margin, values.back());
  }
  std::erase_if(body_points, [&](Vec3 point) { return !body.contains(point); });
}

}  // namespace groundwork
