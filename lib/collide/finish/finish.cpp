#include "finish/finish.h"

#include "finish/barrier.h"
#include "finish/ramps.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"
#include "simplify/budget.h"
#include "simplify/polish.h"

namespace groundwork::collide {
namespace {

struct Extras {
  Mesh mesh;
  std::size_t ramps = 0;
};

Extras extras_for(const Mesh& stored, std::span<const Vec3> standing_places, const Transform& to_stored,
                  const CollisionSettings& settings) {
  Extras extras;
  if (!settings.barrier && settings.stairs == Stairs::kSteps) return extras;
  Mesh upright = transformed(stored, to_stored.inverse());
  if (settings.stairs == Stairs::kRamps) {
    for (const Mesh& ramp : ramps_over_stairs(upright, standing_places, settings.agent)) {
      append(extras.mesh, ramp);
      ++extras.ramps;
    }
    append(upright, extras.mesh);
  }
  if (settings.barrier) append(extras.mesh, barrier_around(upright, standing_places, settings.agent));
  extras.mesh = transformed(std::move(extras.mesh), to_stored);
  remove_degenerate_triangles(extras.mesh);
  remove_unused_vertices(extras.mesh);
  return extras;
}

}  // namespace

Finished finish(Simplifiable surface, SceneKind kind, std::span<const Vec3> standing_places, const Transform& to_stored,
                double metres_per_unit, const CollisionSettings& settings) {
  if (surface.mesh.triangles.empty()) {
    throw Error(ErrorKind::kBadInput,
                "the splats are too few or too faint to make a surface" +
                    (settings.voxel_m ? " with voxels of " + to_text(*settings.voxel_m) + " m; try another size" : ""));
  }
  const auto cut_and_edited = [&](Mesh mesh) {
    mesh = transformed(std::move(mesh), to_stored);
    if (const auto& box = settings.bounds)
      mesh = clipped(std::move(mesh), {{BoxVolume{box->centre(), box->size(), {}}}, {}, {}}, metres_per_unit);
    mesh = edited(std::move(mesh), settings.edits, metres_per_unit);
    remove_degenerate_triangles(mesh);
    remove_unused_vertices(mesh);
    return mesh;
  };
  Finished result{cut_and_edited(surface.mesh)};
  // Ramps and fences follow the mesh as it will be written, so they are made again whenever that changes.
  Extras extras = extras_for(result.mesh, standing_places, to_stored, settings);
  const std::size_t most = settings.max_triangles.value_or(SIZE_MAX);
  const auto is_over = [&] { return result.mesh.triangles.size() + extras.mesh.triangles.size() > most; };
  const std::size_t added = is_over() ? cut_and_edited({}).triangles.size() : 0;
  // Cuts add triangles and clips take them away, so the budget for the uncut surface is found by trial.
  for (int round = 0; is_over(); ++round) {
    const std::size_t fixed = added + extras.mesh.triangles.size();
    if (fixed >= most) {
      throw Error(ErrorKind::kCheckFailed, "the ramps, the barrier and the additions alone take " + with_commas(fixed) +
                                               " triangles, and only " + with_commas(most) + " are allowed");
    }
    const double share =
        static_cast<double>(most - fixed) / (result.mesh.triangles.size() - added) * std::pow(0.99, round);
    result.slack =
        simplify_to_count(surface, kind, static_cast<std::size_t>(surface.mesh.triangles.size() * share), result.slack);
    make_sound(surface, kind, result.slack);
    result.mesh = cut_and_edited(surface.mesh);
    if (!is_over()) extras = extras_for(result.mesh, standing_places, to_stored, settings);
  }
  append(result.mesh, extras.mesh);
  result.ramps = extras.ramps;
  if (result.mesh.triangles.empty())
    throw Error(ErrorKind::kCheckFailed, "the bounds, clips and budget leave no triangles");
  return result;
}

}  // namespace groundwork::collide
