#include "constraints.h"
#include "groundwork/jobs/log.h"
#include "report.h"

namespace groundwork::jobs {
namespace {

Result verify_world(const VerifyWorld& request, Log&) {
  const tiles::TileSet set = tiles::read_tileset(request.tileset);
  tiles::World world = read_world(request.world, set);
  world.wrap = request.constraints.wrap.value_or(world.wrap);
  const tiles::Verdict verdict = verify(set, world, constraints_of(request.constraints, set, world.size));
  Json result{{"valid", verdict.valid()},
              {"cells", world.cells.size()},
              {"bad_pairs", verdict.bad_pairs},
              {"broken_constraints", verdict.broken_constraints},
              {"faults", Json::array()}};
  std::string text =
      request.world.string() + (verdict.valid() ? " is valid: " + with_commas(world.cells.size()) + " cells"
                                                : " is not valid: " + with_commas(verdict.bad_pairs) + " bad pairs, " +
                                                      with_commas(verdict.broken_constraints) + " broken constraints");
  for (const tiles::Fault& fault : verdict.faults) {
    result["faults"].push_back(
        {{"cell", fault.cell ? json_of(*fault.cell, set.dimensions) : Json()}, {"what", fault.what}});
    text += "\n  " + (fault.cell ? "cell " + tiles::text_of(*fault.cell, set.dimensions) + ": " : "") + fault.what;
  }
  return {result, text, verdict.valid() ? Status::kDone : Status::kCheckFailed};
}

}  // namespace

Report run(const VerifyWorld& request, const Context& context) { return run_job(request, context, verify_world); }

}  // namespace groundwork::jobs
