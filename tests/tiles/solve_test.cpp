#include <set>
#include <utility>

#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "sets.h"
#include "solve/regions.h"

namespace groundwork::test {
namespace {

using namespace tiles;

// Tiles with random sockets. Few tiles for many labels make a hard or impossible set.
TileSet random_set(std::uint64_t seed, int count, int labels, int dimensions) {
  Random random(seed);
  std::string list;
  for (int tile = 0; tile < count; ++tile) {
    list.append(tile > 0 ? "," : "").append(R"({"name": "t)").append(std::to_string(tile)).append(R"(", "sockets": {)");
    for (int side = 0; side < 2 * dimensions; ++side) {
      list.append(side > 0 ? ",\"" : "\"")
          .append(kSideNames[side])
          .append("\":\"")
          .append(std::to_string(random.below(labels))) += '"';
    }
    list += "}}";
  }
  return set_of("\"dimensions\": " + std::to_string(dimensions) + ", \"tiles\": [" + list + "]");
}

// Independent of verify().
bool is_valid(const TileSet& set, const World& world) {
  bool valid = world.cells.size() == volume(world.size);
  for_each_cell({{}, world.size}, [&](Int3 at) {
    for (int axis = 0; axis < 3 && valid; ++axis) {
      Int3 next = at;
      next[axis] = (at[axis] + 1) % world.size[axis];
      if (next[axis] > 0 || world.wrap[axis]) valid = set.fits(world[at], 2 * axis + 1, world[next]);
    }
  });
  return valid;
}

// Arc consistency by its definition: remove any option that lacks support, until none does.
std::vector<std::set<int>> brute_force(const TileSet& set, const Region& box, int centre) {
  std::set<int> all;
  for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) all.insert(static_cast<int>(tile));
  std::vector<std::set<int>> options(volume(box.size()), all);
  const auto at = [&](Int3 offset) -> std::set<int>& {
    return options[index_of(difference(offset, box.low), box.size())];
  };
  at({}) = {centre};
  for (bool changed = true; std::exchange(changed, false);) {
    for_each_cell(box, [&](Int3 offset) {
      for (int side = 0; side < 6; ++side) {
        Int3 next = offset;
        next[side / 2] += side % 2 * 2 - 1;
        if (!box.contains(next)) continue;
        const std::set<int>& there = at(next);
        changed |=
            0 < std::erase_if(at(offset), [&](int tile) {
              return std::none_of(there.begin(), there.end(), [&](int other) { return set.fits(tile, side, other); });
            });
      }
    });
  }
  return options;
}

// Plain backtracking over the cells in order.
bool has_solution(const TileSet& set, World& world, std::size_t cell = 0) {
  if (cell == world.cells.size()) return is_valid(set, world);
  const Int3 at = place_of(cell, world.size);
  for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
    world.cells[cell] = static_cast<TileId>(tile);
    if (at[0] > 0 && !set.fits(world.cells[cell - 1], 1, tile)) continue;
    if (at[1] > 0 && !set.fits(world.cells[cell - world.size[0]], 3, tile)) continue;
    if (has_solution(set, world, cell + 1)) return true;
  }
  return false;
}

TEST(Bake, EveryNeighbourhoodEqualsBruteForceArcConsistency) {
  std::vector<std::pair<TileSet, int>> cases{
      {sample_set("roads"), 2}, {random_set(1, 70, 9, 2), 1}, {random_set(2, 130, 14, 2), 1}};
  for (int seed = 0; seed < 6; ++seed) cases.emplace_back(random_set(seed, 9, 3 + seed / 3, 2), 2);
  for (int seed = 0; seed < 3; ++seed) cases.emplace_back(random_set(seed, 10, 2 + seed / 2, 3), 1 + seed % 2);
  std::size_t kept = 0, removed = 0;
  for (const auto& entry : cases) {
    const TileSet& set = entry.first;
    for (const NeighbourhoodTable& table : bake(set, entry.second).tables) {
      for (int tile = 0; tile < static_cast<int>(set.oriented.size()); ++tile) {
        const std::vector<std::set<int>> expected = brute_force(set, table.box, tile);
        for (std::size_t cell = 0; cell < expected.size(); ++cell) {
          std::set<int> baked;
          for (std::size_t other = 0; other < set.oriented.size(); ++other) {
            if (table.allows(tile, sum(place_of(cell, table.box.size()), table.box.low), other))
              baked.insert(static_cast<int>(other));
          }
          ASSERT_EQ(baked, expected[cell]);
          kept += baked.size();
          removed += set.oriented.size() - baked.size();
        }
      }
    }
  }
  EXPECT_GT(kept, 1000);
  EXPECT_GT(removed, 1000);
}

TEST(Bake, RemovesNoOptionThatAValidWorldUses) {
  std::size_t checked = 0;
  for (const TileSet& set : {sample_set("roads"), sample_set("harbour"), random_set(3, 24, 3, 2)}) {
    const Neighbourhoods baked = bake(set, 2);
    for (int seed = 0; seed < 3; ++seed) {
      const World world =
          generate(set, settings_of({12, 12, set.dimensions == 3 ? 6 : 1}, seed)).world;  // without the cache
      ASSERT_TRUE(is_valid(set, world));
      for (const NeighbourhoodTable& table : baked.tables) {
        for_each_cell({difference({}, table.box.low), sum(difference(world.size, table.box.end), {1, 1, 1})},
                      [&](Int3 at) {
                        for_each_cell(table.box, [&](Int3 offset) {
                          ++checked;
                          ASSERT_TRUE(table.allows(world[at], offset, world[sum(at, offset)]));
                        });
                      });
      }
    }
  }
  EXPECT_GT(checked, 10000);
}

TEST(Bake, AStaleOrDamagedCacheIsRebuilt) {
  const TempDir dir;
  TileSet set = sample_set("roads"), other = random_set(1, 11, 2, 2);
  set.file = other.file = dir / "set.json";
  const CachedBake first = load_or_bake(set);
  EXPECT_FALSE(first.cached);
  EXPECT_TRUE(load_or_bake(set).cached);
  const std::string whole = read_bytes(first.file);
  for (std::size_t at = 0; at < whole.size(); at += 13) {
    std::string damaged = whole;
    damaged[at] ^= 1;
    write_file(first.file, at % 2 == 0 ? damaged : whole.substr(0, at));
    ASSERT_FALSE(load_or_bake(set).cached) << at;
    ASSERT_EQ(read_bytes(first.file), whole);
  }
  EXPECT_FALSE(load_or_bake(set, {.radius = 3}).cached);
  EXPECT_EQ(load_or_bake(set).neighbourhoods.radius, 3);
  EXPECT_FALSE(load_or_bake(other).cached);
}

TEST(Generate, AgreesWithExhaustiveSearchOnWhatIsPossible) {
  int possible = 0, impossible = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const TileSet set = random_set(seed, 6, 3, 2);
    const Neighbourhoods baked = bake(set, 2);
    GenerateSettings settings =
        settings_of({1 + seed % 5, 1 + seed / 5 % 4, 1}, seed, seed % 3 == 0 ? nullptr : &baked);
    settings.wrap = {seed % 7 < 3, seed % 11 < 4, false};
    World scratch{.size = settings.size, .wrap = settings.wrap, .cells = std::vector<TileId>(volume(settings.size))};
    const Generated result = generate(set, settings);
    ASSERT_EQ(!result.failure, has_solution(set, scratch)) << seed;
    ASSERT_TRUE(result.failure ? result.failure->proven_impossible : is_valid(set, result.world)) << seed;
    ++(result.failure ? impossible : possible);
  }
  EXPECT_GT(possible, 30);
  EXPECT_GT(impossible, 30);
}

TEST(Generate, FillsHardAndLargeSetsByEveryMethod) {
  std::size_t repairs = 0;
  for (const TileSet& set :
       {random_set(1, 40, 5, 2), random_set(2, 100, 7, 2), random_set(3, 2000, 30, 2), random_set(4, 90, 3, 3)}) {
    const Neighbourhoods baked = bake(set, 1);
    for (int method = 0; method < 4; ++method) {
      GenerateSettings settings = settings_of(set.dimensions == 2 ? Int3{30, 20, 1} : Int3{8, 5 + method, 6}, method,
                                              method == 1 ? nullptr : &baked);
      if (method == 2) settings.order = Order::kFewestOptions;
      settings.wrap = {method == 3, false, false};
      const Generated result = generate(set, settings);
      ASSERT_FALSE(result.failure) << result.failure->cause;
      EXPECT_TRUE(is_valid(set, result.world));
      repairs += result.repairs;
    }
  }
  EXPECT_GT(repairs, 0);
}

TEST(Generate, FollowsTheWeightsAndTheSeed) {
  const std::string sockets = R"("sockets": {"-x": "s", "+x": "s", "-y": "s", "+y": "s"}})";
  const TileSet set = set_of(R"("tiles": [{"name": "a", )" + sockets + R"(, {"name": "b", "weight": 3, )" + sockets +
                             R"(, {"name": "never", "weight": 0, )" + sockets + "]");
  const Neighbourhoods baked = bake(set, 2);
  GenerateSettings settings = settings_of({100, 100, 1}, 1, &baked);
  settings.constraints.pins = {{one_cell({5, 5, 0}), {2}}};
  for (const Order order : {Order::kScanline, Order::kFewestOptions}) {
    settings.order = order;
    const std::vector<std::size_t> counts = count_tiles(set, generate(set, settings).world);
    EXPECT_NEAR(counts[1], 7500, 200);
    EXPECT_EQ(counts[2], 1);
  }
  // Each cell takes the next number of the seed's sequence, whatever the compiler.
  Random random(7);
  for (const TileId tile : generate(set, settings_of({9, 9, 1}, 7, &baked)).world.cells)
    EXPECT_EQ(tile, random.next() >> 62 != 0);
}

TEST(Generate, MeetsAllConstraintsAtOnce) {
  const TileSet set = sample_set("roads");
  const Neighbourhoods baked = bake(set, 2);
  for (int seed = 0; seed < 10; ++seed) {
    GenerateSettings settings = settings_of({24, 20, 1}, seed, &baked);
    settings.wrap = {seed % 2 == 0, false, false};
    Constraints& constraints = settings.constraints;
    constraints.border = select_tiles(set, "grass");
    constraints.pins = {{one_cell({3, 3, 0}), select_tiles(set, "bend@0")},
                        {one_cell({20, 16, 0}), select_tiles(set, "straight")},
                        {{{8, 8, 0}, {14, 12, 1}}, select_tiles(set, "grass")}};
    constraints.counts = {{select_tiles(set, "junction"), 6, 6}};
    constraints.connected = true;
    const Generated result = generate(set, settings);
    ASSERT_FALSE(result.failure) << result.failure->cause;
    EXPECT_TRUE(is_valid(set, result.world));
    EXPECT_EQ(name_of(set, result.world[{3, 3, 0}]), "bend@0");
    EXPECT_EQ(name_of(set, result.world[{7, 19, 0}]), "grass");
    std::size_t junctions = 0;
    for (const TileId tile : result.world.cells) junctions += name_of(set, tile).starts_with("junction");
    EXPECT_EQ(junctions, 6);
  }
}

TEST(Generate, SaysWhatIsProvenImpossible) {
  const TileSet set = sample_set("roads");
  GenerateSettings settings = settings_of({9, 9, 1});
  settings.constraints.pins = {{one_cell({1, 4, 0}), select_tiles(set, "straight@0")}, {one_cell({2, 4, 0}), {0}}};
  const Failure clash = generate(set, settings).failure.value();
  EXPECT_TRUE(clash.proven_impossible);
  EXPECT_NE(clash.cause.find("straight@0"), std::string::npos);
  EXPECT_EQ(clash.cell[1], 4);

  settings.constraints.pins = {{one_cell({1, 4, 0}), {1}}, {one_cell({7, 4, 0}), {1}}, {{{4, 0, 0}, {5, 9, 1}}, {0}}};
  settings.constraints.connected = true;
  EXPECT_TRUE(generate(set, settings).failure.value().proven_impossible);

  // Roads that stay inside have an even number of junctions, which no check here can prove.
  settings.constraints = {};
  settings.constraints.border = {0};
  settings.constraints.counts = {{select_tiles(set, "junction"), 1, 1}};
  settings.effort = 0.002;
  EXPECT_FALSE(generate(set, settings).failure.value().proven_impossible);
}

TEST(Generate, RedoesOnlyTheRegion) {
  const TileSet set = sample_set("roads");
  const World first = generate(set, settings_of({20, 20, 1})).world;
  const Region region{{4, 5, 0}, {15, 14, 1}};
  const World second = regenerate(set, first, region, settings_of({}, 1)).world;
  ASSERT_TRUE(is_valid(set, second));
  EXPECT_NE(first, second);
  for_each_cell({{}, first.size}, [&](Int3 at) { EXPECT_TRUE(region.contains(at) || first[at] == second[at]); });
}

TEST(Generate, ChunksFitEachOtherAndDiffer) {
  for (const TileSet& set : {sample_set("roads"), sample_set("harbour"), random_set(1, 40, 4, 2)}) {
    const Neighbourhoods baked = bake(set, 2);
    const Int3 size{11, 10, set.dimensions == 3 ? 3 : 1};
    GenerateSettings settings = settings_of(size, 5, &baked);
    if (set.dimensions == 3) settings.constraints.ground = select_tiles(set, "ground*");
    World all{.size = {3 * size[0], 3 * size[1], size[2]}, .cells = std::vector<TileId>(9 * volume(size))};
    std::set<std::vector<TileId>> different;
    for_each_cell({{}, {3, 3, 1}}, [&](Int3 chunk) {
      const World piece = generate_chunk(set, {chunk[0] - 1, chunk[1] - 2}, settings).world;
      ASSERT_EQ(piece.cells.size(), volume(size));
      different.insert(piece.cells);
      for_each_cell({{}, size}, [&](Int3 at) {
        all.cells[index_of(sum(at, {chunk[0] * size[0], chunk[1] * size[1], 0}), all.size)] = piece[at];
      });
    });
    EXPECT_TRUE(is_valid(set, all));
    EXPECT_EQ(different.size(), 9);
  }
}

TEST(Generate, ChunksNeedAPeriodicBaseAndRefuseGlobalConstraints) {
  const TileSet finite = set_of(R"("tiles": [{"name": "a", "sockets": {"-x": "l", "+x": "r", "-y": "s", "+y": "s"}}])");
  GenerateSettings settings = settings_of({8, 8, 1});
  EXPECT_NE(generate_chunk(finite, {0, 0}, settings).failure.value().cause.find("periodic"), std::string::npos);
  settings.constraints.connected = true;
  EXPECT_TRUE(throws(ErrorKind::kUsage, "connectivity", [&] {
    generate_chunk(sample_set("roads"), {0, 0}, settings);
  }));
}

TEST(Verify, FindsEachKindOfFault) {
  const TileSet set = sample_set("roads");
  const TileId road = select_tiles(set, "straight@0")[0];
  World world{.size = {2, 3, 1}, .cells = {road, road, 0, 0, road, road}};
  EXPECT_TRUE(verify(set, world).valid());
  Constraints constraints;
  constraints.connected = true;
  constraints.counts = {{{0}, 3, 4}};
  constraints.sky = {0};
  EXPECT_EQ(verify(set, world, constraints).broken_constraints, 4);
  world.cells[1] = 0;
  EXPECT_EQ(verify(set, world).bad_pairs, 1);
  world.wrap = {true, false, false};
  EXPECT_EQ(verify(set, world).bad_pairs, 2);
}

// A junction has an odd number of arms, so a single one needs a road to the edge.
TEST(Counts, OneOfATileThatComesInPairsIsFoundInALargeWorld) {
  const TileSet set = sample_set("roads");
  for (const std::size_t wanted : {1, 7}) {
    GenerateSettings settings = settings_of({400, 400, 1}, wanted);
    settings.constraints.counts = {{select_tiles(set, "junction"), wanted, wanted}};
    const Generated made = generate(set, settings);
    ASSERT_FALSE(made.failure) << made.failure->cause;
    std::size_t found = 0;
    for (const TileId tile : select_tiles(set, "junction")) found += count_tiles(set, made.world)[tile];
    EXPECT_EQ(found, wanted);
  }
}

}  // namespace
}  // namespace groundwork::test
