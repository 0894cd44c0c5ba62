#pragma once

#include "support/support.h"

#define SKIP_WITHOUT_NODE_TOOLS()                                                           \
  if (!std::filesystem::exists(groundwork::test::source_dir() / "tests/node/node_modules")) \
  GTEST_SKIP() << "run scripts/setup.sh node"

namespace groundwork::test {

// What a script in tests/node prints.
inline std::string node(const std::string& script, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"node", source_dir() / "tests/node" / script});
  const Outcome outcome = run("/usr/bin/env", arguments);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  return outcome.out;
}

}  // namespace groundwork::test
