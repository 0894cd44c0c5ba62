#pragma once

#include "groundwork/model/model.h"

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

// All that a model draws, welded, in a space where distances are those of the world divided by the model's size.
// A primitive that is drawn several times is there once.
struct Surface {
  std::vector<Vec3> points;
  std::vector<Face> faces;              // without those that have no area or repeat another
  std::array<std::size_t, 3> counts{};  // by Sharing
  std::vector<std::uint32_t> copies;    // by primitive: how often it is drawn
  std::vector<Transform> to_surface;    // by primitive
  // What besides the shape should stay in place, as a function over a face: lengths, like positions.
  int feature_count = 0;
  std::vector<float> features;  // by wedge

  std::array<Vec3, 3> corners_of(const Triangle& triangle) const {
    return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
  }
};

Surface weld(const Model& model);

// Fills in the features: texture coordinates, colours, skin weights and morph targets, where the model has them.
void add_features(const Model& model, Surface& surface);

}  // namespace groundwork::lod
