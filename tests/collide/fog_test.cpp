// Whether blank walls, which a trainer leaves as banks of fog, become planes, and whether all else stays.
#include "groundwork/check/check.h"
#include "groundwork/solid/solid.h"
#include "groundwork/splat/read.h"
#include "groundwork/splat/write.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

constexpr float kHeightM = 2.6f;
constexpr Vec3 kEast{1, 0, 0}, kNorth{0, 1, 0};

// A trainer flattens it along `out`, which is an axis.
void add_blob(Splats& splats, Vec3 at, Vec3 out, float opacity, float size = 1) {
  samples::add_splat(splats, at, (Vec3{0.035f, 0.035f, 0.035f} - max(out, -out) * 0.02f) * size, {}, opacity,
                     {1, 1, 1});
}

// Faint blobs, in a bank whose front rolls. `out` is the way that it faces.
void add_fog(Splats& splats, Vec3 corner, Vec3 along, Vec3 out, Vec3 across = kUp * kHeightM, float blob_size = 1) {
  Random random(9);
  for (int blob = 0; blob < 1350 * length(cross(along, across)) / (blob_size * blob_size); ++blob) {
    const Vec3 point = corner + along * random.uniform() + across * random.uniform();
    const float roll_m = 0.09f * std::sin(5 * (point.x + point.y)) * std::sin(4 * (point.z + dot(point, across)));
    add_blob(splats, point + out * (roll_m + random.uniform(-0.35f, 0.1f)), out, 0.2f, blob_size);
  }
}

// A dome of denser fog, which stands 45 cm out of a wall that faces west.
void add_bank(Splats& splats, Vec3 middle) {
  Random random(6);
  for (int blob = 0; blob < 3000; ++blob) {
    const Vec3 off{0, random.uniform(-1, 1), random.uniform(-1, 1)};
    const float height_m = 0.45f * (1 - dot(off, off));
    if (height_m > 0) add_blob(splats, middle + off - kEast * (height_m - random.uniform(0, 0.15f)), kEast, 0.25f);
  }
}

// Its floor is hazy, and its ceiling and four walls are fog.
Scene foggy_room(float east_m, float north_m, float height_m = kHeightM, float blob_size = 1) {
  Scene room({.spacing_m = 0.03f * blob_size});
  for (const float z : {-0.08f, height_m + 0.2f}) room.floor(-0.3f, -0.3f, east_m + 0.3f, north_m + 0.3f, z);
  Random random(2);
  for (int blob = 0; blob < 500 * east_m * north_m; ++blob)
    add_blob(room.splats, {random.uniform(0, east_m), random.uniform(0, north_m), random.uniform(-0.1f, 0)}, kUp,
             0.15f);
  const Vec3 east = kEast * east_m, north = kNorth * north_m, up = kUp * height_m;
  add_fog(room.splats, {}, north, kEast, up, blob_size);
  add_fog(room.splats, east, north, -kEast, up, blob_size);
  add_fog(room.splats, {}, east, kNorth, up, blob_size);
  add_fog(room.splats, north, east, -kNorth, up, blob_size);
  add_fog(room.splats, up, east, -kUp, north, blob_size);
  return room;
}

Collision collision_with(const Splats& splats, Fog fog) {
  CollisionSettings settings = upright();
  settings.metres_per_unit = 1;
  settings.fog = fog;
  return generate_collision(splats, settings);
}

// Of the sightlines from a point, the share that end on something within 6 degrees of an axis.
double square_share(const Mesh& mesh, Vec3 eye) {
  constexpr int kRays = 2000;
  const MeshTracer tracer(mesh);
  Random random(4);
  int square = 0;
  for (int i = 0; i < kRays; ++i) {
    const Vec3 normal = tracer.first_hit({eye, random.direction()}).normal;
    square += std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}) > 0.9945f;
  }
  return static_cast<double>(square) / kRays;
}

TEST(Fog, AFoggyWallIsAPlaneAndACupboardBeforeItStays) {
  Scene room({.spacing_m = 0.03f});
  room.box({0, 0, 0}, {4.5f, 4, kHeightM}).cut({{4.45f, 0, 0}, {4.6f, 4, kHeightM}});
  room.box({3.55f, 0.4f, 0}, {4, 1.2f, 1.4f});
  add_fog(room.splats, {4, 0, 0}, {0, 4, 0}, -kEast);
  const Collision collision = collision_with(room.splats, Fog::kPad);
  EXPECT_EQ(collision.foggy_walls, 1u);
  EXPECT_EQ(collision.fog_pads, 0u);
  EXPECT_TRUE(solid::self_intersections(collision.mesh).empty());
  const MeshTracer tracer(collision.mesh);
  Random random(4);
  int on_plane = 0;
  for (int i = 0; i < 200; ++i) {
    const MeshHit hit = tracer.first_hit({{2, random.uniform(1.7f, 3.6f), random.uniform(0.4f, 2.2f)}, kEast});
    EXPECT_NEAR(hit.depth, 2, 0.2f);
    on_plane += hit.normal.x < -0.999f ? 1 : 0;
  }
  EXPECT_GT(on_plane, 190);
  EXPECT_NEAR(tracer.first_hit({{2, 0.8f, 0.7f}, kEast}).depth, 1.55f, 0.03f);
}

TEST(Fog, AnEmptyRoomIsABoxUnlessItsFogIsKept) {
  const Scene room = foggy_room(4, 3.5f);
  const Collision box = collision_with(room.splats, Fog::kPad), cave = collision_with(room.splats, Fog::kKeep);
  EXPECT_EQ(box.foggy_walls, 5u);
  EXPECT_EQ(cave.foggy_walls, 5u);
  EXPECT_LT(box.mesh.triangles.size(), 100u);
  EXPECT_GT(square_share(box.mesh, {2, 2, 1.5f}), 0.98);
  EXPECT_LT(square_share(cave.mesh, {2, 2, 1.5f}), 0.6);
}

TEST(Fog, OnlyWallsThatWereLaidFlatAreReportedSo) {
  const Scene room = foggy_room(4, 3.5f);
  EXPECT_EQ(collision_with(room.splats, Fog::kPad).flattened_walls, 5u);
  EXPECT_EQ(collision_with(room.splats, Fog::kKeep).flattened_walls, 0u);
  CollisionSettings exact = upright();
  exact.tolerance_m = 0;
  const Collision cave = generate_collision(room.splats, exact);
  EXPECT_GT(cave.foggy_walls, 0u);
  EXPECT_LT(square_share(cave.mesh, {2, 2, 1.5f}), 0.6);
  EXPECT_EQ(cave.flattened_walls, 0u);
}

TEST(Fog, TheReportCallsAFlatWallAGuessAndAFailedCheckNamesTheWayBack) {
  const TempDir folder;
  const std::string scan = folder / "Room.ply";
  write_splat_ply(scan, foggy_room(4, 3.5f).splats);
  for (const auto& [fog, line] :
       {std::pair("pad", "on 5 walls, laid flat at a guessed depth"), {"keep", "on 5 walls, which may be lumpy"}}) {
    const Outcome made = run("gscollide", {"generate", scan, "--up", "+z", "--metres-per-unit", "1", "--fog", fog});
    EXPECT_NE(made.out.find(line), std::string::npos) << made.out << made.err;
    const Outcome checked = run("gscollide", {"check", scan, "--rays", "2000", "--max-offset", "0"});
    EXPECT_EQ(checked.exit_code, 1) << checked.err;
    EXPECT_EQ(checked.err.find("--fog keep") != std::string::npos, fog == std::string("pad")) << checked.err;
  }
}

TEST(Fog, ACrampedRoomGivesUpItsFineVoxelsToBeABox) {
  for (const auto& [east_m, north_m] : {std::pair(2.4f, 2.2f), {2.8f, 1.5f}, {1.8f, 1.6f}}) {
    SCOPED_TRACE(east_m);
    const Scene room = foggy_room(east_m, north_m, kHeightM, 0.55f);
    ASSERT_LT(collision_with(room.splats, Fog::kKeep).voxel_m, 0.04f);
    const Collision box = collision_with(room.splats, Fog::kPad);
    EXPECT_FLOAT_EQ(box.voxel_m, 0.05f);
    EXPECT_EQ(box.foggy_walls, 5u);
    EXPECT_GT(square_share(box.mesh, {east_m / 2, north_m / 2, 1.5f}), 0.95);
  }
  EXPECT_LT(collision_with(Scene({.spacing_m = 0.02f}).box({}, {2.4f, 2.2f, kHeightM}).splats, Fog::kPad).voxel_m,
            0.04f);
}

TEST(Fog, ACeilingThatIsOutOfReachIsLaidFlatToo) {
  for (const float height_m : {3.6f, 4.3f}) {
    const Collision box = collision_with(foggy_room(5, 4, height_m).splats, Fog::kPad);
    EXPECT_EQ(box.foggy_walls, 5u) << height_m;
    EXPECT_GT(square_share(box.mesh, {2.5f, 2, height_m - 0.6f}), 0.95) << height_m;
  }
}

TEST(Fog, AWallWithAHazyChimneyBreastKeepsItsHeading) {
  for (const float deep_m : {0.7f, 0.9f, 1.1f}) {
    Scene room = foggy_room(5, 4);
    add_fog(room.splats, {5 - deep_m, 0, 0}, kNorth * 1.5f, -kEast);
    add_fog(room.splats, {5 - deep_m, 1.5f, 0}, kEast * deep_m, kNorth);
    const MeshTracer tracer(collision_with(room.splats, Fog::kPad).mesh);
    for (const float y : {0.5f, 1.f, 2.4f, 3.5f}) {
      const MeshHit hit = tracer.first_hit({{2, y, 1.3f}, kEast});
      EXPECT_NEAR(hit.depth, y < 1.5f ? 3 - deep_m : 3, 0.15f) << deep_m << ", " << y;
      EXPECT_LT(hit.normal.x, -0.99f) << deep_m << ", " << y;
    }
  }
}

// A shallower one may be taken for a hollow in the fog.
TEST(Fog, AnAlcoveStaysOpenAndKeepsItsFloor) {
  Random random(8);
  int sills = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const float deep_m = random.uniform(0.8f, 1.2f), wide_m = random.uniform(0.8f, 1.1f);
    Scene room = foggy_room(5, 4);
    add_fog(room.splats, {5 - deep_m, wide_m, 0}, kNorth * (4 - 2 * wide_m), -kEast);
    add_fog(room.splats, {5 - deep_m, wide_m, 0}, kEast * deep_m, -kNorth);
    add_fog(room.splats, {5 - deep_m, 4 - wide_m, 0}, kEast * deep_m, kNorth);
    const MeshTracer tracer(collision_with(room.splats, Fog::kPad).mesh);
    for (const float y : {wide_m / 2, 4 - wide_m / 2}) {
      const float ground_m = ground_below(tracer, {5.3f - deep_m, y, 1.2f});
      EXPECT_GT(ground_m, -0.1f) << trial << ", " << y;
      sills += ground_m > 0.1f;
      EXPECT_NEAR(tracer.first_hit({{2, y, 1.2f}, kEast}).depth, 3, 0.25f) << trial << ", " << y;
    }
  }
  EXPECT_LE(sills, 1);
}

// Its foot is long and gentle, and its head short and steep.
TEST(Fog, APadTakesTheShapeOfItsBank) {
  Scene room = foggy_room(4, 5);
  const auto bank_m = [](float y) { return 0.45f * std::clamp(std::min((y - 0.8f) / 1.6f, (4 - y) / 0.3f), 0.f, 1.f); };
  Random random(6);
  for (int blob = 0; blob < 9000; ++blob) {
    const float y = random.uniform(0.8f, 4);
    add_blob(room.splats, {4 - bank_m(y) * random.uniform(), y, random.uniform(0.7f, 1.9f)}, kEast, 0.25f);
  }
  const Collision collision = collision_with(room.splats, Fog::kPad);
  EXPECT_EQ(collision.fog_pads, 1u);
  const MeshTracer tracer(collision.mesh);
  const auto depth_at = [&](float y) { return tracer.first_hit({{2, y, 1.3f}, kEast}).depth; };
  for (const float y : {1.2f, 1.6f, 2.f, 2.6f, 3.4f, 4.3f})
    EXPECT_NEAR(depth_at(4.6f) - depth_at(y), bank_m(y), 0.1f) << y;
}

TEST(Fog, ADeepBankGetsAPadOrIsLaidFlatAndADoorAndACupboardStay) {
  Scene house({.spacing_m = 0.03f});
  house.box({0, 0, 0}, {7, 6, kHeightM}).box({3.5f, 0.3f, 0}, {4, 1.1f, 1.4f});
  add_fog(house.splats, {4, 0, 0}, {0, 6, 0}, -kEast);
  house.cut({{3.6f, 1.5f, 0.03f}, {4.6f, 2.6f, 2.1f}});
  add_bank(house.splats, {3.9f, 4.4f, 1.3f});
  for (const Fog fog : {Fog::kPad, Fog::kFlatten}) {
    const bool is_padded = fog == Fog::kPad;
    SCOPED_TRACE(is_padded);
    const Collision collision = collision_with(house.splats, fog);
    EXPECT_EQ(collision.fog_pads, is_padded ? 1u : 0u);
    EXPECT_TRUE(solid::self_intersections(collision.mesh).empty());
    const MeshTracer tracer(collision.mesh);
    const auto hit_at = [&](float y, float z) { return tracer.first_hit({{2, y, z}, kEast}); };
    const auto depth_at = [&](float y, float z) { return hit_at(y, z).depth; };
    EXPECT_NEAR(depth_at(2.85f, 2.2f) - depth_at(4.4f, 1.3f), is_padded ? 0.4f : 0, 0.12f);
    // The top of the pad is parallel to the wall.
    for (const float y : {4.2f, 4.6f}) EXPECT_LT(length(hit_at(y, 1.3f).normal - hit_at(2.85f, 2.2f).normal), 1e-3f);
    EXPECT_NEAR(depth_at(0.7f, 0.7f), 1.5f, 0.03f);
    for (const float y : {1.8f, 2.3f}) {
      for (const float z : {0.2f, 1.f, 1.75f}) EXPECT_GT(depth_at(y, z), 4) << y << ", " << z;
      for (const float x : {3.6f, 4.f, 4.4f}) EXPECT_NEAR(ground_below(tracer, {x, y, 1}), 0, 0.05f) << x;
    }
    Random random(6);
    for (int i = 0; i < 200; ++i) EXPECT_LT(depth_at(random.uniform(2.9f, 5.9f), random.uniform(0.1f, 2.5f)), 2.3f);
  }
}

// There, each side of the wall is nearer to the plane of the other.
TEST(Fog, ADoorKeepsItsWidthWhereItsWallIsBent) {
  Splats fog;
  add_fog(fog, {4, 0, 0}, {0, 8, 0}, -kEast);
  Scene house({.spacing_m = 0.04f});
  house.box({0, 0, 0}, {8, 8, kHeightM});
  for (const Vec3 at : fog.means)
    add_blob(house.splats, at + kEast * (0.35f * std::exp(-std::pow(at.y - 4, 2.f))), kEast, 0.2f);
  house.cut({{3.5f, 3.55f, 0.03f}, {5, 4.45f, 2.05f}});
  const Collision collision = collision_with(house.splats, Fog::kPad);
  EXPECT_EQ(collision.foggy_walls, 2u);
  const MeshTracer tracer(collision.mesh);
  const auto is_open = [&](float y, float z) { return !tracer.first_hit({{3, y, z}, kEast, 2.5f}); };
  for (const float z : {0.3f, 1.f, 1.7f}) {
    for (const float y : {3.7f, 4.3f}) EXPECT_TRUE(is_open(y, z)) << y << ", " << z;
    for (const float y : {3.35f, 4.65f}) EXPECT_FALSE(is_open(y, z)) << y << ", " << z;
  }
}

TEST(Fog, FurnitureAndAStepStayInAFoggyRoom) {
  Scene room = foggy_room(5, 4);
  room.box({1.5f, 1.5f, 0.7f}, {2.7f, 2.3f, 0.75f});
  for (const float x : {1.55f, 2.58f}) {
    for (const float y : {1.55f, 2.18f}) room.box({x, y, 0}, {x + 0.07f, y + 0.07f, 0.7f});
  }
  room.box({3.3f, 0.7f, 0}, {3.7f, 1.1f, 0.3f}).box({3.5f, 2.5f, 0}, {5, 4, 0.2f});
  room.box({0, 1, 1.3f}, {0.5f, 2.5f, 1.6f});
  const Collision collision = collision_with(room.splats, Fog::kPad);
  EXPECT_GE(collision.foggy_walls, 5u);
  EXPECT_EQ(collision.fog_pads, 0u);
  EXPECT_TRUE(solid::self_intersections(collision.mesh).empty());
  const MeshTracer tracer(collision.mesh);
  EXPECT_NEAR(ground_below(tracer, {2.1f, 1.9f, 2}), 0.75f, 0.03f);
  EXPECT_NEAR(tracer.first_hit({{1, 1.585f, 0.4f}, kEast}).depth, 0.55f, 0.05f) << "a leg of the table";
  EXPECT_NEAR(ground_below(tracer, {3.5f, 0.9f, 2}), 0.3f, 0.03f) << "a crate";
  EXPECT_NEAR(ground_below(tracer, {4.2f, 3.2f, 2}), 0.2f, 0.03f) << "a step";
  EXPECT_NEAR(tracer.first_hit({{1.2f, 1.75f, 1.45f}, -kEast}).depth, 0.7f, 0.03f) << "a shelf";
  EXPECT_NEAR(ground_below(tracer, {1, 3, 2}), -0.03f, 0.05f);
}

TEST(Fog, AStairwellInAFoggyCeilingStaysOpenAndTheFloorAboveStaysWhole) {
  constexpr float kUpperM = 3.06f;
  Scene house = foggy_room(7, 4);
  house.box({-0.3f, -0.3f, kUpperM}, {7.3f, 4.3f, 5.6f}).cut({{1.5f, 1.4f, 2.2f}, {5.5f, 2.6f, 3.2f}});
  house.walls(1.5f, 1.4f, 5.5f, 2.6f, kHeightM, kUpperM);
  for (int step = 1; step <= 17; ++step) {
    const float x = 1 + 0.265f * static_cast<float>(step - 1), z = 0.18f * static_cast<float>(step);
    house.floor(x, 1.4f, x + 0.265f, 2.6f, z).wall(x, 1.4f, x, 2.6f, z - 0.18f, z);
  }
  const Collision collision = collision_with(house.splats, Fog::kPad);
  EXPECT_GE(collision.foggy_walls, 5u);
  const MeshTracer tracer(collision.mesh);
  for (int step = 5; step <= 17; ++step) {
    const float x = 1 + 0.265f * (static_cast<float>(step) - 0.5f);
    EXPECT_NEAR(ground_below(tracer, {x, 2, 4.5f}), 0.18f * static_cast<float>(step), 0.05f) << step;
  }
  for (const Vec3 brink : {Vec3{3, 1.3f, 4}, Vec3{3, 2.7f, 4}, Vec3{1.4f, 2, 4}, Vec3{5.7f, 2, 4}})
    EXPECT_NEAR(ground_below(tracer, brink), kUpperM, 0.03f) << brink.x << ", " << brink.y;
}

Splats real_room() { return read_splats({shared_dir() / "data/corpus/lab"}, {SplatDetail::kBaseColour}).splats; }

TEST(Fog, ARealRoomWithBlankWallsIsABoxInAnyFrame) {
  SKIP_WITHOUT_SHARED_DATA();
  const Splats splats = real_room();
  Random random(3);
  for (int frame = 0; frame < 4; ++frame) {
    SCOPED_TRACE(frame);
    CollisionSettings settings;
    settings.metres_per_unit = random.uniform(0.69f, 0.71f);
    const Collision collision = generate_collision(splats, settings);
    EXPECT_EQ(collision.foggy_walls, 5u);
    EXPECT_TRUE(collision.fog_pads == 1 || collision.fog_pads == 2) << "a second bank is only just wide enough";
    EXPECT_LT(collision.mesh.triangles.size(), 600u);
    EXPECT_GT(square_share(collision.mesh, {0, -2, 0.7f}), 0.75);
    EXPECT_TRUE(solid::self_intersections(collision.mesh).empty());
  }
}

// The smallest is cramped, and the largest has deep fog and a high ceiling.
TEST(Fog, ARealRoomKeepsItsWallsAndStaysNearItsFogAtAnySize) {
  SKIP_WITHOUT_SHARED_DATA();
  const Splats splats = real_room();
  for (const double unit_m : {0.55, 0.85, 1.0}) {
    SCOPED_TRACE(unit_m);
    CollisionSettings settings;
    settings.metres_per_unit = unit_m;
    const Collision collision = generate_collision(splats, settings);
    EXPECT_EQ(collision.foggy_walls, 5u);
    EXPECT_LT(collision.mesh.triangles.size(), 1500u);
    EXPECT_TRUE(solid::self_intersections(collision.mesh).empty());
    const CheckReport report =
        check_collision({splats, collision.mesh, collision.frame}, survey_scene(splats, settings).standing_places, {});
    for (const Overrun& overrun : find_overruns(report, {})) ADD_FAILURE() << overrun.figure << " " << overrun.value;
  }
}

}  // namespace
}  // namespace groundwork::test
