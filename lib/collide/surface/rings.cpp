#include "surface/rings.h"

#include <numeric>

namespace groundwork::collide {

Rings::Rings(const Mesh& mesh) : starts_(mesh.vertices.size() + 2, 0), edges_(3 * mesh.triangles.size()) {
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) ++starts_[vertex + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const auto& [a, b, c] : mesh.triangles) {
    edges_[starts_[a + 1]++] = {b, c};
    edges_[starts_[b + 1]++] = {c, a};
    edges_[starts_[c + 1]++] = {a, b};
  }
}

}  // namespace groundwork::collide
