#include "field/deposit.h"
#include "navigation/place.h"
#include "navigation/plots.h"
#include "navigation/sight.h"
#include "scenes.h"
#include "schedule/census.h"

namespace groundwork::test {
namespace {
using namespace collide;

// More than one band, slab and word.
constexpr Extent kCells{{19, 37, 128}};
constexpr Extent kAround{{3, 3, 3}};

template <typename Test>
BitGrid cells_where(const Test& passes) {
  BitGrid grid(kCells);
  for_cells(kCells, {}, kCells, [&](Coord cell) {
    if (passes(cell)) grid.set(cell);
  });
  return grid;
}

BitGrid random_cells(std::uint32_t one_in, Random& random) {
  return cells_where([&](Coord) { return random.below(one_in) == 0; });
}

int differences(const BitGrid& a, const BitGrid& b) {
  int count = 0;
  for_cells(kCells, {}, kCells, [&](Coord cell) { count += a.at(cell) != b.at(cell); });
  return count;
}

TEST(Sight, CountsTheDirectionsAsSingleLinesDo) {
  Random random(1);
  const BitGrid solid = random_cells(30, random);
  const BitGrid sources = cells_where([&](Coord cell) { return random.below(1000) == 0 && !solid.at(cell); });
  std::vector<std::uint64_t> directions(kCells.count());
  const auto follow = [&](Coord cell, Coord step, int run, int direction) {
    while (kCells.contains(cell) && !solid.at(cell)) {
      directions[kCells.index(cell)] |= std::uint64_t{1} << direction;
      cell = cell + Coord{step.x, step.y, 0};
      if ((step.x != 0 ? cell.x : cell.y) % run == 0) cell.z += step.z;
    }
  };
  for_cells(kCells, {}, kCells, [&](Coord cell) {
    for (int i = 0; i < 27 && sources.at(cell); ++i) {
      const Coord step = kAround.at(i) - Coord{1, 1, 1};
      const bool is_upright = step.x == 0 && step.y == 0;
      if (step != Coord{}) follow(cell, step, 1, is_upright ? 13 : i);
      if (step.z != 0 && !is_upright) follow(cell, step, 3, 27 + i);
    }
  });
  const std::vector<BitGrid> seen = cells_in_sight(solid, sources, 2);
  for (const int n : {0, 1})
    EXPECT_EQ(
        differences(seen[n], cells_where([&](Coord c) { return std::popcount(directions[kCells.index(c)]) > n; })), 0);
}

TEST(Sight, CellsGrowAsTheyWouldOneByOne) {
  Random random(2);
  const BitGrid solid = random_cells(3, random), first = random_cells(200, random);
  const auto any_around = [](Coord cell, const auto& counts) {
    for (int i = 0; i < 27; ++i) {
      if (const Coord step = kAround.at(i) - Coord{1, 1, 1}; counts(cell + step, step)) return true;
    }
    return false;
  };
  BitGrid cells = first;
  spread(solid, 1, cells);
  const auto shares_face = [&](Coord other, Coord step) { return length(to_vec3(step)) == 1 && first.at(other); };
  EXPECT_EQ(differences(cells, cells_where([&](Coord c) {
                          return first.at(c) || (!solid.at(c) && any_around(c, shares_face));
                        })),
            0);

  BitGrid expected = cells = first;
  open_to_surfaces(solid, cells);
  const auto is_open = [&](Coord other, Coord) { return expected.at(other) && !solid.at(other); };
  for (const bool into_any : {true, false})
    expected =
        cells_where([&](Coord c) { return expected.at(c) || ((into_any || solid.at(c)) && any_around(c, is_open)); });
  EXPECT_EQ(differences(cells, expected), 0);
}

// Level sheets over the columns from `low` to `high`, at the height of `low`.
DensityField sheet(Vec3 size_m, Coord low, Coord high, float depth) {
  Gaussians discs;
  for_cells({{1000, 1000, 1000}}, low, {high.x, high.y, low.z},
            [&](Coord cell) { discs.push_back(floor_disc(to_vec3(cell) * kCellM, kCellM, depth)); });
  DensityField field(size_m, kCellM);
  deposit(discs, every_leaf, kSolidDepth, field);
  return field;
}

TEST(SurveyField, KeepsTheSumOfItsParts) {
  constexpr Vec3 kSize{3, 3, 7};
  const DensityField faint = sheet(kSize, {5, 5, 64}, {20, 20}, 0.25f);
  SurveyField field(kSize, kCellM);
  field.add(faint);
  EXPECT_FALSE(field.solid.any({}, field.solid.cells()));
  field.add(faint);
  for_cells(field.solid.cells(), {0, 0, 60}, {30, 30, 70},
            [&](Coord cell) { ASSERT_NEAR(field.at(cell), 2 * faint.at(cell), 2 / 512.f); });
  EXPECT_TRUE(field.solid.at({10, 10, 64}));
  EXPECT_FALSE(field.dense.at({10, 10, 64}));
  EXPECT_EQ(field.at({-1, 10, 64}), 0);
}

TEST(Plots, JoinIntoFloorsAcrossSquaresButNotAcrossLevels) {
  constexpr Vec3 kSize{6, 6, 7};
  SurveyField field(kSize, kCellM);
  field.add(sheet(kSize, {4, 4, 10}, {40, 26}, 1));
  field.add(sheet(kSize, {20, 20, 63}, {26, 40}, 1));
  const Spans spans(field, {});
  const Plots plots(spans, [&](std::uint32_t i) { return spans[i].standable; });
  EXPECT_EQ(plots.count(), 3 * 2 + 2);
  EXPECT_EQ(plots.floor_count(), 2);
  plots.for_each([&](std::uint32_t i) { EXPECT_EQ(plots.floor_of(i), spans[i].height_m > 3 ? 1 : 0); });
}

TEST(Cells, GrowOnlyOnWideGroundOfLargeSplats) {
  const Lattice finest{kCellM};
  EXPECT_EQ(cell_m_for(4000, finest, 0.2f, {}), kCellM);
  EXPECT_FLOAT_EQ(cell_m_for(6000, finest, 0.2f, {}), 0.12f);
  EXPECT_FLOAT_EQ(cell_m_for(90'000, finest, 0.2f, {}), kCoarsestCellM);
  EXPECT_EQ(cell_m_for(90'000, finest, 0.04f, {}), kCellM);
  EXPECT_EQ(cell_m_for(90'000, finest, 0.2f, {.radius_m = 0.1f}), kCellM);
  EXPECT_EQ(cell_m_for(90'000, {0.5f}, 1.5f, {}), 0.5f);
}

}  // namespace
}  // namespace groundwork::test
