#include "groundwork/rays/traced_scene.h"

#include "groundwork/geometry/grid.h"

namespace groundwork {
namespace {

std::uint64_t cubic_metre_of(Vec3 point) {
  constexpr float kFarthestM = 1 << 19;
  std::uint64_t key = 0;
  for (int axis = 0; axis < 3; ++axis)
    key = key << 21 |
          static_cast<std::uint64_t>(std::floor(std::clamp(point[axis], -kFarthestM, kFarthestM)) + kFarthestM);
  return key;
}

}  // namespace

float TracedScene::splat_spacing_m(Vec3 point) const {
  constexpr Extent kAround{{3, 3, 3}};
  float splats = 1;
  for (std::size_t i = 0; i < kAround.count(); ++i) {
    const auto cube = splats_by_cubic_metre_.find(cubic_metre_of(point + to_vec3(kAround.at(i)) - all_axes(1)));
    if (cube != splats_by_cubic_metre_.end()) splats += cube->second;
  }
  return 3 / std::sqrt(splats);
}

TracedScene::TracedScene(const Splats& scan, Mesh collision, const Frame& frame)
    : to_z_up(to_z_up_metres(frame)),
      stored_mesh(std::move(collision)),
      mesh(transformed(stored_mesh, to_z_up)),
      splats(scan, to_z_up) {
  for (const Vec3 mean : scan.means) {
    if (const Vec3 point = to_z_up.point(mean); is_finite(point)) ++splats_by_cubic_metre_[cubic_metre_of(point)];
  }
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
