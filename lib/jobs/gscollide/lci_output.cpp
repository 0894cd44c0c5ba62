#include "lci_output.h"

#include "groundwork/build/ownership.h"
#include "groundwork/jobs/chunk_report.h"

namespace groundwork::jobs {

std::optional<LciOutput> LciOutput::of(const GenerateCollision& request) {
  const Path &path = request.output.path, &scene = request.inputs.front();
  if (extension_of(path) != ".lci") {
    if (request.cell_m) throw misuse("`cell_m` needs an output that ends in .lci");
    return std::nullopt;
  }
  if (request.output.engine) throw misuse("`engine` writes a .glb, not an .lci", path);
  LciOutput output{path, request.cell_m.value_or(kDefaultCellM)};
  if (const auto description = find_lcc_scene(scene)) {
    output.is_beside_vendor_scene = true;
    output.scene_grid = read_scene_grid(*description);
  }
  if (output.scene_grid && request.cell_m) throw misuse("sets the cell size itself; drop `cell_m`", scene);
  return output;
}

void LciOutput::write(const Mesh& mesh, const Frame& frame, Origin origin, const std::string& key, Json& report) const {
  const Transform matrix = is_beside_vendor_scene ? Transform{} : to_z_up_metres(frame);
  const Mesh upright = transformed(mesh, matrix);
  const SplitMesh split =
      split_mesh(upright, scene_grid ? scene_grid->grid : grid_around(upright, cell_m), on_all_threads);
  if (scene_grid && split.chunks.empty()) {
    throw Error(ErrorKind::kCheckFailed, "all of the collision lies outside its boundingBox", scene_grid->file);
  }
  report["mesh_triangles"] = mesh.triangles.size();
  report.update(report_of(split, scene_grid, matrix * translation_by(-origin)));
  OutputGroup files;
  write_lci(path, split);
  build::write_lci_stamp(path, files, key, report);
  files.commit();
}

}  // namespace groundwork::jobs
