#include "analyse/quantile.h"

#include <algorithm>

namespace groundwork::collide {

float quantile(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(double{share} * (values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

float weighted_quantile(std::vector<Weighted> values, float share) {
  std::sort(values.begin(), values.end(), [](Weighted a, Weighted b) { return a.value < b.value; });
  double left = 0;
  for (const Weighted& entry : values) left += entry.weight * double{share};
  for (const Weighted& entry : values) {
    if ((left -= entry.weight) <= 0) return entry.value;
  }
  return values.empty() ? 0 : values.back().value;
}

}  // namespace groundwork::collide
