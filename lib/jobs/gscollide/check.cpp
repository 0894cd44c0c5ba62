#include "proof.h"
#include "site.h"

namespace groundwork::jobs {
namespace {

std::string with_largest(const std::optional<double>& percent, const std::optional<double>& largest_m2) {
  return text_of(percent, "%") + (largest_m2 ? "; the largest " + text_of(largest_m2, "m²") : "");
}

std::string summary_of(const CheckReport& report, Origin origin, bool passed) {
  const MeshDefects& defects = report.defects;
  std::string text = "Offset:          " + text_of(report.offset_cm, "cm");
  if (report.within_5cm) text += "; " + text_of(report.within_5cm, "%") + " within 5 cm";
  text += "\nShift:           " + text_of(report.shift_cm, "cm") +
          "\nInvisible walls: " + with_largest(report.phantom, report.largest_phantom_m2) +
          "\nLeaks:           " + with_largest(report.leak, report.largest_leak_m2) +
          "\nFloor offset:    " + text_of(report.floor_cm, "cm") +
          "\nFloor holes:     " + with_largest(report.floor_holes, report.largest_hole_m2);
  text += "\nBack faces:      " + text_of(report.backfaces, "%");
  text += "\nTriangles:       " + with_commas(report.triangles) + "; " + with_commas(defects.degenerate_triangles) +
          " degenerate, " + with_commas(defects.duplicate_triangles) + " duplicate";
  text += "\nEdges:           " + with_commas(defects.non_manifold_edges) + " non-manifold, " +
          with_commas(defects.flipped_edges) + " flipped, " + with_commas(defects.boundary_edges) + " open";
  if (!report.worst.empty()) text += "\nWorst places:";
  for (std::size_t number = 0; const RayTrouble& spot : report.worst) {
    text += "\n  " + std::to_string(++number) + ". " + name_of(spot.kind) + " at " + text_of(spot.position, 2, origin) +
            " (" + (spot.area_m2 > 0 ? text_of(spot.area_m2, "m²") : with_commas(spot.rays) + " rays") + ")";
  }
  return text + (passed ? "\nPassed" : "\nFailed; to see where, run `gscollide preview` with the same arguments");
}

Result check(const CheckCollision& request, Log& log) {
  const Proof proof = prove(request, {}, 1, log);
  const std::vector<Failure>& failures = proof.failures;
  Result result{json_of(proof, request), summary_of(proof.report, proof.origin, failures.empty())};
  // A case for each figure that was held against a budget.
  for (const char* figure : {"offset_cm", "shift_cm", "phantom", "leak", "floor_cm", "floor_holes", "largest_hole_m2",
                             "largest_phantom_m2", "largest_leak_m2", "backfaces"}) {
    const auto is_over = [&](const Failure& failure) { return failure.figure == figure; };
    if (!result.json.at(figure).is_null() && std::none_of(failures.begin(), failures.end(), is_over))
      result.cases.push_back({figure, Status::kDone, ""});
  }
  for (const Failure& failure : failures) result.fail(failure.figure, mesh_path(request), failure.sentence);
  return result;
}

}  // namespace

Report run(const CheckCollision& request, const Context& context) {
  return run_job(with_anchor_first(request), context, check);
}

}  // namespace groundwork::jobs
