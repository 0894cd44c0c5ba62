#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"

namespace groundwork::build {

using Json = nlohmann::ordered_json;
using Paths = std::vector<std::filesystem::path>;

// The record of one build, in `.<output>.stamp.json` beside its first output. Files are named by relative paths, and
// known by their content, so it holds in any checkout.
class Stamp {
 public:
  explicit Stamp(const std::filesystem::path& output);
  // Empty if it is missing, damaged or of another version.
  static std::optional<Stamp> read(const std::filesystem::path& output);
  // From what an output keeps itself, whose key covers the inputs too. Its report has the hashes of `field` and
  // `sdf`, the only other outputs that there can be. Empty if it is damaged.
  static std::optional<Stamp> kept_in(const std::filesystem::path& output, const CacheStamp& kept,
                                      const std::filesystem::path& field, const std::filesystem::path& sdf = {});
  // The outputs that a file records, if it is a stamp.
  static Paths outputs_in(const std::filesystem::path& file);

  std::string name_of(const std::filesystem::path& file) const;
  // Hashes those that are new to it. A folder's list of files leaves out `outputs`.
  void add_inputs(const Paths& inputs, const Paths& outputs);
  Paths input_paths() const { return paths_of(inputs_); }
  Paths output_paths() const { return paths_of(outputs_); }
  bool names_output(const std::filesystem::path& file) const { return outputs_.contains(name_of(file)); }
  // Whether that is one of its outputs, and still as it was written.
  bool vouches_for(const std::filesystem::path& file) const;
  // Empty if it is up to date. `now` has the present key, and perhaps some of the hashes.
  std::string why_stale(const Stamp& now, const Paths& outputs) const;
  // Its outputs are the files of the group so far, which it then joins.
  void write(const OutputGroup& files) const;
  // `readable` tells where the content of an output is for now.
  void write(const Paths& outputs,
             const std::function<std::filesystem::path(const std::filesystem::path&)>& readable) const;

  std::string key;  // stands for the sources, the job and its settings
  Json report;

 private:
  using Hashes = std::map<std::string, std::string>;

  bool load(const std::filesystem::path& file);
  std::filesystem::path path_of(const std::string& name) const;
  Paths paths_of(const Hashes& hashes) const;

  std::filesystem::path file_, folder_;  // the folder is absolute
  Hashes inputs_, outputs_;
};

}  // namespace groundwork::build
