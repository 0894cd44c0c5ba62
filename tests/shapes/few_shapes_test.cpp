// What a prop gets when no tolerance is given: the shapes that an artist would give it.
#include "../lod/models.h"
#include "fitted.h"

namespace groundwork::test {
namespace {

// Whether a rod along z, about the origin, touches none of the shapes.
bool lets_through(const FittedShapes& fitted, float radius, const Transform& pose = {}) {
  const MeshTracer tracer(transformed(mesh_of_all(fitted), pose.inverse()));
  for (int i = 0; i <= 24; ++i) {
    const float out = i == 0 ? 0 : radius, angle = 0.26f * i;
    if (tracer.first_hit({{out * std::cos(angle), out * std::sin(angle), 9}, {0, 0, -1}})) return false;
  }
  return true;
}

// Steps of 0.3 by 0.18 that rise along x, from the origin.
Mesh stairs(int steps) {
  Mesh mesh;
  for (int i = 0; i < steps; ++i)
    append(mesh, cuboid({0.3f * i + 0.15f, 0, 0.09f * (i + 1)}, {0.3f, 1.2f, 0.18f * (i + 1)}));
  return mesh;
}

float height_at(const Mesh& mesh, float x, float y = 0) {
  return 2.4f - MeshTracer(mesh).first_hit({{x, y, 2.4f}, {0, 0, -1}}).depth;
}

TEST(FewShapes, AFramedCrateIsABox) {
  Mesh crate = cuboid({}, {0.92f, 0.92f, 0.92f});
  for (int edge = 0; edge < 12; ++edge) {
    Vec3 centre, size{0.1f, 0.1f, 0.1f};
    size[edge % 3] = 1;
    centre[(edge + 1) % 3] = edge / 3 % 2 == 0 ? 0.45f : -0.45f;
    centre[(edge + 2) % 3] = edge < 6 ? 0.45f : -0.45f;
    append(crate, cuboid(centre, size));
  }
  EXPECT_EQ(kinds_of(fit_prop(crate)), "box");
  EXPECT_GT(fit_prop(crate, settings_of(ShapeKind::kAuto, {}, 0.01f)).shapes.size(), 6u);
}

TEST(FewShapes, ADrumWithSunkLidsAndACoinWithARimAreCylinders) {
  Random random(2);
  for (const float height : {0.9f, 0.07f}) {
    const float sunk = std::min(0.03f, height / 5);
    const Transform pose = random_pose(random);
    const FittedShapes fitted = fit_prop(transformed(lathe({{0, sunk},
                                                            {0.27f, sunk},
                                                            {0.27f, 0},
                                                            {0.3f, 0},
                                                            {0.3f, height},
                                                            {0.27f, height},
                                                            {0.27f, height - sunk},
                                                            {0, height - sunk}}),
                                                     pose));
    ASSERT_EQ(fitted.shapes.size(), 1u);
    const CylinderShape* cylinder = cylinder_of(fitted.shapes[0].geometry);
    ASSERT_NE(cylinder, nullptr);
    EXPECT_NEAR(cylinder->radius, 0.3, 0.005);
    EXPECT_NEAR(length(cylinder->to - cylinder->from), height, 0.005);
    EXPECT_LT(length(cylinder->from / 2 + cylinder->to / 2 - pose.point({0, 0, height / 2})), 0.005);
    EXPECT_NEAR(volume_of(mesh_of_all(fitted)) / (std::numbers::pi * 0.09 * height), 1, 0.03);
  }
}

TEST(FewShapes, AHoleThatGoesThroughStaysOpen) {
  Random random(3);
  for (const auto [bore, outside, height] : {Vec3{0.06f, 0.5f, 0.05f}, {0.08f, 0.1f, 1}, {0.1f, 0.5f, 1}}) {
    const Transform pose = random_pose(random);
    const Mesh ring = transformed(lathe({{bore, 0}, {outside, 0}, {outside, height}, {bore, height}, {bore, 0}}), pose);
    for (const ShapeSettings& settings : {ShapeSettings{}, settings_of(ShapeKind::kDecompose, {}, 1.6f * bore)}) {
      const FittedShapes fitted = fit_prop(ring, settings);
      EXPECT_TRUE(lets_through(fitted, bore / 3, pose)) << bore;
      EXPECT_LE(fitted.shapes.size(), 12u) << bore;
    }
    EXPECT_EQ(fit_prop(ring, settings_of(ShapeKind::kAuto, {}, 2.5f * bore)).shapes.size(), 1u) << bore;
  }
}

TEST(FewShapes, ADoorwayStaysOpenForAPlayer) {
  for (const float side_m : {1.55f, 3.f}) {
    Mesh wall = cuboid({0, 1.55f, 0}, {0.9f, 0.9f, 0.3f});
    for (const float sign : {-1.f, 1.f})
      append(wall, cuboid({sign * (0.45f + side_m / 2), 0.5f, 0}, {side_m, 3, 0.3f}));
    const FittedShapes fitted = fit_prop(wall);
    EXPECT_LE(fitted.shapes.size(), 5u);
    for (const float y : {-0.6f, 0.f, 0.5f})
      EXPECT_TRUE(lets_through(fitted, 0.3f, make_transform({0, y, 0}))) << side_m;
  }
}

TEST(FewShapes, ABowlHoldsABall) {
  const Mesh shapes = mesh_of_all(fit_prop(lathe(
      {{0, 0}, {0.2f, 0}, {0.4f, 0.12f}, {0.5f, 0.3f}, {0.47f, 0.3f}, {0.38f, 0.14f}, {0.19f, 0.03f}, {0, 0.03f}})));
  EXPECT_LT(height_at(shapes, 0), 0.1f);
  for (int i = 0; i < 20; ++i)
    EXPECT_GT(height_at(shapes, 0.44f * std::cos(0.3f * i), 0.44f * std::sin(0.3f * i)), 0.2f);
}

TEST(FewShapes, RealPropsTakeFewAndStayCovered) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string name :
       {"barrel_large", "barrel_small", "box_large", "box_small", "coin", "trunk_large_A", "bottle_A_brown", "candle",
        "column", "table_long", "table_medium", "chair", "stool"}) {
    const Model model(shared_dir() / "data/kits/kaykit-dungeon" / (name + ".gltf.glb"));
    const Mesh mesh = model.posed(model.geometry());
    const FittedShapes fitted = fit_prop(mesh, {ShapeKind::kAuto, {}, {}, {}, Vec3{0, 1, 0}});
    const bool has_legs = name.starts_with("table") || name == "chair" || name == "stool";
    EXPECT_LE(fitted.shapes.size(), has_legs ? 8u : 2u) << name;
    EXPECT_GE(fitted.shapes.size(), has_legs ? 3u : 1u) << name;
    EXPECT_LT(worst_uncovered(mesh, fitted), 0.03f * length(bounds(mesh).size())) << name;
  }
}

TEST(Ramps, AFlightBecomesOneSlopeThroughItsNoses) {
  const FittedShapes fitted = fit_prop(with_ramps(stairs(6), {0, 0, 1}));
  EXPECT_LE(fitted.shapes.size(), 2u);
  for (float x = -0.2f; x < 1.5f; x += 0.07f) EXPECT_NEAR(height_at(mesh_of_all(fitted), x), 0.18f + 0.6f * x, 0.02f);
}

TEST(Ramps, ARoomsStairsGetOneAndItsFurnitureDoesNot) {
  Mesh room = cuboid({0, 0, 1.5f}, {8, 6, 3});
  for (Triangle& triangle : room.triangles) std::swap(triangle[0], triangle[1]);
  append(room, transformed(stairs(2), make_transform({-3, 2, 0})));
  EXPECT_TRUE(with_ramps(room, {0, 0, 1}) == room);
  append(room, stairs(6));
  const Mesh shapes = mesh_of_all(fit_room(with_ramps(room, {0, 0, 1}), {0, 0, 1}));
  for (float x = -0.2f; x < 1.5f; x += 0.07f) EXPECT_NEAR(height_at(shapes, x), 0.18f + 0.6f * x, 0.04f);
}

TEST(FitRoom, RefusesAPlaceTooLargeToMeasure) {
  const Mesh plain{{{0, 0, 0}, {5e4f, 0, 0}, {0, 5e4f, 0}}, {{0, 1, 2}}};
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "check its unit", [&] { fit_room(plain, {0, 0, 1}); }));
  EXPECT_EQ(fit_prop(plain).shapes.size(), 1u);
}

TEST(FitNodes, EachNodeGetsShapesOfItsOwn) {
  const TempDir folder;
  const Model chest(write_model(folder / "a.gltf", {cuboid({}, {1, 0.4f, 0.6f}), {}}, nlohmann::json::parse(R"({
    "nodes": [{"name": "Base", "mesh": 0, "children": [1]}, {"name": "Lid", "mesh": 0, "translation": [0, 0.4, 0]}]})")));
  EXPECT_EQ(kinds_of(fit_prop(chest.posed(chest.geometry()))), "box");
  const FittedShapes fitted = fit_nodes(chest, 2);
  ASSERT_EQ(kinds_of(fitted), "box box");
  EXPECT_EQ(fitted.shapes[1].bone, "Lid");
  EXPECT_NEAR(bounds(fitted.shapes[1].geometry).centre().y, 0.8f, 1e-3f);
  EXPECT_TRUE(throws(ErrorKind::kUsage, "2 nodes", [&] { fit_nodes(chest, 1, settings_of(ShapeKind::kAuto, 1)); }));
}

}  // namespace
}  // namespace groundwork::test
