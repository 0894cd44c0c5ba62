#include "groundwork/jobs/chunk_files.h"

#include "groundwork/core/files.h"
#include "groundwork/jobs/chunk_report.h"
#include "groundwork/jobs/meshes.h"

namespace groundwork::jobs {

Json write_chunk_files(const Path& index, const LciFile& chunks, const MeshOutput& output, Log& log) {
  MeshWriteSettings settings;
  settings.frame = Frame{};
  Json list = Json::array();
  for (const GridCell cell : chunks.cells()) {
    const Mesh mesh = chunks.read(cell).mesh;
    if (mesh.triangles.empty()) continue;
    const std::string name =
        index.stem().string() + "_" + std::to_string(cell.x) + "_" + std::to_string(cell.y) + ".glb";
    const Transform matrix = write_mesh_output(index.parent_path() / name, mesh, settings, output, log);
    list.emplace_back(Json{{"file", name}, {"cell", json_of(cell)}, {"triangles", mesh.triangles.size()}})
        .update(json_of(bounds(transformed(mesh, matrix))));
  }
  const auto [cell_x_m, cell_y_m] = chunks.grid().cell_m;
  Json json{{"version", 1}, {"cell_m", {json_of(cell_x_m), json_of(cell_y_m)}}, {"chunks", list}};
  write_file(index, dumped(json) + "\n");
  return json;
}

}  // namespace groundwork::jobs
