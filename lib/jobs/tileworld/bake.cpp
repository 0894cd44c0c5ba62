#include "constraints.h"
#include "groundwork/build/ownership.h"
#include "groundwork/image/png.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/tiles/bake_file.h"
#include "groundwork/tiles/diagnose.h"

#include "report.h"

namespace groundwork::jobs {
namespace {

Result report_on(const tiles::TileSet& set, int radius, bool cached) {
  Result report;
  report.text = describe_set(set, report.json) + (cached ? "\nUp to date: " : "\nWrote ") + bake_path(set).string() +
                ", radius " + std::to_string(radius);
  report.json.update({{"radius", radius}, {"cached", cached}, {"cache", bake_path(set).string()}});
  return report;
}

Result bake_tiles(const BakeTiles& request, Step& step, Log&) {
  if (request.output.empty() == request.show.has_value()) throw misuse("`show` and `output` go together");
  const tiles::TileSet set = tiles::read_tileset(request.tileset);
  std::optional<tiles::TileId> shown;
  if (request.show) {
    shown = for_setting("show", [&] { return select_tiles(set, *request.show).front(); });
    require_png(request.output);
    refuse_to_overwrite(request.output, set.files);
    // A picture gets a stamp, with the bake among its inputs.
    step.depends_on(request.show, request.radius);
    if (step.can_skip(set.files, {request.output, bake_path(set)})) return {};
  } else {
    const std::optional<int> radius = baked_radius(set);
    const bool is_valid = radius && request.radius.value_or(*radius) == *radius;
    if (step.can_skip_if(is_valid, set.files, {bake_path(set)}))
      return is_valid ? report_on(set, *radius, true) : Result{};
  }
  claim_png(request.output, request.overwrite_edited);
  build::claim(bake_path(set), request.overwrite_edited, tiles::is_bake_file);
  const tiles::CachedBake baked = load_or_bake(set, {request.radius, request.build.force});
  if (!baked.not_saved.empty()) throw Error(ErrorKind::kResource, baked.not_saved, baked.file);

  Result report = report_on(set, baked.neighbourhoods.radius, baked.cached);
  if (shown) {
    step.also_reads({baked.file});
    step.begin_writing();
    write_png(request.output, draw_neighbourhood(set, baked.neighbourhoods, *shown));
    report.json["picture"] = request.output.string();
    report.text += "\nWrote " + request.output.string() + ": around " + name_of(set, *shown);
  }
  return report;
}

}  // namespace

Report run(const BakeTiles& request, const Context& context) {
  return run_step("tileworld bake", request, context, bake_tiles);
}

}  // namespace groundwork::jobs
