#include "common/folder_build.h"

#include <set>

#include "groundwork/core/collision_path.h"
#include "groundwork/core/text.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

const std::set<std::string> kInputExtensions{".fbx", ".glb", ".gltf",  ".ksplat", ".obj",
                                             ".ply", ".sog", ".splat", ".spz",    ".stl"};
// Before the extension, in the names that we give.
const std::set<std::string> kOurMarks{".clipped", ".collision", ".physics", ".unpacked"};

std::string extension_of(const fs::path& path) { return to_lower(path.extension().string()); }
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

std::set<fs::path> entries_of(const fs::path& folder, std::error_code& failure) {
  std::set<fs::path> entries;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
    entries.insert(entry->path());
  }
  return entries;
}

fs::path identity_of(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

struct Listing {
  Paths inputs, folders;
  std::set<fs::path> seen, made;  // by identity
};

void list(const fs::path& folder, const FolderBuild& build, Listing& listing) {
  if (!listing.seen.insert(identity_of(folder)).second) return;
  listing.folders.push_back(folder);
  std::error_code ignored;
  for (const fs::path& entry : entries_of(folder, ignored)) {
    for (const fs::path& output : Stamp::outputs_in(entry)) {
      listing.made.insert(identity_of(output));
    }
    if (is_hidden(entry) || fs::equivalent(entry, build.output_folder, ignored)) continue;
    if (is_folder_of_inputs(entry)) {
      list(entry, build, listing);
    } else if (fs::is_directory(entry, ignored)) {
      if (!Stamp::read(entry / "lod-meta.json")) listing.inputs.push_back(entry);
    } else if (kInputExtensions.contains(extension_of(entry)) && !kOurMarks.contains(extension_of(entry.stem()))) {
      listing.inputs.push_back(entry);
    }
  }
}

Listing inputs_of(const FolderBuild& build) {
  Listing listing;
  list(build.folder, build, listing);
  std::erase_if(listing.inputs, [&](const fs::path& input) {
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

fs::path output_for(const fs::path& input, const FolderBuild& build) {
  const fs::path beside = named_beside(input, "") += build.suffix_for(input);
  return build.output_folder.empty() ? beside : build.output_folder / beside.lexically_relative(build.folder);
}

Report failure(const std::string& message, ExitCode code) { return {{{"error", message}}, message, code}; }

Report attempt(const fs::path& input, const std::function<Report()>& work) {
  try {
    return work();
  } catch (const Error& error) {
    return failure((error.file().empty() ? input.string() + ": " : "") + error.what(), exit_code_for(error.kind()));
  } catch (const std::bad_alloc&) {
    return failure(input.string() + ": out of memory", kNoResources);
  } catch (const std::exception& error) {
    return failure(input.string() + ": " + error.what(), kNoResources);
  }
}

const char* status_of(const Report& report) {
  if (report.json.contains("error")) return "failed";
  if (report.is_up_to_date) return report.exit_code == kDone ? "up_to_date" : "over_budget";
  return report.exit_code == kDone ? "built" : "stale";
}

}  // namespace

bool is_folder_of_inputs(const fs::path& path) {
  std::error_code failure;
  const std::set<fs::path> entries = entries_of(path, failure);
  return !failure && std::none_of(entries.begin(), entries.end(), [](const fs::path& entry) {
    const std::string name = to_lower(entry.filename().string());
    return !is_hidden(entry) &&
           (name == "meta.json" || name == "lod-meta.json" || name.ends_with(".lcc") || name.ends_with(".lcc2"));
  });
}

fs::path named_beside(const fs::path& input, const std::string& suffix) {
  return collision_path_for(input).replace_extension().replace_extension(suffix);
}

void add_format_flag(Command& command, std::string& format, const std::vector<std::string>& formats) {
  std::string list;
  for (const std::string& name : formats) list.append(list.empty() ? "" : "|").append(name);
  command.option("--format", list, "For a folder of inputs, where -o names a folder: what to write",
                 [&format, formats, list](const std::string& text) {
                   format = to_lower(text);
                   if (std::count(formats.begin(), formats.end(), format) == 0)
                     throw Error(ErrorKind::kUsage, "expected " + list + ", not " + quote(text));
                 });
}

ExitCode run_folder(const FolderBuild& build, const BuildFlags& flags, Console& console) {
  const Listing listing = inputs_of(build);
  const std::string extension = extension_of(build.output_folder);
  if (kInputExtensions.contains(extension) || extension == ".json" || extension == ".lci") {
    throw Error(ErrorKind::kUsage, "for a folder of inputs, -o names a folder; --format chooses the files' kind",
                build.output_folder);
  }
  Json json{{"inputs", listing.inputs.size()},
            {"built", 0},
            {"up_to_date", 0},
            {"stale", 0},
            {"over_budget", 0},
            {"failed", 0}};
  std::string text;
  ExitCode worst = kDone;
  Paths read = listing.folders, written;
  std::map<fs::path, fs::path> makers;
  for (const fs::path& input : listing.inputs) {
    BuildStep step(flags, console);
    const Report report = attempt(input, [&] {
      const fs::path output = output_for(input, build);
      if (const auto [maker, is_first] = makers.emplace(output, input); !is_first) {
        throw Error(ErrorKind::kBadInput, "would have the same output as " + maker->second.string() + "; rename one",
                    input);
      }
      return step.run([&](BuildStep&) { return build.work(input, output, step); });
    });
    const std::string status = status_of(report);
    json[status] = json[status].get<int>() + 1;
    json["results"]
        .emplace_back(Json{{"input", input.string()}, {"status", status}, {"exit_code", report.exit_code}})
        .update(report.json);
    text.append(status == "failed" ? "Failed: " : "")
        .append(report.exit_code == kDone ? report.text.substr(0, report.text.find('\n')) : report.text)
        .append("\n");
    if (status == "failed") console.warn(report.text + "; going on");
    using enum CheckCase::Outcome;
    console.add_case({input.string(),
                      report.exit_code == kDone          ? kPassed
                      : report.exit_code == kCheckFailed ? kFailed
                                                         : kError,
                      report.text});
    worst = std::max(worst, report.exit_code);
    read.insert(read.end(), step.inputs().begin(), step.inputs().end());
    if (report.exit_code == kDone) written.push_back(step.output());
  }
  if (worst == kDone) write_depfile(flags, written, read);
  text += with_commas(listing.inputs.size()) + (listing.inputs.size() == 1 ? " input:" : " inputs:");
  for (const char* status : {"built", "up_to_date", "stale", "over_budget", "failed"}) {
    if (json[status] == 0) continue;
    std::string words = status;
    std::replace(words.begin(), words.end(), '_', ' ');
    text.append(text.ends_with(':') ? " " : ", ").append(with_commas(json[status])).append(" ").append(words);
  }
  console.result(json, text);
  return worst;
}

}  // namespace groundwork::cli
