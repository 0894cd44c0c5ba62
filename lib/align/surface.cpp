#include "groundwork/align/surface.h"

#include "cloud.h"
#include "groundwork/core/error.h"
#include "groundwork/core/quantile.h"
#include "groundwork/core/random.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

// Rings about the middle of the points. Sky and far background would set the size of every voxel.
class Rings {
 public:
  explicit Rings(const std::vector<Vec3>& points) {
    for (int axis = 0; axis < 3; ++axis)
      middle_[axis] = quantile(points.size(), 0.5f, [&](std::size_t i) { return points[i][axis]; });
    const auto distance_of = [&](std::size_t i) { return length(points[i] - middle_); };
    foreground_ = kForegroundRadii * quantile(points.size(), 0.5f, distance_of);
    background_ = std::max(foreground_, kBackgroundRadii * quantile(points.size(), kBackgroundShare, distance_of));
  }

  bool is_foreground(Vec3 point) const { return length(point - middle_) < foreground_; }
  bool is_sky(Vec3 point) const { return !(length(point - middle_) < background_); }

 private:
  Vec3 middle_;
  float foreground_, background_;
};

// Calls `add` about kCoverPoints times in all, for each item in proportion to its weight. Even items come first, and
// it returns how many calls they got.
template <typename Add>
std::size_t spread_by(const std::vector<float>& weights, Random& random, const Add& add) {
  double total = 0;
  for (const float weight : weights) total += weight;
  if (!std::isnormal(total)) return 0;
  std::array<std::size_t, 2> calls{};
  for (const std::size_t half : {0, 1}) {
    for (std::size_t i = half; i < weights.size(); i += 2) {
      const auto count = static_cast<std::size_t>(weights[i] / total * kCoverPoints + random.uniform());
      for (std::size_t k = 0; k < count; ++k) add(i);
      calls[half] += count;
    }
  }
  return calls[0];
}

// A size that no scan has is refused too, since its squares would not fit a float.
void require_extent(const Points& points) {
  const float width = width_of(points);
  if (points.positions.size() < kFewestPoints || !(width > 1e-9f && width < 1e12f))
    throw Error(ErrorKind::kBadInput, "has too little surface to align");
}

Surface checked(Surface surface) {
  require_extent(surface.cover);
  require_extent(surface.sharpest());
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
  const auto sigma_of = [&](std::size_t i, int rank) {
    return splats.sigmas[i][axes_by_length(splats.sigmas[i])[rank]];
  };
  const auto opacity_of = [&](std::size_t i) { return std::min(splats.opacities[i], 1.f); };
  const Rings rings(splats.means);
  const float widest = quantile(count, kWidestSplatQuantile, [&](std::size_t i) { return sigma_of(i, 1); });
  const float longest = quantile(count, kWidestSplatQuantile, [&](std::size_t i) { return sigma_of(i, 0); });
  const float faintest = kFaintestMedians * quantile(count, 0.5f, opacity_of);
  const bool has_colours =
      std::any_of(splats.dc.begin(), splats.dc.end(), [&](Vec3 dc) { return dc != splats.dc.front(); });
  const auto add = [&](Points& points, Vec3 position, std::size_t i) {
    points.positions.push_back(position);
    if (has_colours)
      points.colours.push_back(min(max(splats.dc[i] * kShDegree0 + Vec3{0.5f, 0.5f, 0.5f}, {}), {1, 1, 1}));
  };

  Surface surface;
  Random random(1);
  std::vector<float> areas(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (rings.is_sky(splats.means[i]) || opacity_of(i) < faintest || sigma_of(i, 1) > kHazeWidths * widest) continue;
    if (rings.is_foreground(splats.means[i]))
      areas[i] = opacity_of(i) * std::min(sigma_of(i, 0) / longest, 1.f) * std::min(sigma_of(i, 1) / widest, 1.f);
    if (random.below(count) < kMostCentres) add(surface.centres, splats.means[i], i);
  }
  surface.first_half = spread_by(areas, random, [&](std::size_t i) {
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
  const Rings rings(cloud.positions);
  const bool has_colours =
      std::any_of(cloud.colours.begin(), cloud.colours.end(), [&](const auto& rgb) { return rgb != cloud.colours[0]; });
  Surface surface;
  Points& centres = surface.centres;
  Random random(1);
  for (std::size_t i = 0; i < cloud.size(); ++i) {
    if (random.below(cloud.size()) >= kMostCentres || rings.is_sky(cloud.positions[i])) continue;
    centres.positions.push_back(cloud.positions[i]);
    if (has_colours)
      centres.colours.push_back(Vec3{1.f * cloud.colours[i][0], 1.f * cloud.colours[i][1], 1.f * cloud.colours[i][2]} /
                                255);
  }
  require_extent(centres);
  // A scanner's points crowd around it.
  std::vector<float> weights = evening_weights(centres);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= rings.is_foreground(centres.positions[i]);
  surface.first_half = spread_by(weights, random, [&](std::size_t i) { surface.cover.add(centres, i); });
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
      points.fronts.push_back(normalized(area_normal(mesh, mesh.triangles[i])));
    });
    return points;
  };
  // A backdrop has much of the area but few of the triangles, and so has a plain room around one detailed thing. Only
  // the backdrop is many times as wide as the rest.
  const Rings rings(middles);
  std::vector<float> near = areas;
  for (std::size_t i = 0; i < areas.size(); ++i) near[i] = rings.is_sky(middles[i]) ? 0 : areas[i];
  if (mesh.triangles.size() >= kFewestTrianglesWithBackdrop) areas = near;
  return checked({cover(), {}});
}

}  // namespace groundwork::align
