// Small scenes, each with one thing that converters get wrong.
#include "groundwork/mesh/repair.h"
#include "groundwork/splat/read.h"
#include "groundwork/walk/walk.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

Scene room() { return Scene().box({0, 0, 0}, {8, 5, 2.6f}); }

// Nearly all of it lies within `within_m`, and no bump is twice that high.
void expect_floor(const Mesh& mesh, const Box& area, float within_m = 0.03f) {
  const MeshTracer tracer(mesh);
  Random random(9);
  int bumps = 0;
  for (int i = 0; i < 300; ++i) {
    const Vec3 point{random.uniform(area.min.x, area.max.x), random.uniform(area.min.y, area.max.y), area.min.z + 1};
    const float error_m = std::abs(ground_below(tracer, point) - area.min.z);
    ASSERT_LT(error_m, 2 * within_m) << point.x << ", " << point.y;
    bumps += error_m > within_m;
  }
  EXPECT_LE(bumps, 9);
}

RouteOutcome walk(const Mesh& mesh, Vec3 from, Vec3 to) {
  return NavigationMesh(mesh, {}).walk(mesh, {{from, to}}).front().outcome;
}

TEST(Floors, HolesAreSealedInTheOpenAgainstAWallAndOverAReflection) {
  Scene scene = room();
  scene.cut({{1, 1, -1}, {3, 3, 0.02f}})
      .cut({{6.8f, 3.8f, -1}, {7.97f, 4.97f, 0.02f}})
      .cut({{4.5f, 1, -1}, {5.5f, 2, 0.02f}});
  scene.cut({{4, 4, -1}, {4.2f, 4.2f, 0.02f}}).floor(4.7f, 1.2f, 5.3f, 1.8f, -1.2f).wall(4.4f, 1, 4.4f, 2, -2, -0.3f);
  const Collision collision = generate_collision(scene.splats, upright());
  EXPECT_NEAR(collision.sealed_m2, 5, 1.5);
  expect_floor(collision.mesh, {{0.3f, 0.3f, 0}, {7.7f, 4.7f, 0}});
}

TEST(Floors, AGlossyFloorHoldsAtItsOwnLevel) {
  Scene scene = room();
  for (std::size_t i = 0; i < scene.splats.size(); ++i) {
    if (Box{{2.5f, 1.2f, -0.1f}, {5.5f, 3.8f, 0.1f}}.contains(scene.splats.means[i])) scene.splats.opacities[i] = 0.04f;
  }
  scene.floor(2, 0.8f, 6, 4.2f, -2.6f);  // the ceiling, mirrored
  expect_floor(generate_collision(scene.splats, upright()).mesh, {{0.3f, 0.3f, 0}, {7.7f, 4.7f, 0}});
}

TEST(Floors, AStairwellStaysOpenAndBothStoreysAreKept) {
  Scene scene;
  scene.box({0, 0, 0}, {8, 5, 5.4f})
      .floor(0, 0, 8, 5, 2.6f)
      .floor(0, 0, 8, 5, 2.8f)
      .cut({{2.5f, 2, 2.5f}, {6, 3.2f, 2.9f}});
  for (int step = 0; step < 16; ++step) {
    const float x = 6 - 0.28f * (15 - step), z = 0.175f * step;
    scene.wall(x, 2, x, 3.2f, z, z + 0.175f);
    if (step < 15) scene.floor(x, 2, x + 0.28f, 3.2f, z + 0.175f);
  }
  const Mesh mesh = generate_collision(scene.splats, upright()).mesh;
  EXPECT_LT(ground_below(MeshTracer(mesh), {3.5f, 2.6f, 4}), 1.5f);
  expect_floor(mesh, {{0.3f, 0.3f, 2.8f}, {7.7f, 1.7f, 2.8f}});
  EXPECT_EQ(walk(mesh, {0.8f, 1, 0}, {7, 1, 2.8f}), RouteOutcome::kArrived);
}

TEST(Floors, AWellWithoutStairsStaysOpenOverAnotherStorey) {
  Scene scene;
  scene.box({0, 0, 0}, {8, 5, 5.4f})
      .floor(0, 0, 8, 5, 2.6f)
      .floor(0, 0, 8, 5, 2.8f)
      .cut({{3, 2, 2.5f}, {5, 3.5f, 2.9f}});
  EXPECT_NEAR(ground_below(MeshTracer(generate_collision(scene.splats, upright()).mesh), {4, 2.7f, 4}), 0, 0.03f);
}

TEST(Visibility, AClosedRoomAndATerraceAreKeptUnlessAStartNarrowsIt) {
  Scene scene = room();
  scene.box({8.2f, 0, 0}, {10.2f, 2, 2.6f}).floor(0, 5.2f, 8, 8);
  const Mesh all = generate_collision(scene.splats, upright()).mesh;
  expect_floor(all, {{8.5f, 0.3f, 0}, {9.9f, 1.7f, 0}});
  expect_floor(all, {{0.3f, 5.5f, 0}, {7.7f, 7.7f, 0}});

  CollisionSettings settings = upright();
  settings.start = Vec3{4, 2, 1.5f};
  const Mesh one = generate_collision(scene.splats, settings).mesh;
  expect_floor(one, {{0.3f, 0.3f, 0}, {7.7f, 4.7f, 0}});
  EXPECT_LT(bounds(one).max.x, 8.1f);
  EXPECT_LT(bounds(one).max.y, 5.1f);
}

TEST(Visibility, ARoofIsLeftOutUnlessItHasARailingOrAllIsKept) {
  const auto roof_height = [](const Scene& scene, bool keep_all) {
    CollisionSettings settings = upright();
    settings.keep_all = keep_all;
    return ground_below(MeshTracer(generate_collision(scene.splats, settings).mesh), {4, 2.5f, 4});
  };
  EXPECT_EQ(roof_height(room(), false), -kInfinity);
  EXPECT_NEAR(roof_height(room(), true), 2.6f, 0.04f);
  EXPECT_NEAR(roof_height(room().floor(0, 0, 8, 5, 2.9f).walls(0, 0, 8, 5, 2.9f, 3.9f), false), 2.9f, 0.03f);
}

TEST(Visibility, TheLowerCeilingOfACorridorOutsideIsNoFloor) {
  Scene scene({.spacing_m = 0.04f});
  scene.box({0, 0, 0}, {6, 5, 3}).cut({{5.9f, 1, 1}, {6.1f, 4, 2.1f}}).floor(6.5f, 1, 9, 4, 2.2f);
  const std::vector<Vec3> places = survey_scene(scene.splats, upright()).standing_places;
  EXPECT_GT(places.size(), 2000u);
  EXPECT_EQ(std::ranges::count_if(places, [](Vec3 place) { return place.z > 1; }), 0);
}

TEST(Visibility, ANarrowDoorStaysPassable) {
  for (const float spacing_m : {0.03f, 0.08f}) {
    for (const float thickness_m : {0.f, 0.15f}) {
      Scene scene({.spacing_m = spacing_m});
      scene.box({0, 0, 0}, {6, 3, 2.5f}).box({3, 0, 0}, {3.001f + thickness_m, 1.17f, 2.5f});
      scene.box({3, 1.87f, 0}, {3.001f + thickness_m, 3, 2.5f}).box({3, 1.17f, 2}, {3.001f + thickness_m, 1.87f, 2.5f});
      EXPECT_EQ(walk(generate_collision(scene.splats, upright()).mesh, {1, 1, 0}, {5, 2, 0}), RouteOutcome::kArrived)
          << spacing_m << ", " << thickness_m;
    }
  }
}

TEST(Visibility, AnOpaqueFloaterGoesAndALampStays) {
  Scene scene = room();
  samples::add_splat(scene.splats, {2, 2.5f, 1.3f}, {0.15f, 0.12f, 0.1f}, {}, 0.99f, {});
  Random random(10);
  samples::cover(scene.splats, Box{{5.8f, 2.3f, 1.5f}, {6.2f, 2.7f, 1.8f}}, {.spacing_m = 0.03f}, random);
  const Collision collision = generate_collision(scene.splats, upright());
  EXPECT_EQ(collision.left_out.floaters, 1u);
  EXPECT_NEAR(ground_below(MeshTracer(collision.mesh), {2, 2.5f, 2.2f}), 0, 0.03f);
  EXPECT_NEAR(ground_below(MeshTracer(collision.mesh), {6, 2.5f, 2.2f}), 1.8f, 0.03f);
}

TEST(Visibility, GroundHoldsWhereTheFineMeshHandsOverToTheCoarse) {
  for (int seed = 11; seed < 27; ++seed) {
    SCOPED_TRACE(seed);
    Scene scene;
    scene.floor(0, 0, 6, 6);
    Random random(seed);
    samples::cover(scene.splats, samples::Quad{{6, 0, 0}, {14, 0, 0}, {0, 6, 0}}, {.spacing_m = 0.4f}, random);
    expect_floor(generate_collision(scene.splats, upright()).mesh, {{0.5f, 0.8f, 0}, {19, 5.2f, 0}}, 0.08f);
  }
}

TEST(Visibility, ASmallSkyDomeIsNoWallButACoarseHallIs) {
  Scene yard, hall;
  Random random(13);
  for (Scene* scene : {&yard, &hall}) scene->floor(-4, -4, 4, 4);
  for (int i = 0; i < 1500; ++i) {
    Vec3 toward = random.direction();
    toward.z = std::abs(toward.z);
    const float to_cube = 1 / std::max({std::abs(toward.x), std::abs(toward.y), toward.z});
    samples::add_splat(yard.splats, toward * 8, {0.4f, 0.4f, 0.4f}, {}, 0.9f, {});
    samples::add_splat(hall.splats, toward * (5 * to_cube), {0.4f, 0.4f, 0.4f}, {}, 0.9f, {});
  }
  const Collision collision = generate_collision(yard.splats, upright());
  EXPECT_EQ(collision.left_out.huge_splats, 1500u);
  EXPECT_EQ(survey_scene(yard.splats, upright()).dome_splats.size(), 1500u);
  EXPECT_LT(length(bounds(collision.mesh).size() - Vec3{8, 8, 0}), 0.6f);
  EXPECT_GT(bounds(generate_collision(hall.splats, upright()).mesh).max.z, 3);
}

TEST(Barrier, FencesTheEdgeOfTheScanAndNothingWithin) {
  Scene scene;
  scene.floor(0, 0, 8, 6).box({1, 1, 0}, {2, 2, 0.5f});
  CollisionSettings settings = upright();
  const MeshTracer open(generate_collision(scene.splats, settings).mesh);
  settings.barrier = true;
  const MeshTracer fenced(generate_collision(scene.splats, settings).mesh);
  for (int degrees = 0; degrees < 360; degrees += 3) {
    const Ray ray{{4, 3, 1}, {std::cos(degrees / 57.3f), std::sin(degrees / 57.3f), 0}};
    const MeshHit hit = fenced.first_hit(ray);
    EXPECT_FALSE(open.first_hit(ray));
    ASSERT_TRUE(hit) << degrees;
    EXPECT_LT(dot(hit.normal, ray.direction), 0);
    const Vec3 at = ray.at(hit.depth);
    EXPECT_NEAR(std::max(std::abs(at.x - 4) - 4, std::abs(at.y - 3) - 3), 0.15f, 0.2f) << degrees;
  }
}

void expect_closed_object(const Splats& splats) {
  const Collision collision = generate_collision(splats);
  EXPECT_TRUE(collision.is_object);
  EXPECT_EQ(count_defects(collision.mesh), MeshDefects{});
}

TEST(Objects, ACrateGetsOneClosedOuterSurfaceEvenWithAHoleInIt) {
  Scene scene({.spacing_m = 0.02f, .noise_m = 0.001f});
  scene.box({0, 0, 0}, {1.2f, 0.7f, 0.5f}).cut({{0.5f, 0.3f, -1}, {0.55f, 0.35f, 0.1f}});
  expect_closed_object(scene.splats);
  const Mesh mesh = generate_collision(scene.splats).mesh;
  EXPECT_NEAR(surface_area(mesh), 2 * (0.84 + 0.6 + 0.35), 0.35);
  EXPECT_NEAR(ground_below(MeshTracer(mesh), {0.6f, 0.35f, 2}), 0.5f, 0.01f);
}

TEST(Objects, RealOnesAreClosed) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"same-robot/robot.ply", "in-the-wild/guitar.compressed.ply", "in-the-wild/airplane.splat",
                           "in-the-wild/robot-head.spz", "in-the-wild/playcanvas-logo"}) {
    SCOPED_TRACE(name);
    expect_closed_object(read_splats({shared_dir() / "data/splat-formats" / name}, {SplatDetail::kBaseColour}).splats);
  }
}

TEST(OddScenes, GiveAMeshOrAClearError) {
  Random random(12);
  int meshes = 0;
  for (int round = 0; round < 40; ++round) {
    Splats splats;
    const auto magnitude = [&] {
      return round % 4 == 0 ? std::pow(10.f, random.uniform(-30, 30)) : std::pow(10.f, random.uniform(-3, 1));
    };
    const Vec3 spread{magnitude(), round % 3 == 0 ? 0 : magnitude(), round % 5 == 0 ? 0 : magnitude()};
    const Vec3 sigma{magnitude(), round % 7 == 0 ? 0 : magnitude(), round % 2 == 0 ? 0 : magnitude()};
    for (int i = 0; i < 1 << round % 7; ++i) {
      const Vec3 at = random.direction();
      samples::add_splat(splats, {at.x * spread.x, at.y * spread.y, at.z * spread.z}, sigma, random_turn(random), 0.9f,
                         {});
    }
    try {
      const Mesh mesh = generate_collision(splats).mesh;
      EXPECT_TRUE(is_finite(bounds(mesh).size())) << round;
      ++meshes;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::kBadInput) << round << ": " << error.what();
    }
  }
  EXPECT_GT(meshes, 10);
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "no splat", [] { generate_collision({}); }));
}

TEST(OddScenes, ABareRoomOfTheWrongSizeKeepsItsInside) {
  for (const float scale : {0.55f, 100.f}) {
    const Collision collision = generate_collision(samples::turned(room().splats, {}, scale), upright());
    EXPECT_NEAR(collision.working_metres_per_unit * scale, 1, 0.15) << scale;
    EXPECT_NEAR(ground_below(MeshTracer(collision.mesh), Vec3{4, 2, 1} * scale) / scale, 0, 0.03f) << scale;
  }
}

TEST(OddScenes, AUnitFarTooLargeGivesCoarseVoxelsOrIsRefused) {
  CollisionSettings settings = upright();
  settings.metres_per_unit = 20;
  EXPECT_GT(generate_collision(room().splats, settings).voxel_m, 0.2f);
  settings.metres_per_unit = 1000;
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "metres_per_unit", [&] { generate_collision(room().splats, settings); }));
}

TEST(OddScenes, PlacesTooFarApartForOnePieceOrTooFarFromTheOriginAreRefusedAtOnce) {
  Splats splats = room().box({5000, 3000, 0}, {5008, 3005, 2.6f}).splats;
  CollisionSettings settings = upright();
  settings.start = Vec3{5004, 3002, 1};
  EXPECT_TRUE(throws(ErrorKind::kResource, "far apart", [&] { generate_collision(splats, settings); }));
  settings.bounds = Box{{4990, 2990, -1}, {5020, 3020, 4}};
  expect_floor(generate_collision(splats, settings).mesh, {{5000.3f, 3000.3f, 0}, {5007.7f, 3004.7f, 0}});
  for (Vec3& mean : splats.means) mean.x += 2e7f;
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "from the origin", [&] { generate_collision(splats); }));
}

TEST(OddScenes, VoxelsTooLargeForASurfaceAreNamedAsTheCause) {
  CollisionSettings settings = upright();
  settings.voxel_m = 100;
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "voxels of 100 m", [&] { generate_collision(room().splats, settings); }));
}

TEST(OddScenes, VoxelsThatWouldNotFitAreRefusedAtOnce) {
  CollisionSettings settings = upright();
  settings.voxel_m = 0.0005f;
  EXPECT_TRUE(throws(ErrorKind::kResource, "use at least", [&] { generate_collision(room().splats, settings); }));
}

}  // namespace
}  // namespace groundwork::test
