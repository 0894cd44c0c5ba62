#include "groundwork/lod/manifest.h"

#include <nlohmann/json.hpp>

#include "groundwork/containers/json.h"
#include "groundwork/core/components.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

using Json = nlohmann::ordered_json;
constexpr int kVersion = 1;

const char* count_key(LodKind kind) { return kind == LodKind::kMesh ? "triangles" : "splats"; }

// Seven digits are all that was measured.
double brief(double value) { return parse_number(to_text(static_cast<float>(value))).value_or(0); }
Json json_of(Vec3 v) { return {brief(v.x), brief(v.y), brief(v.z)}; }

double positive(const JsonValue& value) {
  if (!(value.number() > 0)) value.fail("expected a number above 0");
  return value.number();
}

}  // namespace

std::string to_json(const LodManifest& manifest) {
  const Vec3 size = manifest.bounds.size();
  const double longest = largest(size), diameter = manifest.radius > 0 ? 2 * brief(manifest.radius) : length(size);
  const std::vector<double> heights = manifest.screen_heights();
  Json levels = Json::array();
  for (std::size_t i = 0; i < manifest.levels.size(); ++i) {
    const LodLevel& level = manifest.levels[i];
    const double end =
        std::min(manifest.cull_distance, i + 1 < heights.size() ? manifest.levels[i + 1].distance : INFINITY);
    Json json{{"file", level.file}, {count_key(manifest.kind), level.count}, {"error", brief(level.error.max)}};
    if (manifest.kind == LodKind::kMesh)
      json.update({{"error_p99", brief(level.error.p99)},
                   {"error_mean", brief(level.error.mean)},
                   {"error_look", brief(level.error.look)}});
    if (level.is_impostor) json["impostor"] = true;
    if (level.psnr_db) json["psnr_db"] = brief(*level.psnr_db);
    // Unreal measures the bounding sphere's diameter, and names where a level starts.
    const double unreal = i == 0 ? 0 : manifest.screen_height_at(level.distance) * diameter / longest;
    json.update({{"distance", level.distance},
                 {"screen_height", brief(heights[i])},
                 {"godot", {{"visibility_range_begin", level.distance}, {"visibility_range_end", end}}},
                 {"unreal_screen_size", brief(i > 0 ? unreal : std::max(1.0, 2 * heights[0] * diameter / longest))}});
    levels.push_back(std::move(json));
  }
  const ViewSettings& view = manifest.view;
  Json json{{"version", kVersion},
            {"kind", manifest.kind == LodKind::kMesh ? "mesh" : "splats"},
            {"layout", manifest.layout},
            {"bounds", {{"min", json_of(manifest.bounds.min)}, {"max", json_of(manifest.bounds.max)}}},
            {"view",
             {{"pixel_error", view.pixel_error},
              {"fov_degrees", view.fov_degrees},
              {"screen_height_pixels", view.screen_height_pixels}}},
            {"levels", levels},
            {"cull",
             {{"distance", manifest.cull_distance},
              {"screen_height", brief(manifest.screen_height_at(manifest.cull_distance))}}}};
  if (manifest.radius > 0) json["bounds"]["radius"] = brief(manifest.radius);
  return json.dump(2, ' ', false, Json::error_handler_t::replace).append(1, '\n');
}

LodManifest read_manifest(const std::filesystem::path& path) {
  const JsonValue json = JsonValue::read(path);
  if (!json.is_object() || !json.has("levels"))
    json.fail("is not a manifest of lodchain, which is named <Name>.lod.json");
  if (json["version"].whole() != kVersion) json["version"].fail("only version 1 is read; this needs a newer lodchain");
  LodManifest manifest;
  const std::string kind = json["kind"].string();
  if (kind != "mesh" && kind != "splats") json["kind"].fail("expected mesh or splats");
  manifest.kind = kind == "mesh" ? LodKind::kMesh : LodKind::kSplats;
  manifest.layout = json["layout"].string();
  manifest.bounds = {json["bounds"]["min"].vec3(), json["bounds"]["max"].vec3()};
  if (json["bounds"].has("radius")) manifest.radius = positive(json["bounds"]["radius"]);
  const JsonValue view = json["view"];
  manifest.view = {positive(view["pixel_error"]), positive(view["fov_degrees"]),
                   positive(view["screen_height_pixels"])};
  manifest.cull_distance = positive(json["cull"]["distance"]);
  for (const JsonValue& entry : json["levels"].items()) {
    const auto number_or_0 = [&](const char* key) { return entry.has(key) ? entry[key].number() : 0; };
    LodLevel level{
        entry["file"].string(),
        entry[count_key(manifest.kind)].whole(),
        {number_or_0("error_mean"), number_or_0("error_p99"), entry["error"].number(), number_or_0("error_look")},
        {},
        entry["distance"].number()};
    level.is_impostor = entry.has("impostor") && entry["impostor"].boolean();
    if (entry.has("psnr_db")) level.psnr_db = entry["psnr_db"].number();
    if (level.distance < (manifest.levels.empty() ? 0 : manifest.levels.back().distance))
      entry["distance"].fail("the distances must rise from 0");
    manifest.levels.push_back(std::move(level));
  }
  if (manifest.levels.empty()) json["levels"].fail("there are no levels");
  return manifest;
}

}  // namespace groundwork
