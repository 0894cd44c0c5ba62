#pragma once

#include "common/command.h"
#include "common/json_values.h"
#include "groundwork/chunks/source.h"
#include "groundwork/chunks/split.h"

// What the commands that write an .lci say of it. It is all inline, so that only those commands link the chunks.
namespace groundwork::cli {

inline constexpr Range kCellRangeM{0.001, 1e7};

inline Json json_of(GridCell cell) { return Json::array({cell.x, cell.y}); }

// Counts chunks, one at a time.
struct ChunkTally {
  std::size_t cells = 0, triangles = 0, vertices = 0, largest_triangles = 0, largest_bytes = 0;
  GridCell largest_cell;

  void add(const Chunk& chunk) {
    ++cells;
    triangles += chunk.mesh.triangles.size();
    vertices += chunk.mesh.vertices.size();
    if (chunk.mesh.triangles.size() <= largest_triangles) return;
    largest_triangles = chunk.mesh.triangles.size();
    largest_bytes = chunk.bytes();
    largest_cell = chunk.cell;
  }

  Json json(const ChunkGrid& grid, double area_m2) const {
    return {{"cells", cells},
            {"triangles", triangles},
            {"vertices", vertices},
            {"area_m2", area_m2},
            {"cell_m", {json_of(grid.cell_m[0]), json_of(grid.cell_m[1])}},
            {"grid", {grid.count(0), grid.count(1)}},
            {"bounds", {{"min", json_of(grid.bounds.min)}, {"max", json_of(grid.bounds.max)}}},
            {"largest_chunk",
             {{"cell", json_of(largest_cell)}, {"triangles", largest_triangles}, {"bytes", largest_bytes}}}};
  }
};

// `matrix` takes the input's stored coordinates to the chunks'.
inline Json report_of(const SplitMesh& split, const std::optional<SceneGrid>& scene, const Transform& matrix) {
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

// Lines, each after a newline, from a tally's JSON or report_of's. Warns of what the vendor's reader won't see.
inline std::string describe_chunks(const Json& json, Console& console) {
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
    console.warn(to_fixed(100 * outside_m2 / (area_m2 + outside_m2), 0) +
                 " % of the area lies outside the scene's bounds");
  }
  if (const auto count = json.value("cells_without_splats", std::size_t{0}); count > 0) {
    console.warn(with_commas(count) + " chunks lie in cells without splats, which the vendor's web reader ignores");
  }
  if (json.contains("matrix") && json.at("matrix") != json_of(Transform{})) {
    text += "\n  matrix    to Z-up metres, by rows: " + json.at("matrix").dump();
  }
  return text;
}

}  // namespace groundwork::cli
