#pragma once

#include <cstdint>

#include "groundwork/geometry/quadric.h"

namespace groundwork::collide {

// What a vertex knows of the surface that it stands for. The quadric's origin is the vertex, and its unit the
// tolerance.
struct VertexQuadric : Quadric<float> {
  float area = 0;                    // in squares of the first edges' length
  Vec3 facing;                       // the sum of area times normal
  float edge_m = 0;                  // about the length of the first edges
  std::uint32_t pin : 29 = 0;        // if not 0, a name for a vertex on a seam, which never merges
  std::uint32_t on_rim : 1 = 0;      // of a ledge
  std::uint32_t is_foggy : 1 = 0;    // light is stopped over a great depth there
  std::uint32_t is_pressed : 1 = 0;  // from a bank of fog onto its wall

  float tolerance_m() const { return std::sqrt(area / weight()); }
  // Makes every move of the vertex that many times as dear.
  void weigh_by(float factor) { static_cast<Quadric<float>&>(*this) = *this * factor; }
  // Forgets all but the plane through the vertex.
  void lay_flat(Vec3 normal) {
    const float old_weight = weight();
    static_cast<Quadric<float>&>(*this) = {};
    add(normal, 0, old_weight);
    facing = normal * area;
  }
  void merge(const VertexQuadric& other) {
    *this += other;
    if (other.area > area) edge_m = other.edge_m, is_foggy = other.is_foggy;
    on_rim |= other.on_rim;
    is_pressed |= other.is_pressed;
    area += other.area;
    facing += other.facing;
  }
};

}  // namespace groundwork::collide
