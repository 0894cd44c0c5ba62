#include "groundwork/splat/read.h"
#include "scenes.h"

namespace groundwork::test {
namespace {

constexpr float kCos3Degrees = 0.99863f;

void expect_up_however_turned(const Splats& splats, Vec3 up, int turns) {
  Random random(5);
  for (int i = 0; i < turns; ++i) {
    const Quat turn = i == 0 ? Quat{} : i == 1 ? Quat{0, 1, 0, 0} : random_turn(random);
    const Orientation found = orient_scene(samples::turned(splats, turn, 1));
    EXPECT_GT(dot(found.frame.up, make_transform({}, turn).vector(up)), kCos3Degrees) << "turn " << i;
  }
}

TEST(Survey, FindsUpHoweverTheSampleIsTurned) {
  Splats splats = samples::make_rooms(1, 2).splats;
  expect_up_however_turned(splats, kUp, 8);
  EXPECT_TRUE(orient_scene(splats).up_is_sure);
  splats.dc.clear();
  expect_up_however_turned(splats, kUp, 4);
}

TEST(Survey, FindsUpHoweverARealScanIsTurned) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, up] : {std::pair{"flat.sog", kUp}, {"garden.spz", kUp}, {"yard.spz", -Vec3{0, 1, 0}}}) {
    SCOPED_TRACE(name);
    expect_up_however_turned(read_splats({shared_dir() / "data/scenes" / name}, {SplatDetail::kBaseColour}).splats, up,
                             6);
  }
}

TEST(Survey, SaysWhenUpIsAGuess) { EXPECT_FALSE(orient_scene(Scene().box({0, 0, 0}, {3, 3, 3}).splats).up_is_sure); }

TEST(Survey, UpIsAGuessForAnObject) {
  Scene scene({.spacing_m = 0.01f});
  EXPECT_FALSE(orient_scene(scene.floor(0, 0, 1, 1).box({0.3f, 0.3f, 0}, {0.6f, 0.6f, 0.2f}).splats).up_is_sure);
}

TEST(Survey, UpOnHillsIsNotThatOfASlope) {
  const auto ground = [](int x, int y) {
    return Vec3{x * 0.5f, y * 0.5f, 1.5f * std::sin(x / 8.f) * std::cos(y / 10.f) + 0.05f * x};
  };
  Scene scene({.spacing_m = 0.25f});
  for (int x = -40; x < 40; ++x) {
    for (int y = -40; y < 40; ++y)
      scene.quad(ground(x, y), ground(x + 1, y) - ground(x, y), ground(x, y + 1) - ground(x, y));
  }
  const Orientation found = orient_scene(scene.splats);
  EXPECT_GT(found.frame.up.z, kCos3Degrees);
  EXPECT_FALSE(found.up_is_sure);
}

TEST(Survey, ACorridorStandsOnItsFloorThoughItsWallsAreBroader) {
  Splats splats = Scene().box({0, 0, 0}, {40, 1.6f, 2.6f}).splats;
  for (std::size_t i = 0; i < splats.size(); ++i)
    splats.dc[i] = Vec3{1, 1, 1} * (splats.means[i].z < 0.03f ? -0.7f : 0.7f);
  expect_up_however_turned(splats, kUp, 4);
}

TEST(Survey, SuggestsAUnitForAPlaceOfTheWrongSize) {
  const Splats splats = samples::make_rooms(1, 2).splats;
  EXPECT_FALSE(orient_scene(splats).suggested_metres_per_unit);
  for (const float scale : {0.01f, 0.3f, 39.f, 1000.f}) {
    const Splats scaled = samples::turned(splats, {}, scale);
    EXPECT_NEAR(orient_scene(scaled).suggested_metres_per_unit.value_or(0) * scale, 1, 0.4) << scale;
    SurveySettings settings;
    settings.metres_per_unit = 1 / scale;
    EXPECT_FALSE(orient_scene(scaled, settings).suggested_metres_per_unit) << scale;
  }
}

TEST(Survey, StandsInBothRoomsAndOnTheLandingButNotOnTheRoof) {
  const samples::Rooms rooms = samples::make_rooms(1, 2);
  const std::vector<Vec3> places = survey_scene(rooms.splats).standing_places;
  const auto stands_at = [&](Vec3 point) {
    return std::any_of(places.begin(), places.end(), [&](Vec3 place) { return length(place - point) < 0.12f; });
  };
  const auto& marks = rooms.landmarks;
  for (const Vec3 point : {marks.living_room, marks.hall, marks.door, marks.stair_top, marks.ramp_middle})
    EXPECT_TRUE(stands_at(point));
  for (const Vec3 place : places) ASSERT_LT(place.z, marks.stair_top.z + 0.2f);
}

TEST(Survey, RefusesSettingsOutOfRange) {
  const Splats splats = Scene().floor(0, 0, 4, 4).splats;
  const auto with = [&](const std::function<void(SurveySettings&)>& change) {
    return [&splats, change] {
      SurveySettings settings;
      change(settings);
      survey_scene(splats, settings);
    };
  };
  EXPECT_TRUE(throws(ErrorKind::kUsage, "metres per unit", with([](auto& s) { s.metres_per_unit = 0; })));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "up", with([](auto& s) { s.up = Vec3{}; })));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "radius", with([](auto& s) { s.agent.radius_m = NAN; })));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "bounds", with([](auto& s) { s.bounds = Box{}; })));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "no floor", with([](auto& s) { s.start = Vec3{30, 0, 1}; })));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "opaque", with([](auto& s) { s.min_opacity = 1; })));
}

}  // namespace
}  // namespace groundwork::test
