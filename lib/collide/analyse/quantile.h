#pragma once

#include <vector>

namespace groundwork::collide {

// The value that `share` of the others lie below; 0 if there are none.
float quantile(std::vector<float> values, float share);

struct Weighted {
  float value, weight;
};
float weighted_quantile(std::vector<Weighted> values, float share);

}  // namespace groundwork::collide
