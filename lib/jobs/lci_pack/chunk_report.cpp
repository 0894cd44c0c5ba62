#include "groundwork/jobs/chunk_report.h"

#include <tbb/parallel_for.h>

namespace groundwork::jobs {

void on_all_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work);
}

Json report_of(const SplitMesh& split, const std::optional<SceneGrid>& scene, const Transform& matrix) {
  ChunkTally tally;
  std::size_t without_splats = 0;
  for (const Chunk& chunk : split.chunks) {
    tally.add(chunk);
    if (!scene || !scene->splat_cells) continue;
    without_splats += !std::binary_search(scene->splat_cells->begin(), scene->splat_cells->end(), chunk.cell);
  }
  Json json = tally.json(split.grid, split.area_m2);
  json["outside_m2"] = split.outside_m2;
  if (scene && scene->splat_cells) json["cells_without_splats"] = without_splats;
  json["aligned"] = scene.has_value();
  json["matrix"] = json_of(matrix);
  return json;
}

std::string describe_chunks(const Json& json, Log& log) {
  const auto number = [](const Json& value) { return to_text(value.get<float>()); };
  const Json& largest = json.at("largest_chunk");
  std::string text = "\n  chunks    " + with_commas(json.at("cells")) + " in a grid of " +
                     json.at("grid").at(0).dump() + " x " + json.at("grid").at(1).dump() + " cells of " +
                     number(json.at("cell_m").at(0)) + " x " + number(json.at("cell_m").at(1)) + " m";
  text += "\n  largest   " + with_commas(largest.at("triangles")) + " triangles, " + with_commas(largest.at("bytes")) +
          " bytes, in " + name_of(GridCell{largest.at("cell").at(0), largest.at("cell").at(1)});
  const double area_m2 = json.at("area_m2"), outside_m2 = json.value("outside_m2", 0.0);
  text += "\n  area      " + to_fixed(area_m2, 3) + " m²";
  if (json.value("aligned", false)) {
    text += "\n  outside   " + to_fixed(outside_m2, 3) + " m² lay outside the scene's bounds, and was cut off";
  }
  if (outside_m2 > 0.05 * (area_m2 + outside_m2)) {
    log.warn(
        to_fixed(100 * outside_m2 / (area_m2 + outside_m2), 0) +
        " % of the area lies outside the scene's bounds, and is left out; to see what is kept, run `lci-pack info " +
        log.name("map") + " chunks.png`");
  }
  if (const auto count = json.value("cells_without_splats", std::size_t{0}); count > 0) {
    log.warn(
        with_commas(count) +
        " chunks lie in cells without splats, which the vendor's web reader ignores; to see them, run `lci-pack info " +
        log.name("map") + " chunks.png`");
  }
  if (json.contains("matrix") && json.at("matrix") != json_of(Transform{})) {
    text += "\n  matrix    to Z-up metres, by rows: " + json.at("matrix").dump();
  }
  return text;
}

}  // namespace groundwork::jobs
