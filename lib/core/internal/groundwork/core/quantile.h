#pragma once

#include <vector>

namespace groundwork {

// The value that `share` of the others lie below; 0 if there are none.
float quantile(std::vector<float> values, float share);

// The same of value_of(0) to value_of(count - 1), from a sample of them.
template <typename ValueOf>
float quantile(std::size_t count, float share, const ValueOf& value_of) {
  constexpr std::size_t kSample = 10'000;
  std::vector<float> values;
  for (std::size_t i = 0; i < count; i += count / kSample + 1) values.push_back(value_of(i));
  return quantile(std::move(values), share);
}

struct Weighted {
  float value, weight;
};
float weighted_quantile(std::vector<Weighted> values, float share);

}  // namespace groundwork
