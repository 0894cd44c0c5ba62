#include "groundwork/jobs/steps.h"
#include "groundwork/jobs/tileworld.h"
#include "report.h"

namespace groundwork::jobs {
namespace {

Result import_tiles(const ImportTiles& request, Step& step, Log&) {
  const auto& [subset, cell_size_m, rotate, mirror] = request.settings;
  step.depends_on(subset, cell_size_m, rotate, mirror);
  if (step.can_skip({request.source}, {request.output})) return {};
  step.begin_writing();
  const tiles::TileSet set = import_tileset(request.source, request.output, request.settings);
  step.also_reads({set.files.begin() + 1, set.files.end()});  // the first is the set itself
  Json result{{"output", request.output.string()}};
  const std::string summary = describe_set(set, result);
  return {result, "Wrote " + request.output.string() + ": " + summary};
}

}  // namespace

Report run(const ImportTiles& request, const Context& context) {
  return run_step("tileworld import", request, context, import_tiles);
}

}  // namespace groundwork::jobs
