#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

// Clipping ears takes cubic time at worst. Larger polygons become fans.
constexpr std::size_t kMostCornersToClip = 1024;

class Outline {
 public:
  Outline(const Mesh& mesh, std::span<const std::uint32_t> corners) : mesh_(mesh) {
    for (std::size_t i = 2; i < corners.size(); ++i)
      normal_ += area_normal(mesh, {corners[0], corners[i - 1], corners[i]});
  }

  float turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return dot(area_normal(mesh_, {a, b, c}), normal_);
  }

  bool is_ear(const Triangle& ear, std::span<const std::uint32_t> corners) const {
    const auto is_inside = [&](std::uint32_t p) {
      const auto is_at = [&](std::uint32_t corner) { return mesh_.vertices[corner] == mesh_.vertices[p]; };
      return turn(ear[0], ear[1], p) >= 0 && turn(ear[1], ear[2], p) >= 0 && turn(ear[2], ear[0], p) >= 0 &&
             std::none_of(ear.begin(), ear.end(), is_at);
    };
    return turn(ear[0], ear[1], ear[2]) > 0 && std::none_of(corners.begin(), corners.end(), is_inside);
  }

 private:
  const Mesh& mesh_;
  Vec3 normal_;
};

void add_fan(Mesh& mesh, std::span<const std::uint32_t> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

}  // namespace

void add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners) {
  if (corners.size() <= 3 || corners.size() > kMostCornersToClip) return add_fan(mesh, corners);
  const Outline outline(mesh, corners);
  std::vector<std::uint32_t> left(corners.begin(), corners.end());
  for (std::size_t at = 1, misses = 0; left.size() > 3 && misses < left.size(); at %= left.size()) {
    const Triangle ear{left[(at + left.size() - 1) % left.size()], left[at], left[(at + 1) % left.size()]};
    if (outline.is_ear(ear, left)) {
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
