#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// A plumb wall's own axes: X along it, Y up, and Z out of it.
Vec3 in_axes_of(const Plane& wall, Vec3 point);

// A block with a flat top and four bevels, in the axes of its wall.
struct PadShape {
  std::array<std::array<float, 4>, 2> edges_m =
      {};  // along X and Y, in order: of the base, the top twice, and the base
  float top_m = 0;

  Box base() const { return {{edges_m[0][0], edges_m[1][0], 0}, {edges_m[0][3], edges_m[1][3], 0}}; }
  // At the foot of a point; 0 beside the pad.
  float height_m(Vec3 point) const {
    const auto share = [](const std::array<float, 4>& edges, float at) {
      return std::min((at - edges[0]) / (edges[1] - edges[0]), (edges[3] - at) / (edges[3] - edges[2]));
    };
    return top_m * std::clamp(std::min(share(edges_m[0], point.x), share(edges_m[1], point.y)), 0.f, 1.f);
  }
};

// It stands on a plumb wall where a player's eye would be in its fog.
class Pad {
 public:
  Pad(const Plane& wall, const PadShape& shape);

  // Over the wall, at the foot of a point.
  float height_m(Vec3 point) const { return shape_.height_m(in_axes_of(wall_, point)); }
  // Lifts those of the wall's `inner` vertices that lie under it, and splits their edges at its creases. The surface
  // gains its planes, and `inner` the new vertices.
  void emboss(Simplifiable& surface, std::vector<std::uint32_t>& inner) const;

 private:
  // How high one of the faces is over the wall, at the foot of a point.
  float height_m(const Plane& face, Vec3 point) const;

  Plane wall_;
  PadShape shape_;
  std::array<Plane, 5> faces_;
};

}  // namespace groundwork::collide
