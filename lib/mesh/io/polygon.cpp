#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

// Clipping ears takes cubic time at worst. Larger polygons become fans.
constexpr std::size_t kMostCornersToClip = 1024;

void add_fan(Mesh& mesh, std::span<const std::uint32_t> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

}  // namespace

void add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners) {
  if (corners.size() <= 3 || corners.size() > kMostCornersToClip) return add_fan(mesh, corners);
  Vec3 normal;
  for (std::size_t i = 2; i < corners.size(); ++i)
    normal += area_normal(mesh, {corners[0], corners[i - 1], corners[i]});
  const auto turn = [&](auto a, auto b, auto c) { return dot(area_normal(mesh, {a, b, c}), normal); };
  std::vector<std::uint32_t> left(corners.begin(), corners.end());
  for (std::size_t at = 1, misses = 0; left.size() > 3 && misses < left.size(); at %= left.size()) {
    const Triangle ear{left[(at + left.size() - 1) % left.size()], left[at], left[(at + 1) % left.size()]};
    const auto is_inside = [&](std::uint32_t p) {
      const auto is_at = [&](std::uint32_t corner) { return mesh.vertices[corner] == mesh.vertices[p]; };
      return turn(ear[0], ear[1], p) >= 0 && turn(ear[1], ear[2], p) >= 0 && turn(ear[2], ear[0], p) >= 0 &&
             std::ranges::none_of(ear, is_at);
    };
    if (turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(left, is_inside)) {
      mesh.triangles.push_back(ear);
      left.erase(left.begin() + at);
      misses = 0;
    } else {
      ++at;
      ++misses;
    }
  }
  add_fan(mesh, left);
}

}  // namespace groundwork::mesh_io
