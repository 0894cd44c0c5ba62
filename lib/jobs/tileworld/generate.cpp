#include <chrono>

#include "constraints.h"
#include "groundwork/jobs/steps.h"
#include "groundwork/tiles/bake_file.h"
#include "outputs.h"
#include "report.h"

namespace groundwork::jobs {
namespace {

void check_size(tiles::Int3 size, const tiles::TileSet& set) {
  const auto refuse = [&](const std::string& cause, const std::vector<std::string>& settings = {"size"}) {
    throw Error(ErrorKind::kUsage, quote(tiles::text_of(size, size[2] == 1 ? 2 : 3, "x")) + cause, set.file, "size")
        .about(settings);
  };
  if (std::min({size[0], size[1], size[2]}) < 1) refuse(" needs whole numbers from 1");
  if (1.0 * size[0] * size[1] * size[2] > tiles::kMostCells) {
    refuse(" is over the limit of " + with_commas(tiles::kMostCells) + " cells; make it in pieces with `chunk`",
           {"size", "chunk"});
  }
  if (set.dimensions == 2 && size[2] != 1) refuse(" has a height, but the set is 2D");
}

// The world to start from, if there is one.
std::optional<tiles::World> read_from(const GenerateWorld& request, const tiles::TileSet& set) {
  if (request.from.empty() == request.region.has_value()) throw misuse("`from` and `region` go together");
  if (request.from.empty() && !request.size) throw misuse("`size` is required, such as 64x64 or 32x32x8");
  if (request.size) check_size(*request.size, set);
  if (request.from.empty()) return std::nullopt;
  if (request.chunk) throw misuse("`from` and `chunk` exclude each other");
  tiles::World from = read_world(request.from, set);
  if (request.size && request.size != from.size) {
    throw Error(ErrorKind::kUsage, "the world is " + tiles::text_of(from.size, set.dimensions, "x"), request.from,
                "size")
        .about({"size"});
  }
  from.wrap = request.constraints.wrap.value_or(from.wrap);
  return from;
}

Result report_failure(const tiles::Failure& failure, const tiles::TileSet& set, const Log& log) {
  const std::string message =
      set.file.string() + ": no world was found: " + failure.cause + ". " +
      (failure.proven_impossible ? "This is proven impossible"
                                 : "This is not proven impossible: another " + log.name("seed") + " or more " +
                                       log.name("effort") + " may find one");
  return {{{"error", message},
           {"exit_code", Status::kCheckFailed},
           {"proven_impossible", failure.proven_impossible},
           {"cell", json_of(failure.cell, set.dimensions)},
           {"tiles", names_of(set, failure.tiles)}},
          "",
          Status::kCheckFailed,
          {message}};
}

// Adds the cells of each tile, in all its orientations, to `result`. Returns the commonest in words.
std::string report_frequencies(const tiles::TileSet& set, const tiles::World& world, bool all, const Log& log,
                               Json& result) {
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
  return all || counts.size() <= 12 ? text
                                    : text + "\n  and " + std::to_string(counts.size() - 12) + " rarer tiles; " +
                                          log.name("lists_all_tiles") + " lists all";
}

Result generate_world(GenerateWorld request, Step& step, Log& log) {
  const tiles::TileSet set = tiles::read_tileset(request.tileset);
  const std::optional<tiles::World> from = read_from(request, set);
  const tiles::Int3 size = from ? from->size : *request.size;
  tiles::GenerateSettings settings{size,          request.constraints.wrap.value_or(tiles::Wrap{}), request.seed,
                                   request.order, constraints_of(request.constraints, set, size),   request.effort};
  const WorldOutputs files(request, set, size);

  const bool uses_bake = !request.no_cache && settings.order == tiles::Order::kScanline;
  if (uses_bake && !request.radius) request.radius = baked_radius(set).value_or(default_radius(set));
  const auto& [pins, counts, border, ground, sky, walkable, wrap, connected] = request.constraints;
  step.depends_on(pins, counts, border, ground, sky, walkable, wrap, connected);
  step.depends_on(size, request.seed, request.region, request.chunk, request.order, uses_bake, request.radius,
                  request.effort);
  step.depends_on(request.exporting.instancing, request.exporting.engine, request.exporting.collision);
  Paths inputs = set.files, outputs = files.named();
  inputs.push_back(request.from);
  outputs.push_back(request.collision);
  if (step.can_skip(inputs, outputs)) return {};
  files.claim();
  for (const std::string& warning : set.warnings) log.warn(warning);

  tiles::CachedBake baked;
  if (uses_bake && !request.overwrite_edited && is_present(bake_path(set)) && !tiles::is_bake_file(bake_path(set))) {
    log.warn(bake_path(set).string() + " was not written by Groundwork, so it is kept; baked in memory");
    baked.neighbourhoods = bake(set, *request.radius);
    settings.neighbourhoods = &baked.neighbourhoods;
  } else if (uses_bake) {
    baked = load_or_bake(set, {request.radius, request.build.force});
    if (!baked.not_saved.empty())
      log.warn(baked.file.string() + ": " + baked.not_saved + "; baked in memory. To skip the cache, add " +
               log.name("no_cache"));
    settings.neighbourhoods = &baked.neighbourhoods;
  }
  const auto start = std::chrono::steady_clock::now();
  const tiles::Generated made =
      from ? regenerate(set, *from, for_setting("region", [&] { return region_of(*request.region, set, from->size); }),
                        settings)
      : request.chunk ? generate_chunk(set, *request.chunk, settings)
                      : generate(set, settings);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (made.failure) return report_failure(*made.failure, set, log);
  if (made.dropped_layout) {
    log.warn(
        "the set's layout was not used: it is for a whole world that does not wrap, and must agree with the size, the "
        "tiles and the constraints");
  }

  Json result{{"size", json_of(made.world.size, set.dimensions)},
              {"cells", made.world.cells.size()},
              {"seed", settings.seed},
              {"order", settings.order == tiles::Order::kScanline ? "scanline" : "fewest-options"},
              {"cached", false},
              {"bake_cached", baked.cached},
              {"solve_seconds", seconds},
              {"repairs", made.repairs},
              {"fell_back", made.fell_back}};
  step.begin_writing();
  const std::string names = files.write(made.world, log, result);
  const std::string frequencies = report_frequencies(set, made.world, request.lists_all_tiles, log, result);
  return {result, "Wrote " + names + ": " + tiles::text_of(made.world.size, set.dimensions, " x ") +
                      " cells, solved in " + to_fixed(seconds, 3) + " s with " + with_commas(made.repairs) +
                      " repairs" + frequencies};
}

}  // namespace

Report run(const GenerateWorld& request, const Context& context) {
  return run_step("tileworld generate", request, context, generate_world);
}

}  // namespace groundwork::jobs
