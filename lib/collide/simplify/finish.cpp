#include "simplify/finish.h"

#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"

namespace groundwork::collide {

Finished finish(Simplifiable surface, const Mesh& fence, const Transform& to_stored, double metres_per_unit,
                const CollisionSettings& settings) {
  if (surface.mesh.triangles.empty()) {
    throw Error(ErrorKind::kBadInput,
                "the splats are too few or too faint to make a surface" +
                    (settings.voxel_m ? " with voxels of " + to_text(*settings.voxel_m) + " m; try another size" : ""));
  }
  const auto finished = [&](Mesh mesh) {
    append(mesh, fence);
    mesh = transformed(std::move(mesh), to_stored);
    if (const auto& box = settings.bounds)
      mesh = clipped(std::move(mesh), {{BoxVolume{box->centre(), box->size(), {}}}, {}, {}}, metres_per_unit);
    mesh = edited(std::move(mesh), settings.edits, metres_per_unit);
    remove_degenerate_triangles(mesh);
    remove_unused_vertices(mesh);
    return mesh;
  };
  Finished result{finished(surface.mesh)};
  const std::size_t most = settings.max_triangles.value_or(SIZE_MAX);
  const std::size_t fixed = result.mesh.triangles.size() > most ? finished({}).triangles.size() : 0;
  if (fixed >= most) {
    throw Error(ErrorKind::kCheckFailed, "the barrier and the additions alone take " + with_commas(fixed) +
                                             " triangles, and only " + with_commas(most) + " are allowed");
  }
  // Cuts add triangles and clips take them away, so the budget for the uncut surface is found by trial.
  for (int round = 0; result.mesh.triangles.size() > most; ++round) {
    const double share =
        static_cast<double>(most - fixed) / (result.mesh.triangles.size() - fixed) * std::pow(0.99, round);
    result.slack =
        simplify_to_count(surface, static_cast<std::size_t>(surface.mesh.triangles.size() * share), result.slack);
    result.mesh = finished(surface.mesh);
  }
  if (result.mesh.triangles.empty())
    throw Error(ErrorKind::kCheckFailed, "the bounds, clips and budget leave no triangles");
  return result;
}

}  // namespace groundwork::collide
