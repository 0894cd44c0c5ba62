#include "commands.h"
#include "constraint_flags.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/diagnose.h"
#include "picture_output.h"
#include "report.h"

namespace groundwork::cli {
namespace {

struct BakeOptions {
  std::filesystem::path tileset, picture;
  std::optional<std::string> show;
  tiles::CacheSettings cache;
};

ExitCode run_bake(BakeOptions& options, Console& console) {
  if (options.picture.empty() == options.show.has_value())
    throw Error(ErrorKind::kUsage, "--show TILE and -o F.png go together");
  const tiles::TileSet set = tiles::read_tileset(options.tileset);
  std::optional<tiles::TileId> shown;
  if (options.show) {
    shown = for_flag("--show", [&] { return select_tiles(set, *options.show).front(); });
    check_picture_output(options.picture, set);
  }
  options.cache.rebuild = console.flags().force;
  const tiles::CachedBake baked = load_or_bake(set, options.cache);
  if (!baked.not_saved.empty()) throw Error(ErrorKind::kResource, baked.not_saved, baked.file);

  Json result;
  std::string text = describe_set(set, result);
  result["radius"] = baked.neighbourhoods.radius;
  result["cached"] = baked.cached;
  result["cache"] = baked.file.string();
  text += (baked.cached ? "\nUp to date: " : "\nWrote ") + baked.file.string() + ", radius " +
          std::to_string(baked.neighbourhoods.radius);
  if (shown) {
    write_png(options.picture, draw_neighbourhood(set, baked.neighbourhoods, *shown));
    result["picture"] = options.picture.string();
    text += "\nWrote " + options.picture.string() + ": around " + name_of(set, *shown);
  }
  console.result(result, text);
  return kDone;
}

}  // namespace

void add_bake(Program& program) {
  Command& command =
      program.add("bake", "Work out what may lie around each tile, and cache it beside the set",
                  {"tileworld bake tileset.json", "tileworld bake tileset.json --show road@1 -o road.png"});
  auto& options = command.options<BakeOptions>();
  command.positional("TILESET", options.tileset, "A tileset.json");
  command.number("--radius", "N", options.cache.radius, {1, tiles::kLargestRadius},
                 "How many cells far (default: as baked before, else 2, or 1 for a very large set)");
  command.option("--show", "TILE", "Draw this tile's neighbourhood",
                 [&options](const std::string& text) { options.show = text; });
  command.path("-o,--output", options.picture, "The PNG for --show");
  command.on_run([&options](Console& console) { return run_bake(options, console); });
}

}  // namespace groundwork::cli
