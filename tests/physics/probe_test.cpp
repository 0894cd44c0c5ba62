#include "groundwork/physics/probe.h"

#include "bodies.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/shapes/fit.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

GatherSettings without_ground() {
  GatherSettings settings;
  settings.ground = GroundMode::kAbsent;
  return settings;
}

Gathering gathered(const Body& body, const GatherSettings& settings = without_ground(), Vec3 centre = {}) {
  Gathering gathering(settings);
  gathering.update(std::vector<PlacedBody>{{&body, {}}}, centre, 0);
  return gathering;
}

Probe ball(Vec3 centre, float radius) { return {centre, centre, radius}; }

const BoxShape kWall{{1, 0, 0}, {0.01f, 4, 4}, {}};

TEST(Gathering, TakesNearShapesOfTheRightTypesThatBlock) {
  const std::vector<ShapeGeometry> shapes{kWall, SphereShape{{2.4f, 0, 0}, 0.5f}, SphereShape{{2, 2, 0}, 0.5f}};
  EXPECT_EQ(gathered(body_of(shapes)).shapes().size(), 2);
  for (const char* json :
       {R"({"simulate": true})", R"({"collision": {"preset": "OverlapAll"}})",
        R"({"collision": {"enabled": "physics"}})", R"({"collision": {"preset": "IgnoreOnlyPawn"}})"}) {
    EXPECT_TRUE(gathered(body_of(shapes, json)).shapes().empty()) << json;
  }
  GatherSettings settings = without_ground();
  settings.object_types = {"PhysicsBody"};
  settings.radius_m = 3;
  EXPECT_EQ(gathered(body_of(shapes, R"({"simulate": true})"), settings).shapes().size(), 3);
}

TEST(Gathering, IsRenewedEveryIntervalAndFollowsBodiesBetween) {
  const Body wall = body_of({kWall});
  Gathering gathering(without_ground());
  for (int step = 0; step < 60; ++step) {
    const std::vector<PlacedBody> world{{&wall, make_transform({step * 0.01f, 0, 0})}};
    EXPECT_EQ(gathering.update(world, {}, step / 60.0), step % 12 == 0);
    EXPECT_NEAR(gathering.clearance(ball({}, 0.095f)), 0.9f + step * 0.01f, 1e-5);
  }
}

TEST(Gathering, MakesAHullActAsItIsTold) {
  const Body body =
      body_of({*make_hull(std::vector<Vec3>{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}})});
  const auto clearance = [&](HullMode mode, std::size_t max_planes) {
    GatherSettings settings = without_ground();
    settings.hulls = mode;
    settings.max_planes = max_planes;
    return gathered(body, settings).clearance(ball({0.9f, 0.9f, 0.9f}, 0.1f)) + 0.1f;
  };
  EXPECT_NEAR(clearance(HullMode::kPlanes, 8), 1.7 / std::sqrt(3), 1e-5);
  EXPECT_NEAR(clearance(HullMode::kPlanes, 7), -0.1, 1e-5);
  EXPECT_NEAR(clearance(HullMode::kBox, 64), -0.1, 1e-5);
  EXPECT_NEAR(clearance(HullMode::kSphere, 64), 0.9 * std::sqrt(3) - 1, 1e-5);
  EXPECT_EQ(clearance(HullMode::kNone, 64), kInfinity);
}

TEST(Gathering, GetsItsGroundFromARayOrAHit) {
  const Body floor = body_of({MeshShape{mesh_of(BoxShape{{0, 0, -2}, {9, 9, 2}, {}})}});
  Gathering gathering = gathered(floor, {});
  EXPECT_TRUE(gathering.shapes().empty());
  EXPECT_NEAR(gathering.push_out(ball({1, 1, -1}, 0.1f)).probe.from.z, -0.9, 1e-4);
  gathering.set_ground(GroundHit{{0, 0, 0.5f}, {0, 0, 1}});
  EXPECT_NEAR(gathering.push_out(ball({1, 1, 0.5f}, 0.1f)).probe.from.z, 0.6, 1e-4);
  gathering.set_ground({});
  EXPECT_FALSE(gathering.push_out(ball({1, 1, -1}, 0.1f)).touched);
  EXPECT_FALSE(gathered(floor, {}, {0, 0, 1.5f}).ground());
  EXPECT_TRUE(gathered(body_of({BoxShape{{0, 0, -2}, {9, 9, 2}, {}}}), {}).ground());
}

TEST(Probe, LeavesByTheShortestWay) {
  const Gathering gathering = gathered(body_of({BoxShape{{}, {2, 2, 2}, {}}}));
  EXPECT_LT(length(gathering.push_out(ball({0.2f, 0.8f, 0}, 0.1f)).probe.from - Vec3{0.2f, 1.1f, 0}), 1e-4);
  EXPECT_FALSE(gathering.push_out(ball({1.08f, 1.08f, 0}, 0.1f)).touched);
  // Both ends are clear; its middle lies on an edge.
  const PushedProbe across = gathering.push_out({{2.02f, 0, 0}, {0, 2.02f, 0}, 0.1f});
  EXPECT_LT(length(across.probe.from - Vec3{2.0807f, 0.0607f, 0}), 1e-3);
}

TEST(Probe, EndsOutsideOfAnyHeap) {
  Random random(4);
  for (int heap = 0; heap < 30; ++heap) {
    std::vector<ShapeGeometry> shapes(1 + heap % 6);
    for (ShapeGeometry& shape : shapes) shape = random_shape(random);
    GatherSettings settings = without_ground();
    settings.radius_m = 4;
    const Gathering gathering = gathered(body_of(shapes), settings);
    for (int i = 0; i < 20; ++i) {
      const Vec3 from = random.direction() * random.uniform();
      const auto [end, touched, is_free] =
          gathering.push_out({from, from + random.direction() * (i % 2), random.uniform(0.01f, 0.2f)});
      ASSERT_TRUE(is_free);
      for (int sample = 0; sample < 50; ++sample) {
        const Vec3 point =
            end.from + (end.to - end.from) * random.uniform() + random.direction() * (0.999f * end.radius);
        for (const ShapeGeometry& shape : shapes) ASSERT_FALSE(contains(shape, point)) << heap << " " << i;
      }
    }
  }
}

TEST(Probe, TunnelsUnlessItIsSwept) {
  const Gathering gathering = gathered(body_of({kWall}));
  EXPECT_FALSE(gathering.push_out(ball({1.5f, 1, 0}, 0.01f)).touched);
  const PushedProbe slid = gathering.sweep(ball({}, 0.01f), {1.5f, 1, 0});
  EXPECT_LT(length(slid.probe.from - Vec3{0.985f, 1, 0}), 1e-3);
  EXPECT_LT(gathering.sweep({{}, {0.3f, 0, 0.3f}, 0.01f}, {5, 0, 0}).probe.to.x, 0.9851f);
  EXPECT_EQ(gathering.sweep(ball({}, 0.01f), {-3, 0, 0}).probe.from, (Vec3{-3, 0, 0}));
}

// Returns how far the chain ever got into the wall, or beyond it.
float swing_chain_at(const Box& wall, const Body& room, bool collides) {
  constexpr float kRadius = 0.03f, kLink = 0.08f, kStep = 1 / 60.f;
  const Vec3 hook{wall.min.x - 0.3f, wall.centre().y, wall.centre().z};  // too low to fling it over
  std::vector<Vec3> now(12);
  for (std::size_t i = 0; i < now.size(); ++i) now[i] = hook - Vec3{kLink * i, 0, 0};
  std::vector<Vec3> before = now;
  Gathering gathering;
  float deepest = -kInfinity;
  for (int step = 0; step < 600; ++step) {
    now[0] = hook + Vec3{0.2f * std::sin(step * 0.15f), 0, 0};
    gathering.update(std::vector<PlacedBody>{{&room, {}}}, now[0], step * kStep);
    for (std::size_t i = 1; i < now.size(); ++i) {
      Vec3 wanted = 2 * now[i] - before[i] + Vec3{0, 0, -9.81f * kStep * kStep};
      wanted = now[i - 1] + normalized(wanted - now[i - 1]) * kLink;
      before[i] = now[i];
      now[i] = collides ? gathering.sweep(ball(now[i], kRadius), wanted - now[i]).probe.from : wanted;
      const bool is_level_with_wall = wall.contains({wall.centre().x, now[i].y, now[i].z});
      if (is_level_with_wall) deepest = std::max(deepest, now[i].x - wall.min.x);
    }
  }
  return deepest;
}

TEST(Probe, KeepsASwingingChainOutOfTheSamplesWall) {
  const samples::Rooms rooms = samples::make_rooms(1, 4);
  Body room;
  room.shapes = fit_room(rooms.truth, {0, 0, 1}).shapes;
  EXPECT_GT(swing_chain_at(rooms.landmarks.thin_wall, room, false), 0.1f);
  const float deepest = swing_chain_at(rooms.landmarks.thin_wall, room, true);
  EXPECT_LT(deepest, -0.02f);
  EXPECT_GT(deepest, -0.15f) << "it should touch";
}

}  // namespace
}  // namespace groundwork::test
