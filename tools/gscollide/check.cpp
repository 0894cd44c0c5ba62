#include "commands.h"
#include "common/json_values.h"
#include "proof.h"

namespace groundwork::cli {
namespace {

std::string summary_of(const CheckReport& report, bool passed) {
  const MeshDefects& defects = report.defects;
  std::string text = "Offset:          " + text_of(report.offset_cm, "cm");
  if (report.within_5cm) text += "; " + text_of(report.within_5cm, "%") + " within 5 cm";
  text += "\nShift:           " + text_of(report.shift_cm, "cm") +
          "\nInvisible walls: " + text_of(report.phantom, "%") + "\nLeaks:           " + text_of(report.leak, "%") +
          "\nFloor offset:    " + text_of(report.floor_cm, "cm") +
          "\nFloor holes:     " + text_of(report.floor_holes, "%");
  if (report.largest_hole_m2) text += "; the largest " + text_of(report.largest_hole_m2, "m²");
  text += "\nBack faces:      " + text_of(report.backfaces, "%");
  text += "\nTriangles:       " + with_commas(report.triangles) + "; " + with_commas(defects.degenerate_triangles) +
          " degenerate, " + with_commas(defects.duplicate_triangles) + " duplicate";
  text += "\nEdges:           " + with_commas(defects.non_manifold_edges) + " non-manifold, " +
          with_commas(defects.flipped_edges) + " flipped, " + with_commas(defects.boundary_edges) + " open";
  if (!report.worst.empty()) text += "\nWorst places:";
  for (const RayTrouble& spot : report.worst) {
    const bool is_hole = spot.kind == TroubleKind::kFloorHole;
    text += "\n  " + name_of(spot.kind) + " at " + text_of(spot.position, 2) + " (" +
            (is_hole ? text_of(spot.area_m2, "m²") : with_commas(spot.rays) + " rays") + ")";
  }
  return text + (passed ? "\nPassed" : "\nFailed");
}

ExitCode check(const ProofOptions& options, Console& console) {
  const Proof proof = prove(options, SplatDetail::kGeometry, {}, 1, console);
  add_cases(proof, options, console);
  console.result(json_of(proof, options), summary_of(proof.report, proof.failures.empty()));
  for (const std::string& failure : proof.failures)
    console.fail(options.mesh_path().string() + ": " + failure, kCheckFailed);
  return proof.failures.empty() ? kDone : kCheckFailed;
}

}  // namespace

void add_check(Program& program) {
  Command& command =
      program.add("check", "Compare a collision mesh with its splats; exit 1 if it is over a budget",
                  {"gscollide check Flat.sog", "gscollide check Flat.sog edited.obj --max-floor-holes 0.5 --json"});
  auto& options = command.options<ProofOptions>();
  add_proof_flags(command, options);
  command.junit_flag();
  command.on_run([&options](Console& console) { return check(options, console); });
}

}  // namespace groundwork::cli
