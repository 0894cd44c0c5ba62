#include "proof.h"

#include "common/agent_flags.h"
#include "common/box_flag.h"
#include "common/json_values.h"
#include "common/progress_part.h"
#include "groundwork/core/files.h"
#include "orientation.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

struct BudgetFlag {
  const char *figure, *flag, *value_name, *help;
  double CheckBudgets::*budget;
};

constexpr BudgetFlag kBudgetFlags[] = {
    {"offset_cm", "--max-offset", "CM", "median gap between mesh and splats", &CheckBudgets::offset_cm},
    {"shift_cm", "--max-shift", "CM", "displacement of the whole mesh", &CheckBudgets::shift_cm},
    {"phantom", "--max-phantom", "PERCENT", "sightlines that meet an invisible wall", &CheckBudgets::phantom},
    {"leak", "--max-leak", "PERCENT", "sightlines that pass through a visible surface", &CheckBudgets::leak},
    {"floor_cm", "--max-floor-offset", "CM", "median gap at the floor", &CheckBudgets::floor_cm},
    {"floor_holes", "--max-floor-holes", "PERCENT", "floor without collision", &CheckBudgets::floor_holes},
    {"largest_hole_m2", "--max-hole", "M2", "the largest hole in the floor", &CheckBudgets::largest_hole_m2},
    {"backfaces", "--max-backfaces", "PERCENT", "hits on the back of a triangle", &CheckBudgets::backfaces}};

std::string sentence_for(const Overrun& overrun) {
  std::string flag = "--max-" + overrun.figure;
  for (const BudgetFlag& known : kBudgetFlags) {
    if (overrun.figure == known.figure) flag = known.flag;
  }
  const auto text = [](double value) { return value == std::floor(value) ? to_fixed(value, 0) : to_text(value); };
  return overrun.figure + " is " + text(overrun.value) + ", over the budget of " + text(overrun.budget) + " (" + flag +
         ")";
}

MeshFile read_collision(const ProofOptions& options) {
  std::error_code ignored;
  if (options.mesh.empty() && !fs::exists(options.mesh_path(), ignored)) {
    throw Error(ErrorKind::kBadInput, "does not exist; run `gscollide generate` first, or name a mesh",
                options.mesh_path());
  }
  return read_mesh(options.mesh_path());
}

// A glTF is Y-up metres whatever the scan is. Only one that `generate` wrote knows the way back.
bool is_from_unknown_frame(const MeshFile& file) {
  return file.format == MeshFormat::kGltf && file.from_scan == Transform{} &&
         inspect_mesh_output(file.files.front()).origin != MeshOrigin::kCache;
}

Vec3 nearest_axis(Vec3 direction) {
  int axis = 0;
  for (int other = 1; other < 3; ++other) axis = std::abs(direction[other]) > std::abs(direction[axis]) ? other : axis;
  Vec3 nearest;
  nearest[axis] = std::copysign(1.0f, direction[axis]);
  return nearest;
}

Survey survey_for(const Splats& splats, const MeshFile& file, bool trust_header, const ProofOptions& options,
                  Console& console) {
  SurveySettings settings = options.survey;
  if (trust_header && file.frame) {
    const auto& row = file.from_scan.rows[0];
    settings.up = normalized(file.from_scan.inverse().vector(file.frame->up));
    settings.metres_per_unit = file.frame->metres_per_unit * std::hypot(row[0], row[1], row[2]);
  }
  if (options.frame.up) settings.up = options.frame.up;
  if (options.frame.metres_per_unit) settings.metres_per_unit = options.frame.metres_per_unit;
  Survey survey = survey_scene(splats, settings);
  if (survey.standing_places.empty()) {
    console.info("There is no floor to stand on, so the scan is viewed as one object, from all around");
  }
  Json orientation;
  add_orientation(survey, orientation);
  warn_of_doubts(orientation, console);
  return survey;
}

Proof prove_scene(SplatScene scan, MeshFile file, const ProofOptions& options, const Progress& progress,
                  Console& console) {
  const bool unknown_frame = is_from_unknown_frame(file);
  report_progress(progress, "finding where to stand", 0.1f);
  Survey survey = survey_for(scan.splats, file, !unknown_frame && !options.mesh_as_stored, options, console);
  if (options.mesh_as_stored) {
    file.from_scan = {};
  } else if (unknown_frame) {
    file.from_scan =
        to_y_up_metres({options.frame.up.value_or(nearest_axis(survey.frame.up)), survey.frame.metres_per_unit});
    if (file.from_scan != Transform{}) {
      console.info("Taking the glTF as Y-up metres; give --mesh-as-stored if it is in the scan's coordinates");
    }
  }

  report_progress(progress, "preparing the rays", 0.4f);
  for (const std::uint32_t sky : survey.dome_splats) scan.splats.opacities[sky] = 0;
  TracedScene scene(scan.splats, transformed(std::move(file.mesh), file.from_scan.inverse()), survey.frame);
  CheckReport report = check_collision(scene, survey.standing_places, options.check, part_of(progress, 0.7f, 0.3f));
  std::vector<std::string> failures;
  for (const Overrun& overrun : find_overruns(report, options.budgets)) failures.push_back(sentence_for(overrun));
  return {std::move(survey), std::move(scene), std::move(report), std::move(failures)};
}

}  // namespace

std::vector<fs::path> ProofOptions::scenes() const {
  std::vector<fs::path> all{scene};
  all.insert(all.end(), more_scenes.begin(), more_scenes.end());
  return all;
}

void add_proof_flags(Command& command, ProofOptions& options) {
  command.positional("SCENE", options.scene, "A splat file or scene folder");
  command.positional("MESH", options.mesh, "PLY, OBJ or glTF (default: <Name>.collision.ply beside the scene)", false);
  command.repeatable("--with", "SCENE", "A further part of the scene",
                     [&options](const std::string& path) { options.more_scenes.emplace_back(path); });
  command.number("--level", "N", options.level, {0, 63}, "Level of detail to read; 0 is the finest");
  add_frame_flags(command, options.frame);
  command.flag("--mesh-as-stored", options.mesh_as_stored,
               "The mesh is in the scan's coordinates, even if it is a glTF");
  command.option("--start", "X,Y,Z", "Stand only where one can walk to from here",
                 [&options](const std::string& text) { options.survey.start = point_of(text); });
  command.option("--bounds", "X0,Y0,Z0,X1,Y1,Z1", "Stand only inside this box",
                 [&options](const std::string& text) { options.survey.bounds = box_of(text); });
  add_agent_flags(command, options.survey.agent);
  command.number("--rays", "N", options.check.sightlines, {100, 1e7}, "How many sightlines to trace");
  command.number("--seed", "N", options.check.seed, {0, UINT32_MAX}, "Chooses the sightlines");
  for (const BudgetFlag& known : kBudgetFlags) {
    const double highest = std::string_view(known.value_name) == "PERCENT" ? 100 : 1e9;
    command.number(known.flag, known.value_name, options.budgets.*known.budget, {0, highest},
                   std::string("Budget: ") + known.help);
  }
  command.number("--max-triangles", "N", options.budgets.triangles, {0, 1e12}, "Budget: triangles");
  command.number("--max-defects", "N", options.budgets.defects, {0, 1e12}, "Budget: faulty triangles and edges");
}

Proof prove(const ProofOptions& options, SplatDetail detail, const fs::path& output, float share, Console& console) {
  const SplatReadSettings reading{detail, options.level};
  const std::vector<fs::path> sources = splat_source_files(options.scenes(), reading);
  MeshFile file = read_collision(options);
  if (!options.frame.metres_per_unit) file.frame = working_frame(file, console);
  refuse_to_overwrite(output, sources);
  refuse_to_overwrite(output, file.files);

  const Progress progress = part_of(console.progress(), 0, share);
  report_progress(progress, "reading the splats", 0);
  SplatScene scan = read_splats(options.scenes(), reading);
  try {
    return prove_scene(std::move(scan), std::move(file), options, progress, console);
  } catch (const Error& error) {
    if (!error.file().empty()) throw;
    throw Error(error.kind(), error.cause(), options.scene);  // the library had no file to name
  }
}

void add_cases(const Proof& proof, const ProofOptions& options, Console& console) {
  const std::vector<Overrun> overruns = find_overruns(proof.report, options.budgets);
  const Json figures = json_of(proof, options);
  for (const BudgetFlag& known : kBudgetFlags) {
    const auto is_over = [&](const Overrun& overrun) { return overrun.figure == known.figure; };
    if (!figures.at(known.figure).is_null() && std::none_of(overruns.begin(), overruns.end(), is_over)) {
      console.add_case({known.figure, CheckCase::Outcome::kPassed, ""});
    }
  }
  for (const Overrun& overrun : overruns)
    console.add_case({overrun.figure, CheckCase::Outcome::kFailed, sentence_for(overrun)});
}

std::string name_of(TroubleKind kind) {
  constexpr const char* kNames[] = {"floor_hole", "phantom", "leak", "backface"};
  return kNames[static_cast<int>(kind)];
}

std::string text_of(const std::optional<double>& figure, const std::string& unit) {
  return figure ? to_fixed(*figure, 2) + " " + unit : "not measured";
}

Json json_of(const Proof& proof, const ProofOptions& options) {
  const CheckReport& report = proof.report;
  const auto figure = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
  Json worst = Json::array();
  for (const RayTrouble& spot : report.worst) {
    worst.push_back({{"kind", name_of(spot.kind)}, {"position", json_of(spot.position)}, {"rays", spot.rays}});
    if (spot.kind == TroubleKind::kFloorHole) worst.back()["area_m2"] = spot.area_m2;
  }
  Json json{{"passed", proof.failures.empty()},
            {"failures", proof.failures},
            {"mesh", options.mesh_path().string()},
            {"triangles", report.triangles},
            {"offset_cm", figure(report.offset_cm)},
            {"within_5cm", figure(report.within_5cm)},
            {"phantom", figure(report.phantom)},
            {"leak", figure(report.leak)},
            {"floor_cm", figure(report.floor_cm)},
            {"floor_holes", figure(report.floor_holes)},
            {"backfaces", figure(report.backfaces)},
            {"largest_hole_m2", figure(report.largest_hole_m2)},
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

}  // namespace groundwork::cli
