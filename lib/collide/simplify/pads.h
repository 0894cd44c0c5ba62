#pragma once

#include "simplify/simplifiable.h"

namespace groundwork::collide {

// A block with a flat top and four bevels, which stands on a plumb wall where a player's eye would be in its fog.
class Pad {
 public:
  // The rectangles are in the wall's own axes: X along it, Y out of it and Z up. The top lies within the base.
  Pad(const Plane& wall, const Box& top, const Box& base);

  // Over the wall, at the foot of a point; 0 beside the pad.
  float height_m(Vec3 point) const;
  // Lifts those of the wall's `inner` vertices that lie under it, and splits their edges at its creases. The surface
  // gains its planes, and `inner` the new vertices.
  void emboss(Simplifiable& surface, std::vector<std::uint32_t>& inner) const;

 private:
  // How high one of the faces is over the wall, at the foot of a point.
  float height_m(const Plane& face, Vec3 point) const;

  Plane wall_;
  std::array<Plane, 5> faces_;
};

// One for each wide bank that stands out of a plumb wall by more than a player keeps from it. None overlap.
// `fog` are the vertices that belong in the wall.
std::vector<Pad> pads_over(const Plane& wall, const Simplifiable& surface, std::span<const std::uint32_t> fog);

}  // namespace groundwork::collide
