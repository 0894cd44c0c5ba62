#pragma once

#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "support/support.h"

namespace groundwork::test {

// Runs commands in a folder of their own, as a user does.
class Workshop : public testing::Test {
 protected:
  using Json = nlohmann::json;
  using Words = std::vector<std::string>;

  // The first word is one of our programs, or an absolute path.
  Outcome call(Words words, const Words& more = {}) const {
    words.front() = binary(words.front());
    words.insert(words.begin(), {"-C", folder_.path()});
    words.insert(words.end(), more.begin(), more.end());
    return run("/usr/bin/env", words);
  }
  // The report of a run that succeeds, with its log as "said".
  Json report_of(const Words& words) const {
    const Outcome outcome = call(words, {"--json"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    Json json = Json::parse(outcome.out);
    json["said"] = outcome.err;
    return json;
  }
  static bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

  TempDir folder_;
};

}  // namespace groundwork::test
