#include "commands.h"
#include "constraint_flags.h"
#include "report.h"

namespace groundwork::cli {
namespace {

struct VerifyOptions {
  std::filesystem::path tileset, world;
  ConstraintFlags constraints;
};

ExitCode run_verify(const VerifyOptions& options, Console& console) {
  const tiles::TileSet set = tiles::read_tileset(options.tileset);
  tiles::World world = read_world(options.world, set);
  if (options.constraints.wrap) world.wrap = wrap_of(options.constraints);
  const tiles::Verdict verdict = verify(set, world, constraints_of(options.constraints, set, world.size));
  Json result{{"valid", verdict.valid()},
              {"cells", world.cells.size()},
              {"bad_pairs", verdict.bad_pairs},
              {"broken_constraints", verdict.broken_constraints},
              {"faults", Json::array()}};
  std::string text =
      options.world.string() + (verdict.valid() ? " is valid: " + with_commas(world.cells.size()) + " cells"
                                                : " is not valid: " + with_commas(verdict.bad_pairs) + " bad pairs, " +
                                                      with_commas(verdict.broken_constraints) + " broken constraints");
  for (const tiles::Fault& fault : verdict.faults) {
    result["faults"].push_back(
        {{"cell", fault.cell ? json_of(*fault.cell, set.dimensions) : Json()}, {"what", fault.what}});
    text += "\n  " + (fault.cell ? "cell " + tiles::text_of(*fault.cell, set.dimensions) + ": " : "") + fault.what;
  }
  console.result(result, text);
  return verdict.valid() ? kDone : kCheckFailed;
}

}  // namespace

void add_verify(Program& program) {
  Command& command = program.add("verify", "Check a world against its tile set, and against any constraints",
                                 {"tileworld verify tileset.json world.json",
                                  "tileworld verify tileset.json world.json --border water --connected"});
  auto& options = command.options<VerifyOptions>();
  command.positional("TILESET", options.tileset, "A tileset.json");
  command.positional("WORLD", options.world, "A world's .json");
  add_constraint_flags(command, options.constraints);
  command.junit_flag();
  command.on_run([&options](Console& console) { return run_verify(options, console); });
}

}  // namespace groundwork::cli
