// Up, scale, place or object, and the spawn, on scenes that differ from the sample.
#include <numbers>

#include "analyse/up_candidates.h"
#include "groundwork/splat/read.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

constexpr Vec3 kMinusY{0, -1, 0};
constexpr Quat kZToMinusY{std::numbers::sqrt2_v<float> / 2, 0, 0, std::numbers::sqrt2_v<float> / 2};

Quat turn_about(Vec3 axis, float degrees) {
  const Vec3 part = axis * std::sin(degrees / 114.6f);
  return {part.x, part.y, part.z, std::cos(degrees / 114.6f)};
}

// With a table and a bed, and its origin in the middle of the floor.
Scene furnished_room() {
  return Scene()
      .box({-3, -2.5f, 0}, {3, 2.5f, 2.6f})
      .floor(1, 0.5f, 2.4f, 1.4f, 0.75f)
      .box({-3, -2.5f, 0}, {-1, -1, 0.5f});
}

Scene car_on_a_patch(bool has_ground_beneath) {
  Scene scene({.spacing_m = 0.05f});
  scene.floor(-2.6f, -1.5f, 2.6f, 1.5f);
  if (!has_ground_beneath) scene.cut({{-2, -0.8f, -1}, {2, 0.8f, 0.1f}});
  return scene.box({-2.1f, -0.9f, 0.25f}, {2.1f, 0.9f, 0.9f}).box({-1.2f, -0.8f, 0.9f}, {1, 0.8f, 1.45f});
}

Scene house_with_stairs() {
  Scene scene;
  scene.box({0, 0, 0}, {5, 8, 5.6f}).floor(0, 0, 5, 8, 2.8f).cut({{0, 2, 2.7f}, {1.2f, 6.5f, 2.9f}});
  for (int step = 1; step < 16; ++step) {
    const float y = 1.9f + 0.28f * step, z = 0.175f * step;
    scene.wall(0, y, 1.1f, y, z - 0.175f, z).floor(0, y, 1.1f, y + 0.28f, z);
  }
  return scene.box({3, 1, 0}, {4.5f, 2, 0.75f}).box({3, 5, 2.8f}, {5, 7, 3.3f});
}

TEST(Up, ABareBrightRoomFollowsTheConventionAndSaysSo) {
  Splats splats = Scene().box({-1, -1.3f, -1.3f}, {1, 1.3f, 1.3f}).splats;
  for (std::size_t i = 0; i < splats.size(); ++i)
    splats.dc[i] = Vec3{1, 1, 1} * (splats.means[i].z < -1.25f ? 1.2f : 0.9f);
  const Orientation found = orient_scene(samples::turned(splats, kZToMinusY, 1));
  EXPECT_GT(dot(found.frame.up, kMinusY), 0.999f);
  EXPECT_FALSE(found.up_is_sure);
  EXPECT_EQ(found.up_evidence, UpEvidence::kConvention);
  EXPECT_LT(dot(found.other_up.value(), kMinusY), 0.5f);
}

TEST(Up, IsUnsureAndOffersTheConventionWhenTheShapeOverrulesIt) {
  const Splats yard = Scene().floor(-10, -10, 10, 10).box({-9, 2, 0}, {-4, 10, 4}).box({3, 3, 0}, {5, 4, 1}).splats;
  const Orientation usual = orient_scene(samples::turned(yard, kZToMinusY, 1));
  EXPECT_TRUE(usual.up_is_sure);
  EXPECT_FALSE(usual.other_up);

  const Orientation odd = orient_scene(samples::turned(yard, turn_about({0, 1, 0}, 90), 1));
  EXPECT_GT(odd.frame.up.x, 0.999f);
  EXPECT_FALSE(odd.up_is_sure);
  EXPECT_EQ(odd.up_evidence, UpEvidence::kGeometry);
  EXPECT_GT(dot(odd.other_up.value(), kMinusY), 0.99f);
}

TEST(Up, IsFoundInAnUnlevelledRoomAndIsNeverSureAndWrong) {
  const Splats room = furnished_room().splats;
  Random random(21);
  for (int round = 0; round < 16; ++round) {
    const bool is_tilted = round < 8;
    const Quat turn =
        is_tilted ? turn_about(random.direction(), random.uniform(5, 40)) * kZToMinusY : random_turn(random);
    const Orientation found = orient_scene(samples::turned(room, turn, std::pow(10.f, random.uniform(-2, 2))));
    const bool is_right = dot(found.frame.up, make_transform({}, turn).vector(kUp)) > 0.998f;
    EXPECT_TRUE(is_right || (!is_tilted && !found.up_is_sure)) << round;
  }
}

// In a small room the commonest normal need not be the floor's.
TEST(Up, TheConventionCompetesWithANormalThatLeans) {
  for (const float degrees : {3.f, 17.f}) {
    Random random(3);
    std::vector<collide::Surfel> surfels(500);
    for (collide::Surfel& surfel : surfels) {
      surfel.centre = random.direction();
      surfel.normal = make_transform({}, turn_about({1, 0, 0}, degrees)).vector(kMinusY);
      surfel.flatness = 1;
      surfel.weight = 1.f / 500;
    }
    EXPECT_EQ(std::ranges::count(collide::candidate_axes(surfels, {kMinusY}), kMinusY), degrees > 12 ? 1 : 0);
  }
}

TEST(Up, AHintSettlesABareRoomButNotAgainstClearGround) {
  SurveySettings settings;
  settings.likely_up = normalized({1, 0.1f, 0});
  const Orientation hinted = orient_scene(Scene().box({-1.4f, -2, -2}, {1.4f, 2, 2}).splats, settings);
  EXPECT_GT(hinted.frame.up.x, 0.9999f);
  EXPECT_TRUE(hinted.up_is_sure);
  EXPECT_EQ(hinted.up_evidence, UpEvidence::kHint);
  EXPECT_FALSE(orient_scene(Scene().floor(-10, -10, 10, 10).box({0, 0, 0}, {2, 3, 2}).splats, settings).up_is_sure);
}

TEST(Up, AHouseOfTwoStoreysStandsOnItsFloors) {
  EXPECT_GT(orient_scene(house_with_stairs().splats).frame.up.z, 0.999f);
}

TEST(Scale, TheRangeHoldsTheUnitAndOnlyMetresAreSure) {
  const Splats room = furnished_room().splats;
  for (const float unit_m : {0.001f, 0.06f, 0.4f, 1.f, 1.4f, 2.5f, 7.f}) {
    const Orientation found = orient_scene(samples::turned(room, {}, 1 / unit_m), upright());
    const auto [lowest, highest] = found.scale_range.value();
    EXPECT_TRUE(lowest < unit_m && unit_m < highest && highest < 2 * lowest)
        << unit_m << ": " << lowest << " to " << highest;
    EXPECT_EQ(found.scale_is_sure, unit_m == 1);
    EXPECT_EQ(found.suggested_metres_per_unit.has_value(), unit_m != 1);
  }
}

TEST(Scale, TheSampleWithItsTallHallGetsNoFalseHint) {
  for (const float coarseness : {1.f, 1.5f, 3.f})
    EXPECT_FALSE(orient_scene(samples::make_rooms(1, coarseness).splats).suggested_metres_per_unit) << coarseness;
}

TEST(Scale, ACeilingAloneIsNotSure) {
  const Orientation found = orient_scene(Scene().box({0, 0, 0}, {8, 5, 2.6f}).splats, upright());
  EXPECT_EQ(found.scale_evidence, ScaleEvidence::kCeiling);
  EXPECT_FALSE(found.scale_is_sure);
  EXPECT_FALSE(found.suggested_metres_per_unit);
}

TEST(Scale, DoorsStepsAndCamerasEachTell) {
  const auto expect_from = [](ScaleEvidence evidence, const Splats& splats, const SurveySettings& settings) {
    const Orientation found = orient_scene(samples::turned(splats, {}, 10), settings);
    EXPECT_EQ(found.scale_evidence, evidence);
    EXPECT_NEAR(found.suggested_metres_per_unit.value_or(0), 0.1, 0.02);
  };
  Scene hall({.spacing_m = 0.05f});
  hall.box({0, 0, 0}, {6, 5, 3.3f}).wall(3, 0, 3, 5, 0, 3.3f).cut({{2.9f, 2, 0.05f}, {3.1f, 2.95f, 2.05f}});
  expect_from(ScaleEvidence::kDoors, hall.splats, upright());
  expect_from(ScaleEvidence::kSteps, house_with_stairs().splats, upright());
  SurveySettings carried = upright();
  carried.viewpoints = {{10, 10, 14}, {30, 20, 16}, {50, 40, 15}};
  expect_from(ScaleEvidence::kScannerHeight, Scene().floor(0, 0, 9, 9).walls(0, 0, 9, 9, 0, 3).splats, carried);
}

TEST(Kind, ARoomIsAPlaceInAnyUnit) {
  for (const float scale : {0.01f, 0.15f, 1.f, 60.f}) {
    const Collision collision = generate_collision(samples::turned(furnished_room().splats, {}, scale));
    EXPECT_FALSE(collision.is_object) << scale;
    EXPECT_NEAR(ground_below(MeshTracer(collision.mesh), Vec3{0, 1, 1} * scale) / scale, 0, 0.03f) << scale;
  }
}

TEST(Kind, AToiletIsAPlaceAndItsRoofIsNoFloor) {
  Scene scene({.spacing_m = 0.03f});
  scene.box({0, 0, 0}, {1.1f, 1.8f, 2.5f})
      .box({0.35f, 1.2f, 0}, {0.75f, 1.8f, 0.45f})
      .floor(-0.2f, -0.2f, 1.3f, 2, 2.6f);
  const Collision collision = generate_collision(scene.splats, upright());
  EXPECT_FALSE(collision.is_object);
  EXPECT_NEAR(collision.spawn.value().position.z, 0, 0.03f);
}

TEST(Kind, AThingOnAPatchOfGroundKeepsItInAnyUnit) {
  for (const auto& [scale, has_ground_beneath] : {std::pair(1.f, true), {1.f, false}, {0.1f, true}, {20.f, false}}) {
    const Collision collision =
        generate_collision(samples::turned(car_on_a_patch(has_ground_beneath).splats, {}, scale));
    EXPECT_TRUE(collision.is_object);
    EXPECT_GT(collision.frame.up.z, 0.999f);
    EXPECT_FALSE(collision.suggested_metres_per_unit);
    const MeshTracer mesh(collision.mesh);
    for (const Vec3 top : {Vec3{-2.4f, 0, 0}, {2.4f, 1.3f, 0}, {0, -1.2f, 0}, {1, 1.2f, 0}, {0, 0, 1.45f}})
      EXPECT_NEAR(ground_below(mesh, (top + kUp) * scale) / scale, top.z, 0.05f) << scale;
  }
}

TEST(Kind, RealSmallRoomsStayPlacesWhenUpIsALittleOff) {
  SKIP_WITHOUT_SHARED_DATA();
  Random random(3);
  for (const char* name : {"bathroom.compressed.ply", "corridor.compressed.ply"}) {
    const Splats splats = read_splats({shared_dir() / "data/corpus" / name}, {SplatDetail::kBaseColour}).splats;
    for (int round = 0; round < 12; ++round) {
      SurveySettings settings;
      settings.up = kMinusY + random.direction() * (0.002f * round);
      EXPECT_EQ(orient_scene(splats, settings).scale_range.has_value(), true) << name << ", " << round;
    }
  }
}

TEST(Kind, CanBeGiven) {
  CollisionSettings settings = upright();
  settings.kind = SceneKind::kObject;
  EXPECT_TRUE(generate_collision(furnished_room().splats, settings).is_object);
  settings.kind = SceneKind::kPlace;
  EXPECT_FALSE(generate_collision(car_on_a_patch(true).splats, settings).is_object);
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "no floor",
                     [&] { generate_collision(Scene().wall(0, 0, 4, 0, 0, 3).splats, settings); }));
}

TEST(Viewpoints, KeepTheFloorThatTheScannerStoodOn) {
  const Splats splats = Scene().box({0, 0, 0}, {8, 5, 2.6f}).splats;
  CollisionSettings settings = upright();
  settings.viewpoints = {{2, 2, 1.5f}, {4, 2, 4.1f}};
  EXPECT_NEAR(ground_below(MeshTracer(generate_collision(splats, settings).mesh), {4, 2.5f, 4}), 2.6f, 0.04f);
  EXPECT_NE(fingerprint(settings), fingerprint(upright()));

  settings.viewpoints.erase(settings.viewpoints.begin());
  const Collision misplaced = generate_collision(splats, settings);
  EXPECT_FALSE(misplaced.viewpoints_fit);
  EXPECT_NEAR(misplaced.spawn.value().position.z, 0, 0.03f);
}

TEST(Spawn, StandsOnOpenFloorAndFacesTheLongWay) {
  const Splats splats = Scene().box({0, 0, 0}, {12, 3, 2.6f}).box({5, 0, 0}, {7, 2.2f, 0.8f}).splats;
  const Quat turn = turn_about({1, 0, 0}, 30);
  CollisionSettings settings;
  settings.up = make_transform({}, turn).vector(kUp);
  settings.metres_per_unit = 0.5;
  const Spawn stored = generate_collision(samples::turned(splats, turn, 2), settings).spawn.value();
  const Spawn spawn = transformed(stored, make_transform({}, turn, {2, 2, 2}).inverse());
  EXPECT_NEAR(spawn.position.z, 0, 0.03f);
  EXPECT_GT(std::abs(spawn.position.x - 6), 1.5f);
  EXPECT_NEAR(spawn.position.y, 1.5f, 0.8f);
  EXPECT_GT(std::abs(spawn.heading.x), 0.8f);
  EXPECT_NEAR(spawn.heading.z, 0, 1e-4f);
}

TEST(Spawn, FollowsTheStartAndAvoidsEdits) {
  const Splats splats = Scene().box({0, 0, 0}, {8, 5, 2.6f}).splats;
  CollisionSettings settings = upright();
  settings.start = Vec3{1, 1, 1.5f};
  EXPECT_LT(length(generate_collision(splats, settings).spawn.value().position - Vec3{1, 1, 0}), 0.15f);

  settings.start.reset();
  settings.edits.clips.remove.emplace_back(BoxVolume{{1.5f, 2.5f, 0}, {3, 5, 1}, {}});
  settings.edits.additions.blockers.emplace_back(BoxVolume{{4.5f, 2.5f, 1}, {3, 5, 2}, {}});
  EXPECT_GT(generate_collision(splats, settings).spawn.value().position.x, 6.25f);
}

}  // namespace
}  // namespace groundwork::test
