#include <tbb/global_control.h>

#include "fitted.h"

namespace groundwork::test {
namespace {

Mesh table() {
  Mesh mesh = cuboid({0, 0, 0.72f}, {1.6f, 0.9f, 0.06f});
  for (const float x : {-0.7f, 0.7f}) {
    for (const float y : {-0.35f, 0.35f}) append(mesh, cuboid({x, y, 0.35f}, {0.07f, 0.07f, 0.7f}));
  }
  return mesh;
}

const Mesh kPot = lathe({{0, 0}, {0.4f, 0}, {0.5f, 0.6f}, {0.46f, 0.6f}, {0.37f, 0.04f}, {0, 0.04f}});

TEST(FitProp, ACrateIsOneBoxHoweverItIsTurned) {
  for (int seed = 0; seed < 5; ++seed) {
    Random random(seed);
    const Mesh crate = transformed(cuboid({}, {0.5f, 0.5f + 0.2f * seed, 0.5f}), random_pose(random));
    const FittedShapes fitted = fit_prop(crate);
    ASSERT_EQ(kinds_of(fitted), "box");
    EXPECT_NEAR(volume_of(mesh_of_all(fitted)), volume_of(crate), 1e-3);
    EXPECT_LT(worst_uncovered(crate, fitted), 1e-4);
  }
}

TEST(FitProp, ABallIsOneSphereAndAPillOneCapsule) {
  const FittedShapes ball = fit_prop(mesh_of(SphereShape{{1, 2, 3}, 0.25f}, kNoHullLimits));
  ASSERT_EQ(kinds_of(ball), "sphere");
  EXPECT_NEAR(std::get<SphereShape>(ball.shapes[0].geometry).radius, 0.25, 1e-3);
  EXPECT_LT(length(std::get<SphereShape>(ball.shapes[0].geometry).centre - Vec3{1, 2, 3}), 1e-3);

  const FittedShapes pill = fit_prop(mesh_of(CapsuleShape{{}, {0.3f, 0.4f, 1.2f}, 0.2f}, kNoHullLimits));
  ASSERT_EQ(kinds_of(pill), "capsule");
  const auto [from, to, radius] = std::get<CapsuleShape>(pill.shapes[0].geometry);
  EXPECT_NEAR(radius, 0.2, 3e-3);
  EXPECT_NEAR(length(to - from), 1.3, 0.01);
}

TEST(FitProp, ATableIsATopAndFourLegs) {
  Random random(1);
  const Mesh turned = transformed(table(), random_pose(random));
  const FittedShapes fitted = fit_prop(turned);
  EXPECT_EQ(kinds_of(fitted), "box box box box box");
  EXPECT_LT(fitted.worst_error_m, 0.005);
  EXPECT_LT(worst_uncovered(turned, fitted), 1e-3);
}

TEST(FitProp, AStoolOfOneSkinIsASeatAndALeg) {
  const FittedShapes fitted =
      fit_prop(lathe({{0, 0}, {0.1f, 0}, {0.1f, 0.7f}, {0.6f, 0.7f}, {0.6f, 0.8f}, {0, 0.8f}}, 4));
  EXPECT_EQ(kinds_of(fitted), "box box");
  EXPECT_LT(fitted.worst_error_m, 0.01);
}

TEST(FitProp, APotStaysHollowAndHasNoCracks) {
  const Mesh sheet = lathe({{0, 0}, {0.4f, 0}, {0.5f, 0.6f}});
  for (const Mesh& pot : {kPot, sheet}) {
    const FittedShapes fitted = fit_prop(pot);
    EXPECT_LE(fitted.worst_error_m, fitted.tolerance_m);
    EXPECT_LT(fitted.shapes.size(), 24);
    const MeshTracer tracer(mesh_of_all(fitted));
    EXPECT_GT(tracer.first_hit({{0, 0, 1}, {0, 0, -1}}).depth, 0.92);
    Random random(1);
    int escaped = 0;
    for (int i = 0; i < 2000; ++i) {
      const Vec3 direction = random.direction();
      escaped += direction.z < 0.3f && !tracer.first_hit({{0, 0, 0.3f}, direction});
    }
    EXPECT_LE(escaped, 6);
  }
}

TEST(FitProp, FillsWhatIsSealedOrOnlyLacksItsBase) {
  Mesh cracked = mesh_of(SphereShape{{}, 1}, kNoHullLimits);
  cracked.triangles.pop_back();
  EXPECT_EQ(kinds_of(fit_prop(cracked)), "sphere");

  const Mesh baseless = lathe({{0.5f, 0}, {0.5f, 0.6f}, {0, 0.6f}}, 4);
  ShapeSettings settings;
  settings.up = Vec3{0, 0, 1};
  EXPECT_EQ(kinds_of(fit_prop(baseless, settings)), "box");
  settings.up = Vec3{0, 0, -1};
  EXPECT_EQ(fit_prop(baseless, settings).shapes.size(), 5u);
}

TEST(FitProp, LeavesNoVoidInAThickBody) {
  const Mesh ball = mesh_of(SphereShape{{}, 1}, kNoHullLimits);
  ShapeSettings settings = settings_of(ShapeKind::kDecompose, 10, 0);
  settings.hull.max_vertices = 16;
  const FittedShapes fitted = fit_prop(ball, settings);
  EXPECT_EQ(fitted.shapes.size(), 10);
  Random random(1);
  Mesh inside;
  for (int i = 0; i < 500; ++i) inside.vertices.push_back(random.direction() * random.uniform(0, 0.9f));
  EXPECT_LT(worst_uncovered(inside, fitted), 0.04);
}

TEST(FitProp, NoToleranceSpendsEveryShapeAndMoreFitBetter) {
  float before = kInfinity;
  for (const std::size_t count : {1, 6, 14}) {
    const ShapeSettings settings = settings_of(ShapeKind::kDecompose, count, 0);
    const FittedShapes fitted = fit_prop(kPot, settings);
    expect_valid(fitted, settings);
    EXPECT_EQ(fitted.shapes.size(), count);
    EXPECT_LT(fitted.worst_error_m, std::exchange(before, fitted.worst_error_m));
  }
}

TEST(FitProp, ReportsTheErrorThatThereIs) {
  const FittedShapes fitted = fit_prop(table(), settings_of(ShapeKind::kBox));
  ASSERT_EQ(kinds_of(fitted), "box");
  std::vector<Vec3> base;
  for (int x = -8; x <= 8; ++x) {
    for (int y = -9; y <= 9; ++y) base.push_back({0.1f * x, 0.05f * y, 0});
  }
  const std::vector<float> distances = SurfaceDistance(table()).to(base);
  EXPECT_NEAR(fitted.worst_error_m, *std::max_element(distances.begin(), distances.end()), 0.03);
}

TEST(FitProp, AnyHeapOfPartsGivesValidShapesThatCoverIt) {
  for (int seed = 0; seed < 14; ++seed) {
    Random random(seed);
    Mesh heap;
    for (std::uint32_t part = 0, parts = 1 + random.below(5); part < parts; ++part) {
      Mesh piece = part % 2 == 0 ? cuboid({}, {random.uniform(0, 4), random.uniform(0, 4), random.uniform(1, 4)})
                                 : lathe({{0, 0}, {1, 0}, {2, 2}}, 7);
      if (random.below(2) == 0) piece.triangles.resize(7);
      remove_degenerate_triangles(piece);
      remove_unused_vertices(piece);
      append(heap, transformed(piece, random_pose(random)));
    }
    ShapeSettings settings = settings_of(static_cast<ShapeKind>(seed % 7 % 6), 1 + random.below(6));
    settings.hull = {8 + random.below(30), 12 + random.below(50)};
    const FittedShapes fitted = fit_prop(heap, settings);
    SCOPED_TRACE(seed);
    expect_valid(fitted, settings);
    EXPECT_LT(worst_uncovered(heap, fitted), 0.02 * length(bounds(heap).size()));
  }
}

TEST(FitProp, FlatThinTinyHugeAndFarMeshesGetVolume) {
  const Mesh triangle{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}},
      needle{{{0, 0, 0}, {1, 1, 1}, {1, 1, 1.00001f}}, {{0, 1, 2}}};
  const auto scaled = [](float scale) { return transformed(table(), make_transform({}, {}, {scale, scale, scale})); };
  for (const Mesh& mesh :
       {triangle, needle, scaled(1e-5f), scaled(1e7f), transformed(triangle, make_transform({9000, 9000, 9000}))}) {
    for (int kind = 0; kind < 6; ++kind) {
      ShapeSettings settings = settings_of(static_cast<ShapeKind>(kind), 3);
      if (kind == 5) settings.hull = {4, 4};
      SCOPED_TRACE(std::to_string(kind) + " of " + std::to_string(bounds(mesh).size().x));
      expect_valid(fit_prop(mesh, settings), settings);
    }
  }
}

TEST(FitProp, RefusesWhatCannotBeFitted) {
  const Mesh line{{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, {{0, 1, 2}}};
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "area", [&] { fit_prop(line); }));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "area", [&] { fit_prop({}); }));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "finite", [&] { fit_prop(cuboid({}, {1, 1, kInfinity})); }));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "unit", [&] { fit_prop(cuboid({}, {1e12f, 1, 1})); }));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "origin", [&] { fit_prop(cuboid({4e6f, 0, 0}, {1, 1, 1})); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "one shape", [&] { fit_prop(kPot, settings_of(ShapeKind::kAuto, 0)); }));
  EXPECT_TRUE(throws(ErrorKind::kCancelled, "",
                     [&] { fit_prop(kPot, {}, [](std::string_view, float done) { return done < 0.2f; }); }));
}

TEST(FitProp, RepeatsOnAnyThreadsAndHoweverTheMeshIsStored) {
  const ShapeSettings settings = settings_of(ShapeKind::kAuto, 8);
  const FittedShapes first = fit_prop(kPot, settings);
  Mesh soup;
  for (auto triangle = kPot.triangles.rbegin(); triangle != kPot.triangles.rend(); ++triangle)
    append(soup, {{kPot.vertices[(*triangle)[1]], kPot.vertices[(*triangle)[2]], kPot.vertices[(*triangle)[0]]},
                  {{0, 1, 2}}});
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  EXPECT_TRUE(fit_prop(soup, settings).shapes == first.shapes);
}

}  // namespace
}  // namespace groundwork::test
