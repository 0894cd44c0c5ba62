#include "commands.h"
#include "common/build_step.h"
#include "constraint_flags.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/bake_file.h"
#include "groundwork/tiles/diagnose.h"
#include "picture_output.h"
#include "report.h"

namespace groundwork::cli {
namespace {

struct BakeOptions {
  std::filesystem::path tileset, picture;
  std::optional<std::string> show;
  tiles::CacheSettings cache;
  BuildFlags build;
};

Report report_on(const tiles::TileSet& set, int radius, bool cached) {
  Report report;
  report.text = describe_set(set, report.json) + (cached ? "\nUp to date: " : "\nWrote ") + bake_path(set).string() +
                ", radius " + std::to_string(radius);
  report.json.update({{"radius", radius}, {"cached", cached}, {"cache", bake_path(set).string()}});
  return report;
}

// The bake holds its own stamp. A picture gets one, with the bake among its inputs.
bool can_skip(const BakeOptions& options, const tiles::TileSet& set, BuildStep& step) {
  if (options.show) return step.can_skip(set.files, {options.picture, bake_path(set)});
  const std::optional<int> radius = options.cache.rebuild ? std::nullopt : baked_radius(set);
  const bool is_fresh = radius && options.cache.radius.value_or(*radius) == *radius;
  return step.can_skip(set.files, {bake_path(set)},
                       is_fresh ? std::optional(report_on(set, *radius, true)) : std::nullopt);
}

Report run_bake(BakeOptions& options, BuildStep& step, Console& console) {
  if (options.picture.empty() == options.show.has_value())
    throw Error(ErrorKind::kUsage, "--show TILE and -o F.png go together");
  const tiles::TileSet set = tiles::read_tileset(options.tileset);
  std::optional<tiles::TileId> shown;
  if (options.show) {
    shown = for_flag("--show", [&] { return select_tiles(set, *options.show).front(); });
    check_picture_output(options.picture, set);
  }
  options.cache.rebuild = console.flags().force;
  if (can_skip(options, set, step)) return step.skipped();
  const tiles::CachedBake baked = load_or_bake(set, options.cache);
  if (!baked.not_saved.empty()) throw Error(ErrorKind::kResource, baked.not_saved, baked.file);

  Report report = report_on(set, baked.neighbourhoods.radius, baked.cached);
  if (shown) {
    step.also_reads({baked.file});
    step.begin_writing();
    write_png(options.picture, draw_neighbourhood(set, baked.neighbourhoods, *shown));
    report.json["picture"] = options.picture.string();
    report.text += "\nWrote " + options.picture.string() + ": around " + name_of(set, *shown);
  }
  return report;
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
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) {
    return run_step(options.build, console, [&](BuildStep& step) { return run_bake(options, step, console); });
  });
}

}  // namespace groundwork::cli
