#include "groundwork/tiles/import.h"

#include "commands.h"
#include "common/build_step.h"
#include "report.h"

namespace groundwork::cli {
namespace {

struct ImportOptions {
  std::filesystem::path source, output = "tileset.json";
  tiles::ImportSettings settings;
  bool no_rotate = false;
  BuildFlags build;
};

Vec3 cell_size_of(std::string text) {
  std::replace(text.begin(), text.end(), 'x', ',');
  const auto numbers = parse_numbers(text);
  if (!numbers || (numbers->size() != 1 && numbers->size() != 3)) {
    throw Error(ErrorKind::kUsage, "expected one length, or width, depth and height, not " + quote(text));
  }
  Vec3 size;
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = static_cast<float>(number_in(to_text((*numbers)[axis % numbers->size()]), {0.001, 1e5}));
  }
  return size;
}

Report run_import(ImportOptions& options, BuildStep& step) {
  if (step.can_skip({options.source}, {options.output})) return step.skipped();
  step.begin_writing();
  options.settings.rotate = !options.no_rotate;
  const tiles::TileSet set = import_tileset(options.source, options.output, options.settings);
  step.also_reads({set.files.begin() + 1, set.files.end()});  // the first is the set itself
  Json result{{"output", options.output.string()}};
  const std::string summary = describe_set(set, result);
  return {result, "Wrote " + options.output.string() + ": " + summary};
}

}  // namespace

void add_import(Program& program) {
  Command& command = program.add(
      "import", "Make a tileset.json from another tool's tiles",
      {"tileworld import tiles/ -o tileset.json", "tileworld import Knots.xml --subset Standard -o knots.json",
       "tileworld import kit/ --cell-size 4,4,3 -o kit.json"});
  auto& options = command.options<ImportOptions>();
  command.positional("SOURCE", options.source,
                     "WaveFunctionCollapse XML, a Tiled .tsx, or a folder of .vox, .png or .glb files");
  command.path("-o,--output", options.output, "The tile set to write (default tileset.json)");
  command.option("--subset,--wangset", "NAME", "A subset of the XML, or a Wang set of the .tsx (default: the first)",
                 [&options](const std::string& text) { options.settings.subset = text; });
  command.option("--cell-size", "M|X,Y,HEIGHT", "A cell's size in metres; a kit of .glb pieces needs it",
                 [&options](const std::string& text) { options.settings.cell_size_m = cell_size_of(text); });
  command.flag("--no-rotate", options.no_rotate, "Keep a folder's tiles as drawn, and not in four turns");
  command.flag("--mirror", options.settings.mirror, "Also mirror a folder's tiles");
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) {
    return run_step(options.build, console, [&](BuildStep& step) { return run_import(options, step); });
  });
}

}  // namespace groundwork::cli
