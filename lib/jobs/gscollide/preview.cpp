#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "proof.h"
#include "site.h"

namespace groundwork::jobs {
namespace {

MarkerKind marker_for(TroubleKind kind) {
  constexpr MarkerKind kMarkers[] = {MarkerKind::kFloorHole, MarkerKind::kInvisibleWall, MarkerKind::kLeak,
                                     MarkerKind::kBackFace};
  return kMarkers[static_cast<int>(kind)];
}

PreviewContent content_of(const Proof& proof, const PreviewCollision& request) {
  const CheckReport& report = proof.report;
  PreviewContent content;
  content.title = mesh_path(request).filename().string();
  content.figures = with_commas(report.triangles) + " triangles";
  for (const auto& [name, figure, unit] : {std::tuple("offset", report.offset_cm, "cm"),
                                           {"invisible walls", report.phantom, "%"},
                                           {"leaks", report.leak, "%"},
                                           {"floor holes", report.floor_holes, "%"},
                                           {"back faces", report.backfaces, "%"}}) {
    if (figure) content.figures += std::string("      ") + name + " " + text_of(figure, unit);
  }
  content.passed = proof.failures.empty();
  content.verdict = content.passed ? "Passes the check" : "Fails: " + proof.failures.front().sentence;
  content.standing_places = proof.survey.standing_places;
  content.unsupported = report.unsupported;
  for (const RayTrouble& spot : report.worst) content.markers.push_back({marker_for(spot.kind), spot.position});
  for (const Vec3 point : request.look_at) content.look_at.push_back(translation_by(-proof.origin).point(point));
  if (!proof.origin.is_zero()) content.title += ", about " + to_text(proof.origin);
  const CheckBudgets& budgets = request.budgets;
  for (const auto& [kind, most_m2] : {std::pair(TroubleKind::kFloorHole, budgets.largest_hole_m2),
                                      {TroubleKind::kPhantom, budgets.largest_phantom_m2},
                                      {TroubleKind::kLeak, budgets.largest_leak_m2}}) {
    const auto is_over = [kind = kind, most_m2 = most_m2](const RayTrouble& spot) {
      return spot.kind == kind && spot.area_m2 > most_m2;
    };
    const auto spot = std::find_if(report.worst.begin(), report.worst.end(), is_over);
    if (spot != report.worst.end()) content.look_at.push_back(spot->position);
  }
  return content;
}

Result preview(const PreviewCollision& request, Log& log) {
  Path output = request.output;
  if (output.empty()) output = mesh_path(request).replace_extension(".png");
  require_png(output);
  refuse_to_overwrite(output, {request.scene, mesh_path(request)});
  claim_png(output, request.overwrite_edited);
  const Proof proof = prove(request, output, 0.4f, log);
  const Image sheet =
      render_preview(proof.scene, content_of(proof, request), request.picture, log.progress(0.4f, 0.6f));
  write_png(output, sheet);

  Json json{{"output", output.string()}, {"width", sheet.width}, {"height", sheet.height}};
  json.update(json_of(proof, request));
  for (const Failure& failure : proof.failures) log.warn(failure.sentence + "; for all figures, run `gscollide check`");
  return {json, "Wrote " + output.string()};
}

}  // namespace

Report run(const PreviewCollision& request, const Context& context) {
  return run_job(with_anchor_first(request), context, preview);
}

}  // namespace groundwork::jobs
