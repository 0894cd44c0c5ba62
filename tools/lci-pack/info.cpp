#include "commands.h"
#include "common/chunk_report.h"
#include "groundwork/chunk_map/map.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "input.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path file, map;
};

ExitCode info(const Options& options, Console& console) {
  const CollisionSource source = locate(options.file, console);
  if (!options.map.empty()) refuse_to_overwrite(options.map, files_of(source, options.file));
  const LciFile file = open_chunks(source, console);
  ChunkTally tally;
  double area_m2 = 0;
  for (const GridCell cell : file.cells()) {
    const Chunk chunk = file.read(cell);
    tally.add(chunk);
    area_m2 += surface_area(chunk.mesh);
    console.detail(name_of(cell) + ": " + with_commas(chunk.mesh.triangles.size()) + " triangles");
  }

  const bool is_stored = source.kind == CollisionSource::Kind::kLci;
  Json json{{"source", file.path().string()},
            {"format", is_stored ? "lci" : "mesh"},
            {"version", is_stored ? Json(file.version()) : Json()},
            {"bytes", file.file_bytes()}};
  json.update(tally.json(file.grid(), area_m2));
  std::string text = file.path().string() + ": " + with_commas(tally.triangles) + " triangles, " +
                     (is_stored ? ".lci version " + std::to_string(file.version()) : "as `split` would cut this mesh") +
                     ", " + with_commas(file.file_bytes()) + " bytes" + describe_chunks(json, console);
  text += "\n  bounds    " + text_of(file.grid().bounds.min) + " to " + text_of(file.grid().bounds.max);
  if (!options.map.empty()) {
    write_png(options.map, draw_chunk_map(file));
    json["map"] = options.map.string();
    text += "\n  map       " + options.map.string() + ": +Y is up; blue is few triangles, red " +
            with_commas(tally.largest_triangles);
  }
  console.result(json, text);
  return kDone;
}

}  // namespace

void add_info(Program& program) {
  Command& command = program.add("info", "Describe the chunks of an .lci, or of a scene's collision",
                                 {"lci-pack info collision.lci --map chunks.png", "lci-pack info Site/ --json"});
  auto& options = command.options<Options>();
  command.positional("FILE", options.file, kInputHelp);
  command.path("--map", options.map, "Draw the chunks from above, as a PNG");
  command.on_run([&options](Console& console) { return info(options, console); });
}

}  // namespace groundwork::cli
