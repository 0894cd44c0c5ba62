// What every command that writes assets shares: skipping work that is up to date, --check, --depfile, and
// files that appear together.
#pragma once

#include <nlohmann/json.hpp>

#include "common/command.h"
#include "common/stamp.h"
#include "groundwork/core/files.h"

namespace groundwork::cli {

struct BuildFlags {
  const Command* command = nullptr;
  bool check = false;
  std::filesystem::path depfile;
};

// --check, --depfile and --junit.
void add_build_flags(Command& command, BuildFlags& flags);

// In `json`, sentences under "over_budget" fail a --check, and "error" is a failure's message.
struct Report {
  Json json;
  std::string text;
  ExitCode exit_code = kDone;
  bool is_up_to_date = false;
};

// One piece of work. A command asks can_skip, reads, works, calls begin_writing, and writes.
class BuildStep {
 public:
  BuildStep(const BuildFlags& flags, Console& console) : flags_(flags), console_(console) {}

  // Whether to return skipped(): the stamp beside the first output is good for these files and the command's flags, or
  // this is a --check. An input that is a folder stands for its list of files. Empty paths are passed over.
  bool can_skip(const Paths& inputs, const Paths& outputs);
  // The same for outputs that keep their own stamp. `cached` is the report, if they are up to date.
  bool can_skip(const Paths& inputs, const Paths& outputs, std::optional<Report> cached);
  Report skipped() const { return skipped_; }

  // Before can_skip: something besides files and flags that the outputs follow.
  void depends_on(const std::string& fact) { facts_.push_back(fact); }
  // Files that the work found it needs.
  void also_reads(const Paths& inputs);
  // What is written from now on appears when the step ends, all at once and with the stamp.
  void begin_writing();

  // Calls `work`, and then leaves the stamp.
  Report run(const std::function<Report(BuildStep&)>& work);

  const Paths& inputs() const { return inputs_; }
  // The first one that can_skip was given.
  const std::filesystem::path& output() const { return outputs_.front(); }

 private:
  std::string key() const;
  bool decide(std::optional<Report> cached, const std::string& why_stale);

  const BuildFlags& flags_;
  Console& console_;
  Paths inputs_, outputs_;
  std::vector<std::string> facts_;
  Paths named_;                 // those that were known from the start
  std::optional<Stamp> stamp_;  // the new one
  std::optional<OutputGroup> files_;
  Report skipped_;
  bool is_skipped_ = false;
};

// Runs one step, writes the depfile, and prints the report.
ExitCode run_step(const BuildFlags& flags, Console& console, const std::function<Report(BuildStep&)>& work);

// Unless there is none to write, or this is a --check. Throws kUsage for a path that a depfile can't hold.
void write_depfile(const BuildFlags& flags, const Paths& outputs, const Paths& inputs);

}  // namespace groundwork::cli
