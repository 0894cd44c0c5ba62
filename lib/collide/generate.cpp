// The public ways into the pipeline, for splats that are in memory.
#include "groundwork/collide/generate.h"

#include "analyse/district.h"
#include "groundwork/build/source_hash.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/text.h"
#include "schedule/pipeline.h"

namespace groundwork {
using namespace collide;
namespace {

Pipeline pipeline_for(const Splats& splats, const CollisionSettings& settings) {
  return {source_of(splats), settings, {needs_one_sector(settings) ? kNoMaxMemory : kDefaultMaxMemoryBytes, 1, {}, {}}};
}

}  // namespace

Orientation orient_scene(const Splats& splats, const SurveySettings& settings) {
  const auto sample_in = [&](const Box& box) {
    const auto is_inside = [&](Vec3 mean) { return box.contains(mean); };
    Splats sample;
    add_sample(splats, sample_stride(std::count_if(splats.means.begin(), splats.means.end(), is_inside)), box, sample);
    return sample;
  };
  return analyse_district(sample_in(kEverywhere), sample_in, settings).orientation;
}

Survey survey_scene(const Splats& splats, const SurveySettings& settings) {
  CollisionSettings all;
  static_cast<SurveySettings&>(all) = settings;
  all.fog = Fog::kKeep;  // which spares a trial mesh
  Pipeline pipeline = pipeline_for(splats, all);
  pipeline.plan(false);
  const Decisions& shared = pipeline.planned().shared;
  Survey survey{shared.analysis.orientation, pipeline.standing_places(), {}, shared.analysis.working_metres_per_unit};
  for (std::uint32_t i = 0; shared.filter.dome && i < splats.size(); ++i) {
    if (shared.filter.is_on_dome(shared.filter.upright.point(splats.means[i]), splats.sigmas[i]))
      survey.dome_splats.push_back(i);
  }
  return survey;
}

Collision generate_collision(const Splats& splats, const CollisionSettings& settings, const Progress& progress) {
  return pipeline_for(splats, settings).run(progress);
}

std::optional<Collision> generate_collision_within(std::uint64_t max_memory_bytes, const Splats& splats,
                                                   const CollisionSettings& settings, const Progress& progress) {
  const std::uint64_t left =
      max_memory_bytes - std::min<std::uint64_t>(max_memory_bytes, splats.size() * kBytesPerSplat);
  Pipeline pipeline(source_of(splats), settings, {left, 1, {}, {}});
  if (left <= kProgramBytes || !stays_in_memory(splats.size(), left)) return std::nullopt;
  pipeline.stages().report_to(progress);
  pipeline.plan(false);
  if (pipeline.planned().sectors.size() > 1 || pipeline.is_cut_to_fit()) return std::nullopt;
  return pipeline.run(progress);
}

std::string fingerprint(const CollisionSettings& s) {
  std::string text = std::string(build::source_hash());
  const auto add = [&text](const char* name, std::initializer_list<double> values) {
    text.append(1, ' ').append(name);
    for (const double value : values) text.append(1, ',').append(to_text(value));
  };
  if (s.up) add("up", {s.up->x, s.up->y, s.up->z});
  if (s.metres_per_unit) add("unit", {*s.metres_per_unit});
  if (const auto& b = s.bounds) add("bounds", {b->min.x, b->min.y, b->min.z, b->max.x, b->max.y, b->max.z});
  if (s.start) add("start", {s.start->x, s.start->y, s.start->z});
  if (s.spawn) {
    const auto [at, to] = *s.spawn;
    add("spawn", {at.x, at.y, at.z, to.x, to.y, to.z});
  }
  if (s.kind) add("kind", {static_cast<double>(*s.kind)});
  if (s.likely_up) add("likely", {s.likely_up->x, s.likely_up->y, s.likely_up->z});
  const std::string_view viewpoints(reinterpret_cast<const char*>(s.viewpoints.data()),
                                    s.viewpoints.size() * sizeof(Vec3));
  if (!viewpoints.empty()) text += " viewpoints," + Hasher().add(viewpoints).hex();
  if (s.voxel_m) add("voxel", {*s.voxel_m});
  if (s.tolerance_m) add("tolerance", {*s.tolerance_m});
  if (s.max_triangles) add("triangles", {static_cast<double>(*s.max_triangles)});
  if (s.keep_all) add("all", {});
  if (s.barrier) add("barrier", {});
  if (s.stairs == Stairs::kRamps) add("ramps", {});
  if (s.fog != Fog::kPad) add("fog", {static_cast<double>(s.fog)});
  add("opacity", {s.min_opacity});
  add("agent", {s.agent.radius_m, s.agent.height_m, s.agent.step_height_m, s.agent.max_slope_degrees});
  return text + " " + fingerprint(s.edits);
}

}  // namespace groundwork
