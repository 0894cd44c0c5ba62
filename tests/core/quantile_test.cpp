#include "groundwork/core/quantile.h"

#include <gtest/gtest.h>

namespace groundwork::test {
namespace {

TEST(Quantile, FollowsTheWeights) {
  const std::vector<Weighted> values{{5, 1}, {1, 1}, {4, 6}, {2, 1}, {3, 1}};
  for (const auto& [share, value] : {std::pair{0.f, 1.f}, {0.15f, 2}, {0.25f, 3}, {0.5f, 4}, {1, 5}})
    EXPECT_EQ(weighted_quantile(values, share), value);
}

}  // namespace
}  // namespace groundwork::test
