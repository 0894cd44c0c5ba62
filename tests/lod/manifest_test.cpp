#include "groundwork/lod/manifest.h"

#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/lod/targets.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

// A 2 m model, under a view that is 2 m high at 1 m and 1000 pixels high.
LodManifest three_levels(const std::vector<double>& distances = {}) {
  LodManifest manifest{LodKind::kMesh, "split", {{0, 0, 0}, {1, 2, 1}}, {1, 90, 1000}, {}, 0};
  manifest.levels = {
      {"a \"0\".glb", 5000, {}, {}, 0}, {"b", 1500, {0, 0, 0.01}, {}, 0}, {"c", 300, {0, 0, 0.05}, {}, 0}};
  set_distances(manifest, distances);
  return manifest;
}

TEST(Thresholds, ALevelStartsWhereItsErrorSpansThePixelError) {
  LodManifest manifest = three_levels();
  EXPECT_NEAR(manifest.levels[1].distance, 5, 1e-9);
  EXPECT_NEAR(manifest.levels[2].distance, 25, 1e-9);
  EXPECT_NEAR(manifest.cull_distance, 1000, 1e-9);
  EXPECT_NEAR(manifest.screen_heights()[0], 0.2, 1e-9);
  EXPECT_NEAR(manifest.screen_heights()[2], 0.001, 1e-9);
  manifest.view.pixel_error = 2;
  set_distances(manifest);
  EXPECT_NEAR(manifest.levels[1].distance, 2.5, 1e-9);
}

TEST(Thresholds, ChosenDistancesKeepTheCullPoint) {
  const LodManifest manifest = three_levels({20, 50});
  for (const auto& [distance, level] :
       {std::pair{0.0, 0u}, {19.9, 0u}, {20.0, 1u}, {45.0, 1u}, {50.0, 2u}, {999.0, 2u}, {1001.0, 3u}}) {
    EXPECT_EQ(select_level(manifest, distance), level) << distance;
  }
  EXPECT_TRUE(throws(ErrorKind::kUsage, "need 2 distances", [] { three_levels({20}); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "rise", [] { three_levels({50, 20}); }));
}

TEST(Thresholds, BiasMovesThemAndHysteresisStopsFlicker) {
  const LodManifest manifest = three_levels({20, 50});
  EXPECT_EQ(select_level(manifest, 39, {2, 0, {}}), 0u);
  EXPECT_EQ(select_level(manifest, 22.1, {1, 0.1, 0}), 1u);
  EXPECT_EQ(select_level(manifest, 17.9, {1, 0.1, 1}), 0u);
  Random random(1);
  for (int i = 0; i < 200; ++i)
    EXPECT_EQ(select_level(manifest, random.uniform(18.1f, 21.9f), {1, 0.1, i % 2}), i % 2u);
}

TEST(Manifest, FitsItsSchemaAndReadsBack) {
  const TempDir folder;
  const std::string json = to_json(three_levels());
  EXPECT_TRUE(fits_schema("lod", json));
  write_file(folder / "a.lod.json", json);
  EXPECT_EQ(to_json(read_manifest(folder / "a.lod.json")), json);
  write_file(folder / "b.lod.json", R"({"version": 2, "levels": []})");
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "b.lod.json: version", [&] { read_manifest(folder / "b.lod.json"); }));
}

TEST(Targets, AreCapsInOrder) {
  EXPECT_EQ(budgets_for({LodTargets::kRatios, {2, 0.29, 0.001}}, 100), (std::vector<std::size_t>{100, 29, 1}));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "fall", [] { validate({LodTargets::kCounts, {300, 1500}}); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "rise", [] { validate({LodTargets::kErrors, {0.1, 0}}); }));
}

}  // namespace
}  // namespace groundwork::test
