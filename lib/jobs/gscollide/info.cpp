#include "groundwork/jobs/gscollide.h"
#include "groundwork/splat/read.h"
#include "orientation.h"
#include "scan.h"

namespace groundwork::jobs {
namespace {

Result info(const DescribeScene& request, Log& log) {
  ScanSettings asked = settings_of(request.frame);
  asked.level = request.level;
  asked.collision.kind = request.kind;
  const Scan scan(request.inputs, asked, request.scan, log);
  // Base colours help to tell floor from ceiling.
  const SplatScene scene = read_splats(request.inputs, {SplatDetail::kBaseColour, scan.settings().level});
  const Box box = bounds(scene.splats);

  Json result{{"format", scene.format},
              {"splats", scene.splats.size()},
              {"min", json_of(box.min)},
              {"max", json_of(box.max)},
              {"skipped", scene.skipped}};
  std::string text = "format   " + scene.format + "\nsplats   " + with_commas(scene.splats.size());
  if (scene.skipped > 0) text += "\nskipped  " + with_commas(scene.skipped) + " with a NaN or infinite value";
  text += "\nmin      " + text_of(box.min) + "\nmax      " + text_of(box.max);
  add_orientation(orient_scene(scene.splats, scan.settings().collision), result);
  scan.credit(result);
  warn_of_doubts(result, log);
  text += "\nup       " + explain_up(result) + "\nscale    " + explain_scale(result);
  scan.save(log);
  return {result, text};
}

}  // namespace

Report run(const DescribeScene& request, const Context& context) { return run_job(request, context, info); }

}  // namespace groundwork::jobs
