#include "analyse/sky.h"

#include <algorithm>
#include <bitset>
#include <numbers>

#include "groundwork/core/random.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Not finite if the points lie in one plane.
Dome sphere_through(Vec3 origin, Vec3 a, Vec3 b, Vec3 c) {
  a = a - origin;
  b = b - origin;
  c = c - origin;
  const Vec3 offset =
      (cross(b, c) * dot(a, a) + cross(c, a) * dot(b, b) + cross(a, b) * dot(c, c)) / (2 * dot(a, cross(b, c)));
  return {origin + offset, length(offset)};
}

bool lies_on(const Dome& dome, Vec3 point) { return std::abs(dome.beyond(point)) < kDomeHalfThickness; }

bool covers_upper_half(const Dome& dome, const std::vector<Vec3>& points) {
  constexpr int kSectors = 8, kBands = 3, kPatches = kSectors * kBands;
  std::bitset<kPatches> covered;
  for (const Vec3 point : points) {
    const Vec3 toward = (point - dome.centre) / dome.radius_m;
    if (!lies_on(dome, point) || toward.z < 0) continue;
    const float turn = std::atan2(toward.y, toward.x) / (2 * std::numbers::pi_v<float>)+1;
    covered.set(std::min(static_cast<int>(toward.z * kBands), kBands - 1) * kSectors +
                static_cast<int>(turn * kSectors) % kSectors);
  }
  return covered.count() > kPatches * kDomeCoverShare;
}

}  // namespace

std::optional<Dome> find_sky_dome(const std::vector<Vec3>& coarse, const std::vector<Vec3>& detail) {
  if (coarse.size() < kFewestDomeSplats) return std::nullopt;
  Random random(3);
  std::optional<Dome> best;
  std::size_t most = coarse.size() * kDomeShareOfCoarse;
  for (std::size_t trial = 0; trial < kDomeTrials; ++trial) {
    std::array<Vec3, 4> picks;
    for (Vec3& pick : picks) pick = coarse[random.below(coarse.size())];
    const Dome dome = sphere_through(picks[0], picks[1], picks[2], picks[3]);
    if (!std::isnormal(dome.radius_m)) continue;
    const std::size_t count = std::count_if(coarse.begin(), coarse.end(), [&](Vec3 p) { return lies_on(dome, p); });
    if (count <= most) continue;
    most = count;
    best = dome;
  }
  if (!best || !covers_upper_half(*best, coarse)) return std::nullopt;
  const Dome dome = *best;
  const std::size_t enclosed =
      std::count_if(detail.begin(), detail.end(), [&](Vec3 p) { return dome.beyond(p) < -kDomeHalfThickness; });
  return enclosed >= detail.size() * kDomeShareOfDetail ? best : std::nullopt;
}

}  // namespace groundwork::collide
