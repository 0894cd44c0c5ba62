#pragma once

#include <algorithm>
#include <vector>

namespace groundwork::align {

// The value that `share` of the items lie below, from a sample of them; 0 if there are none.
template <typename ValueOf>
float quantile(std::size_t count, float share, const ValueOf& value_of) {
  constexpr std::size_t kSample = 10'000;
  std::vector<float> values;
  for (std::size_t i = 0; i < count; i += count / kSample + 1) values.push_back(value_of(i));
  if (values.empty()) return 0;
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace groundwork::align
