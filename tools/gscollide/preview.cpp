#include "groundwork/render/preview.h"

#include "commands.h"
#include "common/json_values.h"
#include "common/progress_part.h"
#include "groundwork/image/png.h"
#include "proof.h"

namespace groundwork::cli {
namespace fs = std::filesystem;
namespace {

struct PreviewOptions {
  ProofOptions proof;
  fs::path output;
  PreviewSettings settings;
  std::vector<Vec3> look_at;
};

MarkerKind marker_for(TroubleKind kind) {
  constexpr MarkerKind kMarkers[] = {MarkerKind::kFloorHole, MarkerKind::kInvisibleWall, MarkerKind::kLeak,
                                     MarkerKind::kBackFace};
  return kMarkers[static_cast<int>(kind)];
}

PreviewContent content_of(const Proof& proof, const PreviewOptions& options) {
  const CheckReport& report = proof.report;
  PreviewContent content;
  content.title = options.proof.mesh_path().filename().string();
  content.figures = with_commas(report.triangles) + " triangles";
  for (const auto& [name, figure, unit] : {std::tuple("offset", report.offset_cm, "cm"),
                                           {"invisible walls", report.phantom, "%"},
                                           {"leaks", report.leak, "%"},
                                           {"floor holes", report.floor_holes, "%"},
                                           {"back faces", report.backfaces, "%"}}) {
    if (figure) content.figures += std::string("      ") + name + " " + text_of(figure, unit);
  }
  content.passed = proof.failures.empty();
  content.verdict = content.passed ? "Passes the check" : "Fails: " + proof.failures.front();
  content.standing_places = proof.survey.standing_places;
  content.unsupported = report.unsupported;
  for (const RayTrouble& spot : report.worst) content.markers.push_back({marker_for(spot.kind), spot.position});
  content.look_at = options.look_at;
  if (report.largest_hole_m2 > options.proof.budgets.largest_hole_m2 && !report.worst.empty()) {
    content.look_at.push_back(report.worst.front().position);
  }
  return content;
}

ExitCode preview(const PreviewOptions& options, Console& console) {
  fs::path output = options.output;
  if (output.empty()) output = options.proof.mesh_path().replace_extension(".png");
  if (to_lower(output.extension().string()) != ".png") {
    throw Error(ErrorKind::kUsage, "a preview is a PNG, so its name must end in .png", output);
  }
  const Proof proof = prove(options.proof, SplatDetail::kBaseColour, output, 0.4f, console);
  const Image sheet = render_preview(proof.scene, content_of(proof, options), options.settings,
                                     part_of(console.progress(), 0.4f, 0.6f));
  write_png(output, sheet);

  Json json{{"output", output.string()}, {"width", sheet.width}, {"height", sheet.height}};
  json.update(json_of(proof, options.proof));
  console.result(json, "Wrote " + output.string());
  for (const std::string& failure : proof.failures) console.warn(failure);
  return kDone;
}

}  // namespace

void add_preview(Program& program) {
  Command& command = program.add(
      "preview", "Draw the splats, their collision, the difference and a floor plan",
      {"gscollide preview Flat.sog -o flat.png", "gscollide preview Flat.sog edited.obj --look-at 2,5,0 -o door.png"});
  auto& options = command.options<PreviewOptions>();
  command.path("-o,--output", options.output, "The PNG to write (default: the mesh's name with .png)");
  command.number("--views", "N", options.settings.views, {1, 8}, "How many eye-level views");
  command.number("--view-width", "PIXELS", options.settings.view_width, {240, 1600}, "The width of each view");
  command.repeatable("--look-at", "X,Y,Z", "Aim a view at this point of the scan",
                     [&options](const std::string& text) { options.look_at.push_back(point_of(text)); });
  add_proof_flags(command, options.proof);
  command.on_run([&options](Console& console) { return preview(options, console); });
}

}  // namespace groundwork::cli
