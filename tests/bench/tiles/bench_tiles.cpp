// usage: bench_tiles seeds|speed|scale|frequencies TILESET.json...
// Prints a line for each set. Times are CPU time, the best of three, and include the check of the finished world.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <map>
#include <set>

#include "groundwork/core/error.h"
#include "groundwork/tiles/generate.h"

namespace {

using namespace groundwork::tiles;

double now_s() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Int3 usual_size(const TileSet& set) { return set.dimensions == 2 ? Int3{256, 256, 1} : Int3{32, 32, 8}; }

GenerateSettings settings_for(Int3 size, int seed, const Neighbourhoods* baked) {
  GenerateSettings settings;
  settings.size = size;
  settings.seed = seed;
  settings.neighbourhoods = baked;
  return settings;
}

// The mean over the seeds.
double seconds_to_solve(const TileSet& set, Int3 size, const Neighbourhoods* baked, int seeds) {
  double best = INFINITY;
  for (int run = 0; run < 3; ++run) {
    const double start = now_s();
    for (int seed = 1; seed <= seeds; ++seed) {
      if (generate(set, settings_for(size, seed, baked)).failure) return NAN;
    }
    best = std::min(best, (now_s() - start) / seeds);
  }
  return best;
}

// A kind is a look, so variants that look the same count as one.
bool run_seeds(const TileSet& set, const Neighbourhoods& baked) {
  int valid = 0, fell_back = 0;
  std::size_t fewest_kinds = SIZE_MAX, commonest = 0, repairs = 0;
  for (int seed = 1; seed <= 100; ++seed) {
    const Generated result = generate(set, settings_for(usual_size(set), seed, &baked));
    if (result.failure) continue;
    ++valid;
    fell_back += result.fell_back;
    repairs += result.repairs;
    const std::vector<std::size_t> counts = count_tiles(set, result.world);
    std::map<std::vector<Colour>, std::size_t> kinds;
    for (std::size_t tile = 0; tile < counts.size(); ++tile) {
      if (counts[tile] > 0) commonest = std::max(commonest, kinds[set.oriented[tile].look.colours] += counts[tile]);
    }
    fewest_kinds = std::min(fewest_kinds, kinds.size());
  }
  const double cells = volume(usual_size(set));
  std::printf(
      "%3d of 100 valid, at least %3zu kinds, commonest at most %4.1f %%, %5.2f repairs in 100 cells, "
      "%d fell back\n",
      valid, fewest_kinds, 100 * commonest / cells, repairs / cells, fell_back);
  return valid == 100 && fewest_kinds >= 5 && commonest <= 0.9 * cells;
}

// Returns how many times faster the cache is.
double run_speed(const TileSet& set, const Neighbourhoods& baked) {
  const Int3 size = set.dimensions == 2 ? Int3{1024, 1024, 1} : Int3{32, 32, 8};
  const int seeds = set.dimensions == 2 ? 1 : 20;
  const double cached = seconds_to_solve(set, size, &baked, seeds), live = seconds_to_solve(set, size, nullptr, seeds);
  std::printf("%-12s cached %7.4f s (%5.2f M cells/s), live %7.4f s, %4.1f times\n",
              text_of(size, set.dimensions, "x").c_str(), cached, volume(size) / cached / 1e6, live, live / cached);
  return live / cached;
}

void run_scale(const TileSet& set, const Neighbourhoods& baked) {
  for (const int side : set.dimensions == 2 ? std::array{64, 512, 2048} : std::array{32, 64, 256}) {
    const Int3 size{side, side, set.dimensions == 2 ? 1 : 8};
    const double seconds = seconds_to_solve(set, size, &baked, side <= 64 ? 10 : 1);
    std::printf(" %s: %.0f cells/s", text_of(size, set.dimensions, "x").c_str(), volume(size) / seconds);
  }
  std::puts("");
}

void run_frequencies(const TileSet& set, const Neighbourhoods& baked) {
  std::vector<double> difference(set.oriented.size());
  for (int run = 0; run < 6; ++run) {
    GenerateSettings settings = settings_for(usual_size(set), run, &baked);
    settings.order = run % 2 == 0 ? Order::kScanline : Order::kFewestOptions;
    for (const TileId tile : generate(set, settings).world.cells) difference[tile] += run % 2 == 0 ? 1 : -1;
  }
  double total = 0;
  for (const double cells : difference) total += std::abs(cells);
  std::printf("total variation between the orders %.2f\n",
              total / 6 / volume(settings_for(usual_size(set), 0, nullptr).size));
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string mode = argc > 2 ? argv[1] : "";
  if (!std::set<std::string>{"seeds", "speed", "scale", "frequencies"}.contains(mode)) {
    std::fputs("usage: bench_tiles seeds|speed|scale|frequencies TILESET.json...\n", stderr);
    return 2;
  }
  bool passed = true;
  double log_gain = 0;
  for (int i = 2; i < argc; ++i) {
    const TileSet set = read_tileset(argv[i]);
    const double start = now_s();
    const Neighbourhoods baked = bake(set, default_radius(set));
    std::printf("%-9s ", set.file.stem().c_str());
    if (mode == "speed") std::printf("bake %5.3f s, ", now_s() - start);
    if (mode == "speed") log_gain += std::log(run_speed(set, baked));
    if (mode == "seeds") passed &= run_seeds(set, baked);
    if (mode == "scale") run_scale(set, baked);
    if (mode == "frequencies") run_frequencies(set, baked);
    std::fflush(stdout);
  }
  if (mode == "speed")
    std::printf("The cache gains %.1f times, as a geometric mean\n", std::exp(log_gain / (argc - 2)));
  return passed ? 0 : 1;
} catch (const groundwork::Error& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 3;
}
