#include "groundwork/drop/drop.h"

#include <numbers>

#include "bodies.h"
#include "groundwork/shapes/fit.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

const SphereShape kBall{{}, 0.04f};
const BoxShape kCrate{{}, {0.4f, 0.3f, 0.2f}, {}};

// 40 cm wide and 30 cm high, with walls and a bottom of 2 cm.
Mesh pot() {
  const std::vector<std::array<float, 2>> profile{{0, 0},        {0.2f, 0},      {0.2f, 0.3f},
                                                  {0.18f, 0.3f}, {0.18f, 0.02f}, {0, 0.02f}};
  constexpr std::uint32_t kSides = 24;
  Mesh mesh;
  for (const auto& [radius, height] : profile) {
    for (std::uint32_t side = 0; side < kSides; ++side) {
      const float angle = side * 2 * std::numbers::pi_v<float> / kSides;
      mesh.vertices.push_back({radius * std::cos(angle), radius * std::sin(angle), height});
    }
  }
  for (std::uint32_t a = 0; a + kSides < mesh.vertices.size(); ++a) {
    const std::uint32_t b = a / kSides * kSides + (a + 1) % kSides;
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, b + kSides}, {a, b + kSides, a + kSides}});
  }
  return mesh;
}

DropResult drop_onto(const Body& body, const Body& obstacle, const DropSettings& settings = {}) {
  return drop_body(body, {&obstacle, 1}, settings);
}

TEST(Drop, ABallRestsInsideADecomposedPot) {
  Body pieces, lidded;
  ShapeSettings decompose;
  decompose.kind = ShapeKind::kDecompose;
  pieces.shapes = fit_prop(pot(), decompose).shapes;
  lidded.shapes = {{*make_hull(pot().vertices), ""}};
  DropSettings settings;
  settings.start_m = Vec3{0.05f, 0.03f, 0.6f};
  const DropResult inside = drop_onto(body_of({kBall}), pieces, settings);
  EXPECT_TRUE(inside.at_rest);
  EXPECT_LT(std::hypot(inside.centre_m.x, inside.centre_m.y), 0.145f);
  EXPECT_NEAR(inside.lowest_m, 0.025f, 0.015f);
  EXPECT_EQ(inside.on_obstacles, std::vector<std::size_t>{0});
  EXPECT_FALSE(inside.on_ground);
  EXPECT_NEAR(drop_onto(body_of({kBall}), lidded, settings).lowest_m, 0.3f, 0.002f);
}

TEST(Drop, ACrateOfAnySizeFallsFreelyAndLandsOnAFace) {
  Random random(5);
  for (const float scale : {0.01f, 0.2f, 1.f, 30.f}) {
    Body crate = body_of({BoxShape{{3, 4, 5}, kCrate.size * scale, {}}}, R"({"linear_damping": 0})");
    crate.frame.up = {0, -1, 0};
    DropSettings settings;
    settings.rotation = random_turn(random);
    const DropResult result = drop_body(crate, {}, settings);
    ASSERT_TRUE(result.at_rest && result.on_ground) << scale;
    EXPECT_NEAR(*result.first_contact_s, std::sqrt(2 * 0.5 / 9.81), 0.03);
    EXPECT_NEAR(result.lowest_m, 0, 0.003 * scale);
    EXPECT_NEAR(std::remainder(result.tilt_degrees, 90), 0, 1);
    EXPECT_EQ(drop_body(crate, {}, settings).placement, result.placement);
  }
}

TEST(Drop, SlidesAsFarAsTheAverageFrictionLets) {
  DropSettings settings;
  settings.height_m = 0;
  settings.velocity_m_s = {3, 0, 0};
  const Body crate = body_of(
      {kCrate}, R"({"linear_damping": 0, "material": {"friction": 5}, "shape_materials": {"0": {"friction": 0.2}}})");
  EXPECT_NEAR(drop_body(crate, {}, settings).centre_m.x, 9 / (2 * 0.4 * 9.81), 0.05);
}

TEST(Drop, FollowsGravityDampingAndTheStartingState) {
  DropSettings settings;
  settings.velocity_m_s = {2, 0, 0};
  const DropResult coasted =
      drop_body(body_of({kBall}, R"({"gravity": "off", "linear_damping": 2, "sleep_threshold": 1e-8})"), {}, settings);
  EXPECT_LT(length(coasted.centre_m - coasted.start_m - Vec3{1, 0, 0}), 0.01);
  for (const char* json : {R"({"start_kinematic": true})", R"({"start_awake": false})"}) {
    const DropResult held = drop_body(body_of({kBall}, json), {}, settings);
    EXPECT_EQ(held.centre_m, held.start_m);
  }
  settings = {};
  settings.start_m = Vec3{3, 0.2f, 0};
  settings.has_ground = false;
  const DropResult pulled =
      drop_onto(body_of({kCrate}, R"({"gravity": {"kind": "box", "centre_m": [0, 0, 0], "size_m": [2, 2, 2]}})"),
                body_of({BoxShape{{}, {2, 2, 2}, {}}}), settings);
  EXPECT_TRUE(pulled.at_rest);
  EXPECT_NEAR(pulled.centre_m.x, 1.2, 0.005);
  EXPECT_GT(drop_body(body_of({kBall}, R"({"material": {"restitution": 1}})"), {}).seconds,
            drop_body(body_of({kBall}), {}).seconds + 0.4f);
}

TEST(Drop, PassesWhatDoesNotBlockAndTunnelsWithoutCcd) {
  const BoxShape shelf{{0, 0, 1}, {2, 2, 0.01f}, {}};
  DropSettings settings;
  settings.ground_m = 0;
  const DropResult through =
      drop_onto(body_of({kBall}), body_of({shelf}, R"({"collision": {"preset": "Trigger"}})"), settings);
  EXPECT_TRUE(through.on_ground);
  EXPECT_EQ(through.overlapped, std::vector<std::size_t>{0});
  EXPECT_FALSE(drop_body(body_of({kBall}, R"({"collision": {"enabled": "query"}})"), {}).at_rest);
  EXPECT_NEAR(drop_onto(body_of({kBall}), body_of({MeshShape{mesh_of(shelf)}}), settings).lowest_m, 1.005, 0.002);
  settings.velocity_m_s = {0, 0, -90};
  EXPECT_TRUE(drop_onto(body_of({kBall}), body_of({shelf}), settings).on_ground);
  EXPECT_NEAR(drop_onto(body_of({kBall}, R"({"ccd": true})"), body_of({shelf}), settings).lowest_m, 1.005, 0.002);
}

}  // namespace
}  // namespace groundwork::test
