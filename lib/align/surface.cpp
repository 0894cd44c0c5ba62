#include "groundwork/align/surface.h"

#include "cloud.h"
#include "groundwork/core/error.h"
#include "groundwork/core/random.h"
#include "quantile.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

// Leaves out sky and far background, which would set the size of every voxel.
class Foreground {
 public:
  explicit Foreground(const std::vector<Vec3>& points) {
    for (int axis = 0; axis < 3; ++axis)
      middle_[axis] = quantile(points.size(), 0.5f, [&](std::size_t i) { return points[i][axis]; });
    radius_ = kForegroundRadii *
              quantile(points.size(), kForegroundShare, [&](std::size_t i) { return length(points[i] - middle_); });
  }

  bool holds(Vec3 point) const { return length(point - middle_) < radius_; }

 private:
  Vec3 middle_;
  float radius_;
};

// Calls `add` about kCoverPoints times in all, for each item in proportion to its weight.
template <typename Add>
void spread_by(const std::vector<float>& weights, Random& random, const Add& add) {
  double total = 0;
  for (const float weight : weights) total += weight;
  if (!std::isnormal(total)) return;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    for (auto count = static_cast<int>(weights[i] / total * kCoverPoints + random.uniform()); count > 0; --count) add(i);
  }
}

[[noreturn]] void refuse() { throw Error(ErrorKind::kBadInput, "has too little surface to align"); }

// One of a size that no scan has is refused too, since its squares would not fit a float.
Surface checked(Surface surface) {
  if (surface.cover.positions.size() < kFewestPoints || surface.sharpest().positions.size() < kFewestPoints) refuse();
  if (const float width = width_of(surface.cover); !(width > 1e-9f && width < 1e12f)) refuse();
  return surface;
}

// Longest first.
std::array<int, 3> axes_by_length(Vec3 sigma) {
  std::array order{0, 1, 2};
  for (const int i : {0, 1, 0}) {
    if (sigma[order[i + 1]] > sigma[order[i]]) std::swap(order[i], order[i + 1]);
  }
  return order;
}

}  // namespace

Surface surface_of(const Splats& splats) {
  const std::size_t count = splats.size();
  const auto sigma_of = [&](std::size_t i, int rank) { return splats.sigmas[i][axes_by_length(splats.sigmas[i])[rank]]; };
  const auto opacity_of = [&](std::size_t i) { return std::min(splats.opacities[i], 1.f); };
  const Foreground foreground(splats.means);
  const float widest = quantile(count, kWidestSplatQuantile, [&](std::size_t i) { return sigma_of(i, 1); });
  const float longest = quantile(count, kWidestSplatQuantile, [&](std::size_t i) { return sigma_of(i, 0); });
  const float faintest = kFaintestMedians * quantile(count, 0.5f, opacity_of);
  const bool has_colours =
      std::any_of(splats.dc.begin(), splats.dc.end(), [&](Vec3 dc) { return dc != splats.dc.front(); });
  const auto add = [&](Points& points, Vec3 position, std::size_t i) {
    points.positions.push_back(position);
    if (has_colours) points.colours.push_back(min(max(splats.dc[i] * kShDegree0 + Vec3{0.5f, 0.5f, 0.5f}, {}), {1, 1, 1}));
  };

  Surface surface;
  Random random(1);
  std::vector<float> areas(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!foreground.holds(splats.means[i]) || opacity_of(i) < faintest || sigma_of(i, 1) > kHazeWidths * widest) continue;
    areas[i] = opacity_of(i) * std::min(sigma_of(i, 0) / longest, 1.f) * std::min(sigma_of(i, 1) / widest, 1.f);
    if (random.below(count) < kMostCentres) add(surface.centres, splats.means[i], i);
  }
  spread_by(areas, random, [&](std::size_t i) {
    const std::array<Vec3, 3> axes = rotated_axes(splats.rotations[i]);
    const std::array<int, 3> order = axes_by_length(splats.sigmas[i]);
    Vec3 position = splats.means[i];
    for (const int axis : {order[0], order[1]})
      position += axes[axis] * (std::min(splats.sigmas[i][axis], 2 * longest) * random.uniform(-1, 1));
    add(surface.cover, position, i);
  });
  return checked(std::move(surface));
}

Surface surface_of(const PointCloud& cloud) {
  const Foreground foreground(cloud.positions);
  const bool has_colours =
      std::any_of(cloud.colours.begin(), cloud.colours.end(), [&](const auto& rgb) { return rgb != cloud.colours[0]; });
  Surface surface;
  Points& centres = surface.centres;
  Random random(1);
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (random.below(cloud.size()) >= kMostCentres || !foreground.holds(cloud.positions[i])) continue;
    centres.positions.push_back(cloud.positions[i]);
    if (has_colours) centres.colours.push_back(Vec3{1.f * cloud.colours[i][0], 1.f * cloud.colours[i][1], 1.f * cloud.colours[i][2]} / 255);
  }
  if (centres.positions.size() < kFewestPoints) refuse();
  // A scanner's points crowd around it.
  spread_by(evening_weights(centres), random, [&](std::size_t i) {
    surface.cover.positions.push_back(centres.positions[i]);
    if (has_colours) surface.cover.colours.push_back(centres.colours[i]);
  });
  return checked(std::move(surface));
}

Surface surface_of(const Mesh& mesh) {
  std::vector<Vec3> middles;
  std::vector<float> areas;
  for (const Triangle& triangle : mesh.triangles) {
    middles.push_back((mesh.vertices[triangle[0]] + mesh.vertices[triangle[1]] + mesh.vertices[triangle[2]]) / 3);
    areas.push_back(length(area_normal(mesh, triangle)));
  }
  Random random(1);
  const auto cover = [&] {
    Points points;
    spread_by(areas, random, [&](std::size_t i) {
      const auto [a, b, c] = mesh.triangles[i];
      const float out = std::sqrt(random.uniform()), across = random.uniform();
      const Vec3 corner = mesh.vertices[a];
      points.positions.push_back(corner + (mesh.vertices[b] - corner) * (out * across) +
                                 (mesh.vertices[c] - corner) * (out * (1 - across)));
    });
    return points;
  };
  // A backdrop has much of the area but few of the triangles, and so has a plain room around one detailed thing. Only
  // the backdrop is many times as wide as the rest.
  const Foreground foreground(middles);
  std::vector<float> near = areas;
  for (std::size_t i = 0; i < areas.size(); ++i) near[i] = foreground.holds(middles[i]) ? areas[i] : 0;
  if (mesh.triangles.size() >= kFewestTrianglesWithBackdrop) areas = near;
  return checked({cover(), {}});
}

}  // namespace groundwork::align
