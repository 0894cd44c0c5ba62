// Whether the mesh is what a level designer would build: planes where there are planes, and nowhere else.
#include "groundwork/mesh/repair.h"
#include "groundwork/solid/solid.h"
#include "groundwork/splat/read.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

constexpr samples::Coating kNoisy{.spacing_m = 0.04f, .noise_m = 0.012f};

// Leaves that face every way, throughout a ball.
void add_bush(Splats& splats, Vec3 centre, float radius_m) {
  Random random(5);
  for (int leaf = 0; leaf < 12000; ++leaf) {
    const Vec3 mean = centre + random.direction() * (radius_m * std::cbrt(random.uniform()));
    samples::add_splat(splats, mean, {0.02f, 0.02f, 0.002f}, random_turn(random), 0.8f, {0, 1, 0});
  }
}

TEST(LevelGeometry, ANoisyRoomIsABoxWithSharpCorners) {
  const Box room{{0, 0, 0}, {5, 4, 2.6f}};
  const Mesh mesh = generate_collision(Scene(kNoisy).box(room.min, room.max).splats, upright()).mesh;
  EXPECT_LE(mesh.triangles.size(), 24u);
  EXPECT_EQ(count_defects(mesh), MeshDefects{});
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 normal = normalized(area_normal(mesh, triangle));
    EXPECT_GT(std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}), 0.9999f);
  }
  EXPECT_LT(length(bounds(mesh).min - room.min), 0.035f);
  EXPECT_LT(length(bounds(mesh).max - room.max), 0.035f);
}

TEST(LevelGeometry, ACrumpledCeilingIsAPlaneButItsBeamAndAVaultStay) {
  const auto ceiling_with = [](const auto& rise_m) {
    Scene room({.spacing_m = 0.025f});
    room.box({0, 0, 0}, {6, 4, 2.6f}).box({4.5f, 0, 2.35f}, {4.8f, 4, 2.6f});
    for (Vec3& mean : room.splats.means) mean.z += mean.z > 2.59f ? rise_m(mean) : 0;
    return generate_collision(room.splats, upright()).mesh;
  };
  const MeshTracer crumpled(ceiling_with([](Vec3 at) { return 0.03f * std::sin(11 * at.x) * std::sin(13 * at.y); }));
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    const MeshHit hit = crumpled.first_hit({{random.uniform(0.5f, 4), random.uniform(0.5f, 3.5f), 1.6f}, kUp});
    ASSERT_LT(hit.normal.z, -0.9999f);
    ASSERT_NEAR(hit.depth, 1, 0.03f);
  }
  EXPECT_NEAR(crumpled.first_hit({{4.65f, 2, 1.6f}, kUp}).depth, 0.75f, 0.03f);

  const auto vault_m = [](Vec3 at) { return 0.1f * at.y * (4 - at.y); };
  const MeshTracer vaulted(ceiling_with(vault_m));
  for (int i = 0; i < 100; ++i) {
    const Vec3 below{random.uniform(0.5f, 4), random.uniform(0.5f, 3.5f), 1.6f};
    ASSERT_NEAR(vaulted.first_hit({below, kUp}).depth, 1 + vault_m(below), 0.04f);
  }
}

TEST(LevelGeometry, ACofferStaysInACeilingWhoseToleranceIsWide) {
  Scene room({.spacing_m = 0.025f});
  room.box({0, 0, 0}, {7, 6, 2.6f});
  for (Vec3& mean : room.splats.means) {
    const float inside_m = 0.7f - std::max(std::abs(mean.x - 3), std::abs(mean.y - 3));
    mean.z += mean.z > 2.59f ? std::clamp(inside_m, 0.f, 0.27f) : 0;
  }
  CollisionSettings settings = upright();
  settings.tolerance_m = 0.04f;
  const MeshTracer tracer(generate_collision(room.splats, settings).mesh);
  EXPECT_NEAR(tracer.first_hit({{3, 3, 1.6f}, kUp}).depth, 1.27f, 0.08f);
  EXPECT_NEAR(tracer.first_hit({{5.5f, 3, 1.6f}, kUp}).depth, 1, 0.03f);
}

// A room or a yard whose wall at x = 5 is pushed outward by `push_m(point)`.
MeshTracer place_with_wall(bool has_ceiling, const auto& push_m) {
  Scene place({.spacing_m = 0.025f});
  place.box({0, 0, 0}, {5, 6, 2.6f});
  if (!has_ceiling) place.cut({{-1, -1, 2.59f}, {6, 7, 3}});
  for (Vec3& mean : place.splats.means) mean.x += mean.x / 5 * push_m(mean);
  return MeshTracer(generate_collision(place.splats, upright()).mesh);
}

TEST(LevelGeometry, AWarpedWallIsAPlaneButARoundOneStaysRound) {
  const auto warp_m = [](Vec3 at) { return 0.03f * std::sin(3 * at.y) * std::sin(2.4f * at.z); };
  const auto round_m = [](Vec3 at) { return 0.05f * at.y * (6 - at.y); };
  for (const bool has_ceiling : {true, false}) {
    SCOPED_TRACE(has_ceiling);
    const MeshTracer warped = place_with_wall(has_ceiling, warp_m), round = place_with_wall(has_ceiling, round_m);
    const Vec3 normal = warped.first_hit({{3, 3, 1.3f}, {1, 0, 0}}).normal;
    EXPECT_LT(normal.x, -0.999f);
    Random random(3);
    for (int i = 0; i < 100; ++i) {
      const Vec3 from{3, random.uniform(0.5f, 5.5f), random.uniform(0.4f, 2.1f)};
      const MeshHit hit = warped.first_hit({from, {1, 0, 0}});
      ASSERT_LT(length(hit.normal - normal), 1e-3f);
      ASSERT_NEAR(hit.depth, 2, 0.025f);
      ASSERT_NEAR(round.first_hit({from, {1, 0, 0}}).depth, 2 + round_m(from), 0.02f);
    }
  }
}

TEST(LevelGeometry, TheFrontOfACounterComesOutToItsLipButThatOfAWardrobeDoesNot) {
  const auto front_m = [](float height_m) {
    Scene room({.spacing_m = 0.02f});
    room.box({0, 0, 0}, {5, 4, 2.8f}).box({3, 1.5f, 0}, {3.7f, 2.5f, height_m});
    room.box({2.985f, 1.5f, height_m - 0.03f}, {3.7f, 2.5f, height_m});
    return MeshTracer(generate_collision(room.splats, upright()).mesh).first_hit({{0.5f, 2, 0.4f}, {1, 0, 0}}).depth;
  };
  EXPECT_LT(front_m(0.9f), 2.485f);
  EXPECT_NEAR(front_m(1.8f), 2.5f, 0.01f);
}

TEST(LevelGeometry, DoorsAndWindowsKeepTheirOpenings) {
  Scene house(kNoisy);
  house.box({0, 0, 0}, {8, 4, 2.6f}).wall(4, 0, 4, 4, 0, 2.6f);
  house.cut({{3.9f, 0.6f, 0.03f}, {4.1f, 1.5f, 2}}).cut({{3.9f, 2.4f, 1}, {4.1f, 3.2f, 1.8f}});
  const MeshTracer tracer(generate_collision(house.splats, upright()).mesh);
  const auto is_open = [&](float y, float z) { return !tracer.first_hit({{3, y, z}, {1, 0, 0}, 2}); };
  for (const auto& [y, z] : {std::pair(0.7f, 0.1f), {1.4f, 1.9f}, {2.5f, 1.1f}, {3.1f, 1.7f}})
    EXPECT_TRUE(is_open(y, z)) << y << ", " << z;
  for (const auto& [y, z] : {std::pair(0.5f, 1.f), {1.f, 2.1f}, {2.8f, 0.9f}, {3.3f, 1.4f}})
    EXPECT_FALSE(is_open(y, z)) << y << ", " << z;
}

// The fault shows only where the lattice leaves a vertex at a corner of the door on no plane.
TEST(LevelGeometry, ADoorKeepsItsUpperCornersWhereverItLies) {
  Random random(1);
  for (int i = 0; i < 32; ++i) {
    const Vec3 low{3 + random.uniform(0, 0.1f), 1.2f + random.uniform(0, 0.1f), 0};
    const Vec3 high = low + Vec3{0.15f, 0.7f, 2 + random.uniform(0, 0.1f)};
    Scene house({.spacing_m = i % 2 == 0 ? 0.03f : 0.08f});
    house.box({0, 0, 0}, {6, 3, 2.5f}).box({low.x, 0, 0}, {high.x, low.y, 2.5f});
    house.box({low.x, high.y, 0}, {high.x, 3, 2.5f}).box({low.x, low.y, high.z}, {high.x, high.y, 2.5f});
    const MeshTracer tracer(generate_collision(house.splats, upright()).mesh);
    for (const float y : {low.y + 0.09f, high.y - 0.09f})
      EXPECT_FALSE(tracer.first_hit({{2.5f, y, high.z - 0.09f}, {1, 0, 0}, 1.5f})) << i;
  }
}

TEST(LevelGeometry, ARidgeInADoorwayIsPressedIntoTheFloor) {
  for (const float x : {4.f, 4.013f, 4.026f, 4.039f, 4.052f, 4.065f}) {
    Scene house(kNoisy);
    house.box({0, 0, 0}, {8, 4, 2.6f}).wall(x, 0, x, 4, 0, 2.6f);
    // What is left of the wall in the door rises from one jamb to the other.
    for (std::size_t i = 0; i < house.splats.size(); ++i) {
      const Vec3 at = house.splats.means[i];
      if (Box{{x - 0.1f, 1.5f, 0.1f + 0.08f * (at.y - 1.5f)}, {x + 0.1f, 2.4f, 2}}.contains(at))
        house.splats.opacities[i] = 0;
    }
    const MeshTracer tracer(generate_collision(house.splats, upright()).mesh);
    for (const float y : {1.7f, 1.95f, 2.2f})
      EXPECT_FALSE(tracer.first_hit({{3, y, 0.07f}, {1, 0, 0}, 2})) << x << ", " << y;
  }
}

TEST(LevelGeometry, ASlopeAKerbAndALawnAreNotFlattened) {
  const std::array<float (*)(Vec3), 3> grounds{
      [](Vec3 at) { return 0.02f * at.x; }, [](Vec3 at) { return at.x > 4 ? 0.08f : 0; },
      [](Vec3 at) { return 0.06f * std::sin(1.5f * at.x) * std::sin(1.2f * at.y); }};
  for (const auto height_of : grounds) {
    Scene scene({.spacing_m = 0.04f});
    scene.floor(0, 0, 8, 8);
    for (Vec3& mean : scene.splats.means) mean.z += height_of(mean);
    CollisionSettings settings = upright();
    settings.kind = SceneKind::kPlace;
    const MeshTracer tracer(generate_collision(scene.splats, settings).mesh);
    Random random(1);
    float worst_m = 0;
    for (int i = 0; i < 300; ++i) {
      const Vec3 over{random.uniform(1, 7), random.uniform(1, 7), 1};
      if (std::abs(over.x - 4) > 0.2f)
        worst_m = std::max(worst_m, std::abs(ground_below(tracer, over) - height_of(over)));
    }
    EXPECT_LT(worst_m, 0.03f) << "ground " << std::ranges::find(grounds, height_of) - grounds.begin();
  }
}

TEST(LevelGeometry, TreadsAreLevel) {
  constexpr float kRiseM = 0.17f, kGoingM = 0.28f;
  Scene hall({.spacing_m = 0.025f, .noise_m = 0.006f});
  hall.box({0, 0, 0}, {7, 4, 4});
  for (int step = 0; step < 8; ++step)
    hall.box({2 + step * kGoingM, 1, 0}, {2 + (step + 1) * kGoingM, 2.2f, (step + 1) * kRiseM});
  const MeshTracer tracer(generate_collision(hall.splats, upright()).mesh);
  for (int step = 0; step < 8; ++step) {
    for (const float y : {1.25f, 1.6f, 1.95f}) {
      const MeshHit hit = tracer.first_hit({{2 + (step + 0.45f) * kGoingM, y, 3}, -kUp});
      EXPECT_GT(hit.normal.z, 0.9998f) << step;  // a degree
      EXPECT_NEAR(3 - hit.depth, (step + 1) * kRiseM, 0.015f) << step;
    }
  }
}

TEST(LevelGeometry, ABushIsAnEnvelope) {
  Scene garden;
  garden.floor(0, 0, 8, 8);
  const Vec3 centre{4, 4, 0.9f};
  add_bush(garden.splats, centre, 0.8f);
  CollisionSettings settings = upright();
  settings.kind = SceneKind::kPlace;
  const Mesh mesh = generate_collision(garden.splats, settings).mesh;
  const auto is_in_bush = [&](const Triangle& triangle) { return mesh.vertices[triangle[0]].z > 0.2f; };
  EXPECT_LT(std::ranges::count_if(mesh.triangles, is_in_bush), 400);
  EXPECT_TRUE(solid::self_intersections(mesh).empty());
  const MeshTracer tracer(mesh);
  Random random(2);
  for (int i = 0; i < 200; ++i) {
    Vec3 out = random.direction();
    out.z = std::abs(out.z);
    EXPECT_NEAR(tracer.first_hit({centre + out * 2, -out}).depth, 2 - 0.75f, 0.25f);
  }
}

// Its fog has more tunnels and islands than so few triangles could show.
TEST(LevelGeometry, ATightCapLeavesARealRoomItsShape) {
  SKIP_WITHOUT_SHARED_DATA();
  const Splats splats = read_splats({shared_dir() / "data/corpus/lab"}, {SplatDetail::kBaseColour}).splats;
  CollisionSettings settings;
  settings.metres_per_unit = 0.7;
  settings.fog = Fog::kKeep;
  const MeshTracer full(generate_collision(splats, settings).mesh);
  settings.max_triangles = 300;
  const MeshTracer capped(generate_collision(splats, settings).mesh);
  Random random(3);
  int close = 0;
  for (int i = 0; i < 500; ++i) {
    const Ray ray{{0, -2, 0.7f}, random.direction()};
    close += std::abs(capped.first_hit(ray).depth - full.first_hit(ray).depth) < 0.2f ? 1 : 0;
  }
  EXPECT_GT(close, 350);
}

TEST(LevelGeometry, NoTrianglesCrossWithOrWithoutACap) {
  const samples::Rooms rooms = samples::make_rooms();
  CollisionSettings settings;
  const Mesh mesh = generate_collision(rooms.splats, settings).mesh;
  EXPECT_EQ(solid::self_intersections(mesh).size(), 0u);
  settings.max_triangles = mesh.triangles.size() / 2;
  EXPECT_EQ(solid::self_intersections(generate_collision(rooms.splats, settings).mesh).size(), 0u);
}

}  // namespace
}  // namespace groundwork::test
