#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

inline constexpr std::uint32_t kNoTriangle = ~0u;

// What the search for planes needs to know of a triangle.
struct Face {
  Vec3 normal;
  float area_m2;
  float area;  // in squares of the first edges' length
  float tolerance_m;
  std::array<std::uint32_t, 3> beside;

  template <typename Visit>
  void for_each_beside(const Visit& visit) const {
    for (const std::uint32_t other : beside) {
      if (other != kNoTriangle) visit(other);
    }
  }
};

std::vector<Face> faces_of(const Simplifiable& surface);

}  // namespace groundwork::collide
