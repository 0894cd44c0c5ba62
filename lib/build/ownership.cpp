#include "groundwork/build/ownership.h"

#include "groundwork/core/error.h"
#include "groundwork/core/hash.h"

namespace groundwork::build {
namespace fs = std::filesystem;
namespace {

constexpr const char* kEdited = "has been edited since it was written";

// What is not a regular file is left for the write to refuse.
bool holds_something(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > 0;
}

void keep(const fs::path& path, const std::string& reason, bool overwrite_edited) {
  if (overwrite_edited) return;
  throw Error(ErrorKind::kCheckFailed,
              reason + ", so it is kept; `overwrite_edited` replaces it, and `output` writes elsewhere", path)
      .about({"overwrite_edited", "output"});
}

fs::path lci_stamp_path(fs::path lci) { return lci += ".groundwork.json"; }

// Null if it is missing, damaged or of another version.
Json read_lci_stamp(const fs::path& path) {
  if (!holds_something(path)) return {};
  constexpr int kDeepest = 8;  // dumping the report recurses
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) { return depth < kDeepest; };
  Json stamp = Json::parse(InputFile(path).bytes(), is_shallow, false);
  return stamp.is_object() && stamp["version"] == 1 && stamp["key"].is_string() ? stamp : Json();
}

}  // namespace

std::optional<CacheStamp> claim_mesh(const fs::path& path, bool overwrite_edited, bool writes_a_stamp) {
  const auto [origin, stamp] = inspect_mesh_output(path);
  if (origin == MeshOrigin::kCache) return stamp;
  if (origin == MeshOrigin::kForeign) keep(path, "was not written by Groundwork", overwrite_edited);
  if (origin == MeshOrigin::kEdited) keep(path, kEdited, overwrite_edited);
  if (origin == MeshOrigin::kDerived && writes_a_stamp)
    keep(path, "was edited with another command, such as clip", overwrite_edited);
  return std::nullopt;
}

std::optional<CacheStamp> claim_stamped_lci(const fs::path& path, bool overwrite_edited) {
  if (!holds_something(path)) return std::nullopt;
  Json stamp = read_lci_stamp(lci_stamp_path(path));
  if (stamp.is_null()) {
    keep(path, "was not written by `generate`, or has lost its .groundwork.json", overwrite_edited);
  } else if (stamp["lci_hash"] != Hasher().add_file(path).hex()) {
    keep(path, kEdited, overwrite_edited);
  } else if (const std::string report = stamp["report"].dump(); stamp["report_hash"] == Hasher().add(report).hex()) {
    return CacheStamp{stamp["key"], report};
  }
  return std::nullopt;
}

void write_lci_stamp(const fs::path& path, const OutputGroup& files, const std::string& key, const Json& report) {
  const Json stamp{{"version", 1},
                   {"lci_hash", Hasher().add_file(files.readable(path)).hex()},
                   {"key", key},
                   {"report_hash", Hasher().add(report.dump()).hex()},
                   {"report", report}};
  write_file(lci_stamp_path(path), stamp.dump(2) + "\n");
}

void claim_lci(const fs::path& path, bool overwrite_edited, bool (&is_ours)(const fs::path&)) {
  if (overwrite_edited || !holds_something(path)) return;
  Json generated = read_lci_stamp(lci_stamp_path(path));
  const std::optional<Stamp> packed = Stamp::read(path);
  if (!packed && generated.is_null()) return claim(path, false, is_ours);
  if (packed && packed->vouches_for(path)) return;
  if (generated["lci_hash"] != Hasher().add_file(path).hex()) keep(path, kEdited, false);
}

void vouch_for(const fs::path& path) {
  Stamp stamp(path);
  stamp.report = Json::object();
  stamp.write({path}, [](const fs::path& file) { return file; });
}

void claim_by_stamp(const fs::path& path, bool overwrite_edited, const std::vector<Stamp>& stamps) {
  const auto any = [&](bool (Stamp::*test)(const fs::path&) const) {
    return std::any_of(stamps.begin(), stamps.end(), [&](const Stamp& stamp) { return (stamp.*test)(path); });
  };
  if (overwrite_edited || !holds_something(path) || any(&Stamp::vouches_for)) return;
  keep(path, any(&Stamp::names_output) ? kEdited : "was not written by Groundwork, or has lost its stamp", false);
}

void claim(const fs::path& path, bool overwrite_edited, bool (&is_ours)(const fs::path&)) {
  if (overwrite_edited || !holds_something(path) || is_ours(path)) return;
  keep(path, "was not written by Groundwork, or has been edited since", false);
}

}  // namespace groundwork::build
