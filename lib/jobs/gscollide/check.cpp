#include "proof.h"

namespace groundwork::jobs {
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

Result check(const CheckCollision& request, Log& log) {
  const Proof proof = prove(request, SplatDetail::kGeometry, {}, 1, log);
  const std::vector<Overrun> overruns = find_overruns(proof.report, request.budgets);
  Result result{json_of(proof, request), summary_of(proof.report, overruns.empty())};
  // A case for each figure that was held against a budget.
  for (const char* figure :
       {"offset_cm", "shift_cm", "phantom", "leak", "floor_cm", "floor_holes", "largest_hole_m2", "backfaces"}) {
    const auto is_over = [&](const Overrun& overrun) { return overrun.figure == figure; };
    if (!result.json.at(figure).is_null() && std::none_of(overruns.begin(), overruns.end(), is_over))
      result.cases.push_back({figure, Status::kDone, ""});
  }
  for (std::size_t i = 0; i < overruns.size(); ++i)
    result.fail(overruns[i].figure, mesh_path(request), proof.failures[i]);
  return result;
}

}  // namespace

Report run(const CheckCollision& request, const Context& context) { return run_job(request, context, check); }

}  // namespace groundwork::jobs
