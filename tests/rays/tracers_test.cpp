#include "groundwork/rays/tracers.h"

#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using namespace samples;

// Every splat, in double arithmetic, with no shortcuts.
SplatSight blend_all(const Splats& splats, const Ray& ray) {
  std::vector<std::tuple<double, double, std::size_t>> layers;
  for (std::size_t i = 0; i < splats.size(); ++i) {
    double a = 0, b = 0, c = 0;  // the squared distance in sigmas at depth t is a t^2 + 2 b t + c
    for (int k = 0; k < 3; ++k) {
      const Vec3 axis = rotated_axes(splats.rotations[i])[k] / splats.sigmas[i][k];
      const double start = dot(ray.origin - splats.means[i], axis), step = dot(ray.direction, axis);
      a += step * step, b += start * step, c += start * start;
    }
    const double squared = c - b * b / a, alpha = std::min(0.99, splats.opacities[i] * std::exp(-squared / 2));
    if (-b / a >= 0 && -b / a <= ray.reach && squared <= 9 && alpha >= 1 / 255.0) layers.emplace_back(-b / a, alpha, i);
  }
  std::sort(layers.begin(), layers.end());
  SplatSight sight;
  for (const auto& [depth, alpha, i] : layers) {
    const float weight = (1 - sight.opacity) * alpha;
    sight.colour += (Vec3{0.5f, 0.5f, 0.5f} + splats.dc[i] * kShDegree0) * weight;
    sight.opacity += weight;
    if (sight.opacity >= 0.25f) sight.depth_25 = std::min<float>(sight.depth_25, depth);
    if (sight.opacity >= 0.5f) sight.depth_50 = std::min<float>(sight.depth_50, depth);
    if (sight.opacity >= 0.75f) sight.depth_75 = std::min<float>(sight.depth_75, depth);
  }
  return sight;
}

TEST(SplatTracer, AgreesWithBlendingEverySplat) {
  Random random(1);
  Splats cloud;
  for (int i = 0; i < 600; ++i) {
    const Vec3 axis = random.direction(), side = perpendicular(axis);
    add_splat(cloud, random.direction() * random.uniform(0, 2),
              {random.uniform(0.05f, 0.4f), random.uniform(0.05f, 0.2f), random.uniform(0.001f, 0.1f)},
              quat_from_axes({axis, side, cross(axis, side)}), random.uniform(0, 1.2f),
              {random.uniform(), random.uniform(), random.uniform()});
  }
  const SplatTracer tracer(cloud);
  const auto capped = [](const SplatSight& s) { return min({s.depth_25, s.depth_50, s.depth_75}, {9, 9, 9}); };
  int opaque = 0;
  for (int i = 0; i < 300; ++i) {
    const Ray ray{random.direction() * 1.2f, random.direction(), random.uniform(1, 4)};
    const SplatSight truth = blend_all(cloud, ray), seen = tracer.look(ray);
    EXPECT_LT(length(capped(tracer.depths(ray)) - capped(truth)), 1e-4f);
    EXPECT_EQ(capped(seen), capped(tracer.depths(ray)));
    EXPECT_LT(length(seen.colour - truth.colour), 0.035f);
    EXPECT_NEAR(seen.opacity, truth.opacity, 0.021f);
    opaque += truth.depth_75 < kInfinity;
  }
  EXPECT_GT(opaque, 150);
}

TEST(SplatTracer, SeesFlatDiscsInAnotherFrame) {
  Splats disc;
  add_splat(disc, {0, 0, 1}, {0.1f, 0.1f, 0}, {}, 0.9f, {1, 0, 0});
  add_splat(disc, {0, 0, 2}, {0, 0, 0}, {}, 0, {});
  const SplatTracer tracer(disc, make_transform({5, 0, 0}, {0, 1, 0, 0}, {2, 2, 2}));
  const SplatSight seen = tracer.look({{5.2f, 0, 1}, {0, 0, -1}});
  EXPECT_FLOAT_EQ(seen.depth_50, 3);
  EXPECT_NEAR(seen.colour.x, 0.9f * std::exp(-0.5f), 1e-4f);
  EXPECT_EQ(seen.depth_75, kInfinity);
}

TEST(Tracers, FindNothingInNothingOrFromNowhere) {
  EXPECT_FALSE(MeshTracer(Mesh{}).first_hit({{}, {0, 0, 1}}));
  EXPECT_EQ(SplatTracer(Splats{}).look({{}, {0, 0, 1}}).opacity, 0);
  const MeshTracer box(mesh_of(Box{{-1, -1, -1}, {1, 1, 1}}));
  EXPECT_FALSE(box.first_hit({{0, 0, -1e30f}, {0, 0, 1}}));
  EXPECT_FALSE(box.first_hit({{}, {0, 0, std::nanf("")}}));
  EXPECT_FALSE(box.first_hit({{}, {0, 0, 1}, 0.9f}));
}

TEST(MeshTracer, LetsNoRaySlipThroughAnEdge) {
  const MeshTracer room(mesh_of(Box{{-1, -1, -1}, {1, 1, 1}}, Facing::kInwards));
  Random random(2);
  for (int i = 0; i < 2000; ++i) {
    const float along = random.uniform(-1, 1);
    const Vec3 origin = random.direction() * 0.5f, target{along, i % 2 == 0 ? along : 1, 1};
    const MeshHit hit = room.first_hit({origin, normalized(target - origin)});
    ASSERT_NEAR(hit.depth, length(target - origin), 1e-4f);
    ASSERT_LT(dot(hit.normal, target - origin), 0);
  }
}

TEST(SampleRooms, SplatsAndLandmarksLieOnTheTruth) {
  const Rooms rooms = make_rooms();
  EXPECT_NEAR(rooms.splats.size(), 150'000, 15'000);
  EXPECT_EQ(make_rooms(1, 3).splats.means, make_rooms(1, 3).splats.means);
  EXPECT_NE(make_rooms(2, 3).splats.means, make_rooms(1, 3).splats.means);
  const MeshTracer truth(rooms.truth);
  const SplatTracer splats(rooms.splats);
  const RoomsLandmarks& at = rooms.landmarks;
  for (const Vec3 point : {at.living_room, at.hall, at.door, at.stair_foot, at.stair_top, at.ramp_foot, at.ramp_middle,
                           at.ramp_top, at.table_top}) {
    const Ray down{point + Vec3{0, 0, 1.8f}, {0, 0, -1}};
    EXPECT_NEAR(truth.first_hit(down).depth, 1.8f, 1e-4f);
    EXPECT_GT(truth.first_hit(down).normal.z, 0.9f);
    EXPECT_NEAR(splats.depths(down).depth_50, 1.8f, 0.005f);
  }
  EXPECT_NEAR(truth.first_hit({at.door + Vec3{0, 0, 1}, {0, 1, 0}}).depth, 0.4f, 1e-4f);
  EXPECT_FALSE(truth.first_hit({at.window, {0, -1, 0}}));
  EXPECT_NEAR(splats.depths({at.window, {0, -1, 0}}).depth_50, 200, 10);
  for (const Vec3 floater : at.floaters)
    EXPECT_GT(splats.look({floater - Vec3{0.3f, 0, 0}, {1, 0, 0}, 0.6f}).opacity, 0.1f);
}

}  // namespace
}  // namespace groundwork::test
