#include <nlohmann/json.hpp>

#include "commands.h"
#include "input.h"
#include "packer.h"

namespace groundwork::cli {

void add_split(Program& program) {
  struct Options {
    std::filesystem::path mesh;
    PackFlags pack;
  };
  Command& command = program.add("split", "Cut a collision mesh into the chunks of an .lci",
                                 {"lci-pack split Flat.collision.ply -o collision.lci --cell 10",
                                  "lci-pack split site.obj --up +y --max-chunk-triangles 20000",
                                  "lci-pack split mesh.ply --align Site/Site.lcc -o Site/collision.lci"});
  auto& options = command.options<Options>();
  command.positional("MESH", options.mesh, kInputHelp);
  add_pack_flags(command, options.pack, "collision.lci");
  command.on_run([&options](Console& console) {
    return run_step(options.pack.build, console, [&](BuildStep& step) {
      Packer packer(options.pack, "collision.lci", step, console);
      if (packer.can_skip({options.mesh})) return step.skipped();
      PackInput input = packer.read(0);
      return packer.write(transformed(std::move(input.mesh), input.to_chunks), input.to_chunks, Json::object(), "");
    });
  });
}

}  // namespace groundwork::cli
