// Whether floors are as smooth to a physics engine as the rooms that they stand for.
#include "rolling.h"

#include "groundwork/splat/read.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

// Sends a prop along clear ways through both rooms and the door. Returns where the floor kicked it.
std::string kicks_on(const Mesh& mesh, const samples::Rooms& rooms, Prop prop) {
  const RollingWorld truth(rooms.truth);
  RollingWorld world(mesh);
  const Box& interior = rooms.landmarks.interior;
  std::string kicks;
  const auto send = [&](Vec3 over, Vec3 heading, float distance_m) {
    const Ride ride = world.ride(prop, over, heading, distance_m);
    if (!ride.is_kicked()) return;
    kicks += (testing::Message() << "\nat " << ride.end.x << ", " << ride.end.y << ": a hop of " << ride.hop_m_s
                                 << " m/s, a swerve of " << ride.swerve_degrees << " degrees, and " << ride.slowing
                                 << " of its speed lost")
                 .GetString();
  };
  send(rooms.landmarks.living_room + kUp, {1, 0, 0}, 2.5f);
  send(rooms.landmarks.hall + kUp, {-1, 0, 0}, 2.5f);
  const MeshTracer floors(rooms.truth);
  Random random(3);
  for (int sent = 0; sent < 60;) {
    const Vec3 over{random.uniform(interior.min.x, interior.max.x), random.uniform(interior.min.y, interior.max.y),
                    0.3f};
    const Vec3 heading = normalized(cross(random.direction(), kUp));
    const float distance_m = truth.clear_run_m(over, heading, 0.001f);
    if (std::abs(ground_below(floors, over)) > 0.001f || distance_m < 1) continue;
    send(over, heading, distance_m);
    ++sent;
  }
  return kicks;
}

TEST(Rolling, APlaneKicksNothingButALumpInTheDoorDoes) {
  const samples::Rooms rooms = samples::make_rooms(1, 4);
  Mesh plane;
  for (float x = -1; x < 14; ++x) {
    for (float y = -2; y < 7; ++y) append(plane, samples::mesh_of({{x, y, 0}, {1, 0, 0}, {0, 1, 0}}));
  }
  Mesh lumpy = plane;
  append(lumpy, surface_of(SphereVolume{rooms.landmarks.door - kUp * 0.28f, 0.3f}));
  for (const Prop prop : {Prop::kBall, Prop::kCrate}) {
    EXPECT_EQ(kicks_on(plane, rooms, prop), "");
    EXPECT_NE(kicks_on(lumpy, rooms, prop), "");
  }
}

TEST(Rolling, TheSamplesFloorsKickNoBallAndNoCrate) {
  const samples::Rooms rooms = samples::make_rooms();
  const Mesh mesh = generate_collision(rooms.splats, upright()).mesh;
  EXPECT_EQ(kicks_on(mesh, rooms, Prop::kBall), "");
  EXPECT_EQ(kicks_on(mesh, rooms, Prop::kCrate), "");
}

// The ways lead over whatever is lower than 4 cm, such as the edges of rugs and the seams between floors.
TEST(Rolling, TheFloorsOfARealFlatKickFewBallsAndCrates) {
  SKIP_WITHOUT_SHARED_DATA();
  const Splats splats = read_splats({shared_dir() / "data/scenes/flat.sog"}, {SplatDetail::kBaseColour}).splats;
  const Mesh mesh = generate_collision(splats, {}).mesh;
  const MeshTracer floors(mesh);
  RollingWorld world(mesh);
  for (const Prop prop : {Prop::kBall, Prop::kCrate}) {
    Random random(3);
    int kicked = 0;
    for (int sent = 0; sent < 400;) {
      const Vec3 over{random.uniform(-13, 9), random.uniform(-22, 1), -0.2f};
      const Vec3 heading = normalized(cross(random.direction(), kUp));
      if (!(std::abs(ground_below(floors, over) + 0.6f) < 0.2f)) continue;
      const float distance_m = world.clear_run_m(over, heading, 0.04f);
      if (distance_m < 1.5f) continue;
      kicked += world.ride(prop, over, heading, distance_m).is_kicked() ? 1 : 0;
      ++sent;
    }
    RecordProperty(prop == Prop::kBall ? "kicked_balls" : "kicked_crates", kicked);
    EXPECT_LT(kicked, 40);
  }
}

}  // namespace
}  // namespace groundwork::test
