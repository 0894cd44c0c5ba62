#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

#include <deque>
#include <optional>

#include "kernel.h"

namespace groundwork::solid {
namespace {

using VertexBase = CGAL::Triangulation_vertex_base_with_info_2<std::uint32_t, Kernel>;
using FaceBase = CGAL::Triangulation_face_base_with_info_2<std::optional<bool>, Kernel,  // whether it is inside
                                                           CGAL::Constrained_triangulation_face_base_2<Kernel>>;
using Triangulation =
    CGAL::Constrained_Delaunay_triangulation_2<Kernel, CGAL::Triangulation_data_structure_2<VertexBase, FaceBase>,
                                               CGAL::No_constraint_intersection_requiring_constructions_tag>;

// Floods from the outside, and changes sides at each ring.
void mark_inside(Triangulation& triangulation) {
  triangulation.infinite_face()->info() = false;
  for (std::deque waiting{triangulation.infinite_face()}; !waiting.empty(); waiting.pop_front()) {
    const auto face = waiting.front();
    for (int edge = 0; edge < 3; ++edge) {
      const bool inside = face->info() != face->is_constrained(edge);
      std::optional<bool>& mark = face->neighbor(edge)->info();
      if (!mark) waiting.push_back(face->neighbor(edge));
      if (mark == !inside) throw Error(ErrorKind::kBadInput, "the polygon's rings run along each other");
      mark = inside;
    }
  }
}

}  // namespace

std::vector<Triangle> triangulate_polygon(std::span<const Vec3> vertices, std::span<const Ring> rings, Vec3 normal) {
  if (!is_finite(normal) || normalized(normal) == Vec3{}) throw Error(ErrorKind::kUsage, "the polygon needs a normal");
  const Vec3 across = perpendicular(normalized(normal));
  const Kernel::Vector_3 x = point_of(across) - CGAL::ORIGIN,
                         y = point_of(cross(normalized(normal), across)) - CGAL::ORIGIN;
  Triangulation triangulation;
  try {
    for (const Ring& ring : rings) {
      std::vector<Triangulation::Vertex_handle> corners;
      for (const std::uint32_t index : ring) {
        const Kernel::Vector_3 place = point_of(vertices[index]) - CGAL::ORIGIN;
        const auto nearby = corners.empty() ? Triangulation::Face_handle() : corners.back()->face();
        corners.push_back(triangulation.insert({place * x, place * y}, nearby));
        corners.back()->info() = index;
      }
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto next = corners[(i + 1) % corners.size()];
        if (corners[i] != next) triangulation.insert_constraint(corners[i], next);
      }
    }
  } catch (const Triangulation::Intersection_of_constraints_exception&) {
    throw Error(ErrorKind::kBadInput, "the polygon's rings cross");
  }
  if (triangulation.dimension() < 2) return {};
  mark_inside(triangulation);
  std::vector<Triangle> triangles;
  for (const auto face : triangulation.finite_face_handles()) {
    if (face->info() == true)
      triangles.push_back({face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()});
  }
  return triangles;
}

}  // namespace groundwork::solid
