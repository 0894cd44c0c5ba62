#include <algorithm>
#include <charconv>
#include <climits>

#include "common/flags.h"
#include "groundwork/jobs/tileworld.h"

namespace groundwork::cli {
namespace {

Vec3 cell_size_of(std::string text) {
  std::replace(text.begin(), text.end(), 'x', ',');
  const auto numbers = parse_numbers(text);
  if (!numbers || (numbers->size() != 1 && numbers->size() != 3)) {
    expected("one length, or width, depth and height", text);
  }
  Vec3 size;
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = static_cast<float>(number_in(to_text((*numbers)[axis % numbers->size()]), {0.001, 1e5}));
  }
  return size;
}

tiles::Int3 size_of(const std::string& typed) {
  std::string text = to_lower(typed);
  std::replace(text.begin(), text.end(), 'x', ',');
  const std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
  if (numbers.size() != 2 && numbers.size() != 3) expected("a size such as 64x64 or 32x32x8", typed);
  tiles::Int3 size{1, 1, 1};
  for (std::size_t axis = 0; axis < numbers.size(); ++axis) {
    size[axis] = static_cast<int>(number_in(to_text(numbers[axis]), {1, INT_MAX}, true));
  }
  return size;
}

// All 64 bits count, which a double would round.
std::uint64_t seed_of(const std::string& text) {
  std::uint64_t seed = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (parsed.ec == std::errc{} && parsed.ptr == text.data() + text.size()) return seed;
  expected("a whole number from 0 to 2^64 - 1", text);
}

tiles::Order order_of(const std::string& text) {
  if (text == "scanline" || text == "scan") return tiles::Order::kScanline;
  if (text == "fewest-options" || text == "fewest") return tiles::Order::kFewestOptions;
  expected("scanline or fewest-options", text);
}

tiles::Wrap wrap_of(const std::string& text) {
  const std::string axes = to_lower(text);
  if (axes.find_first_not_of("xyz,") != std::string::npos) expected("axes, such as x or xy", text);
  const auto has = [&axes](char axis) { return axes.find(axis) != std::string::npos; };
  return {has('x'), has('y'), has('z')};
}

// One length leaves the height at 0.
Vec3 example_cell_of(const std::string& text) {
  const Vec3 size = cell_size_of(text);
  return {size.x, size.y, text.find_first_of("x,") == std::string::npos ? 0 : size.z};
}

tiles::Int3 tile_size_of(const std::string& text) {
  if (text.find_first_of("xX,") != std::string::npos) return size_of(text);
  const int side = static_cast<int>(number_in(text, {1, 1 << 14}, true));
  return {side, side, side};
}

tiles::CollisionSource collision_source_of(const std::string& text) {
  if (text == "auto") return tiles::CollisionSource::kAuto;
  if (text == "drawn") return tiles::CollisionSource::kDrawn;
  if (text == "shapes") return tiles::CollisionSource::kShapes;
  expected("auto, drawn or shapes", text);
}

void add_constraint_flags(Command& command, jobs::TileConstraints& constraints) {
  command.name_setting("pins", "--pin");
  command.name_setting("counts", "--count");
  command.values("--pin", "CELLS=TILES", constraints.pins,
                 "Hold a cell X,Y[,Z], or a region X,Y[,Z]:X,Y[,Z], to tiles such as road@1,wall*");
  command.value("--border", "TILES", constraints.border, "What the cells on the four sides may be");
  command.value("--ground", "TILES", constraints.ground, "What the lowest layer may be; in 2D, the bottom row");
  command.value("--sky", "TILES", constraints.sky, "What the highest layer may be; in 2D, the top row");
  command.value("--wrap", "AXES", constraints.wrap, "Wrap around on these axes, such as x or xy", wrap_of);
  command.values("--count", "TILES=RANGE", constraints.counts, "How many there are: 3, 2..5, 10.. or ..20%");
  command.flag("--connected", constraints.connected, "All walkable tiles are connected");
  command.value("--walkable", "TILES", constraints.walkable, "As --connected, with these tiles and not the set's own");
}

void add_import(Program& program) {
  Command& command = program.add(
      "import", "Make a tileset.json from a kit, or from another tool's tiles",
      {"tileworld import tiles/ -o tileset.json", "tileworld import Knots.xml --subset Standard -o knots.json",
       "tileworld import kit/ --exclude 'car*' --rules rules.txt -o town.json"});
  auto& request = command.request<jobs::ImportTiles>();
  command.positional("SOURCE", request.source,
                     "WaveFunctionCollapse XML, a Tiled .tsx or .tsj, or a folder of .glb, .gltf, .vox or .png files");
  command.path("-o,--output", request.output, "The tile set to write (default tileset.json)");
  command.value("--subset,--wangset", "NAME", request.settings.subset,
                "A subset of the XML, or a Wang set of the .tsx (default: the first)");
  command.value("--cell-size", "M|X,Y,HEIGHT", request.settings.cell_size_m,
                "A cell's size in metres, for a kit of blocks that stack", cell_size_of);
  command.number("--cell-width", "M", request.settings.cell_width_m, {0.001, 1e5},
                 "The width of a kit's cells (default: guessed)");
  command.values("--include", "PATTERNS", request.settings.include,
                 "Take only the files with these names, such as road*,base");
  command.values("--exclude", "PATTERNS", request.settings.exclude, "Leave out the files with these names");
  command.path("--rules", request.settings.rules, "A text file of rules, which the set then refers to");
  command.off_switch("--no-rotate", request.settings.rotate, "Keep a folder's tiles as drawn, and not in four turns");
  command.flag("--mirror", request.settings.mirror, "Also mirror a folder's tiles");
  command.overwrite_flag(request.overwrite_edited);
  add_build_flags(command, request.build);
}

void add_learn(Program& program) {
  Command& command = program.add("learn", "Make a tileset.json from painted or built examples",
                                 {"tileworld learn desert.tmx -o tileset.json",
                                  "tileworld learn island.png --tile-size 16 --pattern 2 -o island.json"});
  auto& request = command.request<jobs::LearnTiles>();
  command.positionals("EXAMPLE", request.examples,
                      "Tiled maps (.tmx, .tmj), pictures, .vox files, or glTF files of placed pieces");
  command.path("-o,--output", request.output, "The tile set to write (default tileset.json)");
  command.value("--tile-size", "N|WxH[xD]", request.settings.tile_size,
                "In pixels, which a picture needs, or in voxels (default 1)", tile_size_of);
  command.value("--cell-size", "M|X,Y,HEIGHT", request.settings.cell_size_m,
                "A glTF file's cell in metres (default: guessed); with a height, it has layers", example_cell_of);
  command.number("--pattern", "N", request.settings.pattern, {1, 3},
                 "1 learns pairs; 2 or 3 learns squares of that many cells a side");
  command.path("--rules", request.settings.rules, "A text file of rules, which the set then refers to");
  command.overwrite_flag(request.overwrite_edited);
  add_build_flags(command, request.build);
}

void add_check(Program& program) {
  Command& command =
      program.add("check", "Find tiles that can never be placed, what would mend them, and seams that show",
                  {"tileworld check tileset.json -o sheet.png"});
  auto& request = command.request<jobs::CheckTiles>();
  command.positional("TILESET", request.tileset, "A tileset.json");
  command.path("-o,--output,--sheet", request.sheet, "Also draw a contact sheet, as PNG");
  command.overwrite_flag(request.overwrite_edited);
  command.junit_flag();
}

void add_bake(Program& program) {
  Command& command =
      program.add("bake", "Work out what may lie around each tile, and cache it beside the set",
                  {"tileworld bake tileset.json", "tileworld bake tileset.json --show road@1 -o road.png"});
  auto& request = command.request<jobs::BakeTiles>();
  command.positional("TILESET", request.tileset, "A tileset.json");
  command.number("--radius", "N", request.radius, {1, tiles::kLargestRadius},
                 "How many cells far (default: as baked before, else 2, or 1 for a very large set)");
  command.value("--show", "TILE", request.show, "Draw this tile's neighbourhood");
  command.path("-o,--output", request.output, "The PNG for --show");
  command.overwrite_flag(request.overwrite_edited);
  add_build_flags(command, request.build);
}

void add_generate(Program& program) {
  Command& command = program.add("generate", "Fill a world",
                                 {"tileworld generate tileset.json --size 64x64 --seed 1 -o world.png",
                                  "tileworld generate tileset.json --size 32x32x8 --sky air -o w.glb --collision w.ply",
                                  "tileworld generate tileset.json --from a.json --region 8,8:23,23 --seed 2 -o b.json",
                                  "tileworld generate tileset.json --size 64x64 --chunk -1,3 -o chunk.json"});
  auto& request = command.request<jobs::GenerateWorld>();
  command.positional("TILESET", request.tileset, "A tileset.json");
  command.value("--size", "WxD[xH]", request.size, "The cells of the world or chunk; the third number is the height",
                size_of);
  command.value("--seed", "N", request.seed, "The same seed gives the same world (default 0)", seed_of);
  command.values("-o,--output", "FILE", request.outputs,
                 "A .json, .png, .vox, .tmj, .glb or Godot .tscn; may be repeated (default world.json)");
  command.path("--collision", request.collision, "Also write the merged voxel faces or the pieces' meshes");
  command.value("--collision-from", "SOURCE", request.exporting.collision,
                "auto (a piece's collision nodes, else what is drawn), drawn, or shapes (a few boxes a piece)",
                collision_source_of);
  command.value("--engine", "ENGINE", request.exporting.engine,
                "Give a .glb collision for godot, unreal, unity, three or supersplat; godot also gets a GridMap",
                parse_engine);
  command.flag("--instancing", request.exporting.instancing,
               "Draw all copies of a piece at once, with EXT_mesh_gpu_instancing");
  command.overwrite_flag(request.overwrite_edited);
  add_constraint_flags(command, request.constraints);
  command.path("--from", request.from, "A world's .json, of which --region is made anew");
  command.value("--region", "X,Y[,Z]:X,Y[,Z]", request.region, "Its first and last cell");
  command.option("--chunk", "X,Y", "Make this piece of an endless world", [&request](const std::string& text) {
    const std::vector<double> at = numbers_of(text, 2);
    const auto whole = [&](int axis) { return static_cast<int>(number_in(to_text(at[axis]), {-1e9, 1e9}, true)); };
    request.chunk = {whole(0), whole(1)};
  });
  command.value("--order", "ORDER", request.order, "scanline, the fast default, or fewest-options", order_of);
  command.flag("--no-cache", request.no_cache, "Propagate live, without baked neighbourhoods");
  command.number("--radius", "N", request.radius, {1, tiles::kLargestRadius},
                 "Of the neighbourhoods (default: as baked)");
  command.number("--effort", "X", request.effort, {0.001, 1e6}, "Scales how long to search before giving up");
  add_build_flags(command, request.build);
  command.name_setting("lists_all_tiles", "-v");
  command.before_run([&request](const CommonFlags& flags) { request.lists_all_tiles = flags.verbose; });
}

void add_verify(Program& program) {
  Command& command = program.add("verify", "Check a world against its tile set, and against any constraints",
                                 {"tileworld verify tileset.json world.json",
                                  "tileworld verify tileset.json world.json --border water --connected"});
  auto& request = command.request<jobs::VerifyWorld>();
  command.positional("TILESET", request.tileset, "A tileset.json");
  command.positional("WORLD", request.world, "A world's .json");
  add_constraint_flags(command, request.constraints);
  command.junit_flag();
}

}  // namespace
}  // namespace groundwork::cli

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("tileworld", "Valid 2D and 3D worlds of any size from a set of tiles");
  add_import(program);
  add_learn(program);
  add_check(program);
  add_bake(program);
  add_generate(program);
  add_verify(program);
  return program.run(argc, argv);
}
