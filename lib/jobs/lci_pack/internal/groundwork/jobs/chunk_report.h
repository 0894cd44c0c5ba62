#pragma once

#include "groundwork/chunks/source.h"
#include "groundwork/chunks/split.h"
#include "groundwork/jobs/log.h"

// What the jobs that write an .lci say of it.
namespace groundwork::jobs {

// A ForEach on oneTBB.
void on_all_threads(std::size_t count, const std::function<void(std::size_t)>& work);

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
            {"bounds", json_of(grid.bounds)},
            {"largest_chunk",
             {{"cell", json_of(largest_cell)}, {"triangles", largest_triangles}, {"bytes", largest_bytes}}}};
  }
};

// `matrix` takes the input's stored coordinates to the chunks'.
Json report_of(const SplitMesh& split, const std::optional<SceneGrid>& scene, const Transform& matrix);

// Lines, each after a newline, from a tally's JSON or report_of's. Warns of what the vendor's reader won't see.
std::string describe_chunks(const Json& json, Log& log);

}  // namespace groundwork::jobs
