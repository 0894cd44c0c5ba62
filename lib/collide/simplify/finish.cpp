#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"
#include "job.h"

namespace groundwork::collide {
namespace {

// In stored coordinates, cut to the bounds and edited.
Mesh finished(Mesh mesh, const Mesh& fence, const Job& job) {
  const double unit_m = job.result.frame.metres_per_unit;
  append(mesh, fence);
  mesh = transformed(std::move(mesh), job.space.from_stored.inverse());
  if (const auto& box = job.settings.bounds) {
    mesh = clipped(std::move(mesh), {{BoxVolume{box->centre(), box->size(), {}}}, {}, {}}, unit_m);
  }
  mesh = edited(std::move(mesh), job.settings.edits, unit_m);
  remove_degenerate_triangles(mesh);
  remove_unused_vertices(mesh);
  return mesh;
}

// Cuts add triangles and clips take them away, so the budget for the uncut surface is found by trial.
Mesh finished_within(std::size_t most, Simplifiable surface, const Mesh& fence, const Job& job) {
  Mesh mesh = finished(surface.mesh, fence, job);
  const std::size_t fixed = mesh.triangles.size() > most ? finished({}, fence, job).triangles.size() : 0;
  if (fixed >= most) {
    throw Error(ErrorKind::kCheckFailed, "the barrier and the additions alone take " + with_commas(fixed) +
                                             " triangles, and only " + with_commas(most) + " are allowed");
  }
  float slack = 1;
  for (int round = 0; mesh.triangles.size() > most; ++round) {
    const double share = static_cast<double>(most - fixed) / (mesh.triangles.size() - fixed) * std::pow(0.99, round);
    slack = simplify_to_count(surface, static_cast<std::size_t>(surface.mesh.triangles.size() * share), slack);
    mesh = finished(surface.mesh, fence, job);
  }
  job.result.tolerance_m *= slack;
  return mesh;
}

}  // namespace

void finish(Simplifiable surface, const Mesh& fence, const Job& job) {
  const CollisionSettings& settings = job.settings;
  if (surface.mesh.triangles.empty()) {
    throw Error(ErrorKind::kBadInput,
                "the splats are too few or too faint to make a surface" +
                    (settings.voxel_m ? " with voxels of " + to_text(*settings.voxel_m) + " m; try another size" : ""));
  }
  job.result.mesh = settings.max_triangles ? finished_within(*settings.max_triangles, std::move(surface), fence, job)
                                           : finished(std::move(surface.mesh), fence, job);
  if (job.result.mesh.triangles.empty())
    throw Error(ErrorKind::kCheckFailed, "the bounds, clips and budget leave no triangles");
}

}  // namespace groundwork::collide
