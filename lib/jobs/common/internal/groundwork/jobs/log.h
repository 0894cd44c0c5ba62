// What a job says while it runs, and when it ends.
#pragma once

#include "groundwork/core/paths.h"
#include "groundwork/jobs/job.h"
#include "groundwork/jobs/json_values.h"

namespace groundwork::jobs {

class Log {
 public:
  explicit Log(const Context& context) : context_(context) {}

  void detail(const std::string& message) { say(LogLevel::kDetail, message); }
  void info(const std::string& message) { say(LogLevel::kInfo, message); }
  void warn(const std::string& message) { say(LogLevel::kWarning, warnings_.emplace_back(subject_ + message)); }
  // Warnings start with that name from now on; with none if it is empty.
  void speak_of(const Path& input) { subject_ = input.empty() ? "" : input.string() + ": "; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  // How a message should call that member of the request.
  std::string name(const std::string& setting) const;
  const Context& context() const { return context_; }
  // For one stage of the job: its 0 to 1 becomes `start` to `start + share` of the whole.
  Progress progress(float start = 0, float share = 1) const;

 private:
  void say(LogLevel level, const std::string& message) const {
    if (context_.log) context_.log(level, message);
  }

  const Context& context_;
  std::string subject_;
  std::vector<std::string> warnings_;
};

// A Report in the making. In `json`, sentences under "over_budget" fail a check, and "error" is a failure's message.
struct Result {
  Json json{};
  std::string text{};
  Status status = Status::kDone;
  std::vector<std::string> failures{};
  std::vector<CheckCase> cases{};
  bool is_up_to_date = false;

  // A check of `file` that failed.
  void fail(const std::string& case_name, const Path& file, const std::string& sentence) {
    status = Status::kCheckFailed;
    cases.push_back({case_name, status, sentence});
    failures.push_back(file.string() + ": " + sentence);
  }
};

Report run_job(const Context& context, const std::function<Result(Log&)>& work);

template <typename Request>
Report run_job(const Request& request, const Context& context, Result (&work)(const Request&, Log&)) {
  return run_job(context, [&](Log& log) { return work(request, log); });
}

// A kUsage about the settings that `cause` names in backquotes.
Error misuse(const std::string& cause, const Path& file = {});

// Most of the library sees meshes and splats, and can't name the file that they came from.
template <typename Work>
auto naming(const Path& file, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.in_file(file);
  }
}

// Throws kUsage unless `path` is empty or a .png.
void require_png(const Path& path);
// Throws kCheckFailed, unless `overwrite_edited` is set, if the path holds anything but a picture as write_png left it.
void claim_png(const Path& path, bool overwrite_edited);

// Says that an output which can't hold far coordinates is about a local origin, and adds that to `json`. Does nothing
// for an origin of zero.
void state_origin(Origin origin, const Path& output, Json& json, Log& log);

}  // namespace groundwork::jobs
