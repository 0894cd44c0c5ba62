#include "groundwork/build/step.h"

#include <set>

#include "groundwork/build/ownership.h"
#include "groundwork/build/source_hash.h"
#include "groundwork/core/error.h"
#include "groundwork/core/folder_lock.h"
#include "groundwork/core/paths.h"

namespace groundwork::build {
namespace fs = std::filesystem;
namespace {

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

}  // namespace

Step::Step(std::string_view job, const BuildOptions& options, std::function<void(const std::string&)> explain)
    : options_(options), explain_(std::move(explain)) {
  depends_on(source_hash(), job);
}

bool Step::can_skip(const Paths& inputs, const Paths& outputs) {
  named_ = inputs;
  named_.insert(named_.end(), outputs.begin(), outputs.end());
  stamp_.emplace(*std::find_if(outputs.begin(), outputs.end(), [](const fs::path& path) { return !path.empty(); }));
  declare(inputs, outputs);
  for (const fs::path& path : named_) key_.add(path.empty() ? "" : stamp_->name_of(path));
  std::erase(named_, fs::path());
  stamp_->key = key();
  const bool skips = compare(Stamp::read(output()), *stamp_);
  if (skips) rename_files(stored_report_, named_, false);
  if (skips || !overwrite_edited_) return skips;
  for (const fs::path& path : outputs_) {
    if (std::optional<Stamp> stamp = Stamp::read(path)) last_stamps_.push_back(std::move(*stamp));
  }
  claim({output()});
  return skips;
}

bool Step::can_skip(const Paths& inputs, const Paths& outputs, const std::optional<CacheStamp>& kept) {
  declare(inputs, outputs);
  for (const fs::path& input : inputs) key_.add_file(input);
  Stamp now(output());
  now.key = key();
  const auto other = [&](std::size_t i) { return i < outputs.size() ? outputs[i] : fs::path(); };
  return compare(kept ? Stamp::kept_in(output(), *kept, other(1), other(2)) : std::nullopt, now);
}

bool Step::can_skip_if(bool is_valid, const Paths& inputs, const Paths& outputs) {
  declare(inputs, outputs);
  return decide(is_valid ? "" : "its inputs or settings have changed, or it was edited");
}

void Step::declare(const Paths& inputs, const Paths& outputs) {
  if (options_.check && options_.force) {
    throw Error(ErrorKind::kUsage, "give only one of `check` and `force`").about({"check", "force"});
  }
  add_new(outputs_, outputs);
  also_reads(inputs);
  refuse_to_overwrite(options_.depfile, inputs_);
  for (const fs::path& output : outputs_) {
    if (output.lexically_normal() == options_.depfile.lexically_normal())
      throw Error(ErrorKind::kUsage, "is named twice", output);
  }
  claim_depfile(options_);
}

bool Step::compare(const std::optional<Stamp>& old, const Stamp& now) {
  const bool skips = decide(old ? old->why_stale(now, outputs_) : "it has no stamp from an earlier build");
  if (is_up_to_date_) {
    stored_report_ = old->report;
    add_new(inputs_, old->input_paths());
  }
  return skips;
}

bool Step::decide(std::string why_stale) {
  is_up_to_date_ = why_stale.empty() && !options_.force;
  why_stale_ = is_present(output()) ? std::move(why_stale) : "it does not exist";
  if (!is_skipped() && !why_stale_.empty()) explain_("Building " + output().string() + ": " + why_stale_);
  if (options_.check && !is_up_to_date_) {
    // To tell a wrong name from a stale output.
    for (const fs::path& input : inputs_) {
      if (!is_folder(input)) static_cast<void>(InputFile(input));
    }
  }
  return is_skipped();
}

void Step::also_reads(const Paths& inputs) {
  add_new(inputs_, inputs);
  // At once, so that an input that changes during the work is not taken for built.
  if (stamp_) stamp_->add_inputs(inputs_, outputs_);
}

void Step::looks_for(const Paths& paths) { add_new(looked_for_, paths); }

void Step::begin_writing() {
  if (!files_) files_.emplace();
}

bool Step::owns(const fs::path& path) const { return unowned_.empty() || extension_of(path) != unowned_; }

void Step::claim(const Paths& outputs) const {
  if (!overwrite_edited_) return;
  const FolderLock lock(output(), FolderLock::Use::kRead);  // another job may be putting them in place
  std::vector<Stamp> stamps = last_stamps_;
  if (std::optional<Stamp> latest = Stamp::read(output())) stamps.push_back(std::move(*latest));
  for (const fs::path& path : outputs) {
    if (owns(path)) claim_by_stamp(path, *overwrite_edited_, stamps);
  }
}

void Step::remove_leftovers(const Paths& written) const {
  for (const Stamp& stamp : last_stamps_) {
    std::set<std::string> names;
    for (const fs::path& path : written) names.insert(stamp.name_of(path));
    for (const fs::path& path : stamp.output_paths()) {
      // A stamp may come with a download, so it is not trusted with what lies outside its folder.
      const std::string name = stamp.name_of(path);
      std::error_code ignored;
      const auto is_it = [&](const fs::path& input) { return fs::equivalent(input, path, ignored); };
      if (names.contains(name) || name.starts_with("../") || std::any_of(inputs_.begin(), inputs_.end(), is_it))
        continue;
      if (owns(path) && stamp.vouches_for(path)) fs::remove(path, ignored);
    }
  }
}

void Step::finish(Json report) {
  const Paths written = files_ ? files_->paths() : Paths{};
  claim(written);
  if (stamp_) {
    rename_files(report, named_, true);
    for (auto& [name, value] : report.items()) {
      if (name.ends_with("_seconds")) value = 0.0;  // a skipped step takes none, and the stamp's bytes repeat
    }
    stamp_->report = std::move(report);
    stamp_->write(files_.value());
  }
  if (files_) files_->commit();
  remove_leftovers(written);
}

}  // namespace groundwork::build
