#include "groundwork/jobs/steps.h"

#include <set>

#include "groundwork/core/collision_path.h"

namespace groundwork::jobs {
namespace fs = std::filesystem;
namespace {

const std::set<std::string> kInputExtensions{".fbx", ".glb", ".gltf",  ".ksplat", ".obj",
                                             ".ply", ".sog", ".splat", ".spz",    ".stl"};
// Before the extension, in the names that we give.
const std::set<std::string> kOurMarks{".clipped", ".collision", ".physics", ".unpacked"};

Path identity_of(const Path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool is_folder_of_inputs(const Path& path) {
  std::error_code failure;
  const std::set<Path> entries = entries_of(path, failure);
  return !failure && std::none_of(entries.begin(), entries.end(), [](const Path& entry) {
    const std::string name = to_lower(entry.filename().string());
    return !is_hidden(entry) &&
           (name == "meta.json" || name == "lod-meta.json" || name.ends_with(".lcc") || name.ends_with(".lcc2"));
  });
}

struct Listing {
  Paths inputs, folders;
  std::set<Path> seen, made;  // by identity
};

void list(const Path& folder, const FolderBuild& build, Listing& listing) {
  if (!listing.seen.insert(identity_of(folder)).second) return;
  listing.folders.push_back(folder);
  std::error_code ignored;
  for (const Path& entry : entries_of(folder, ignored)) {
    for (const Path& output : build::Stamp::outputs_in(entry)) {
      listing.made.insert(identity_of(output));
    }
    if (is_hidden(entry) || fs::equivalent(entry, build.output_folder, ignored)) continue;
    if (build::Stamp::read(entry / "index.html")) continue;  // a published site
    if (is_folder_of_inputs(entry)) {
      list(entry, build, listing);
    } else if (is_folder(entry)) {
      if (!build::Stamp::read(entry / "lod-meta.json")) listing.inputs.push_back(entry);
    } else if ((kInputExtensions.contains(extension_of(entry)) ||
                std::ranges::count(build.more_extensions, extension_of(entry)) > 0) &&
               !kOurMarks.contains(extension_of(entry.stem()))) {
      listing.inputs.push_back(entry);
    }
  }
}

Listing inputs_of(const FolderBuild& build) {
  Listing listing;
  list(build.folder, build, listing);
  std::erase_if(listing.inputs, [&](const Path& input) {
    try {
      return listing.made.contains(identity_of(input)) || (build.is_input && !build.is_input(input));
    } catch (const Error&) {
      return false;  // the work will name the fault
    }
  });
  if (listing.inputs.empty()) {
    throw Error(ErrorKind::kBadInput,
                "is a folder without a meta.json, a lod-meta.json, an .lcc or an .lcc2, and without other inputs",
                build.folder);
  }
  return listing;
}

Path output_for(const Path& input, const FolderBuild& build) {
  const Path beside = named_beside(input, "") += build.suffix_for(input);
  return build.output_folder.empty() ? beside : build.output_folder / beside.lexically_relative(build.folder);
}

Result stale(const Step& step) {
  const std::string name = step.output().string();
  return {{{"output", name}, {"cached", false}, {"stale", true}, {"reason", step.why_stale()}},
          "Stale: " + name + ": " + step.why_stale(),
          Status::kCheckFailed};
}

// Appends what was read and written, for the depfile.
Result take_step(std::string_view job, const BuildOptions& options, const StepWork& work, Log& log, Paths& read,
                 Paths& written) {
  Step step(job, options, [&log](const std::string& reason) { log.detail(reason); });
  Result result = work(step, log);
  if (step.is_up_to_date()) {
    if (result.json.is_null()) result = {step.stored_report(), "Up to date: " + step.output().string()};
    result.json["cached"] = result.is_up_to_date = true;
    for (const Json& overrun : options.check ? result.json.value("over_budget", Json::array()) : Json::array()) {
      result.text += "\nOver budget: " + step.output().string() + ": " + overrun.get<std::string>();
      result.status = Status::kCheckFailed;
    }
  } else if (options.check) {
    result = stale(step);
  } else if (result.status == Status::kDone) {
    result.json.emplace("cached", false);
    step.finish(result.json);
  }
  read.insert(read.end(), step.inputs().begin(), step.inputs().end());
  read.insert(read.end(), step.looked_for().begin(), step.looked_for().end());
  written.push_back(step.output());
  return result;
}

void write_depfile(const BuildOptions& options, const Paths& written, const Paths& read, Log& log) {
  for (const std::string& warning : build::write_depfile(options, written, read)) log.warn(warning);
}

Result attempt(const Path& input, const Context& context, const std::function<Result()>& work) {
  const auto failure = [](const std::string& text, Status status) { return Result{{{"error", text}}, text, status}; };
  try {
    return work();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kCancelled) throw;
    return failure(message_of(error.in_file(input), context), status_for(error.kind()));
  } catch (const std::exception& error) {
    return failure(message_of_fault(error, input.string()), Status::kNoResources);
  }
}

const char* status_of(const Result& report) {
  if (report.json.contains("error")) return "failed";
  if (report.is_up_to_date) return report.status == Status::kDone ? "up_to_date" : "over_budget";
  return report.status == Status::kDone ? "built" : "stale";
}

Result build_folder(std::string_view job, const BuildOptions& options, const FolderBuild& build, Log& log) {
  const Listing listing = inputs_of(build);
  const std::string extension = extension_of(build.output_folder);
  if (kInputExtensions.contains(extension) || extension == ".json" || extension == ".lci") {
    throw misuse("for a folder of inputs, `output` names a folder; `format` chooses the files' kind",
                 build.output_folder);
  }
  Json json{{"inputs", listing.inputs.size()},
            {"built", 0},
            {"up_to_date", 0},
            {"stale", 0},
            {"over_budget", 0},
            {"failed", 0}};
  std::string text;
  Status worst = Status::kDone;
  std::vector<CheckCase> cases;
  Paths read = listing.folders, written;
  std::map<Path, Path> makers;
  for (const Path& input : listing.inputs) {
    log.speak_of(input);
    const Result report = attempt(input, log.context(), [&] {
      const Path output = output_for(input, build);
      if (const auto [maker, is_first] = makers.emplace(output, input); !is_first) {
        throw Error(ErrorKind::kBadInput, "would have the same output as " + maker->second.string() + "; rename one",
                    input);
      }
      const auto work = [&](Step& step, Log&) { return build.work(input, output, step, log); };
      return take_step(job, options, work, log, read, written);
    });
    log.speak_of({});
    const std::string status = status_of(report);
    json[status] = json[status].get<int>() + 1;
    json["results"]
        .emplace_back(Json{{"input", input.string()}, {"status", status}, {"exit_code", report.status}})
        .update(report.json);
    text.append(status == "failed" ? "Failed: " : "")
        .append(report.status == Status::kDone ? report.text.substr(0, report.text.find('\n')) : report.text)
        .append("\n");
    if (status == "failed") log.warn(report.text + "; going on. To try it alone, give the command " + input.string());
    cases.push_back({input.string(), report.status, report.text});
    worst = std::max(worst, report.status);
  }
  if (worst == Status::kDone) write_depfile(options, written, read, log);
  text += with_commas(listing.inputs.size()) + (listing.inputs.size() == 1 ? " input:" : " inputs:");
  for (const char* status : {"built", "up_to_date", "stale", "over_budget", "failed"}) {
    if (json[status] == 0) continue;
    std::string words = status;
    std::replace(words.begin(), words.end(), '_', ' ');
    text.append(text.ends_with(':') ? " " : ", ").append(with_commas(json[status])).append(" ").append(words);
  }
  return {json, text, worst, {}, cases, json["up_to_date"] == listing.inputs.size()};
}

}  // namespace

Report run_one_step(std::string_view job, const BuildOptions& options, const Context& context, const StepWork& work) {
  return run_job(context, [&](Log& log) {
    Paths read, written;
    Result result = take_step(job, options, work, log, read, written);
    if (result.status == Status::kDone) write_depfile(options, written, read, log);
    return result;
  });
}

bool is_folder_build(const Path& input, const std::string& format, std::initializer_list<std::string_view> formats) {
  if (format.empty()) return is_folder_of_inputs(input);
  if (std::count(formats.begin(), formats.end(), format) == 0)
    throw misuse("`format` must be one of " + list_of(formats));
  if (!is_folder_of_inputs(input)) throw misuse("`format` is for a folder of inputs; `output` names one file");
  return true;
}

Path named_beside(const Path& input, const std::string& suffix) {
  return collision_path_for(input).replace_extension().replace_extension(suffix);
}

Report run_folder(std::string_view job, const BuildOptions& options, const Context& context, const FolderBuild& build) {
  return run_job(context, [&](Log& log) { return build_folder(job, options, build, log); });
}

}  // namespace groundwork::jobs
