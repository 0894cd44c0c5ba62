// Fences and ramps, on meshes that are built by hand and on the sample.
#include "finish/barrier.h"
#include "finish/ramps.h"
#include "groundwork/walk/walk.h"
#include "scenes.h"

namespace groundwork::test {
namespace {
using collide::barrier_around;
using collide::ramps_over_stairs;

Mesh joined(std::initializer_list<Mesh> parts) {
  Mesh mesh;
  for (const Mesh& part : parts) append(mesh, part);
  return mesh;
}
Mesh floor_of(float x0, float y0, float x1, float y1, float z = 0) {
  return samples::mesh_of({{x0, y0, z}, {x1 - x0, 0, 0}, {0, y1 - y0, 0}});
}
Mesh block(Vec3 low, Vec3 high) { return surface_of(BoxVolume{(low + high) / 2, high - low, {}}); }
Transform turn(float degrees) { return make_transform({}, rotation_from_degrees({0, 0, degrees})); }

Exploration explored(const Mesh& mesh, Vec3 start) { return NavigationMesh(mesh, {}).explore(mesh, start); }

// Returns the fence.
Mesh expect_fenced_in(const Mesh& mesh, Vec3 start) {
  Mesh fence = barrier_around(mesh, {&start, 1}, {});
  const Exploration open = explored(mesh, start), fenced = explored(joined({mesh, fence}), start);
  EXPECT_FALSE(open.escapes.empty());
  EXPECT_TRUE(fenced.escapes.empty());
  EXPECT_GT(fenced.reachable_m2, 0.99 * open.reachable_m2);
  return fence;
}

TEST(Barrier, TakesAtMostOnePanelForEachStraightEdgeAndCorner) {
  for (const float degrees : {0.f, 20.f, 45.f})
    EXPECT_LE(expect_fenced_in(transformed(floor_of(-9, -7, 12, 8), turn(degrees)), {}).triangles.size(), 16u)
        << degrees;
}

TEST(Barrier, LeavesOpenANarrowBridgeAndADropOntoMoreFloor) {
  const Mesh mesh =
      joined({floor_of(0, 0, 3, 3), floor_of(3, 1, 6, 1.7f), floor_of(6, 0, 9, 3), floor_of(8, -2, 14, 5, -2)});
  const MeshTracer fence(expect_fenced_in(mesh, {1, 1, 0}));
  EXPECT_FALSE(fence.first_hit({{1, 1.35f, 1}, {1, 0, 0}, 10}));
  EXPECT_NEAR(fence.first_hit({{11, 1, -1}, {1, 0, 0}}).depth, 3, 0.25f);
}

TEST(Barrier, CatchesWhoeverIsPutDownOverASmallHole) {
  const Mesh mesh = joined({floor_of(0, 0, 5, 2), floor_of(0, 3, 5, 5), floor_of(0, 2, 2, 3), floor_of(3, 2, 5, 3)});
  const MeshTracer fence(expect_fenced_in(mesh, {1, 1, 0}));
  EXPECT_NEAR(ground_below(fence, {2.45f, 2.52f, 1}), -Agent{}.radius_m, 0.02f);
  EXPECT_FALSE(fence.first_hit({{1, 1, 1}, -kUp}));
}

TEST(Barrier, ReachesWhatASlideLeadsTo) {
  const Mesh slide = samples::mesh_of({{3, 0, 0}, {2, 0, -4}, {0, 3, 0}});
  const MeshTracer fence(expect_fenced_in(joined({floor_of(0, 0, 3, 3), slide, floor_of(5, 0, 8, 3, -4)}), {1, 1, 0}));
  EXPECT_TRUE(fence.first_hit({{4, 1, -1.5f}, {0, 1, 0}}));
  EXPECT_TRUE(fence.first_hit({{6, 1, -3}, {1, 0, 0}}));
}

TEST(Barrier, StaysOutOfTheStoreyAbove) {
  const Mesh mesh = joined({floor_of(0, 0, 4, 4), block({-3, -3, 1.9f}, {7, 7, 2})});
  EXPECT_LT(bounds(expect_fenced_in(mesh, {2, 2, 0})).max.z, 1.95f);
}

TEST(Barrier, IsNotNeededForCracksAndWindowsThatNobodyFitsThrough) {
  const Mesh room = clipped(samples::make_rooms(1, 4).truth, {{}, {BoxVolume{{4.8f, 3, 0}, {0.15f, 1, 0.1f}, {}}}, {}});
  const Vec3 start{4, 2.5f, 0};
  EXPECT_EQ(barrier_around(room, {&start, 1}, {}).triangles.size(), 0u);
}

TEST(Barrier, FencesWhatEditsCutOpenAndWhatTheyAdd) {
  const samples::Rooms rooms = samples::make_rooms(1, 2);
  CollisionSettings settings = upright();
  settings.edits.clips.remove.emplace_back(BoxVolume{{10, 2.5f, 0}, {1.2f, 1.2f, 0.5f}, {}});
  settings.edits.clips.sections.push_back({{1, 0, 0}, {-1, 0, 0}});
  settings.edits.additions.proxies.push_back(floor_of(-3, 2, 1.2f, 3.5f));
  const Exploration open = explored(generate_collision(rooms.splats, settings).mesh, rooms.landmarks.hall);
  settings.barrier = true;
  const Exploration fenced = explored(generate_collision(rooms.splats, settings).mesh, rooms.landmarks.hall);
  EXPECT_GE(open.escapes.size(), 2u);
  EXPECT_TRUE(fenced.escapes.empty());
  EXPECT_GT(fenced.reachable_m2, 0.99 * open.reachable_m2);
}

// It rises along x from the origin, to a landing.
Mesh stairs_of(int risers, float rise_m, float going_m, float width_m = 1) {
  Mesh mesh = floor_of(-3, -3, 8, 3);
  for (int i = 0; i < risers; ++i) {
    const float end_m = (i + 1) * going_m + (i + 1 == risers ? 1.5f : 0);
    append(mesh, block({i * going_m, -width_m / 2, -0.1f}, {end_m, width_m / 2, (i + 1) * rise_m}));
  }
  return mesh;
}

std::vector<Mesh> ramps_on(const Mesh& mesh) {
  const std::vector<Vec3> places{{0, 0, 0}, {2, 0, 0}, {0, 2, 0}};
  return ramps_over_stairs(mesh, places, {});
}

// The ground under a path must rise, with no step and no dip.
void expect_smooth_climb(const Mesh& mesh, const std::function<Vec3(float share)>& path, float height_m) {
  constexpr int kSamples = 500;
  const MeshTracer tracer(mesh);
  for (int i = 0; i < kSamples; ++i) {
    const Vec3 from = path(1.f * i / kSamples), to = path((i + 1.f) / kSamples);
    const float rise_m = ground_below(tracer, to) - ground_below(tracer, from);
    ASSERT_LT(rise_m, length(to - from) + 0.005f) << "at " << from.x << ", " << from.y;
    ASSERT_GT(rise_m, -0.005f) << "at " << from.x << ", " << from.y;
  }
  EXPECT_NEAR(ground_below(tracer, path(1)) - ground_below(tracer, path(0)), height_m, 0.03f);
}

TEST(Ramps, AStraightFlightGetsOneSlopeAtAnyAngleToTheGrid) {
  for (const auto& [risers, degrees] : {std::pair(2, 0.f), {3, 30.f}, {9, 45.f}, {14, 100.f}}) {
    SCOPED_TRACE(risers);
    const Mesh stairs = transformed(stairs_of(risers, 0.18f, 0.25f), turn(degrees));
    const std::vector<Mesh> ramps = ramps_on(stairs);
    ASSERT_EQ(ramps.size(), 1u);
    EXPECT_EQ(ramps[0].triangles.size(), 4u);
    const float length_m = risers * 0.25f + 1.5f;
    const Transform turned = turn(degrees);
    expect_smooth_climb(
        joined({stairs, ramps[0]}),
        [&](float share) {
          return turned.point({share * length_m - 1, 0.3f, 5});
        },
        risers * 0.18f);
  }
}

TEST(Ramps, FollowAWindingFlight) {
  constexpr int kRisers = 9;
  constexpr float kStepRadians = 0.3f;
  const auto at = [](float steps, float radius_m, float z) {
    return Vec3{radius_m * std::cos(steps * kStepRadians), radius_m * std::sin(steps * kStepRadians), z};
  };
  Mesh stairs = floor_of(-3, -3, 3, 3);
  for (int i = 0; i < kRisers + 3; ++i) {
    const float z = 0.17f * std::min(i + 1, kRisers), below = 0.17f * std::min(i, kRisers);
    append(stairs, {{at(i, 0.6f, z), at(i, 1.6f, z), at(i + 1, 1.6f, z), at(i + 1, 0.6f, z), at(i, 0.6f, below),
                     at(i, 1.6f, below)},
                    {{0, 1, 2}, {0, 2, 3}, {4, 5, 1}, {4, 1, 0}}});
  }
  const std::vector<Mesh> ramps = ramps_on(stairs);
  ASSERT_EQ(ramps.size(), 1u);
  expect_smooth_climb(
      joined({stairs, ramps[0]}), [&](float share) { return at(share * (kRisers + 3) - 2, 1.1f, 5); }, kRisers * 0.17f);
}

TEST(Ramps, LeaveAloneWhatIsNoStairs) {
  const Mesh ground = floor_of(-3, -3, 8, 3);
  EXPECT_TRUE(ramps_on(stairs_of(1, 0.15f, 0.3f, 4)).empty()) << "a kerb";
  EXPECT_TRUE(ramps_on(stairs_of(4, 0.15f, 1.2f, 4)).empty()) << "terraces";
  EXPECT_TRUE(ramps_on(stairs_of(4, 0.45f, 0.55f, 4)).empty()) << "rows of seats";
  EXPECT_TRUE(ramps_on(stairs_of(6, 0.25f, 0.15f)).empty()) << "a ladder";
  EXPECT_TRUE(ramps_on(stairs_of(3, 0.2f, 0.3f, 0.3f)).empty()) << "a pile of books";
  EXPECT_TRUE(ramps_on(joined({ground, samples::mesh_of({{0, -2, 0}, {3, 0, 1.2f}, {0, 4, 0}})})).empty()) << "a bank";
  EXPECT_TRUE(
      ramps_on(joined({ground, block({0, -1, 0}, {0.5f, 1, 0.3f}), block({0.5f, -1, 0}, {0.8f, 1, 0.6f})})).empty())
      << "a low sofa";
  Mesh shelves = ground;
  for (const float z : {0.2f, 0.4f, 0.6f, 0.8f}) append(shelves, block({0, -1, z - 0.03f}, {0.4f, 1, z}));
  EXPECT_TRUE(ramps_on(shelves).empty()) << "shelves";
}

TEST(Ramps, TheSampleGetsOneThatCountsTowardTheBudget) {
  const samples::Rooms rooms = samples::make_rooms();
  CollisionSettings settings = upright();
  settings.stairs = Stairs::kRamps;
  const Collision collision = generate_collision(rooms.splats, settings);
  EXPECT_EQ(collision.ramps, 1u);
  const Vec3 foot = rooms.landmarks.stair_foot, top = rooms.landmarks.stair_top;
  for (const float aside_m : {-0.3f, 0.f, 0.3f}) {
    const auto path = [&](float share) { return Vec3{std::lerp(foot.x, top.x, share), foot.y + aside_m, top.z + 1}; };
    expect_smooth_climb(collision.mesh, path, top.z);
  }
  settings.max_triangles = collision.mesh.triangles.size() - 1;
  const Collision capped = generate_collision(rooms.splats, settings);
  EXPECT_LE(capped.mesh.triangles.size(), *settings.max_triangles);
  EXPECT_EQ(capped.ramps, 1u);
}

}  // namespace
}  // namespace groundwork::test
