#pragma once

#include "groundwork/geometry/distance_grid.h"
#include "navigation/place.h"

namespace groundwork::collide {

// What someone who walks a place gets to see, and from how close.
class Visibility {
 public:
  Visibility(const Place& place, Vec3 size_m, const Agent& agent);

  // The survey's cells that are in plain sight, and those that show through any gap at all. Both include the first
  // solid cells that the eye meets.
  const BitGrid& seen() const { return seen_; }
  const BitGrid& glimpsed() const { return glimpsed_; }
  // From the body of someone who stands in or near the scan's detail, and from that of someone anywhere.
  float distance_from_close_m(Vec3 point) const { return from_close_.at(point); }
  float distance_from_any_m(Vec3 point) const { return from_any_.at(point); }

 private:
  BitGrid seen_, glimpsed_;
  DistanceGrid from_close_, from_any_;
};

}  // namespace groundwork::collide
