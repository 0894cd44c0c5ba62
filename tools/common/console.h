#pragma once

#include <memory>

#include "groundwork/jobs/job.h"

namespace spdlog {
class logger;
}

namespace groundwork::cli {

struct CommonFlags {
  bool json = false;
  bool quiet = false;
  bool verbose = false;
  bool force = false;
  std::filesystem::path junit;
};

// Results go to stdout; logs and progress go to stderr.
class Console {
 public:
  explicit Console(const CommonFlags& flags);
  ~Console();

  // Details are shown with -v, and only warnings with -q.
  void log(jobs::LogLevel level, const std::string& message);
  // A bar on a terminal; elsewhere a line for each stage.
  Progress progress();
  // Its JSON with --json, else its text; and then its failures. Throws kResource.
  void print(const jobs::Report& report);
  // With --json, and no report printed yet, also prints {"error", "exit_code"}.
  void fail(const std::string& message, jobs::Status status);

  // The text of the report, and that of any failure.
  const std::string& transcript() const { return transcript_; }

 private:
  void write_line(const std::string& line);
  void clear_bar();

  const CommonFlags& flags_;
  std::unique_ptr<spdlog::logger> log_;
  std::string stage_, transcript_;
  bool bar_shown_ = false;
  bool result_printed_ = false;
};

}  // namespace groundwork::cli
