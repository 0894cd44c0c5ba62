#include "groundwork/build/stamp.h"

#include <set>

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/json.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/paths.h"

namespace groundwork::build {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kSuffix = ".stamp.json";
constexpr std::size_t kLongestName = 240;  // with the dot and the suffix, within what a file system takes

// With the links among its folders followed, so that ".." leads back.
fs::path resolved(const fs::path& path) {
  std::error_code failure;
  const fs::path whole = fs::absolute(path, failure), folder = fs::weakly_canonical(whole.parent_path(), failure);
  const fs::path result = (failure ? whole : folder / whole.filename()).lexically_normal();
  return result.has_filename() ? result : result.parent_path();
}

std::string hash_of(const fs::path& path, const Paths& outputs) {
  Hasher hasher;
  std::error_code failure;
  if (fs::is_regular_file(path, failure)) return hasher.add_file(path).hex();
  if (!is_folder(path)) return "missing";
  for (const fs::path& entry : entries_of(path, failure)) {
    const auto is_it = [&](const fs::path& output) { return fs::equivalent(output, entry, failure); };
    const bool is_ours = entry.extension() == ".baked" || std::ranges::any_of(outputs, is_it);
    if (!is_hidden(entry) && !is_folder(entry) && !is_ours) hasher.add(entry.filename().string());
  }
  return hasher.hex();
}

}  // namespace

Stamp::Stamp(const fs::path& output) : folder_(resolved(output).parent_path()) {
  const std::string name = output.filename().string();
  file_ = output.parent_path() /
          std::string(".").append(name.size() > kLongestName ? Hasher().add(name).hex() : name).append(kSuffix);
}

bool Stamp::load(const fs::path& file) {
  try {
    const JsonValue json = JsonValue::read(file);
    if (json["version"].whole() != 1) return false;
    key = json["key"].string();
    for (const std::string& name : json["inputs"].keys()) inputs_[name] = json["inputs"][name].string();
    for (const std::string& name : json["outputs"].keys()) outputs_[name] = json["outputs"][name].string();
    // As text, which keeps the order of its keys.
    const std::string text = json["report"].string();
    if (json["report_hash"].string() != Hasher().add(text).hex() || !JsonValue::parse(text, file).is_object())
      return false;
    report = Json::parse(text, nullptr, false);
    return report.is_object() && !outputs_.empty();
  } catch (const Error&) {
    return false;
  }
}

std::optional<Stamp> Stamp::read(const fs::path& output) {
  Stamp stamp(output);
  if (!stamp.load(stamp.file_)) return std::nullopt;
  return stamp;
}

std::optional<Stamp> Stamp::kept_in(const fs::path& output, const CacheStamp& kept, const fs::path& field,
                                    const fs::path& sdf) {
  Stamp stamp(output);
  stamp.key = kept.key;
  stamp.report = Json::parse(kept.note, nullptr, false);
  if (!stamp.report.is_object()) return std::nullopt;
  if (!field.empty()) stamp.outputs_[stamp.name_of(field)] = stamp.report.value("field_hash", "");
  if (!sdf.empty()) stamp.outputs_[stamp.name_of(sdf)] = stamp.report.value("sdf_hash", "");
  return stamp;
}

Paths Stamp::outputs_in(const fs::path& file) {
  if (!file.filename().string().ends_with(kSuffix)) return {};
  Stamp stamp(file);
  return stamp.load(file) ? stamp.paths_of(stamp.outputs_) : Paths{};
}

std::string Stamp::name_of(const fs::path& file) const {
  // A path need not be UTF-8, but JSON must be.
  const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
  return percent_encoded(resolved(file).lexically_relative(folder_).string(), is_ascii);
}

fs::path Stamp::path_of(const std::string& name) const { return (folder_ / percent_decoded(name)).lexically_normal(); }

Paths Stamp::paths_of(const Hashes& hashes) const {
  Paths paths;
  for (const auto& [name, hash] : hashes) paths.push_back(path_of(name));
  return paths;
}

void Stamp::add_inputs(const Paths& inputs, const Paths& outputs) {
  for (const fs::path& input : inputs) {
    if (std::string& hash = inputs_[name_of(input)]; hash.empty()) hash = hash_of(input, outputs);
  }
}

bool Stamp::vouches_for(const fs::path& file) const {
  const auto output = outputs_.find(name_of(file));
  return output != outputs_.end() && output->second == hash_of(file, {});
}

std::string Stamp::why_stale(const Stamp& now, const Paths& outputs) const {
  if (key != now.key) return "it was built from other files, with other settings, or by another release";
  for (const auto& [name, hash] : inputs_) {
    const auto known = now.inputs_.find(name);
    if (hash != (known != now.inputs_.end() ? known->second : hash_of(path_of(name), outputs))) {
      return path_of(name).string() + " has changed";
    }
  }
  for (const auto& [name, hash] : outputs_) {
    if (hash != hash_of(path_of(name), {})) return path_of(name).string() + " was edited or removed";
  }
  return "";
}

void Stamp::write(const OutputGroup& files) const {
  write(files.paths(), [&](const fs::path& output) { return files.readable(output); });
}

void Stamp::write(const Paths& outputs, const std::function<fs::path(const fs::path&)>& readable) const {
  const std::string text = report.dump(-1, ' ', false, Json::error_handler_t::replace);
  Json json{{"version", 1}, {"key", key}, {"inputs", inputs_}};
  for (const fs::path& output : outputs) json["outputs"][name_of(output)] = hash_of(readable(output), {});
  json["report_hash"] = Hasher().add(text).hex();
  json["report"] = text;
  write_file(file_, json.dump(2) + "\n");
}

}  // namespace groundwork::build
