// The sample scene's collision, against its true geometry.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "groundwork/mesh/repair.h"
#include "groundwork/walk/walk.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

struct Errors {
  float median_m = 0, within_5cm = 0, backfaces = 0;
};

Errors compare(const Mesh& mesh, const samples::Rooms& rooms) {
  const MeshTracer ours(mesh), truth(rooms.truth);
  const auto& marks = rooms.landmarks;
  Random random(6);
  std::vector<float> errors_m;
  int backfaces = 0;
  for (const Vec3 feet : {marks.living_room, marks.hall, marks.door, marks.stair_top, marks.ramp_top}) {
    for (int i = 0; i < 1000; ++i) {
      const Ray ray{feet + kUp * 1.5f, random.direction()};
      const MeshHit expected = truth.first_hit(ray), hit = ours.first_hit(ray);
      if (!expected) continue;
      errors_m.push_back(std::abs(hit.depth - expected.depth) * std::max(0.2f, -dot(expected.normal, ray.direction)));
      backfaces += hit && dot(hit.normal, ray.direction) > 0;
    }
  }
  std::sort(errors_m.begin(), errors_m.end());
  const float count = errors_m.size();
  return {errors_m[errors_m.size() / 2],
          (std::lower_bound(errors_m.begin(), errors_m.end(), 0.05f) - errors_m.begin()) / count, backfaces / count};
}

TEST(Sample, LiesOnTheTruthWithFewSoundTriangles) {
  const samples::Rooms rooms = samples::make_rooms();
  const Collision collision = generate_collision(rooms.splats);
  const Errors errors = compare(collision.mesh, rooms);
  EXPECT_LT(errors.median_m, 0.005f);
  EXPECT_GT(errors.within_5cm, 0.97f);
  EXPECT_LT(errors.backfaces, 0.003f);
  EXPECT_LT(collision.mesh.triangles.size(), 10'000u);
  MeshDefects defects = count_defects(collision.mesh);
  defects.boundary_edges = 0;
  EXPECT_EQ(defects, MeshDefects{});

  const auto& marks = rooms.landmarks;
  const MeshTracer tracer(collision.mesh);
  for (const Vec3 point : {marks.door, marks.stair_top, marks.ramp_middle, marks.ramp_top, marks.table_top}) {
    EXPECT_NEAR(ground_below(tracer, point + kUp), point.z, 0.025f);
  }
  for (const float side : {-1.f, 1.f}) {
    const MeshHit hit = tracer.first_hit({marks.thin_wall.centre() + Vec3{side * 0.5f, 0, 0}, {-side, 0, 0}});
    EXPECT_NEAR(hit.depth, 0.5f - marks.thin_wall.size().x / 2, 0.025f);
    EXPECT_GT(hit.normal.x * side, 0.999f);
    EXPECT_NEAR(tracer.first_hit({marks.door + kUp, {0, side, 0}}).depth, marks.door_width_m / 2, 0.04f);
  }
}

TEST(Sample, SkyAndFloatersAreLeftOut) {
  const samples::Rooms rooms = samples::make_rooms(2, 2);
  const Collision collision = generate_collision(rooms.splats);
  EXPECT_GT(collision.left_out.huge_splats, 100u);
  const Box allowed{rooms.landmarks.interior.min - Vec3{1, 1, 1}, rooms.landmarks.interior.max + Vec3{1, 1, 1}};
  for (const Vec3 vertex : collision.mesh.vertices) {
    ASSERT_TRUE(allowed.contains(vertex));
    for (const Vec3 floater : rooms.landmarks.floaters) ASSERT_GT(length(vertex - floater), 0.25f);
  }
}

TEST(Sample, FloorsAndWallsAreFlat) {
  const samples::Rooms rooms = samples::make_rooms();
  const MeshTracer tracer(generate_collision(rooms.splats).mesh);
  Random random(7);
  for (int i = 0; i < 300; ++i) {
    const float a = random.uniform(-0.6f, 0.6f), b = random.uniform(-0.6f, 0.6f);
    EXPECT_GT(tracer.first_hit({rooms.landmarks.hall + Vec3{a, b, 1}, -kUp}).normal.z, 0.99996f);  // half a degree
    EXPECT_GT(tracer.first_hit({rooms.landmarks.hall + Vec3{a, 0, 1.5f + b}, {0, -1, 0}}).normal.y, 0.99996f);
  }
}

TEST(Sample, ACapsuleGoesThroughTheDoorAndUpStairsAndRamp) {
  const samples::Rooms rooms = samples::make_rooms();
  const Collision collision = generate_collision(rooms.splats);
  const NavigationMesh navigation(collision.mesh, collision.frame);
  std::vector<Route> routes = navigation.random_routes(100, 1);
  ASSERT_EQ(routes.size(), 100u);
  routes.push_back({rooms.landmarks.living_room, rooms.landmarks.stair_top});
  routes.push_back({rooms.landmarks.living_room, rooms.landmarks.ramp_top});
  for (const RouteResult& result : navigation.walk(collision.mesh, routes))
    EXPECT_EQ(result.outcome, RouteOutcome::kArrived);
}

TEST(Sample, AnyFrameAndUnitGiveTheSameSurface) {
  const samples::Rooms rooms = samples::make_rooms(3, 2);
  Random random(8);
  for (const float scale : {1.f, 100.f, 0.1f}) {
    const Quat turn = random_turn(random);
    CollisionSettings settings;
    if (scale > 1) settings.metres_per_unit = 1 / scale;  // the last is left to guess its unit
    const Collision collision = generate_collision(samples::turned(rooms.splats, turn, scale), settings);
    const Errors errors =
        compare(transformed(collision.mesh, make_transform({}, turn, Vec3{1, 1, 1} * scale).inverse()), rooms);
    EXPECT_LT(errors.median_m, 0.01f) << scale;
    EXPECT_GT(errors.within_5cm, 0.92f) << scale;
  }
}

TEST(Sample, LargeSoftSplatsStillGiveRooms) {
  samples::Rooms rooms = samples::make_rooms(4, 3);
  for (Vec3& sigma : rooms.splats.sigmas) sigma.z = 0.7f * std::min(sigma.x, sigma.y);
  const Errors errors = compare(generate_collision(rooms.splats).mesh, rooms);
  EXPECT_LT(errors.median_m, 0.02f);
  EXPECT_GT(errors.within_5cm, 0.85f);
  EXPECT_LT(errors.backfaces, 0.005f);
}

TEST(Sample, AnyNumberOfThreadsGivesTheSameMesh) {
  const Splats splats = samples::make_rooms(5, 2).splats;
  const auto on = [&](int threads) {
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, threads);
    return tbb::task_arena(threads).execute([&] { return generate_collision(splats).mesh; });
  };
  const Mesh mesh = on(1);
  EXPECT_TRUE(on(2) == mesh);
  EXPECT_TRUE(on(5) == mesh);
}

TEST(Sample, TheCapIsHardEvenWithCutsAndAdditions) {
  const samples::Rooms rooms = samples::make_rooms(1, 2);
  CollisionSettings settings;
  settings.edits.clips.remove.emplace_back(BoxVolume{rooms.landmarks.hall, {0.5f, 0.5f, 0.5f}, {}});
  settings.edits.additions.blockers.emplace_back(BoxVolume{rooms.landmarks.window, {1, 0.1f, 1}, {}});
  for (const std::size_t most : {1000, 20}) {
    settings.max_triangles = most;
    const Mesh mesh = generate_collision(rooms.splats, settings).mesh;
    EXPECT_LE(mesh.triangles.size(), most);
    if (most == 1000) {
      EXPECT_GT(compare(mesh, rooms).within_5cm, 0.9f);
    }
  }
  settings.max_triangles = 12;
  EXPECT_TRUE(throws(ErrorKind::kCheckFailed, "additions", [&] { generate_collision(rooms.splats, settings); }));
}

TEST(Sample, BoundsCutExactly) {
  CollisionSettings settings;
  settings.bounds = Box{{1, 1, -1}, {5, 4, 2}};
  const Box box = bounds(generate_collision(samples::make_rooms(1, 2).splats, settings).mesh);
  EXPECT_NEAR(box.min.x, 1, 1e-4f);
  EXPECT_NEAR(box.max.x, 5, 1e-4f);
  EXPECT_NEAR(box.max.y, 4, 1e-4f);
  EXPECT_LE(box.max.z, 2);
}

TEST(Sample, ProgressRisesAndCanCancel) {
  const Splats splats = samples::make_rooms(1, 3).splats;
  float last = -1;
  const Progress until_fit = [&](std::string_view stage, float done) {
    EXPECT_GT(done, std::exchange(last, done));
    return stage != "fit";
  };
  EXPECT_TRUE(throws(ErrorKind::kCancelled, "cancelled", [&] { generate_collision(splats, {}, until_fit); }));
}

}  // namespace
}  // namespace groundwork::test
