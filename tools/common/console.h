#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <vector>

#include "groundwork/core/progress.h"

namespace spdlog {
class logger;
}

namespace groundwork::cli {

using Json = nlohmann::ordered_json;

struct CommonFlags {
  bool json = false;
  bool quiet = false;
  bool verbose = false;
  bool force = false;
  std::filesystem::path junit;
};

// One thing that a command checked.
struct CheckCase {
  enum class Outcome { kPassed, kFailed, kError };

  std::string name;
  Outcome outcome = Outcome::kPassed;
  std::string message;
};

// Results go to stdout; logs and progress go to stderr.
class Console {
 public:
  explicit Console(const CommonFlags& flags);
  ~Console();

  const CommonFlags& flags() const { return flags_; }

  void detail(const std::string& message);  // shown with -v
  void info(const std::string& message);    // hidden by -q
  void warn(const std::string& message);
  // With --json, and no result printed yet, also prints {"error", "exit_code"}.
  void fail(const std::string& message, int exit_code);

  // Prints `object` with --json, else `text` and a newline. Call it once.
  void result(const Json& object, const std::string& text);

  // For --junit. A command that adds none is one case, by its exit code.
  void add_case(CheckCase checked) { cases_.push_back(std::move(checked)); }
  const std::vector<CheckCase>& cases() const { return cases_; }
  // The text of the result, and that of any failure.
  const std::string& transcript() const { return transcript_; }

  // A bar on a terminal; elsewhere a line for each stage.
  Progress progress();

 private:
  void clear_bar();

  const CommonFlags& flags_;
  std::unique_ptr<spdlog::logger> log_;
  std::vector<CheckCase> cases_;
  std::string stage_, transcript_;
  bool bar_shown_ = false;
  bool result_printed_ = false;
};

}  // namespace groundwork::cli
