#include "groundwork/collide/generate.h"

#include "groundwork/core/text.h"
#include "groundwork/core/version.h"
#include "groundwork/mesh/repair.h"
#include "job.h"
#include "space/barrier.h"

namespace groundwork {
namespace {
using namespace collide;

// Raise this with any change that gives another mesh, so that caches are rebuilt.
constexpr int kMethodRevision = 3;

void validate(const CollisionSettings& settings) {
  if (settings.voxel_m) require_range("the voxel size", *settings.voxel_m, 1e-6, 100);
  if (settings.tolerance_m) require_range("the tolerance", *settings.tolerance_m, 0, 100);
  if (settings.max_triangles) require_range("the most triangles", *settings.max_triangles, 1, 1e19);
}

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

Collision generate_collision(const Splats& splats, const CollisionSettings& settings, const Progress& progress) {
  validate(settings);
  Stages stages(progress);
  stages.begin("orient", 0);
  const Appraisal appraisal = appraise(splats, settings);
  Workspace space = make_workspace(splats, settings, appraisal);
  Collision result;
  static_cast<Orientation&>(result) = appraisal.orientation;
  result.working_metres_per_unit = appraisal.working_metres_per_unit;
  result.left_out = space.left_out;

  stages.begin("survey", 0.1f);
  const std::optional<Place> place = appraisal.may_be_place ? survey_place(space, settings) : std::nullopt;
  const Job job{settings, space, stages, result};
  Simplifiable surface = place ? surface_of_place(job, *place) : surface_of_object(job);
  if (surface.mesh.triangles.empty()) {
    throw Error(ErrorKind::kBadInput,
                "the splats are too few or too faint to make a surface" +
                    (settings.voxel_m ? " with voxels of " + to_text(*settings.voxel_m) + " m; try another size" : ""));
  }
  result.is_object = !place;
  if (place) {
    result.floor_m2 = place->floors.close_area_m2;
    result.sealed_m2 = place->sealed_m2;
  }

  stages.begin("simplify", 0.98f);
  const Mesh fence = place && settings.barrier ? barrier_around(*place, settings.agent) : Mesh{};
  result.mesh = finished_within(settings.max_triangles.value_or(~std::size_t{0}), std::move(surface), fence, job);
  if (result.mesh.triangles.empty())
    throw Error(ErrorKind::kCheckFailed, "the bounds, clips and budget leave no triangles");
  result.stages = stages.finish();
  return result;
}

std::string fingerprint(const CollisionSettings& s) {
  std::string text = std::string(version()) + " " + std::to_string(kMethodRevision);
  const auto add = [&text](const char* name, std::initializer_list<double> values) {
    text.append(1, ' ').append(name);
    for (const double value : values) text.append(1, ',').append(to_text(value));
  };
  if (s.up) add("up", {s.up->x, s.up->y, s.up->z});
  if (s.metres_per_unit) add("unit", {*s.metres_per_unit});
  if (const auto& b = s.bounds) add("bounds", {b->min.x, b->min.y, b->min.z, b->max.x, b->max.y, b->max.z});
  if (s.start) add("start", {s.start->x, s.start->y, s.start->z});
  if (s.voxel_m) add("voxel", {*s.voxel_m});
  if (s.tolerance_m) add("tolerance", {*s.tolerance_m});
  if (s.max_triangles) add("triangles", {static_cast<double>(*s.max_triangles)});
  if (s.keep_all) add("all", {});
  if (s.barrier) add("barrier", {});
  add("opacity", {s.min_opacity});
  add("agent", {s.agent.radius_m, s.agent.height_m, s.agent.step_height_m, s.agent.max_slope_degrees});
  return text + " " + fingerprint(s.edits);
}

}  // namespace groundwork
