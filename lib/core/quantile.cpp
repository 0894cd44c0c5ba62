#include "groundwork/core/quantile.h"

#include <algorithm>
#include <span>

namespace groundwork {

float quantile(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(double{share} * (values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

float weighted_quantile(std::vector<Weighted> values, float share) {
  if (values.empty()) return 0;
  const auto weight_of = [](std::span<const Weighted> some) {
    double sum = 0;
    for (const Weighted& entry : some) sum += entry.weight;
    return sum;
  };
  // Keeps the half that holds the answer, which takes far less than a sort.
  std::span<Weighted> rest(values);
  for (double left = share * weight_of(rest); rest.size() > 1;) {
    const std::size_t half = rest.size() / 2;
    std::nth_element(rest.begin(), rest.begin() + half, rest.end(),
                     [](Weighted a, Weighted b) { return a.value < b.value; });
    const double lower = weight_of(rest.first(half));
    rest = left <= lower ? rest.first(half) : rest.subspan(half);
    if (left > lower) left -= lower;
  }
  return rest.front().value;
}

}  // namespace groundwork
