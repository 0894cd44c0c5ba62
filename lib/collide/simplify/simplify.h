#pragma once

#include <span>

#include "simplify/envelope.h"
#include "simplify/simplifiable.h"
#include "surface/rings.h"

namespace groundwork::collide {

struct Leeway {
  float tolerance_m;
  float edge_m;           // about the length of the edges at first
  bool on_rim = false;    // of a ledge
  bool is_foggy = false;  // light is stopped over a great depth there
};

// Collapses edges, cheapest first, moving vertices to where they fit best, until a good part of the tolerance is used.
// The spans go with the vertices, and `pins` may be empty. `edge_m` is the least of the leeways'.
Simplifiable simplified(Mesh mesh, const Rings& rings, std::span<const Vec3> normals, std::span<const Leeway> leeways,
                        float edge_m, std::span<const std::uint32_t> pins = {});

// Collapses on all threads, in each cube of a grid by itself. Triangles that cross between cubes stay as they are.
void collapse_in_cubes(Simplifiable& surface, float cube_m, float shift_m, CostRange costs,
                       const Envelope* envelope = nullptr);

// Adds planes that stand on the border edges of a vertex, and hold it there. `weight` is by the square metre.
void add_border_planes(const Mesh& mesh, std::span<const Rings::Edge> ring, std::uint32_t vertex, Vec3 normal,
                       float weight, VertexQuadric& quadric);

}  // namespace groundwork::collide
