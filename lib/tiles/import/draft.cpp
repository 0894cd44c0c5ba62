#include "import/draft.h"

#include <algorithm>

#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "set/paths.h"

namespace groundwork::tiles {
namespace fs = std::filesystem;
namespace {

template <typename Entries>
auto& value_at(Entries& entries, const std::string& key) {
  const auto found = std::ranges::find(entries, key, &Entries::value_type::first);
  return (found == entries.end() ? entries.emplace_back(key, typename Entries::value_type::second_type{}) : *found)
      .second;
}

}  // namespace

std::string json_list(const std::vector<std::string>& values) { return "[" + listed(values, ", ") + "]"; }

std::string json_object(const Draft::Members& members) {
  const auto text_of = [](const auto& member) { return json_string(member.first) + ": " + member.second; };
  return "{" + listed(members, ", ", text_of) + "}";
}

std::string json_of(float metres) { return to_text(static_cast<float>(std::round(metres * 1e5) / 1e5 + 0.0)); }

std::string json_of(Vec3 metres) { return json_list({json_of(metres.x), json_of(metres.y), json_of(metres.z)}); }

std::string json_of(const Region& region, int dimensions) {
  return json_list({text_of(region.low, dimensions, ", "), text_of(region.size(), dimensions, ", ")});
}

void refuse_subset(const std::string& subset, const std::vector<std::string>& names, const fs::path& file) {
  throw Error(
      ErrorKind::kUsage,
      "`subset` " + quote(subset) + " is unknown; it has " + (names.empty() ? "none" : listed(names, ", ", quote)),
      file)
      .about({"subset"});
}

std::string Draft::path_to(const fs::path& file) const { return json_string(path_from(output_, file)); }

void Draft::set(const std::string& key, const std::string& value) { value_at(settings_, key) = value; }

void Draft::add_to(const std::string& key, const std::string& item) { value_at(lists_, key).push_back(item); }

void Draft::add_tile(const std::string& name, Members members) {
  members.insert(members.begin(), {"name", json_string(name)});
  add_to("tiles", json_object(members));
}

void Draft::allow(const std::string& tile, int side, const std::string& other) {
  add_to("allowed", json_list({json_string(tile), json_string(kSideNames[side]), json_string(other)}));
}

std::string Draft::text() const {
  std::string text = "{\n  \"version\": " + std::to_string(version);
  for (const auto& [key, value] : settings_) text.append(",\n  ").append(json_string(key)).append(": ").append(value);
  for (const auto& [key, items] : lists_) {
    if (items.empty() && key != "tiles") continue;
    text.append(",\n  ").append(json_string(key)).append(": [\n    ").append(listed(items, ",\n    ")).append("\n  ]");
  }
  return text + "\n}\n";
}

Imported Draft::finish(const fs::path& source, const fs::path& rules) {
  // Paths through ".." only resolve once the output's folder is there.
  std::error_code ignored;
  fs::create_directories(fs::absolute(output_).parent_path(), ignored);
  if (!rules.empty()) {
    static_cast<void>(InputFile(rules));
    set("rules_file", path_to(rules));
    version = 2;
  }
  OutputFile file(output_);
  const std::string json = text();
  Imported result{{}, files, pieces, notes, warnings};
  try {
    result.set = parse_tileset(json, output_);
  } catch (const Error& error) {
    const bool is_of_rules = !rules.empty() && fs::equivalent(error.file(), rules, ignored);
    throw Error(error.kind(), error.cause(), is_of_rules ? rules : source, error.position());
  }
  result.files.insert(result.files.end(), result.set.files.begin() + 1, result.set.files.end());
  result.files.push_back(source);
  result.warnings.insert(result.warnings.end(), result.set.warnings.begin(), result.set.warnings.end());
  refuse_to_overwrite(output_, result.files);
  file.write(json);
  file.commit();
  return result;
}

}  // namespace groundwork::tiles
