// What a model shows along a ray, before it is lit.
#pragma once

#include "groundwork/model/model.h"
#include "groundwork/rays/tracers.h"

namespace groundwork::lod {

// By primitive.
using Paints = std::vector<BaseColour>;

// The attributes that a primitive's look depends on. Any may be null.
struct LookAttributes {
  LookAttributes(const Primitive& primitive, const BaseColour& paint)
      : normals(primitive.find("NORMAL")),
        uvs(primitive.find(paint.texture_coordinates)),
        tints(primitive.find("COLOR_0")) {}

  const VertexAttribute *normals, *uvs, *tints;
};

// Its first three components, or two and a zero.
inline Vec3 value_at(const VertexAttribute& attribute, std::size_t vertex) {
  const float* values = attribute.of(vertex);
  return {values[0], values[1], attribute.components > 2 ? values[2] : 0};
}

inline Vec3 blended(const VertexAttribute* attribute, const Triangle& triangle, Vec3 weights, Vec3 fallback) {
  if (attribute == nullptr) return fallback;
  return value_at(*attribute, triangle[0]) * weights.x + value_at(*attribute, triangle[1]) * weights.y +
         value_at(*attribute, triangle[2]) * weights.z;
}

struct Painted {
  Vec3 colour;  // about sRGB, from 0 to 1
  bool is_hole = false;
};

Painted paint_at(const BaseColour& paint, Vec3 uv, Vec3 tint = {1, 1, 1});

// The mean difference of the channels.
inline float contrast(Vec3 a, Vec3 b) { return (std::abs(a.x - b.x) + std::abs(a.y - b.y) + std::abs(a.z - b.z)) / 3; }

struct Sight {
  float depth = 0;
  std::uint32_t primitive = 0, triangle = 0;  // in the geometry
  std::uint32_t drawn_triangle = 0;           // in the tracer's mesh
  Vec3 weights;
  Vec3 normal;  // as it is shaded, on the side that is seen
  Vec3 uv, tint, colour;
};

class LookTracer {
 public:
  // `geometry` and `paints` must outlive this. Rays are in the frame that `to_unit` leads to.
  LookTracer(const Geometry& geometry, const std::vector<Instance>& instances, const Paints& paints,
             const Transform& to_unit);

  // Passes through the holes in textures, and through the backs of one-sided faces.
  std::optional<Sight> look(const Ray& ray) const;
  // By anything at all.
  bool is_blocked(const Ray& ray) const { return static_cast<bool>(tracer_.first_hit(ray)); }
  // Its triangles face outward, also where an instance is mirrored.
  const Mesh& mesh() const { return mesh_; }

 private:
  struct Drawing {
    std::uint32_t primitive, first_triangle;
    bool is_mirrored;
  };

  Mesh place(const std::vector<Instance>& instances, const Transform& to_unit);

  const Geometry& geometry_;
  const Paints& paints_;
  std::vector<LookAttributes> attributes_;
  std::vector<Drawing> drawings_;
  std::vector<Vec3> normals_;  // by vertex of the mesh; zero if it is shaded flat
  Mesh mesh_;
  MeshTracer tracer_;
};

}  // namespace groundwork::lod
