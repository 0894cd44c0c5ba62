#include <gtest/gtest.h>

#include "groundwork/core/error.h"
#include "groundwork/open3d/version.h"

namespace groundwork {
namespace {

TEST(Open3d, IsLoadedFromTheProgramItself) {
  const auto& version = from_open3d<Open3dVersion>();
  EXPECT_GE(version.major * 100 + version.minor, 16);
  EXPECT_THROW(open3d_symbol("no_such_table"), Error);
}

}  // namespace
}  // namespace groundwork
