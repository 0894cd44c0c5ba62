#include "groundwork/collide/generate.h"

#include "groundwork/collide/blocks.h"
#include "groundwork/core/text.h"
#include "groundwork/core/version.h"
#include "job.h"
#include "navigation/barrier.h"
#include "schedule/grid.h"
#include "schedule/memory.h"

namespace groundwork {
namespace {
using namespace collide;

// Raise this with any change that gives another mesh, so that caches are rebuilt.
constexpr int kMethodRevision = 3;

// One box and one sample of the splats no longer do it justice. An object in millimetres is as wide, but far coarser.
bool is_district(const Workspace& space) {
  constexpr float kWidestPlaceM = 250, kWidestInSplatScales = 800;
  return std::max(space.size_m.x, space.size_m.y) > std::max(kWidestPlaceM, kWidestInSplatScales * space.splat_scale_m);
}

// Gives nothing as soon as it is clear that blocks would do better.
std::optional<Collision> generate(const Splats& splats, const CollisionSettings& settings,
                                  std::optional<double> max_memory_bytes, const Progress& progress) {
  validate(settings);
  Stages stages(progress);
  stages.begin("orient", 0);
  const SceneAnalysis analysis = analyse_scene(splats, settings);
  Workspace space = make_workspace(splats, settings, analysis);
  Collision result;
  static_cast<Orientation&>(result) = analysis.orientation;
  result.working_metres_per_unit = analysis.working_metres_per_unit;
  result.left_out = space.left_out;
  const double survey_bytes = memory::of_grids(space.size_m, survey_cell_m(space.splat_scale_m));
  const auto exceeds = [&](double bytes) {
    return max_memory_bytes && memory::kProgram + splats.size() * memory::kPerHeldSplat + bytes > *max_memory_bytes;
  };
  if (max_memory_bytes && !settings.start && settings.field_path.empty() && is_district(space)) return std::nullopt;
  if (analysis.may_be_place && exceeds(survey_bytes)) return std::nullopt;

  stages.begin("survey", 0.1f);
  const std::optional<Place> place = analysis.may_be_place ? survey_place(space, settings) : std::nullopt;
  const Job job{settings, space, stages, result};
  Simplifiable surface;
  if (place) {
    const Visibility visibility(*place, space.size_m, settings);
    const double area_m2 = near_area_m2(*place, visibility);
    result.voxel_m = settings.voxel_m.value_or(
        std::max(usual_voxel_m(space.splat_scale_m, area_m2), smallest_voxel_m(space.size_m, 2 * area_m2)));
    result.tolerance_m = settings.tolerance_m.value_or(usual_tolerance_m(result.voxel_m));
    if (result.voxel_m >= kSmallestBlockVoxelM &&
        exceeds(survey_bytes / 2 + memory::of_surface(area_m2, result.voxel_m)))
      return std::nullopt;
    require_room(space.size_m, area_m2, result.voxel_m);
    result.floor_m2 = place->floors.close_area_m2;
    result.sealed_m2 = place->sealed_m2();
    surface = surface_of_place(job, *place, visibility);
  } else {
    result.is_object = true;
    surface = surface_of_object(job);
  }

  stages.begin("simplify", 0.98f);
  finish(std::move(surface), place && settings.barrier ? barrier_around(*place, settings.agent) : Mesh{}, job);
  result.stages = stages.finish();
  return result;
}

}  // namespace

Collision generate_collision(const Splats& splats, const CollisionSettings& settings, const Progress& progress) {
  return generate(splats, settings, std::nullopt, progress).value();
}

std::optional<Collision> generate_collision_within(std::uint64_t max_memory_bytes, const Splats& splats,
                                                   const CollisionSettings& settings, const Progress& progress) {
  return generate(splats, settings, max_memory_bytes, progress);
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
