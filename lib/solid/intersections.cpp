#include <CGAL/box_intersection_d.h>

#include "kernel.h"

namespace groundwork::solid {
namespace {

using Triangle3 = Kernel::Triangle_3;

// A CGAL triangle counts its corners modulo 3.
bool meet_improperly(const Triangle3& a, const Triangle3& b) {
  int shared = 0, sum_in_a = 0, sum_in_b = 0;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      if (a[i] == b[j]) ++shared, sum_in_a += i, sum_in_b += j;
    }
  }
  if (shared == 0) return CGAL::do_intersect(a, b);
  if (shared == 1) {
    return CGAL::do_intersect(a, Kernel::Segment_3(b[sum_in_b + 1], b[sum_in_b + 2])) ||
           CGAL::do_intersect(b, Kernel::Segment_3(a[sum_in_a + 1], a[sum_in_a + 2]));
  }
  if (shared == 3) return true;
  // Across an edge, they overlap only if one is folded flat onto the other.
  const int tip = 3 - sum_in_a, other_tip = 3 - sum_in_b;
  return CGAL::coplanar(a[0], a[1], a[2], b[other_tip]) &&
         CGAL::coplanar_orientation(a[tip + 1], a[tip + 2], a[tip], b[other_tip]) == CGAL::POSITIVE;
}

}  // namespace

std::vector<std::array<std::uint32_t, 2>> self_intersections(const Mesh& mesh) {
  using IndexedBox = CGAL::Box_intersection_d::Box_with_info_d<double, 3, std::uint32_t>;
  std::vector<IndexedBox> boxes;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle3 triangle = triangle_of(mesh, mesh.triangles[i]);
    if (!triangle.is_degenerate()) boxes.emplace_back(triangle.bbox(), i);
  }
  std::vector<std::array<std::uint32_t, 2>> pairs;
  CGAL::box_self_intersection_d(boxes.begin(), boxes.end(), [&](const IndexedBox& a, const IndexedBox& b) {
    if (meet_improperly(triangle_of(mesh, mesh.triangles[a.info()]), triangle_of(mesh, mesh.triangles[b.info()])))
      pairs.push_back({std::min(a.info(), b.info()), std::max(a.info(), b.info())});
  });
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

}  // namespace groundwork::solid
