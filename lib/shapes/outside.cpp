#include "outside.h"

#include "groundwork/core/groups.h"
#include "groundwork/geometry/vectors.h"

namespace groundwork::shapes {
namespace {

constexpr float kSealedMouthShare = 0.3f;  // of the hollow's own width
constexpr float kLevelsPerCell = 4;

}  // namespace

// Air floods from the widest places to the narrowest, so two bodies of it first meet at their widest mouth.
std::vector<std::uint8_t> find_outside(const std::vector<float>& distances, std::array<int, 3> counts, float cell) {
  const std::array<int, 3> strides{1, counts[0], counts[0] * counts[1]};
  constexpr std::uint32_t kOutside = 0;  // a corner, and so the name of its set
  DisjointSets air(distances.size());
  std::vector<std::uint8_t> flooded(distances.size());
  std::uint32_t next = 0;
  for (int z = 0; z < counts[2]; ++z) {
    for (int y = 0; y < counts[1]; ++y) {
      for (int x = 0; x < counts[0]; ++x, ++next) {
        flooded[next] = std::min({x, y, z, counts[0] - 1 - x, counts[1] - 1 - y, counts[2] - 1 - z}) == 0;
        if (flooded[next]) air.join(kOutside, next);
      }
    }
  }
  const auto level_of = [cell](float distance) { return static_cast<std::size_t>(distance / cell * kLevelsPerCell); };
  const Groups by_level(level_of(*std::max_element(distances.begin(), distances.end())) + 1, [&](const auto& add) {
    for (std::uint32_t node = 0; node < distances.size(); ++node) {
      if (!flooded[node] && distances[node] > 0.501f * cell) add(level_of(distances[node]), node);
    }
  });

  std::vector<float> widest = distances;  // by set
  widest[kOutside] = kInfinity;
  for (std::size_t level = by_level.size(); level-- > 0;) {
    for (const std::uint32_t node : by_level[level]) {
      flooded[node] = true;
      for (int side = 0; side < 6; ++side) {
        const std::uint32_t neighbour = node + (side % 2 == 0 ? strides[side / 2] : -strides[side / 2]);
        if (!flooded[neighbour]) continue;
        const std::uint32_t a = air.find(node), b = air.find(neighbour);
        if (a == b) continue;
        const auto [narrower, wider] = std::minmax({widest[a], widest[b]});
        if (std::min(a, b) == kOutside && distances[node] < kSealedMouthShare * narrower) continue;
        air.join(a, b);
        widest[std::min(a, b)] = wider;
      }
    }
  }
  for (std::uint32_t node = 0; node < distances.size(); ++node) flooded[node] = air.find(node) == kOutside;
  return flooded;
}

}  // namespace groundwork::shapes
