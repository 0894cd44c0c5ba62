#include "groundwork/core/lists.h"
#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

// Clipping ears takes cubic time at worst. Larger polygons become fans.
constexpr std::size_t kMostCornersToClip = 1024;

}  // namespace

void add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners, std::vector<Triangle>* places) {
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh.triangles.push_back({corners[a], corners[b], corners[c]});
    if (places != nullptr) places->push_back({a, b, c});
  };
  if (corners.size() <= 3 || corners.size() > kMostCornersToClip) {
    for (std::uint32_t i = 2; i < corners.size(); ++i) add(0, i - 1, i);
    return;
  }
  const auto normal_of = [&](auto a, auto b, auto c) {
    return area_normal(mesh, {corners[a], corners[b], corners[c]});
  };
  Vec3 normal;
  for (std::size_t i = 2; i < corners.size(); ++i) normal += normal_of(0, i - 1, i);
  const auto turn = [&](auto a, auto b, auto c) { return dot(normal_of(a, b, c), normal); };
  std::vector<std::uint32_t> left = indices_below(corners.size());
  for (std::size_t at = 1, misses = 0; left.size() > 3 && misses < left.size(); at %= left.size()) {
    const Triangle ear{left[(at + left.size() - 1) % left.size()], left[at], left[(at + 1) % left.size()]};
    const auto is_inside = [&](std::uint32_t p) {
      const auto is_at = [&](std::uint32_t place) {
        return mesh.vertices[corners[place]] == mesh.vertices[corners[p]];
      };
      return turn(ear[0], ear[1], p) >= 0 && turn(ear[1], ear[2], p) >= 0 && turn(ear[2], ear[0], p) >= 0 &&
             std::ranges::none_of(ear, is_at);
    };
    if (turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(left, is_inside)) {
      add(ear[0], ear[1], ear[2]);
      left.erase(left.begin() + at);
      misses = 0;
    } else {
      ++at;
      ++misses;
    }
  }
  for (std::size_t i = 2; i < left.size(); ++i) add(left[0], left[i - 1], left[i]);
}

}  // namespace groundwork::mesh_io
