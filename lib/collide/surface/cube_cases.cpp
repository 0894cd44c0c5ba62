#include "surface/cube_cases.h"

#include <optional>
#include <utility>
#include <vector>

namespace groundwork::collide {
namespace {

using Polygon = std::vector<std::uint8_t>;
using Triangles = std::vector<std::array<std::uint8_t, 3>>;
constexpr int kNoEdge = -1;

constexpr int axis_bit(int axis) { return 4 >> axis; }

int edge_between(int a, int b) { return 8 * ((a ^ b) == 4 ? 0 : (a ^ b) == 2 ? 1 : 2) + (a & b); }

bool share_a_face(int a, int b) {
  const int fixed_in_both = 7 & ~axis_bit(edge_axis(a)) & ~axis_bit(edge_axis(b));
  return (fixed_in_both & ~(edge_corner(a) ^ edge_corner(b))) != 0;
}

// On each face the outline cuts off every run of empty corners. Gives, for each edge, the next along the outline.
std::array<int, 24> outline_steps(int solid) {
  std::array<int, 24> next{};
  next.fill(kNoEdge);
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, base = face % 2 * axis_bit(axis);
    int u = axis_bit((axis + 1) % 3), v = axis_bit((axis + 2) % 3);
    if (base == 0) std::swap(u, v);
    const std::array<int, 4> ring{base, base + u, base + u + v, base + v};  // counter-clockwise from outside
    const auto is_solid = [&](int i) { return (solid >> ring[i % 4] & 1) != 0; };
    for (int i = 0; i < 4; ++i) {
      if (!is_solid(i) || is_solid(i + 1)) continue;
      int last = i + 1;
      while (!is_solid(last + 1)) ++last;
      next[edge_between(ring[last % 4], ring[(last + 1) % 4])] = edge_between(ring[i], ring[(i + 1) % 4]);
    }
  }
  return next;
}

// No diagonal may lie in a face of the cube, where the neighbouring cube could draw the same one.
std::optional<Triangles> triangulate(const Polygon& polygon) {
  const int last = static_cast<int>(polygon.size()) - 1;
  if (last < 2) return Triangles{};
  for (int apex = 1; apex < last; ++apex) {
    if (apex > 1 && share_a_face(polygon[0], polygon[apex])) continue;
    if (apex < last - 1 && share_a_face(polygon[apex], polygon[last])) continue;
    auto before = triangulate({polygon.begin(), polygon.begin() + apex + 1});
    const auto after = triangulate({polygon.begin() + apex, polygon.end()});
    if (!before || !after) continue;
    before->insert(before->end(), after->begin(), after->end());
    before->push_back({polygon[0], polygon[apex], polygon[last]});
    return before;
  }
  return std::nullopt;
}

CubeCase make_case(int solid) {
  CubeCase result;
  std::array<int, 24> next = outline_steps(solid);
  for (int start = 0; start < 24; ++start) {
    Polygon polygon;
    for (int edge = start; next[edge] != kNoEdge; edge = std::exchange(next[edge], kNoEdge)) polygon.push_back(edge);
    const Triangles triangles = triangulate(polygon).value();
    for (const auto& triangle : triangles) result.triangles.at(result.triangle_count++) = triangle;
  }
  return result;
}

}  // namespace

const std::array<CubeCase, 256>& cube_cases() {
  static const std::array<CubeCase, 256> cases = [] {
    std::array<CubeCase, 256> table;
    for (int solid = 0; solid < 256; ++solid) table[solid] = make_case(solid);
    return table;
  }();
  return cases;
}

}  // namespace groundwork::collide
