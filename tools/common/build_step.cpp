#include "common/build_step.h"

#include <set>

#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/version.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

// They change no output, or are among the step's files.
const std::set<std::string> kNotInKey{"--check",  "--depfile", "--junit", "--overwrite-edited",
                                      "--output", "--preview", "--format"};

void add_new(Paths& list, const Paths& more) {
  std::set<fs::path> known(list.begin(), list.end());
  for (const fs::path& path : more) {
    if (!path.empty() && known.insert(path).second) list.push_back(path);
  }
}

// A stamp holds no path as it was typed, since the next run may start in another folder.
void rename_files(Json& json, const Paths& named, bool to_numbers) {
  if (json.is_structured()) {
    for (Json& item : json) rename_files(item, named, to_numbers);
  }
  for (std::size_t i = 0; json.is_string() && i < named.size(); ++i) {
    const std::string number = "<file " + std::to_string(i) + ">", path = named[i].string();
    if (json != (to_numbers ? path : number)) continue;
    json = to_numbers ? number : path;
    return;
  }
}

// As Make and Ninja read it.
std::string escaped(const fs::path& path) {
  std::string text;
  std::size_t backslashes = 0;
  for (const char letter : path.string()) {
    if (letter == '\n' || letter == '\r' || letter == '\t') {
      throw Error(ErrorKind::kUsage, "a depfile can't hold a path with a tab or a line break", path);
    }
    if (letter == ' ') text.append(backslashes, '\\');
    if (letter == ' ' || letter == '#' || letter == ':') text += '\\';
    if (letter == '$') text += '$';
    text += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

void add_build_flags(Command& command, BuildFlags& flags) {
  flags.command = &command;
  command.flag("--check", flags.check, "Write nothing; exit with 1 if an output is stale or over budget");
  command.path("--depfile", flags.depfile, "Also list the files that were read, for Make or Ninja");
  command.junit_flag();
}

std::string BuildStep::key() const {
  Hasher hasher;
  hasher.add(version()).add(flags_.command->name());
  for (const std::string& fact : facts_) hasher.add(fact);
  for (const fs::path& path : named_) hasher.add(stamp_->name_of(path));
  for (const auto& [name, value, is_path] : flags_.command->given()) {
    if (name.starts_with('-') && !kNotInKey.contains(name))
      hasher.add(name).add(is_path ? stamp_->name_of(value) : value);
  }
  return hasher.hex();
}

bool BuildStep::can_skip(const Paths& inputs, const Paths& outputs) {
  add_new(outputs_, outputs);
  stamp_.emplace(outputs_.front());
  also_reads(inputs);
  named_ = inputs;
  named_.insert(named_.end(), outputs.begin(), outputs.end());
  std::erase(named_, fs::path());
  stamp_->key = key();
  const std::optional<Stamp> old = Stamp::read(outputs_.front());
  const std::string why_stale = old ? old->why_stale(*stamp_, outputs_) : "it has no stamp from an earlier build";
  if (!why_stale.empty() || console_.flags().force) return decide({}, why_stale);
  stamp_.reset();
  also_reads(old->input_paths());
  Report cached{old->report, "Up to date: " + output().string()};
  rename_files(cached.json, named_, false);
  return decide(std::move(cached), "");
}

bool BuildStep::can_skip(const Paths& inputs, const Paths& outputs, std::optional<Report> cached) {
  also_reads(inputs);
  add_new(outputs_, outputs);
  return decide(std::move(cached), "its inputs or flags have changed, or it was edited");
}

bool BuildStep::decide(std::optional<Report> cached, const std::string& why_stale) {
  if (flags_.check && console_.flags().force) throw Error(ErrorKind::kUsage, "give only one of --check and --force");
  refuse_to_overwrite(flags_.depfile, inputs_);
  for (const fs::path& output : outputs_) {
    if (output.lexically_normal() == flags_.depfile.lexically_normal())
      throw Error(ErrorKind::kUsage, "is named twice", output);
  }
  const std::string name = outputs_.front().string();
  is_skipped_ = cached || flags_.check;
  if (cached) {
    skipped_ = std::move(*cached);
    skipped_.json["cached"] = skipped_.is_up_to_date = true;
    for (const Json& overrun : skipped_.json.value("over_budget", Json::array())) {
      if (!flags_.check) break;
      skipped_.text += "\nOver budget: " + name + ": " + overrun.get<std::string>();
      skipped_.exit_code = kCheckFailed;
    }
  } else if (flags_.check) {
    std::error_code ignored;
    for (const fs::path& input : inputs_) {
      if (!fs::is_directory(input, ignored))
        static_cast<void>(InputFile(input));  // to tell a wrong name from a stale output
    }
    const std::string reason = fs::exists(outputs_.front(), ignored) ? why_stale : "it does not exist";
    skipped_ = {{{"output", name}, {"cached", false}, {"stale", true}, {"reason", reason}},
                "Stale: " + name + ": " + reason,
                kCheckFailed};
  } else if (!why_stale.empty()) {
    console_.detail("Building " + name + ": " + why_stale);
  }
  return is_skipped_;
}

void BuildStep::also_reads(const Paths& inputs) {
  add_new(inputs_, inputs);
  // At once, so that an input that changes during the work is not taken for built.
  if (stamp_) stamp_->add_inputs(inputs_, outputs_);
}

void BuildStep::begin_writing() {
  if (!files_) files_.emplace();
}

Report BuildStep::run(const std::function<Report(BuildStep&)>& work) {
  Report report = work(*this);
  if (is_skipped_ || report.exit_code != kDone) return report;
  if (!report.json.contains("cached")) report.json["cached"] = false;
  if (stamp_) {
    stamp_->report = report.json;
    rename_files(stamp_->report, named_, true);
    for (auto& [name, value] : stamp_->report.items()) {
      if (name.ends_with("_seconds")) value = 0.0;  // a skipped step takes none, and the stamp's bytes repeat
    }
    stamp_->write(files_.value());
  }
  if (files_) files_->commit();
  return report;
}

void write_depfile(const BuildFlags& flags, const Paths& outputs, const Paths& inputs) {
  if (flags.depfile.empty() || flags.check || outputs.empty()) return;
  refuse_to_overwrite(flags.depfile, inputs);
  std::string text;
  for (const fs::path& output : outputs) text.append(text.empty() ? "" : " ").append(escaped(output));
  text += ':';
  Paths once;
  add_new(once, inputs);
  for (const fs::path& input : once) {
    if (std::error_code ignored; fs::exists(input, ignored)) text.append(" \\\n  ").append(escaped(input));
  }
  write_file(flags.depfile, text + "\n");
}

ExitCode run_step(const BuildFlags& flags, Console& console, const std::function<Report(BuildStep&)>& work) {
  BuildStep step(flags, console);
  const Report report = step.run(work);
  if (report.exit_code == kDone) write_depfile(flags, {step.output()}, step.inputs());
  if (report.json.contains("error")) {
    if (console.flags().json) console.result(report.json, "");
    console.fail(report.json.at("error"), report.exit_code);
  } else {
    console.result(report.json, report.text);
  }
  return report.exit_code;
}

}  // namespace groundwork::cli
