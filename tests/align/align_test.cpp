#include "groundwork/align/align.h"

#include <tbb/task_arena.h>

#include "align/parts.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "support/support.h"

namespace groundwork::align {
namespace {

using test::random_pose;

const samples::Rooms& rooms() {
  static const samples::Rooms made = samples::make_rooms(1, 1.5f);
  return made;
}

// The sample rooms, with other splats.
Splats rescanned() { return samples::make_rooms(2, 2).splats; }

Splats bare_room(Vec3 size, std::uint64_t seed) {
  Random random(seed);
  Splats splats;
  samples::cover(splats, Box{{}, size}, {.spacing_m = 0.07f}, random);
  return splats;
}

Splats furnished_room(std::uint64_t seed) {
  Random random(seed);
  const Vec3 size{random.uniform(4, 7), random.uniform(4, 7), 2.6f};
  Splats splats = bare_room(size, seed);
  for (int piece = 0; piece < 10; ++piece) {
    const Vec3 corner{random.uniform(0, size.x - 1), random.uniform(0, size.y - 1), 0};
    const Vec3 extent{random.uniform(0.3f, 1), random.uniform(0.3f, 1), random.uniform(0.4f, 2)};
    samples::cover(splats, Box{corner, corner + extent}, {.spacing_m = 0.07f}, random);
  }
  return splats;
}

// `moved` took the moving surface out of its place.
void expect_back(const Alignment& found, const Transform& moved, Verdict verdict = Verdict::kSure) {
  EXPECT_EQ(found.verdict, verdict);
  EXPECT_LT(test::rms_between(found.pose * moved, {}, rooms().truth.vertices), 0.02f);
  EXPECT_LT(turn_degrees(found.pose * moved), 0.3);
}

TEST(Align, PartsComeBackFromAnyPoseAndScale) {
  for (const int seed : {0, 1, 2}) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const test::Parts parts = test::parts_of(rooms().splats, {0, 0, 1}, 0.4f, test::Thinning(seed), random);
    const Transform moved = random_pose(random, true);
    const Alignment found = align(surface_of(transformed(parts.moving, moved)), surface_of(parts.fixed), {true});
    expect_back(found, moved);
    EXPECT_NEAR(found.fit.overlap, 4. / 7, 0.2);
    EXPECT_LT(found.fit.rms, 0.03f);
  }
}

TEST(Align, ACornerIsFoundInTheWholeAtAnyScale) {
  const Splats all = samples::make_rooms(2).splats;
  std::vector<std::uint32_t> near;
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    if (length(all.means[i] - rooms().landmarks.stair_top) < 2.2f) near.push_back(i);
  }
  Random random(3);
  const Transform moved = random_pose(random, true);
  expect_back(align(surface_of(transformed(subset(all, near), moved)), surface_of(rooms().splats), {true}), moved);
}

TEST(Align, AMeshLandsOnSplatsAndPointsOnAMesh) {
  Random random(4);
  const Transform moved = random_pose(random, false);
  expect_back(align(surface_of(transformed(rooms().truth, moved)), surface_of(rooms().splats)), moved);

  PointCloud cloud;
  cloud.positions = transformed(rescanned(), moved).means;
  expect_back(align(surface_of(cloud), surface_of(rooms().truth)), moved);
}

TEST(Align, GivesTheSameBitsOnAnyNumberOfThreads) {
  Random random(5);
  const Surface moving = surface_of(transformed(rescanned(), random_pose(random, false)));
  const Surface fixed = surface_of(rooms().splats);
  const auto pose_on = [&](int threads) {
    return tbb::task_arena(threads).execute([&] { return align(moving, fixed).pose; });
  };
  EXPECT_EQ(pose_on(1), pose_on(3));
}

TEST(Align, ABareRoomFitsInSeveralWaysAndIsSetUpright) {
  Random random(6);
  const Transform moved = random_pose(random, false);
  Surface moving = surface_of(transformed(bare_room({6, 4, 2.6f}, 1), moved));
  Surface fixed = surface_of(bare_room({6, 4, 2.6f}, 2));
  moving.up = moved.vector({0, 0, 1});
  for (const float sign : {1.f, -1.f}) {
    fixed.up = {0, 0, sign};
    const Alignment found = align(moving, fixed);
    EXPECT_EQ(found.verdict, Verdict::kAmbiguous);
    EXPECT_GT(dot(found.pose.vector(*moving.up), *fixed.up), 0.999f);
    EXPECT_GT(turn_degrees(found.rival.value() * found.pose.inverse()), 179);
  }
}

TEST(Align, ARoomWhoseFurnitureRepeatsIsNotSure) {
  const auto room = [](std::uint64_t seed) {
    Random random(seed);
    Splats splats = bare_room({6, 4, 2.6f}, seed);
    for (const Box& box : {Box{{0.5f, 0.5f, 0}, {2, 1.3f, 0.8f}}, Box{{4, 2.7f, 0}, {5.5f, 3.5f, 0.8f}}})
      samples::cover(splats, box, {.spacing_m = 0.07f, .colour = {0.6f, 0.2f, 0.1f}}, random);
    return splats;
  };
  Random random(7);
  EXPECT_EQ(align(surface_of(transformed(room(1), random_pose(random, false))), surface_of(room(2))).verdict,
            Verdict::kAmbiguous);
}

TEST(Align, ABareFloorIsNotSure) {
  const Mesh floor = samples::mesh_of(samples::Quad{{}, {5, 0, 0}, {0, 3, 0}});
  EXPECT_NE(align(surface_of(floor), surface_of(rooms().splats)).verdict, Verdict::kSure);
}

TEST(Align, RoomsWithOtherFurnitureAreUnrelated) {
  for (const int seed : {1, 2}) {
    EXPECT_EQ(align(surface_of(furnished_room(seed)), surface_of(furnished_room(seed + 10)), {seed == 2}).verdict,
              Verdict::kUnrelated);
  }
}

TEST(Align, AScanThatIsALittleLargerIsNotSureWithoutAScale) {
  const Splats larger = transformed(rescanned(), make_transform({}, {}, {1.025f, 1.025f, 1.025f}));
  EXPECT_EQ(align(surface_of(larger), surface_of(rooms().splats)).verdict, Verdict::kOtherSize);
}

TEST(Align, RoughPairsAreRefinedAndWrongOnesAreNotSure) {
  Random random(8);
  const Transform moved = random_pose(random, false);
  const Surface moving = surface_of(transformed(rescanned(), moved)), fixed = surface_of(rooms().splats);
  const samples::RoomsLandmarks& at = rooms().landmarks;
  Settings settings;
  for (const Vec3 place : {at.door, at.table_top, at.stair_top, at.window})
    settings.pairs.push_back({moved.point(place), place + random.direction() * 0.1f});
  expect_back(align(moving, fixed, settings), moved);

  for (PointPair& pair : settings.pairs) pair.fixed += Vec3{1.5f, 1, 0};
  const Alignment misled = align(moving, fixed, settings);
  EXPECT_EQ(misled.verdict, Verdict::kWeak);
  EXPECT_LT(misled.pairs_rms, 0.11f);

  settings.pairs = {{{0, 0, 0}, {0, 0, 0}}, {{1, 0, 0}, {0, 1, 0}}, {{2, 0, 0}, {0, 2, 0}}};
  EXPECT_TRUE(test::throws(ErrorKind::kUsage, "one line", [&] { align(moving, fixed, settings); }));
}

TEST(Align, RefusesWhatHasNoSurface) {
  PointCloud cloud;
  for (const std::size_t count : {0, 5, 5000}) {
    cloud.positions.assign(count, {1, 2, 3});
    EXPECT_TRUE(test::throws(ErrorKind::kBadInput, "too little surface", [&] { surface_of(cloud); }));
  }
  const Mesh flat{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 1, 2}}};
  EXPECT_TRUE(test::throws(ErrorKind::kBadInput, "too little surface", [&] { surface_of(flat); }));
}

TEST(Align, ALineOrAHeapOfPointsIsNeverSure) {
  Random random(9);
  PointCloud line, heap;
  for (int i = 0; i < 2000; ++i) {
    line.positions.push_back({random.uniform(0, 5), 0, 0});
    heap.positions.push_back(random.direction() * random.uniform(0, 3));
  }
  EXPECT_NE(align(surface_of(line), surface_of(line), {true}).verdict, Verdict::kSure);
  EXPECT_EQ(align(surface_of(heap), surface_of(bare_room({6, 4, 2.6f}, 1))).verdict, Verdict::kUnrelated);
}

}  // namespace
}  // namespace groundwork::align
