#include "proof.h"

#include "groundwork/check/evidence.h"
#include "groundwork/core/files.h"
#include "orientation.h"

namespace groundwork::jobs {
namespace fs = std::filesystem;
namespace {

std::string sentence_for(const Overrun& overrun, const Log& log) {
  const auto text = [](double value) { return value == std::floor(value) ? to_fixed(value, 0) : to_text(value); };
  return overrun.figure + " is " + text(overrun.value) + ", over the budget of " + text(overrun.budget) + " (" +
         log.name("budgets." + overrun.figure) + ")";
}

MeshFile read_collision(const CheckCollision& request) {
  std::error_code ignored;
  if (request.mesh.empty() && !fs::exists(mesh_path(request), ignored)) {
    throw Error(ErrorKind::kBadInput, "does not exist; run `gscollide generate` first, or name a mesh",
                mesh_path(request));
  }
  return read_mesh(mesh_path(request));
}

// A glTF is Y-up metres whatever the scan is. Only one that `generate` wrote knows the way back.
bool is_from_unknown_frame(const MeshFile& file) {
  return file.format == MeshFormat::kGltf && file.from_scan == Transform{} &&
         inspect_mesh_output(file.files.front()).origin != MeshOrigin::kCache;
}

Survey survey_for(const Splats& splats, const MeshFile& file, bool trust_header, const CheckCollision& request,
                  Log& log) {
  SurveySettings settings = request.survey;
  if (trust_header && file.frame) {
    const auto& row = file.from_scan.rows[0];
    if (!settings.up) settings.up = normalized(file.from_scan.inverse().vector(file.frame->up));
    if (!settings.metres_per_unit)
      settings.metres_per_unit = file.frame->metres_per_unit * std::hypot(row[0], row[1], row[2]);
  }
  Survey survey = survey_scene(splats, settings);
  warn_of_doubts(survey, log);
  return survey;
}

// The survey is the one that `generate` goes by, so by itself it would agree with that command's mistakes.
void cross_examine(const TracedScene& scene, std::span<const Vec3> sky, const SurveySettings& settings, Survey& survey,
                   Log& log) {
  std::vector<Vec3>& places = survey.standing_places;
  if (!settings.start) {
    std::vector<Vec3> missed = check::find_missed_rooms(scene, places, settings.agent);
    std::erase_if(missed, [&](Vec3 point) { return settings.bounds && !settings.bounds->contains(point); });
    if (!missed.empty()) {
      log.warn("rays find " + to_fixed(missed.size() / 100.0, 1) + " m² of a room's floor, as at " +
               text_of(missed.front(), 2) + ", where `gscollide generate` sees no place to stand; it is checked too");
    }
    places.insert(places.end(), missed.begin(), missed.end());
  }
  if (places.empty()) log.info("There is no floor to stand on, so the scan is viewed as one object, from all around");
  if (const std::size_t near = check::count_within_sight(scene, places, sky); near > 0) {
    log.warn(with_commas(near) +
             " splats that were taken for a sky dome lie close enough to be a wall or a roof; they have no collision, "
             "and are not checked");
  }
}

Proof prove_scene(SplatScene scan, MeshFile file, const CheckCollision& request, float share, Log& log) {
  const Progress progress = log.progress(0, share);
  const bool unknown_frame = is_from_unknown_frame(file);
  report_progress(progress, "finding where to stand", 0.1f);
  Survey survey = survey_for(scan.splats, file, !unknown_frame && !request.mesh_as_stored, request, log);
  if (request.mesh_as_stored) {
    file.from_scan = {};
  } else if (unknown_frame) {
    file.from_scan =
        to_y_up_metres({request.survey.up.value_or(nearest_axis(survey.frame.up)), survey.frame.metres_per_unit});
    if (file.from_scan != Transform{}) {
      log.info("Taking the glTF as Y-up metres; give " + log.name("mesh_as_stored") +
               " if it is in the scan's coordinates");
    }
  }

  report_progress(progress, "preparing the rays", 0.4f);
  std::vector<Vec3> sky;
  for (const std::uint32_t splat : survey.dome_splats) {
    sky.push_back(scan.splats.means[splat]);
    scan.splats.opacities[splat] = 0;
  }
  TracedScene scene(scan.splats, transformed(std::move(file.mesh), file.from_scan.inverse()), survey.frame);
  cross_examine(scene, sky, request.survey, survey, log);
  CheckReport report =
      check_collision(scene, survey.standing_places, request.settings, log.progress(0.7f * share, 0.3f * share));
  std::vector<std::string> failures;
  for (const Overrun& overrun : find_overruns(report, request.budgets)) failures.push_back(sentence_for(overrun, log));
  return {std::move(survey), std::move(scene), std::move(report), std::move(failures)};
}

}  // namespace

Proof prove(const CheckCollision& request, SplatDetail detail, const Path& output, float share, Log& log) {
  const SplatReadSettings reading{detail, request.level};
  Paths scenes = request.more_scenes;
  scenes.insert(scenes.begin(), request.scene);
  const Paths sources = splat_source_files(scenes, reading);
  MeshFile file = read_collision(request);
  if (!request.survey.metres_per_unit) file.frame = working_frame(file, log);
  refuse_to_overwrite(output, sources);
  refuse_to_overwrite(output, file.files);

  report_progress(log.progress(), "reading the splats", 0);
  SplatScene scan = read_splats(scenes, reading);
  return naming(request.scene, [&] { return prove_scene(std::move(scan), std::move(file), request, share, log); });
}

std::string name_of(TroubleKind kind) {
  constexpr const char* kNames[] = {"floor_hole", "phantom", "leak", "backface"};
  return kNames[static_cast<int>(kind)];
}

std::string text_of(const std::optional<double>& figure, const std::string& unit) {
  return figure ? to_fixed(*figure, 2) + " " + unit : "not measured";
}

Json json_of(const Proof& proof, const CheckCollision& request) {
  const CheckReport& report = proof.report;
  Json worst = Json::array();
  for (const RayTrouble& spot : report.worst) {
    worst.push_back({{"kind", name_of(spot.kind)}, {"position", json_of(spot.position)}, {"rays", spot.rays}});
    if (spot.kind == TroubleKind::kFloorHole) worst.back()["area_m2"] = spot.area_m2;
  }
  Json json{{"passed", proof.failures.empty()},
            {"failures", proof.failures},
            {"mesh", mesh_path(request).string()},
            {"triangles", report.triangles},
            {"offset_cm", json_of(report.offset_cm)},
            {"within_5cm", json_of(report.within_5cm)},
            {"phantom", json_of(report.phantom)},
            {"leak", json_of(report.leak)},
            {"floor_cm", json_of(report.floor_cm)},
            {"floor_holes", json_of(report.floor_holes)},
            {"backfaces", json_of(report.backfaces)},
            {"largest_hole_m2", json_of(report.largest_hole_m2)},
            {"shift_cm", report.shift_cm},
            {"shift", json_of(report.shift)},
            {"defects",
             {{"degenerate_triangles", report.defects.degenerate_triangles},
              {"duplicate_triangles", report.defects.duplicate_triangles},
              {"non_manifold_edges", report.defects.non_manifold_edges},
              {"flipped_edges", report.defects.flipped_edges},
              {"boundary_edges", report.defects.boundary_edges}}},
            {"worst", worst},
            {"sightlines", report.sightlines},
            {"standing_places", proof.survey.standing_places.size()}};
  add_orientation(proof.survey, json);
  return json;
}

}  // namespace groundwork::jobs
