#include "groundwork/core/version.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

TEST(Conventions, VersionAndHelpGoToStandardOutput) {
  EXPECT_EQ(run("gscollide", {"--version"}).out, "gscollide " + std::string(version()) + "\n");
  const Outcome help = run("gscollide", {"--help"});
  EXPECT_EQ(help.exit_code, 0);
  EXPECT_NE(help.out.find("Usage"), std::string::npos);
}

TEST(Conventions, WrongUsageExitsWithTwo) {
  EXPECT_EQ(run("gscollide", {}).exit_code, 2);
  const Outcome unknown = run("gscollide", {"dance"});
  EXPECT_EQ(unknown.exit_code, 2);
  EXPECT_NE(unknown.err.find("dance"), std::string::npos);
}

}  // namespace
}  // namespace groundwork::test
