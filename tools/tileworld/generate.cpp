#include "groundwork/tiles/generate.h"

#include <charconv>
#include <chrono>

#include "commands.h"
#include "common/build_step.h"
#include "constraint_flags.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "groundwork/tiles/bake_file.h"
#include "groundwork/tiles/export.h"
#include "report.h"

namespace groundwork::cli {
namespace {

namespace fs = std::filesystem;

struct GenerateOptions {
  fs::path tileset, from, collision;
  std::vector<fs::path> outputs;
  std::optional<std::string> size, region;
  std::optional<std::array<int, 2>> chunk;
  tiles::GenerateSettings settings;
  tiles::CacheSettings cache;
  bool no_cache = false;
  ConstraintFlags constraints;
  BuildFlags build;
};

tiles::Int3 size_of(const std::string& typed, const tiles::TileSet& set) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorKind::kUsage, quote(typed) + cause, set.file, "--size");
  };
  std::string text = to_lower(typed);
  std::replace(text.begin(), text.end(), 'x', ',');
  const std::vector<double> numbers = parse_numbers(text).value_or(std::vector<double>{});
  if (numbers.size() != 2 && numbers.size() != 3) refuse(" is not a size such as 64x64 or 32x32x8");
  tiles::Int3 size{1, 1, 1};
  double cells = 1;
  for (std::size_t axis = 0; axis < numbers.size(); ++axis) {
    if (numbers[axis] < 1 || numbers[axis] != std::floor(numbers[axis])) refuse(" needs whole numbers from 1");
    if ((cells *= numbers[axis]) > tiles::kMostCells) {
      refuse(" is over the limit of " + with_commas(tiles::kMostCells) + " cells; make it in pieces with --chunk");
    }
    size[axis] = static_cast<int>(numbers[axis]);
  }
  if (set.dimensions == 2 && size[2] != 1) refuse(" has a height, but the set is 2D");
  return size;
}

// All 64 bits count, which a double would round.
std::uint64_t seed_of(const std::string& text) {
  std::uint64_t seed = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (parsed.ec == std::errc{} && parsed.ptr == text.data() + text.size()) return seed;
  throw Error(ErrorKind::kUsage, "expected a whole number from 0 to 2^64 - 1, not " + quote(text));
}

tiles::Order order_of(const std::string& text) {
  if (text == "scanline" || text == "scan") return tiles::Order::kScanline;
  if (text == "fewest-options" || text == "fewest") return tiles::Order::kFewestOptions;
  throw Error(ErrorKind::kUsage, "expected scanline or fewest-options, not " + quote(text));
}

// Fills in the settings that depend on the set, and returns the world of --from.
std::optional<tiles::World> complete_settings(GenerateOptions& options, const tiles::TileSet& set) {
  const auto refuse = [](const std::string& cause) { throw Error(ErrorKind::kUsage, cause); };
  tiles::GenerateSettings& settings = options.settings;
  if (options.from.empty() == options.region.has_value()) refuse("--from and --region go together");
  if (options.from.empty() && !options.size) refuse("--size is required, such as 64x64 or 32x32x8");
  if (options.size) settings.size = size_of(*options.size, set);
  settings.wrap = wrap_of(options.constraints);
  std::optional<tiles::World> from;
  if (!options.from.empty()) {
    if (options.chunk) refuse("--from and --chunk exclude each other");
    from = read_world(options.from, set);
    if (options.size && settings.size != from->size) {
      throw Error(ErrorKind::kUsage, "the world is " + tiles::text_of(from->size, set.dimensions, "x"), options.from,
                  "--size");
    }
    settings.size = from->size;
    if (options.constraints.wrap) from->wrap = settings.wrap;
  }
  settings.constraints = constraints_of(options.constraints, set, settings.size);
  return from;
}

void check_outputs(const GenerateOptions& options, const tiles::TileSet& set) {
  std::vector<fs::path> taken = set.files;
  if (!options.from.empty()) taken.push_back(options.from);
  const auto claim = [&taken](const fs::path& path) {
    refuse_to_overwrite(path, taken);
    if (std::count(taken.begin(), taken.end(), path) > 0) throw Error(ErrorKind::kUsage, "is named twice", path);
    taken.push_back(path);
  };
  for (const fs::path& output : options.outputs) {
    for (const fs::path& file : check_output(output, set, options.settings.size)) claim(file);
  }
  if (options.collision.empty()) return;
  mesh_format_to_write(options.collision);
  claim(options.collision);
}

Report report_failure(const tiles::Failure& failure, const tiles::TileSet& set) {
  const std::string message =
      set.file.string() + ": no world was found: " + failure.cause + ". " +
      (failure.proven_impossible ? "This is proven impossible"
                                 : "This is not proven impossible: another --seed or more --effort may find one");
  return {{{"error", message},
           {"exit_code", int{kCheckFailed}},
           {"proven_impossible", failure.proven_impossible},
           {"cell", json_of(failure.cell, set.dimensions)},
           {"tiles", names_of(set, failure.tiles)}},
          message,
          kCheckFailed};
}

// Adds the cells of each tile, in all its orientations, to `result`. Returns the commonest in words.
std::string report_frequencies(const tiles::TileSet& set, const tiles::World& world, bool all, Json& result) {
  const std::vector<std::size_t> oriented = count_tiles(set, world);
  std::vector<std::pair<std::size_t, std::string>> counts;
  for (const tiles::Tile& tile : set.tiles) counts.emplace_back(0, tile.name);
  for (std::size_t id = 0; id < oriented.size(); ++id) counts[set.oriented[id].tile].first += oriented[id];
  std::stable_sort(counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  const double cells = world.cells.size();
  result["distinct_tiles"] = oriented.size() - std::count(oriented.begin(), oriented.end(), 0);
  result["commonest_share"] = *std::max_element(oriented.begin(), oriented.end()) / cells;
  std::string text;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    result["frequencies"][counts[i].second] = counts[i].first / cells;
    const std::string percent = to_fixed(100 * counts[i].first / cells, 1);
    if (all || i < 12)
      text.append("\n").append(7 - percent.size(), ' ').append(percent).append(" %  ").append(counts[i].second);
  }
  return all || counts.size() <= 12
             ? text
             : text + "\n  and " + std::to_string(counts.size() - 12) + " rarer tiles; -v lists all";
}

std::string write_outputs(const GenerateOptions& options, const tiles::TileSet& set, const tiles::World& world,
                          Console& console, Json& result) {
  std::string names;
  result["outputs"] = Json::array();
  for (const fs::path& output : options.outputs) {
    write_world(output, set, world);
    if (to_lower(output.extension().string()) == ".vox" && colours_of(set, world).size() > 255) {
      console.warn(output.string() + ": a .vox holds 255 colours, so the rarest ones became their nearest");
    }
    result["outputs"].push_back(output.string());
    names += (names.empty() ? "" : ", ") + output.string();
  }
  if (options.collision.empty()) return names;
  const Mesh mesh = collision_mesh(set, world);
  if (mesh.triangles.empty()) console.warn("the world has no voxels or meshes, so its collision is empty");
  MeshWriteSettings settings;
  settings.frame = Frame{};
  write_mesh(options.collision, mesh, settings);
  result["collision"] = {{"file", options.collision.string()}, {"triangles", mesh.triangles.size()}};
  return names + (names.empty() ? "" : ", ") + options.collision.string();
}

Report run_generate(GenerateOptions& options, BuildStep& step, Console& console) {
  const tiles::TileSet set = tiles::read_tileset(options.tileset);
  const std::optional<tiles::World> from = complete_settings(options, set);
  if (options.outputs.empty() && options.collision.empty()) options.outputs = {"world.json"};
  check_outputs(options, set);

  tiles::GenerateSettings& settings = options.settings;
  const bool uses_bake = !options.no_cache && settings.order == tiles::Order::kScanline;
  if (uses_bake && !options.cache.radius)
    step.depends_on(std::to_string(baked_radius(set).value_or(default_radius(set))));
  Paths inputs = set.files, outputs = options.outputs;
  inputs.push_back(options.from);
  outputs.push_back(options.collision);
  if (step.can_skip(inputs, outputs)) return step.skipped();

  tiles::CachedBake baked;
  if (uses_bake) {
    options.cache.rebuild = console.flags().force;
    baked = load_or_bake(set, options.cache);
    if (!baked.not_saved.empty()) console.warn(baked.file.string() + ": " + baked.not_saved + "; baked in memory");
    settings.neighbourhoods = &baked.neighbourhoods;
  }
  const auto start = std::chrono::steady_clock::now();
  const tiles::Generated made =
      from ? regenerate(set, *from, for_flag("--region", [&] { return region_of(*options.region, set, from->size); }),
                        settings)
      : options.chunk ? generate_chunk(set, *options.chunk, settings)
                      : generate(set, settings);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (made.failure) return report_failure(*made.failure, set);

  Json result{{"size", json_of(made.world.size, set.dimensions)},
              {"cells", made.world.cells.size()},
              {"seed", settings.seed},
              {"order", settings.order == tiles::Order::kScanline ? "scanline" : "fewest-options"},
              {"cached", baked.cached},
              {"solve_seconds", seconds},
              {"repairs", made.repairs},
              {"fell_back", made.fell_back}};
  step.begin_writing();
  const std::string names = write_outputs(options, set, made.world, console, result);
  const std::string frequencies = report_frequencies(set, made.world, console.flags().verbose, result);
  return {result, "Wrote " + names + ": " + tiles::text_of(made.world.size, set.dimensions, " x ") +
                      " cells, solved in " + to_fixed(seconds, 3) + " s with " + with_commas(made.repairs) +
                      " repairs" + frequencies};
}

}  // namespace

void add_generate(Program& program) {
  Command& command = program.add("generate", "Fill a world",
                                 {"tileworld generate tileset.json --size 64x64 --seed 1 -o world.png",
                                  "tileworld generate tileset.json --size 32x32x8 --sky air -o w.glb --collision w.ply",
                                  "tileworld generate tileset.json --from a.json --region 8,8:23,23 --seed 2 -o b.json",
                                  "tileworld generate tileset.json --size 64x64 --chunk -1,3 -o chunk.json"});
  auto& options = command.options<GenerateOptions>();
  command.positional("TILESET", options.tileset, "A tileset.json");
  command.option("--size", "WxD[xH]", "The cells of the world or chunk; the third number is the height",
                 [&options](const std::string& text) { options.size = text; });
  command.option("--seed", "N", "The same seed gives the same world (default 0)",
                 [&options](const std::string& text) { options.settings.seed = seed_of(text); });
  command.repeatable("-o,--output", "FILE", "A .json, .png, .vox, .tmj or .glb; may be repeated (default world.json)",
                     [&options](const std::string& text) { options.outputs.emplace_back(text); });
  command.path("--collision", options.collision, "Also write the merged voxel faces or the pieces' meshes");
  add_constraint_flags(command, options.constraints);
  command.path("--from", options.from, "A world's .json, of which --region is made anew");
  command.option("--region", "X,Y[,Z]:X,Y[,Z]", "Its first and last cell",
                 [&options](const std::string& text) { options.region = text; });
  command.option("--chunk", "X,Y", "Make this piece of an endless world", [&options](const std::string& text) {
    const std::vector<double> at = numbers_of(text, 2);
    const auto whole = [&](int axis) { return static_cast<int>(number_in(to_text(at[axis]), {-1e9, 1e9}, true)); };
    options.chunk = {whole(0), whole(1)};
  });
  command.option("--order", "ORDER", "scanline, the fast default, or fewest-options",
                 [&options](const std::string& text) { options.settings.order = order_of(text); });
  command.flag("--no-cache", options.no_cache, "Propagate live, without baked neighbourhoods");
  command.number("--radius", "N", options.cache.radius, {1, tiles::kLargestRadius},
                 "Of the neighbourhoods (default: as baked)");
  command.number("--effort", "X", options.settings.effort, {0.001, 1e6}, "Scales how long to search before giving up");
  add_build_flags(command, options.build);
  command.on_run([&options](Console& console) {
    return run_step(options.build, console, [&](BuildStep& step) { return run_generate(options, step, console); });
  });
}

}  // namespace groundwork::cli
