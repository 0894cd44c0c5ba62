#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::lod {

// Moves a box to the origin, and scales its diagonal to 1.
inline Transform to_unit_size(const Box& box) {
  const float scale = 1 / length(box.size());
  return make_transform({}, {}, {scale, scale, scale}) * make_transform(-box.centre());
}

struct Sample {
  Vec3 point;
  float area = 0;  // that it stands for
  std::uint32_t triangle = 0;
};

// About `count` points, spread evenly by area, in the order of the triangles. With `on_each`, every triangle gets one.
std::vector<Sample> sample_surface(const Mesh& mesh, std::size_t count, bool on_each);

}  // namespace groundwork::lod
