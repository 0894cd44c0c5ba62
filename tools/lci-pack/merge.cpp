#include "commands.h"
#include "common/json_values.h"
#include "input.h"
#include "packer.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::vector<std::filesystem::path> inputs;
  PackFlags pack;
};

Report merge(const Options& options, BuildStep& step, Console& console) {
  Packer packer(options.pack, "merged.lci", step, console);
  if (packer.can_skip(options.inputs)) return step.skipped();
  Mesh all;
  Json inputs = Json::array();
  std::string text;
  for (const std::filesystem::path& path : options.inputs) {
    PackInput input = packer.read(inputs.size());
    const Json matrix = json_of(input.to_chunks);
    inputs.push_back({{"file", path.string()}, {"triangles", input.mesh.triangles.size()}, {"matrix", matrix}});
    if (input.to_chunks != Transform{}) text += "\n  matrix    of " + path.string() + ", by rows: " + matrix.dump();
    append(all, transformed(std::move(input.mesh), input.to_chunks));
  }
  return packer.write(all, {}, {{"inputs", inputs}}, text);
}

}  // namespace

void add_merge(Program& program) {
  Command& command = program.add("merge", "Join collision files into one .lci",
                                 {"lci-pack merge north.lci south.lci -o collision.lci"});
  auto& options = command.options<Options>();
  command.positionals("FILE", options.inputs, kInputHelp);
  add_pack_flags(command, options.pack, "merged.lci");
  command.on_run([&options](Console& console) {
    return run_step(options.pack.build, console, [&](BuildStep& step) { return merge(options, step, console); });
  });
}

}  // namespace groundwork::cli
