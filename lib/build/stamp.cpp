#include "groundwork/build/stamp.h"

#include <set>

#include "groundwork/containers/json.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/hash.h"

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
  if (!fs::is_directory(path, failure)) return "missing";
  std::set<fs::path> names;
  for (fs::directory_iterator entry(path, failure), end; !failure && entry != end; entry.increment(failure)) {
    std::error_code ignored;
    const auto is_it = [&](const fs::path& output) { return fs::equivalent(output, entry->path(), ignored); };
    const fs::path name = entry->path().filename();
    const bool is_ours = name.extension() == ".baked" || std::any_of(outputs.begin(), outputs.end(), is_it);
    if (!name.string().starts_with('.') && !entry->is_directory(ignored) && !is_ours) names.insert(name);
  }
  for (const fs::path& name : names) hasher.add(name.string());
  return hasher.hex();
}

// A path need not be UTF-8, but JSON must be.
std::string percent_encoded(const std::string& bytes) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (const unsigned char byte : bytes) {
    text +=
        byte < 0x80 && byte != '%' ? std::string(1, byte) : std::string{'%', kDigits[byte >> 4], kDigits[byte & 15]};
  }
  return text;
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

std::optional<Stamp> Stamp::kept_in(const fs::path& output, const CacheStamp& kept, const fs::path& field) {
  Stamp stamp(output);
  stamp.key = kept.key;
  stamp.report = Json::parse(kept.note, nullptr, false);
  if (!stamp.report.is_object()) return std::nullopt;
  if (!field.empty()) stamp.outputs_[stamp.name_of(field)] = stamp.report.value("field_hash", "");
  return stamp;
}

Paths Stamp::outputs_in(const fs::path& file) {
  if (!file.filename().string().ends_with(kSuffix)) return {};
  Stamp stamp(file);
  return stamp.load(file) ? stamp.paths_of(stamp.outputs_) : Paths{};
}

std::string Stamp::name_of(const fs::path& file) const {
  return percent_encoded(resolved(file).lexically_relative(folder_).string());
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
  const std::string text = report.dump(-1, ' ', false, Json::error_handler_t::replace);
  Json json{{"version", 1}, {"key", key}, {"inputs", inputs_}};
  for (const fs::path& output : files.paths()) json["outputs"][name_of(output)] = hash_of(files.readable(output), {});
  json["report_hash"] = Hasher().add(text).hex();
  json["report"] = text;
  write_file(file_, json.dump(2) + "\n");
}

}  // namespace groundwork::build
