#pragma once

#include "mesh/look.h"

namespace groundwork::lod {

// Three ways in which the corners of faces can be the same. Each is finer than the one before.
enum Sharing {
  kPoint,  // the same place, whatever the primitive: what keeps a surface closed
  kWedge,  // and the same texture coordinates, colour and so on
  kShade,  // and the same normal and tangent
};

struct Face {
  std::array<Triangle, 3> corners;            // by Sharing
  std::uint32_t primitive = 0, triangle = 0;  // in the model's geometry

  const Triangle& points() const { return corners[kPoint]; }
};

// Something besides the shape that should stay in place, as a function over each face. Its values are lengths: a
// change by some amount is as bad as moving the surface that far.
struct Feature {
  Sharing sharing = kWedge;
  int count = 0;
  std::vector<float> values;   // `count` for each wedge or shade
  std::vector<float> weights;  // by face; if empty, they are all 1
};

// All that a model draws, welded, in a space where distances are those of the world divided by the model's size.
// A primitive that is drawn several times is there once.
struct Surface {
  std::vector<Vec3> points;
  std::vector<Face> faces;              // without those that have no area or repeat another
  std::array<std::size_t, 3> counts{};  // by Sharing
  std::vector<std::uint32_t> copies;    // by primitive: how often it is drawn
  std::vector<Transform> to_surface;    // by primitive

  std::vector<bool> is_mirrored;       // by primitive
  std::vector<std::uint32_t> part_of;  // by point: what faces join it to
  std::vector<Box> part_boxes;         // a little larger than each part. No point leaves its own

  std::vector<Feature> features;
  std::vector<float> exposures;  // by face: how much it counts, which is little if others hide it
  std::vector<Vec3> colours;     // by face
  float seam_length = 0;         // how much it counts to move a border between black and white

  std::array<Vec3, 3> corners_of(const Triangle& triangle) const {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
  }
  // Twice as long as its area. It points outward, also if the primitive is mirrored.
  Vec3 normal_of(const Face& face, const std::vector<Vec3>& at) const {
    const auto [a, b, c] = face.points();
    return cross(at[b] - at[a], at[c] - at[a]) * (is_mirrored[face.primitive] ? -1.f : 1.f);
  }
  // One for each primitive that is drawn, into this space.
  std::vector<Instance> instances() const;
  // Fitting the planes of a small solid with too few faces would make a long splinter of it.
  Vec3 kept_in_part(std::uint32_t point, Vec3 to) const {
    return min(max(to, part_boxes[part_of[point]].min), part_boxes[part_of[point]].max);
  }
};

// Both must have the same attributes.
void append_with_attributes(Primitive& to, const Primitive& more);

// By primitive and triangle. A primitive's list may be short, which leaves no further ones out.
using LeftOut = std::vector<std::vector<bool>>;

// `geometry` stands in for the model's own.
Surface weld(const Model& model, const Geometry& geometry, const LeftOut& left_out);

}  // namespace groundwork::lod
