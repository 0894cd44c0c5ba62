#include "groundwork/splat/side_files.h"

#include <regex>

#include "groundwork/cloud/point_cloud.h"
#include "source.h"

namespace groundwork {
namespace fs = std::filesystem;
namespace {

// Empty unless the file is there and has that key somewhere, which tells it from a stranger of the same name.
std::optional<JsonValue> json_with(const fs::path& path, std::string_view key) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return std::nullopt;
  const InputFile file(path);
  if (file.bytes().find('"' + std::string(key) + '"') == std::string_view::npos) return std::nullopt;
  return JsonValue::parse(file.bytes(), path);
}

// One description serves a world's exports of every size: 0-world.json for 0-world-150k.spz.
std::array<fs::path, 2> marble_files(const fs::path& scan) {
  const std::regex size_suffix("[-_.](\\d+(\\.\\d+)?[km]|full([-_]?res)?)$", std::regex::icase);
  const std::string stem = scan.stem().string();
  return {scan.parent_path() / (stem + ".json"),
          scan.parent_path() / (std::regex_replace(stem, size_suffix, "") + ".json")};
}

fs::path poses_file(const fs::path& scan) { return scan.parent_path() / "assets" / "poses.json"; }

std::optional<SideFacts> marble_facts(const fs::path& scan) {
  for (const fs::path& path : marble_files(scan)) {
    std::optional<JsonValue> value = json_with(path, "semantics_metadata");
    for (const char* key : {"assets", "splats"}) value = value && value->is_object() ? value->find(key) : std::nullopt;
    if (!value) continue;
    SideFacts facts{"marble", Vec3{0, -1, 0}, {}, {Vec3{}}, {path}};
    const auto semantics = value->find("semantics_metadata");
    if (const auto factor = semantics ? semantics->find("metric_scale_factor") : std::nullopt) {
      facts.metres_per_unit = factor->number();
      if (!(facts.metres_per_unit >= 1e-6 && facts.metres_per_unit <= 1e6)) factor->fail("is no length of a unit");
    }
    return facts;
  }
  return std::nullopt;
}

// A survey in eastings, northings and heights. Its unit may be a foot, but is no trainer's arbitrary one.
bool is_in_map_coordinates(const fs::path& cloud) {
  constexpr double kLeastNorthing = 1e5;
  const std::vector<Vec3> points = sample_point_cloud(cloud).positions;
  const Origin origin = origin_for(points.size(), [&](std::size_t i) { return Origin{}.stored(points[i]); });
  return origin.x != 0 && origin.y != 0 && origin.z == 0 &&
         std::max(std::abs(origin.x), std::abs(origin.y)) >= kLeastNorthing;
}

}  // namespace

std::vector<SideFacts> find_side_facts(const fs::path& scan) {
  const splat_io::Source source(scan);
  std::vector<SideFacts> all;
  if (const auto up = source.stated_up()) all.push_back({"spz_extension", up});
  if (auto marble = marble_facts(source.path())) all.push_back(std::move(*marble));
  const fs::path poses = poses_file(source.path());
  const std::optional<JsonValue> json = json_with(poses, "T");
  const std::optional<JsonValue> list = json && json->is_object() ? json->find("poses") : std::nullopt;
  if (list && list->is_array() && list->size() > 0) all.push_back(read_cameras(poses, scan));
  if (source.is_point_cloud() && is_in_map_coordinates(scan))
    all.push_back({.source = "map_coordinates", .up = Vec3{0, 0, 1}, .metres_per_unit = 1, .is_up_exact = true});
  return all;
}

std::vector<fs::path> side_file_names(const fs::path& scan, const fs::path& cameras) {
  const fs::path file = splat_io::Source(scan).path();
  std::vector<fs::path> names{poses_file(file)};
  std::ranges::copy(marble_files(file), std::back_inserter(names));
  if (cameras.extension() != ".json") return names;
  for (const fs::path& beside : {scan, cameras}) names.push_back(beside.parent_path() / "dataparser_transforms.json");
  return names;
}

}  // namespace groundwork
