// The one place that decides whether an output is up to date.
#pragma once

#include <functional>

#include "groundwork/build/depfile.h"
#include "groundwork/build/stamp.h"
#include "groundwork/core/hash.h"

namespace groundwork::build {

// One piece of work. A job tells it the settings, asks can_skip, reads, works, calls begin_writing, and writes.
// Its key stands for the library's sources, the job and the settings.
class Step {
 public:
  // `explain` is told why work has to be done.
  Step(std::string_view job, const BuildOptions& options, std::function<void(const std::string&)> explain);

  // Before can_skip: all besides files that the outputs follow. Takes numbers, enumerations, text and vectors, also in
  // optionals and lists.
  template <typename... Settings>
  void depends_on(const Settings&... settings) {
    (add(settings), ...);
  }

  // Before can_skip. The step then replaces only what its last build wrote and nobody has edited, or else throws
  // kCheckFailed. It also removes such files if it no longer writes them. Files with the extension `unowned`, such as
  // previews, are just written.
  void owns_outputs(bool overwrite_edited, std::string unowned = "") {
    overwrite_edited_ = overwrite_edited;
    unowned_ = std::move(unowned);
  }

  // Whether to stop: the stamp beside the first output still holds, or this is only a check. An input that is a folder
  // stands for its list of files. Empty paths are passed over.
  bool can_skip(const Paths& inputs, const Paths& outputs);
  // The same for an output that keeps its own stamp, of key() and a report. Here the names of files don't count.
  bool can_skip(const Paths& inputs, const Paths& outputs, const std::optional<CacheStamp>& kept);
  // The same for an output that its reader holds against the inputs, as a game does with a bake.
  bool can_skip_if(bool is_valid, const Paths& inputs, const Paths& outputs);

  // Files that the work found it needs.
  void also_reads(const Paths& inputs);
  // Side files that would be read if they were there. Only the depfile gets them, so what they hold, if they are
  // there, must reach the key in another way.
  void looks_for(const Paths& paths);
  // What is written from now on appears with finish(), all at once and with the stamp.
  void begin_writing();
  void finish(Json report);

  std::string key() const { return key_.hex(); }
  bool is_skipped() const { return is_up_to_date_ || options_.check; }
  bool is_up_to_date() const { return is_up_to_date_; }
  const std::string& why_stale() const { return why_stale_; }
  // That of the earlier build, if it is up to date.
  const Json& stored_report() const { return stored_report_; }
  const Paths& inputs() const { return inputs_; }
  const Paths& looked_for() const { return looked_for_; }
  // The first one that can_skip was given.
  const std::filesystem::path& output() const { return outputs_.front(); }

 private:
  template <typename Setting>
  void add(const Setting& setting) {
    if constexpr (std::is_convertible_v<Setting, std::string_view>) {
      key_.add(setting);
    } else if constexpr (std::is_arithmetic_v<Setting> || std::is_enum_v<Setting> || std::is_same_v<Setting, Vec3>) {
      key_.add({reinterpret_cast<const char*>(&setting), sizeof setting});
    } else if constexpr (requires { setting.has_value(); }) {
      add(setting.has_value());
      if (setting) add(*setting);
    } else {
      add(setting.size());
      for (const auto& item : setting) add(item);
    }
  }

  void declare(const Paths& inputs, const Paths& outputs);
  bool compare(const std::optional<Stamp>& old, const Stamp& now);
  bool decide(std::string why_stale);
  void claim(const Paths& outputs) const;
  bool owns(const std::filesystem::path& path) const;
  void remove_leftovers(const Paths& written) const;

  const BuildOptions& options_;
  std::function<void(const std::string&)> explain_;
  Hasher key_;
  Paths inputs_, outputs_, looked_for_;
  Paths named_;                           // those that were known from the start
  std::optional<Stamp> stamp_;            // the new one, if it goes beside the output
  std::vector<Stamp> last_stamps_;        // beside any of the outputs, since a layout may change which is the first
  std::optional<bool> overwrite_edited_;  // set if it owns its outputs
  std::string unowned_;
  std::optional<OutputGroup> files_;
  Json stored_report_;
  std::string why_stale_;
  bool is_up_to_date_ = false;
};

}  // namespace groundwork::build
