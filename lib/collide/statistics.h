#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork::collide {

// The value that `share` of the others lie below; 0 if there are none.
float quantile(std::vector<float> values, float share);

struct Weighted {
  float value, weight;
};
float weighted_quantile(std::vector<Weighted> values, float share);

// Weighted sums over points, from which the plane that fits them best follows.
class Moments {
 public:
  struct Plane {
    Vec3 centre, normal;
    Vec3 variances;  // along the principal axes, largest first: z is across the plane
  };

  void add(Vec3 point, double weight = 1);
  // Widens the last point by a standard deviation along one axis.
  void add_spread(Vec3 axis_times_sigma, double weight = 1);
  double weight() const { return weight_; }
  // Needs some weight.
  Plane plane() const;

 private:
  double weight_ = 0;
  Vec3 origin_;  // the first point, so that far coordinates lose no digits
  std::array<double, 3> sums_{};
  std::array<std::array<double, 3>, 3> products_{};
};

}  // namespace groundwork::collide
