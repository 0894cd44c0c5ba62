#pragma once

#include "distance_field.h"

namespace groundwork::shapes {

// How much an error matters at each place in a room, from a little over 0 to 1: most near where someone can stand, and
// where the mesh is finest. The room has +z up.
class Attention {
 public:
  Attention(const Mesh& mesh, const SignedDistanceField& sdf, float metres_per_unit);

  float at(Vec3 point) const { return weights_[index_of(point)]; }

 private:
  std::size_t index_of(Vec3 point) const;
  std::vector<float> blurred(std::vector<float> values) const;

  Vec3 origin_;
  float cell_;
  std::array<int, 3> counts_{};
  std::vector<float> weights_;
};

}  // namespace groundwork::shapes
