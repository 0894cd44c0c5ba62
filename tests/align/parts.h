// Two scans whose true pose is known, made from one.
#pragma once

#include "groundwork/core/random.h"
#include "groundwork/splat/splats.h"

namespace groundwork::test {

// Any turn, a move of 20 units, and perhaps a scale between a third and three.
inline Transform random_pose(Random& random, bool scales) {
  const Vec3 x = random.direction(), y = normalized(cross(x, random.direction()));
  const float scale = scales ? std::pow(3.f, random.uniform(-1, 1)) : 1;
  return make_transform(random.direction() * 20, quat_from_axes({x, y, cross(x, y)}), {scale, scale, scale});
}

inline float rms_between(const Transform& a, const Transform& b, const std::vector<Vec3>& points) {
  double squares = 0;
  for (const Vec3 point : points) squares += std::pow(length(a.point(point) - b.point(point)), 2);
  return static_cast<float>(std::sqrt(squares / points.size()));
}

enum class Thinning {
  kEven,
  kPatchy,  // densities go up and down against each other, as if the scanners had lingered in other places
  kBySize,  // the moving part has more of the large splats, as a coarse level of detail does
};

struct Parts {
  Splats moving, fixed;
  std::vector<Vec3> shared;  // the means in the strip that both reach
};

// Cut across a level direction, so that `shared` of the splats lie where both reach. Each splat goes to one part at
// most. The moving part is the thinner, and has another exposure.
inline Parts parts_of(const Splats& splats, Vec3 up, float shared, Thinning thinning, Random& random) {
  const auto quantiles_of = [](std::vector<float> values) {
    std::sort(values.begin(), values.end());
    return [values](float share) { return values[static_cast<std::size_t>(share * values.size())]; };
  };
  const Vec3 along = normalized(cross(up, random.direction()));
  std::vector<float> places, sizes;
  for (const Vec3 mean : splats.means) places.push_back(dot(mean, along));
  for (const Vec3 sigma : splats.sigmas) sizes.push_back(length(sigma));
  const auto place_at = quantiles_of(places);
  const float usual_size = quantiles_of(sizes)(0.5f), thinner = random.uniform(0.2f, 0.35f);
  const Vec3 wave = random.direction() * (12 / (place_at(0.9f) - place_at(0.1f)));
  Parts parts;
  std::vector<std::uint32_t> moving, fixed;
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    const float lean = thinning == Thinning::kPatchy ? 0.6f * std::sin(dot(splats.means[i], wave))
                       : thinning == Thinning::kBySize
                           ? std::clamp(0.5f * std::log2(sizes[i] / usual_size), -0.6f, 0.6f)
                           : 0;
    const float lot = random.uniform();
    const bool in_moving = places[i] > place_at(0.5f - shared / 2), in_fixed = places[i] < place_at(0.5f + shared / 2);
    if (in_moving && lot < thinner * (1 + lean)) moving.push_back(i);
    if (in_fixed && lot > 0.4f * (1 + lean)) fixed.push_back(i);
    if (in_moving && in_fixed) parts.shared.push_back(splats.means[i]);
  }
  parts.moving = subset(splats, moving);
  parts.fixed = subset(splats, fixed);
  const float exposure = random.uniform(0.8f, 1.2f), black = -0.5f / kShDegree0;
  for (Vec3& dc : parts.moving.dc) dc = dc * exposure + Vec3{black, black, black} * (1 - exposure);
  return parts;
}

}  // namespace groundwork::test
