#include "web/fix_files.h"

#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"
#include "groundwork/jobs/steps.h"
#include "scan_file.h"

namespace groundwork::jobs {
namespace {

constexpr int kVersion = 1;
constexpr const char* kSettingKeys[] = {"up", "metres_per_unit", "spawn"};
constexpr const char* kEditKeys[] = {"clips", "blockers"};

Json plain(const JsonValue& value) { return Json::parse(value.text()); }

// Whatever the order of their keys.
bool is_same(const Json& a, const Json& b) { return nlohmann::json(a) == nlohmann::json(b); }

Json values_in(const Json& settings, const Json& edits) {
  Json values;
  for (const char* key : kSettingKeys) values[key] = settings.value(key, Json());
  for (const char* key : kEditKeys) values[key] = edits.value(key, Json()).is_null() ? Json::array() : edits.at(key);
  return values;
}

// Through the readers of the command line, so that nothing is saved that a build would refuse.
Json validated(const JsonValue& values) {
  values.allow_only({"up", "metres_per_unit", "spawn", "clips", "blockers"});
  const auto document_of = [&](std::span<const char* const> keys) {
    Json document{{"version", kVersion}};
    for (const char* key : keys) {
      if (values.has(key)) document[key] = plain(values[key]);
    }
    return document;
  };
  ScanSettings settings;
  read_scan_file(JsonValue::parse(document_of(kSettingKeys).dump(), values.file()), Json::object(), settings);
  const Json edits = document_of(kEditKeys);
  add_edits(JsonValue::parse(edits.dump(), values.file()), settings.collision.edits);
  return values_in(chosen_settings(settings, {}, "."), edits);
}

Json validated_draft(const JsonValue& draft) {
  const JsonValue base = draft["base"];
  return {{"version", kVersion},
          {"base", {{"revision", base["revision"].string()}, {"values", validated(base["values"])}}},
          {"values", validated(draft["values"])}};
}

// An entry a line, so that a diff shows what changed.
std::string edits_text(const Json& edits) {
  std::string text;
  for (const auto& [key, value] : edits.items()) {
    text += (text.empty() ? "{\n  " : ",\n  ") + json_string(key) + ": ";
    std::string entries;
    for (const Json& entry : value.is_array() ? value : Json::array())
      entries += (entries.empty() ? "[\n    " : ",\n    ") + entry.dump();
    text += entries.empty() ? value.dump() : entries + "\n  ]";
  }
  return text + "\n}\n";
}

}  // namespace

struct FixFiles::Files {
  Json settings, edits;  // the settings are those that are set, in the form that they are saved in
  Path edits_file;
  bool names_edits_file = false;
  std::string revision;
};

FixFiles::FixFiles(const Path& scene, Json overrides)
    : settings_file_(settings_file_of(scene)),
      usual_edits_file_(named_beside(scene, ".edits.json")),
      draft_file_(named_beside(scene, ".draft.json")),
      overrides_(std::move(overrides)) {
  draft_file_.replace_filename(std::string(".").append(draft_file_.filename().string()));
}

FixFiles::Files FixFiles::read_files() const {
  Hasher revision;
  const auto read_if_present = [&](const Path& path) {
    const std::string text = is_present(path) ? std::string(InputFile(path).bytes()) : R"({"version":1})";
    revision.add(text);
    return JsonValue::parse(text, path);
  };
  ScanSettings settings;
  read_scan_file(read_if_present(settings_file_), Json::object(), settings);
  Files files;
  files.names_edits_file = !settings.edit_files.empty();
  files.edits_file = files.names_edits_file ? settings.edit_files.front() : usual_edits_file_;
  files.settings = chosen_settings(settings, {}, settings_file_);
  const JsonValue edits = read_if_present(files.edits_file);
  add_edits(edits, settings.collision.edits);
  files.edits = {{"version", kVersion}};
  files.edits.update(plain(edits));
  files.revision = revision.hex();
  return files;
}

Json FixFiles::read() const {
  Files files = read_files();
  files.settings.update(overrides_);
  return {{"revision", files.revision},
          {"values", values_in(files.settings, files.edits)},
          {"settings_file", settings_file_.filename().string()},
          {"edits_file", files.edits_file.filename().string()}};
}

bool FixFiles::save(const JsonValue& request) {
  const Json values = validated(request["values"]);
  Files files = read_files();
  if (files.revision != request["revision"].string()) return false;
  const Json before = values_in(files.settings, files.edits);

  OutputGroup group;
  if (std::any_of(std::begin(kEditKeys), std::end(kEditKeys),
                  [&](auto key) { return !is_same(values[key], before[key]); })) {
    for (const char* key : kEditKeys) files.edits[key] = values[key];
    write_file(files.edits_file, edits_text(files.edits));
  }
  // What has not changed keeps its spelling, such as "+z".
  Json chosen = overrides_;
  for (const char* key : kSettingKeys) {
    chosen.erase(key);
    if (!is_same(values[key], before[key])) chosen[key] = values[key];
  }
  if (!files.names_edits_file && !(values["clips"].empty() && values["blockers"].empty()))
    chosen["edits"] = Json::array({files.edits_file.filename().string()});
  update_scan_file(settings_file_, chosen);
  group.commit();
  overrides_ = Json::object();
  keep_draft(JsonValue::parse("{}", {}));
  return true;
}

void FixFiles::keep_draft(const JsonValue& request) {
  draft_ = request.has("values") ? validated_draft(request) : Json();
  if (!draft_.is_null()) return write_file(draft_file_, draft_.dump() + "\n");
  std::error_code ignored;
  std::filesystem::remove(draft_file_, ignored);
}

void FixFiles::load_draft() {
  if (!is_present(draft_file_)) return;
  const JsonValue draft = JsonValue::read(draft_file_);
  if (draft["version"].whole() != kVersion)
    draft["version"].fail("this release reads version " + std::to_string(kVersion));
  draft_ = validated_draft(draft);
}

}  // namespace groundwork::jobs
