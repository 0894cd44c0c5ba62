// Values for the corners of faces, whose blend over each face comes nearest to some targets on it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork::lod {

inline Vec3 blend(const Vec3* corners, Vec3 weights) {
  return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
}

// The weights of point `index` of `count` that are spread evenly over a triangle. Four lie symmetrically.
Vec3 spread_weights(std::size_t index, std::size_t count);

class CornerFit {
 public:
  struct Target {
    Vec3 weights, value;
    float area = 0;
  };
  using Add = std::function<void(const Target&)>;

  // `list` is called for each face in turn. Misses over `small_miss` count by their size, and not by their square.
  CornerFit(std::size_t faces, float small_miss, bool are_directions,
            const std::function<void(std::size_t face, const Add&)>& list);

  // Both have three entries a face. Corners of one group, which must start alike, get one value.
  void solve(const std::vector<std::uint32_t>& groups, std::vector<Vec3>& values) const;

 private:
  std::vector<Target> targets_;
  std::vector<std::size_t> firsts_{0};  // by face
  float small_miss_;
  bool are_directions_;
};

// By plain least squares. What the targets leave open stays at their mean.
std::array<Vec3, 3> fit_one_face(std::span<const CornerFit::Target> targets);

}  // namespace groundwork::lod
