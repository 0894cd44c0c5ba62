#pragma once

#include <cstddef>
#include <vector>

namespace groundwork {

// A cap for each level, finest first.
struct LodTargets {
  enum Kind {
    kRatios,  // of the input's count; they fall
    kCounts,  // of triangles drawn, or of splats; they fall
    kErrors,  // the largest distance from the original, in the model's unit; they rise
  };

  Kind kind = kRatios;
  std::vector<double> values{1, 0.3, 0.06};
};

// Throws kUsage for no values, over 16, or values that are out of range or out of order.
void validate(const LodTargets& targets);

// For ratios and counts: the most that each level may have, at least 1 and at most `input_count`.
std::vector<std::size_t> budgets_for(const LodTargets& targets, std::size_t input_count);

}  // namespace groundwork
