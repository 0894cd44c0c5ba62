#include "groundwork/lod/targets.h"

#include <algorithm>
#include <cmath>

#include "groundwork/core/error.h"
#include "groundwork/core/require.h"

namespace groundwork {

void validate(const LodTargets& targets) {
  const std::vector<double>& values = targets.values;
  require(!values.empty() && values.size() <= 16, "a chain has 1 to 16 levels");
  if (targets.kind == LodTargets::kErrors) {
    require(values.front() >= 0 && std::is_sorted(values.begin(), values.end()),
            "the errors must rise from 0 or more, finest level first");
    return;
  }
  require(values.back() > 0 && std::is_sorted(values.rbegin(), values.rend()),
          "the levels must fall, finest first, and stay above 0");
  const auto is_whole = [](double value) { return value == std::floor(value); };
  require(targets.kind == LodTargets::kRatios || std::all_of(values.begin(), values.end(), is_whole),
          "counts must be whole numbers");
}

std::vector<std::size_t> budgets_for(const LodTargets& targets, std::size_t input_count) {
  std::vector<std::size_t> budgets;
  for (const double value : targets.values) {
    // 0.29 * 100 is just under 29.
    const double count = targets.kind == LodTargets::kRatios ? value * input_count + 1e-6 : value;
    budgets.push_back(static_cast<std::size_t>(std::max(1.0, std::min<double>(count, input_count))));
  }
  return budgets;
}

}  // namespace groundwork
