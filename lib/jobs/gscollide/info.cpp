#include "groundwork/jobs/gscollide.h"
#include "groundwork/splat/read.h"
#include "orientation.h"
#include "scan.h"
#include "site.h"

namespace groundwork::jobs {
namespace {

Result info(const DescribeScene& request, Log& log) {
  ScanSettings asked = settings_of(request.frame);
  asked.level = request.level;
  asked.collision.kind = request.kind;
  const Scan scan(request.inputs, asked, request.scan, log);
  const SplatScene scene = read_splats(request.inputs, scan.reading());
  const Box box = bounds(scene.splats);

  Json result{{"format", scene.format},
              {"splats", scene.splats.size()},
              {"min", json_of(box.min, scan.origin())},
              {"max", json_of(box.max, scan.origin())},
              {"skipped", scene.skipped}};
  std::string text = "format   " + scene.format + "\nsplats   " + with_commas(scene.splats.size());
  constexpr const char* kModes[] = {"plain", "antialiased", "2dgs"};
  result["mode"] = kModes[static_cast<int>(scan.mode())];
  if (scan.mode() != SplatMode::kPlain) text.append("\nmode     ").append(result["mode"].get<std::string>());
  if (scene.skipped > 0) {
    text += "\nskipped  " + with_commas(scene.skipped) +
            (scene.format == "points" ? " stray, repeated or missing points"
                                      : " with a NaN or infinite value, or no rotation");
  }
  text += "\nmin      " + text_of(box.min, 3, scan.origin()) + "\nmax      " + text_of(box.max, 3, scan.origin());
  add_orientation(orient_scene(scene.splats, scan.settings().collision), result);
  scan.credit(result);
  warn_of_doubts(result, log);
  text += "\nup       " + explain_up(result) + "\nscale    " + explain_scale(result);
  scan.save(log);
  return {result, text};
}

}  // namespace

Report run(const DescribeScene& request, const Context& context) {
  return run_job(with_anchor_first(request), context, info);
}

}  // namespace groundwork::jobs
