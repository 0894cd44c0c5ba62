#include "proof.h"

#include "any_mesh.h"
#include "groundwork/check/evidence.h"
#include "groundwork/core/files.h"
#include "groundwork/core/lists.h"
#include "orientation.h"

namespace groundwork::jobs {
namespace fs = std::filesystem;
namespace {

// Names the largest fault of a kind that is measured by area.
std::string place_of(const Overrun& overrun, const CheckReport& report, Origin origin) {
  for (const auto& [figure, kind, words] :
       {std::tuple("largest_hole_m2", TroubleKind::kFloorHole, "a hole in the floor"),
        {"largest_phantom_m2", TroubleKind::kPhantom, "an invisible wall"},
        {"largest_leak_m2", TroubleKind::kLeak, "a wall without collision"}}) {
    for (const RayTrouble& spot : report.worst) {
      if (overrun.figure == figure && spot.kind == kind)
        return std::string(": ") + words + " at " + text_of(spot.position, 2, origin);
    }
  }
  return "";
}

Failure failure_of(const Overrun& overrun, const CheckReport& report, Origin origin, const Log& log) {
  const auto text = [](double value) { return value == std::floor(value) ? to_fixed(value, 0) : to_text(value); };
  return {overrun.figure, overrun.figure + " is " + text(overrun.value) + ", over the budget of " +
                              text(overrun.budget) + " (" + log.name("budgets." + overrun.figure) + ")" +
                              place_of(overrun, report, origin)};
}

MeshFile read_collision(const CheckCollision& request, Log& log) {
  std::error_code ignored;
  if (request.mesh.empty() && !fs::exists(mesh_path(request), ignored)) {
    throw Error(ErrorKind::kBadInput, "does not exist; run `gscollide generate` first, or name a mesh",
                mesh_path(request));
  }
  return read_any_mesh(mesh_path(request), {}, log);
}

// What a mesh says of its scan, in the scan's coordinates. It is a claim to be tested, and no evidence.
struct Claims {
  std::optional<Vec3> up;
  std::optional<double> metres_per_unit;
  bool is_object = false;
};

Claims claims_of(const MeshFile& file, const Json& report) {
  if (!file.frame) return {};
  const auto& row = file.from_scan.rows[0];
  const double unit_m = file.frame->metres_per_unit * std::hypot(row[0], row[1], row[2]);
  // A unit of 1 is what a file states when nobody knew.
  const bool knows_unit = std::abs(unit_m - 1) > 1e-5 || report.value("scale_evidence", Json()) == "given";
  return {normalized(file.from_scan.inverse().vector(file.frame->up)),
          knows_unit ? std::optional(unit_m) : std::nullopt, report.value("kind", Json()) == "object"};
}

// A mesh is compared in the scan's coordinates, so it fits whatever unit it states. An engine goes by that unit.
void test_unit(double given_m, const Claims& claims, Log& log) {
  constexpr double kHarmlessFactor = 1.05;
  const double stated_m = claims.metres_per_unit.value_or(1);
  if (std::max(stated_m / given_m, given_m / stated_m) < kHarmlessFactor) return;
  log.warn("the mesh was made for a unit of " + brief(stated_m) +
           " m, so an engine gets it at the wrong size. To make it anew, run `gscollide generate " +
           log.name("metres_per_unit") + " " + to_text(given_m) + "`");
}

// The up to check with: the mesh's, unless the scan itself clearly says otherwise.
std::optional<Vec3> test_up(const Splats& splats, const SurveySettings& settings, Vec3 claimed,
                            std::vector<Failure>& failures, Log& log) {
  constexpr float kCosSameUp = 0.94f;  // 20 degrees
  const Orientation own = orient_scene(splats, settings);
  const bool has_floor = settings.up || own.scale_range;
  if (!has_floor || dot(own.frame.up, claimed) > kCosSameUp) return settings.up.value_or(claimed);
  const std::string doubt = "the mesh's up looks wrong: it is " + describe_up(claimed) + ", and the scan's " +
                            (own.up_is_sure ? "is " : "may be ") + describe_up(own.frame.up);
  const std::string remedy = "run `gscollide generate " + setting_for_up(own.frame.up, log) + "`";
  if (settings.up) {
    log.warn(doubt + ", as given. To make it anew, " + remedy);
  } else if (own.up_is_sure) {
    failures.push_back(
        {"up", doubt + ". If the mesh is right, add " + setting_for_up(claimed, log) + "; if not, " + remedy});
  } else {
    log.warn(doubt + ". If the mesh is right, add " + setting_for_up(claimed, log) + "; if not, " + remedy);
    return claimed;
  }
  return own.frame.up;
}

// The survey is the one that `generate` goes by, so by itself it would agree with that command's mistakes.
void cross_examine(const TracedScene& scene, std::span<const Vec3> sky, const SurveySettings& settings, Survey& survey,
                   Origin origin, Log& log) {
  std::vector<Vec3>& places = survey.standing_places;
  if (!settings.start && settings.kind != SceneKind::kObject) {
    std::vector<Vec3> missed = check::find_missed_rooms(scene, places, settings.agent);
    std::erase_if(missed, [&](Vec3 point) { return settings.bounds && !settings.bounds->contains(point); });
    if (!missed.empty()) {
      log.warn("rays find " + to_fixed(missed.size() / 100.0, 1) + " m² of a room's floor, as at " +
               text_of(missed.front(), 2, origin) +
               ", where `gscollide generate` sees no place to stand; it is checked too. To mesh it, run `gscollide "
               "generate " +
               log.name("keep_all") + "`");
    }
    places.insert(places.end(), missed.begin(), missed.end());
  }
  if (places.empty()) log.info("There is no floor to stand on, so the scan is viewed as one object, from all around");
  if (const std::size_t near = check::count_within_sight(scene, places, sky); near > 0) {
    log.warn(with_commas(near) +
             " splats that were taken for a sky dome lie close enough to be a wall or a roof; they have no collision, "
             "and are not checked. To see them, run `gscollide preview`");
  }
}

Proof prove_scene(SplatScene scene, MeshFile file, const Scan& scan, const CheckCollision& request, float share,
                  Log& log) {
  const Progress progress = log.progress(0, share);
  const bool unknown_frame = is_from_unknown_frame(file);
  report_progress(progress, "finding where to stand", 0.1f);
  const CollisionSettings& asked = scan.settings().collision;
  const Json made = stored_report(file);
  const Claims claims = unknown_frame || request.mesh_as_stored ? Claims{} : claims_of(file, made);
  std::vector<Failure> failures;
  SurveySettings settings = asked;
  if (!settings.metres_per_unit) settings.metres_per_unit = claims.metres_per_unit;
  if (claims.up && asked.metres_per_unit) test_unit(*asked.metres_per_unit, claims, log);
  if (claims.up) settings.up = test_up(scene.splats, settings, *claims.up, failures, log);
  Survey survey = survey_scene(scene.splats, settings);
  Json orientation;
  add_orientation(survey, orientation);
  scan.credit(orientation);
  if (settings.up && !asked.up) {
    const bool is_claimed = settings.up == claims.up;
    orientation["up_evidence"] = is_claimed ? "mesh" : "geometry";
    orientation["up_sure"] = !is_claimed || made.value("up_sure", Json()) != false;
    orientation["other_up"] = is_claimed ? made.value("other_up", Json()) : Json();
  }
  if (settings.metres_per_unit && !asked.metres_per_unit) {
    orientation["scale_evidence"] = "mesh";
    if (made.value("scale_sure", Json()) == false) orientation["scale_sure"] = false;
  }
  warn_of_doubts(orientation, log);
  if (request.mesh_as_stored) {
    file.from_scan = {};
  } else if (unknown_frame) {
    file.from_scan = to_y_up_metres({asked.up.value_or(nearest_axis(survey.frame.up)), survey.frame.metres_per_unit});
    if (file.from_scan != Transform{}) {
      log.info("Taking the glTF as Y-up metres; give " + log.name("mesh_as_stored") +
               " if it is in the scan's coordinates");
    }
  }

  report_progress(progress, "preparing the rays", 0.4f);
  std::vector<Vec3> sky;
  for (const std::uint32_t splat : survey.dome_splats) {
    sky.push_back(scene.splats.means[splat]);
    scene.splats.opacities[splat] = 0;
  }
  const Transform to_scan = translation_by(-scan.origin()) * file.from_scan.inverse() * translation_by(file.origin);
  TracedScene traced(scene.splats, transformed(std::move(file.mesh), to_scan),
                     {survey.frame.up, survey.working_metres_per_unit});
  cross_examine(traced, sky, asked, survey, scan.origin(), log);
  CheckSettings checking = request.settings;
  checking.edits = asked.edits;
  checking.bounds = asked.bounds;
  checking.has_barrier = asked.barrier || made.value("barrier", Json()) == true;
  checking.has_ramps = checking.has_ramps || asked.stairs == Stairs::kRamps || made.value("ramps", Json()) > 0;
  CheckReport report =
      check_collision(traced, survey.standing_places, checking, log.progress(0.7f * share, 0.3f * share));
  for (const Overrun& overrun : find_overruns(report, request.budgets))
    failures.push_back(failure_of(overrun, report, scan.origin(), log));
  if (!failures.empty() && made.value("flattened_walls", Json()) > 0) {
    log.warn(
        "the mesh has flat walls where the scan has fog, which counts as offset and leaks. If it looks right, raise "
        "the budgets; to follow the fog, run `gscollide generate " +
        log.name("fog") + " keep`");
  }
  if (claims.is_object && !survey.standing_places.empty() && !failures.empty()) {
    failures.push_back({"kind", "the scan is a place, but was meshed as an object. If that is meant, add " +
                                    log.name("kind") + " object; if not, run `gscollide generate " + log.name("kind") +
                                    " place`"});
  }
  return {std::move(survey), std::move(orientation), std::move(traced),
          std::move(report), std::move(failures),    scan.origin()};
}

}  // namespace

Proof prove(const CheckCollision& request, const Path& output, float share, Log& log) {
  Paths scenes = request.more_scenes;
  scenes.insert(scenes.begin(), request.scene);
  ScanSettings asked{{}, request.level, request.edit_files};
  static_cast<SurveySettings&>(asked.collision) = request.survey;
  asked.collision.edits = request.settings.edits;
  asked.collision.barrier = request.settings.has_barrier;
  const Scan scan(scenes, std::move(asked), request.scan, log);
  const SplatReadSettings reading = scan.reading();
  const Paths sources = splat_source_files(scenes, reading);
  MeshFile file = read_collision(request, log);
  if (!scan.settings().collision.metres_per_unit) file.frame = working_frame(file, log);
  for (const Paths& inputs : {sources, file.files, scan.files()}) refuse_to_overwrite(output, inputs);

  report_progress(log.progress(), "reading the splats", 0);
  SplatScene scene = read_splats(scenes, reading);
  return naming(request.scene,
                [&] { return prove_scene(std::move(scene), std::move(file), scan, request, share, log); });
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
    worst.push_back(
        {{"kind", name_of(spot.kind)}, {"position", json_of(spot.position, proof.origin)}, {"rays", spot.rays}});
    if (spot.area_m2 > 0) worst.back()["area_m2"] = spot.area_m2;
  }
  Json json{{"passed", proof.failures.empty()},
            {"failures", mapped(proof.failures, &Failure::sentence)},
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
            {"largest_phantom_m2", json_of(report.largest_phantom_m2)},
            {"largest_leak_m2", json_of(report.largest_leak_m2)},
            {"phantom_in_open", json_of(report.phantom_in_open)},
            {"leak_in_open", json_of(report.leak_in_open)},
            {"sparseness", rounded(report.sparseness, 100)},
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
  json["working_metres_per_unit"] = proof.survey.working_metres_per_unit;
  json.update(proof.orientation);
  return json;
}

}  // namespace groundwork::jobs
