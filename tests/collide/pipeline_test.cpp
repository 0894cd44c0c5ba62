#include "groundwork/collide/blocks.h"

#include <tbb/global_control.h>

#include <numeric>

#include "groundwork/mesh/repair.h"
#include "groundwork/splat/write.h"
#include "groundwork/walk/walk.h"
#include "scenes.h"
#include "schedule/pipeline.h"
#include "simplify/stitch.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;

class Blocks : public testing::Test {
 protected:
  BlockJob job(std::size_t shards) const {
    return {{folder_ / "scene.ply"}, {}, settings_, {kLeastMaxMemoryBytes, shards, folder_ / "work", "key"}};
  }
  MergedCollision in_shards(const Splats& splats, std::size_t shards) {
    write_splat_ply(folder_ / "scene.ply", splats);
    for (std::size_t shard = shards; shard-- > 0;) job(shards).build(shard);
    BlockJob merging = job(1);
    MergedCollision result = merging.merge();
    blocks_ = merging.counts().all;
    return result;
  }

  TempDir folder_;
  CollisionSettings settings_ = upright();
  std::size_t blocks_ = 0;
};

// There is ground everywhere, and 99 % of it lies within `within_m`.
void expect_ground(const Mesh& mesh, const Box& area, float within_m) {
  const MeshTracer tracer(mesh);
  Random random(3);
  int bumps = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 point{random.uniform(area.min.x, area.max.x), random.uniform(area.min.y, area.max.y), area.min.z + 1};
    const float error_m = std::abs(ground_below(tracer, point) - area.min.z);
    ASSERT_LT(error_m, within_m + 0.1f) << point.x << ", " << point.y;
    bumps += error_m > within_m;
  }
  EXPECT_LE(bumps, 20);
}

// Within a budget far below any that a user may give, so that a small scene is cut into tiles.
MergedCollision in_tiles(const Splats& splats, const CollisionSettings& settings, double working_bytes) {
  const auto budget = static_cast<std::uint64_t>(collide::kProgramBytes + working_bytes);
  MergedCollision result = collide::Pipeline(collide::source_of(splats), settings, {budget, 1, {}, {}}).run({});
  EXPECT_TRUE(result.is_cut_to_fit);
  return result;
}

double walkable_m2(const Mesh& mesh) {
  const std::vector<double> islands = NavigationMesh(mesh, {}).islands_m2();
  return std::accumulate(islands.begin(), islands.end(), 0.0);
}

TEST(Tiles, AClosedHallStaysClosedWhereverItIsCut) {
  Random random(1);
  // These give about 2, 6 and 45 tiles.
  for (const auto& [bytes, more_triangles] : {std::pair{40e6, 300}, {25e6, 750}, {15e6, 2250}}) {
    const Vec3 corner = random.direction() * 40;
    const Splats hall = Scene().box(corner, corner + Vec3{14, 9, 2.8f}).splats;
    CollisionSettings settings = upright();
    settings.voxel_m = random.uniform(0.06f, 0.1f);
    const Collision merged = in_tiles(hall, settings, bytes), whole = generate_collision(hall, settings);
    EXPECT_NE(merged.mesh, whole.mesh);
    EXPECT_EQ(count_defects(merged.mesh), MeshDefects{}) << bytes;
    EXPECT_NEAR(surface_area(merged.mesh), surface_area(whole.mesh), 4);
    EXPECT_EQ(merged.floor_m2, whole.floor_m2);
    EXPECT_LT(merged.mesh.triangles.size(), whole.mesh.triangles.size() + more_triangles);
    expect_ground(merged.mesh, {corner + Vec3{0.4f, 0.4f, 0}, corner + Vec3{13.6f, 8.6f, 0}}, 0.03f);
    const NavigationMesh navigation(merged.mesh, {});
    EXPECT_EQ(navigation.walk(merged.mesh, {{corner + Vec3{1, 1, 0}, corner + Vec3{13, 8, 0}}}).front().outcome,
              RouteOutcome::kArrived);
  }
}

TEST(Tiles, GiveTheWalkableAreaOfOnePieceOnAnyNumberOfThreads) {
  const Splats rooms = samples::make_rooms(1, 3).splats;
  const Mesh tiled = in_tiles(rooms, upright(), 30e6).mesh;
  EXPECT_NEAR(walkable_m2(tiled) / walkable_m2(generate_collision(rooms, upright()).mesh), 1, 0.02);
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  EXPECT_EQ(in_tiles(rooms, upright(), 30e6).mesh, tiled);
}

TEST_F(Blocks, ARealScanHasTheSameWalkableAreaInTheLeastMemory) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto within = [&](std::uint64_t bytes) {
    return BlockJob({shared_dir() / "data/scenes/flat.sog"}, {}, settings_, {bytes, 1, folder_ / "work", "key"}).run();
  };
  const Collision whole = within(kDefaultMaxMemoryBytes);
  EXPECT_FALSE(fs::exists(folder_ / "work"));
  const MergedCollision cut = within(kLeastMaxMemoryBytes);
  EXPECT_TRUE(cut.is_cut_to_fit);
  EXPECT_NEAR(walkable_m2(cut.mesh) / walkable_m2(whole.mesh), 1, 0.02);
}

TEST_F(Blocks, ASmallScanNeedsNoFilesAndAnyShardsGiveItsMesh) {
  const Splats rooms = samples::make_rooms(1, 3).splats;
  write_splat_ply(folder_ / "scene.ply", rooms);
  BlockJob alone = job(1);
  const Mesh mesh = alone.run().mesh;
  EXPECT_EQ(alone.counts().all, 0);
  EXPECT_FALSE(fs::exists(folder_ / "work"));
  EXPECT_EQ(mesh, generate_collision(read_splats({folder_ / "scene.ply"}).splats, settings_).mesh);
  for (const std::size_t shards : {2, 5}) {
    EXPECT_EQ(in_shards(rooms, shards).mesh, mesh);
    EXPECT_EQ(blocks_, shards);
  }
}

TEST_F(Blocks, PlacesKilometresApartAllGetTheirFloors) {
  const Splats splats = Scene().box({0, 0, 0}, {8, 5, 2.6f}).box({5000, 3000, 40}, {5008, 3005, 42.6f}).splats;
  EXPECT_FALSE(generate_collision_within(kDefaultMaxMemoryBytes, splats, settings_));
  const MergedCollision merged = in_shards(splats, 1);
  EXPECT_EQ(blocks_, 2);
  EXPECT_EQ(merged.mesh, generate_collision(read_splats({folder_ / "scene.ply"}).splats, settings_).mesh);
  expect_ground(merged.mesh, {{0.4f, 0.4f, 0}, {7.6f, 4.6f, 0}}, 0.03f);
  expect_ground(merged.mesh, {{5000.4f, 3000.4f, 40}, {5007.6f, 3004.6f, 40}}, 0.03f);
}

TEST_F(Blocks, ALongRoadKeepsAllItsFloorEvenFarFromTheDetail) {
  Splats road = Scene({.spacing_m = 0.3f}).floor(12, 0, 688, 6).splats;
  Random random(2);
  for (const float x : {0.f, 688.f})
    samples::cover(road, samples::Quad{{x, 0, 0}, {12, 0, 0}, {0, 6, 0}}, {.spacing_m = 0.035f}, random);
  expect_ground(in_shards(road, 1).mesh, {{0.5f, 0.7f, 0}, {699.5f, 5.3f, 0}}, 0.25f);
  EXPECT_GT(blocks_, 2);
}

TEST_F(Blocks, BoundsBudgetsEditsAndBarriersApplyToTheMergedMesh) {
  settings_.barrier = true;
  settings_.max_triangles = 400;
  settings_.edits.clips.remove.emplace_back(BoxVolume{{6, 4, 0}, {1, 1, 1}, {}});
  settings_.bounds = Box{{-1, -1, -1}, {10, 9, 4}};
  const Mesh mesh = in_shards(Scene().floor(0, 0, 12, 8).splats, 4).mesh;
  EXPECT_LE(mesh.triangles.size(), 400);
  EXPECT_NEAR(bounds(mesh).max.x, 10.1f, 0.1f) << "the fence stands just past the cut";
  const MeshTracer tracer(mesh);
  EXPECT_NEAR(ground_below(tracer, {6, 4, 1}), -settings_.agent.radius_m, 0.02f) << "the bottom of the fence";
  EXPECT_NEAR(tracer.first_hit({{4, 4, 1}, {1, 0, 0}}).depth, 1.6f, 0.25f);
  for (int step = 0; step < 800; ++step) {
    EXPECT_NEAR(tracer.first_hit({{0.5f + step * 0.01f, 5, 1}, {0, 1, 0}}).depth, 3, 0.4f) << step;
  }
}

TEST_F(Blocks, WhatFitsIsTheMeshOfOnePiece) {
  const Splats room = Scene().box({0, 0, 0}, {8, 5, 2.6f}).splats;
  EXPECT_EQ(generate_collision_within(kLeastMaxMemoryBytes, room, settings_).value_or(Collision{}).mesh,
            generate_collision(room, settings_).mesh);
  settings_.voxel_m = 0.012f;
  EXPECT_FALSE(generate_collision_within(kLeastMaxMemoryBytes, room, settings_));
}

TEST_F(Blocks, AnObjectIsOneBlock) {
  const MergedCollision merged = in_shards(Scene({.spacing_m = 0.02f}).box({0, 0, 0}, {0.6f, 0.4f, 0.5f}).splats, 3);
  EXPECT_TRUE(merged.is_object);
  EXPECT_EQ(blocks_, 1);
  EXPECT_EQ(merged.mesh, generate_collision(read_splats({folder_ / "scene.ply"}).splats, settings_).mesh);
}

TEST_F(Blocks, ADamagedBlockIsNamedAndMadeAgain) {
  const Mesh first = in_shards(Scene().box({0, 0, 0}, {8, 5, 2.6f}).splats, 2).mesh;
  for (const fs::path& file : fs::directory_iterator(folder_ / "work")) {
    if (file.string().ends_with("-1.block")) fs::resize_file(file, fs::file_size(file) - 1);
  }
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "/2", [&] { job(1).merge(); }));
  {
    BlockJob again = job(2);
    again.build(0);
    again.build(1);
    EXPECT_EQ(again.counts().built, 1);
    EXPECT_EQ(again.counts().resumed, 1);
    remove_block_files(folder_ / "work");  // not while it is in use
    EXPECT_EQ(again.merge().mesh, first);
  }
  write_splat_ply(folder_ / "work/mine.plan", {});
  remove_block_files(folder_ / "work");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_ / "work"), {}), 1);
}

TEST(Seams, ASlitWhereTwoSidesDisagreeIsClosed) {
  using namespace collide;
  // Two fans that meet along x = 0, but for their middle vertices.
  Unstitched unstitched;
  for (const int side : {1, -1}) {
    Unstitched half;
    half.surface.mesh = {{{0, 0, 0}, {0, 1, 0.1f * side}, {0, 2, 0}, {1.f * side, 1, 0}}, {{0, 3, 1}, {1, 3, 2}}};
    for (Triangle& triangle : half.surface.mesh.triangles) std::swap(triangle[0], triangle[side < 0]);
    half.surface.quadrics.resize(4);
    for (std::uint32_t v = 0; v < 4; ++v) {
      for (const Vec3 axis : rotated_axes({})) half.surface.quadrics[v].add(axis, 0, 1e6f);
      half.surface.quadrics[v].area = 1;
      half.surface.quadrics[v].pin = (v + 1) % 4;
    }
    half.names = {{0, 0, 0, 2}, {0, 1, side, 2}, {0, 2, 0, 2}};
    unstitched.append(half);
  }
  EXPECT_EQ(count_defects(unstitched.surface.mesh).boundary_edges, 8);
  EXPECT_EQ(count_defects(stitched(unstitched).mesh), MeshDefects{.boundary_edges = 4});
}

}  // namespace
}  // namespace groundwork::test
