// What all jobs share. A job does all that a command does: `run` takes a request and returns a report. It throws Error
// if the work can't be done; a check that fails is a report. gscollide.h, lci_pack.h, tileworld.h and lodchain.h hold
// the requests of those programs.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/build/options.h"
#include "groundwork/containers/json.h"
#include "groundwork/core/progress.h"
#include "groundwork/mesh/edits.h"
#include "groundwork/mesh/engine.h"

namespace groundwork::jobs {

using Path = std::filesystem::path;
using Paths = std::vector<Path>;

// The values are the commands' exit codes.
enum class Status { kDone = 0, kCheckFailed = 1, kUsage = 2, kBadInput = 3, kNoResources = 4 };

Status status_for(ErrorKind kind);

// One thing that a job checked: a budget, or one input of a folder.
struct CheckCase {
  std::string name;
  Status status = Status::kDone;
  std::string message;
};

struct Report {
  Status status = Status::kDone;  // for a folder of inputs, the highest of any
  bool is_up_to_date = false;     // so nothing was written; for a folder, all of its outputs are
  std::string json;               // one object, as the command prints it with --json
  std::string text;               // the same for people; empty if `failures` says all
  std::vector<std::string> warnings, failures;
  std::vector<CheckCase> cases;

  // For example, figures()["triangles"].whole().
  JsonValue figures() const { return JsonValue::parse(json, {}); }
};

enum class LogLevel { kDetail, kInfo, kWarning };

// How a job fits into the program around it. Each part may be empty. Callbacks come on the thread that called `run`.
struct Context {
  Progress progress;
  std::function<void(LogLevel, const std::string& message)> log;
  // The front end's name for a member of a request, such as a flag or a label. Without it, messages say `voxel_m`.
  std::function<std::string(const std::string& setting)> name_setting;
  std::optional<int> max_threads;
};

// error.what(), with its settings under the names that `context` gives them.
std::string message_of(const Error& error, const Context& context);

// For an exception that is no Error: what went wrong with `input`, in words that a user can act on.
std::string message_of_fault(const std::exception& fault, const std::string& input);

// How an input's coordinates are meant. What is absent comes from the file, or failing that from a guess.
struct FrameChoice {
  std::optional<Vec3> up;
  std::optional<double> metres_per_unit;
};

struct MeshOutput {
  Path path;                      // .ply, .obj or .glb; if empty, it goes beside the input
  std::optional<Engine> engine;   // write a .glb that this engine imports as collision
  bool overwrite_edited = false;  // replace a file that was edited, or is not ours
};

}  // namespace groundwork::jobs
