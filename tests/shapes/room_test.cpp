#include "fitted.h"
#include "groundwork/samples/rooms.h"

namespace groundwork::test {
namespace {

constexpr Vec3 kUp{0, 0, 1};

TEST(FitRoom, HasBoxesForWallsAnOpenDoorAndNoLeaks) {
  const samples::Rooms rooms = samples::make_rooms(1, 4);
  Random random(1);
  const Transform pose = random_pose(random);
  const Mesh truth = transformed(rooms.truth, pose);
  const FittedShapes fitted = fit_room(truth, pose.vector(kUp));
  expect_valid(fitted, {});
  EXPECT_LT(fitted.shapes.size(), 100);
  EXPECT_LE(fitted.worst_error_m, fitted.tolerance_m);

  FittedShapes boxes = fitted;
  std::erase_if(boxes.shapes, [](const Shape& shape) { return !std::holds_alternative<BoxShape>(shape.geometry); });
  const MeshTracer all(transformed(mesh_of_all(fitted), pose.inverse())),
      box_tracer(transformed(mesh_of_all(boxes), pose.inverse())), exact(rooms.truth);
  const samples::RoomsLandmarks& at = rooms.landmarks;
  for (const float side : {-0.42f, 0.f, 0.42f}) {
    for (const float height : {0.05f, 0.5f, 0.9f})
      EXPECT_FALSE(
          all.first_hit({at.door + Vec3{-0.6f, side * at.door_width_m, height * at.door_height_m}, {1, 0, 0}, 1.2f}));
  }
  int rays = 0, on_boxes = 0, off = 0, leaks = 0;
  for (int i = 0; i < 4000; ++i) {
    const Ray ray{(i % 2 == 0 ? at.living_room : at.hall) + kUp * 1.4f, random.direction()};
    const MeshHit expected = exact.first_hit(ray);
    if (!expected) continue;
    ++rays;
    leaks += !all.first_hit(ray);
    off += std::abs(all.first_hit(ray).depth - expected.depth) > 0.2f;
    on_boxes += std::abs(box_tracer.first_hit(ray).depth - expected.depth) < 0.02f;
  }
  EXPECT_LE(leaks, rays / 500);
  EXPECT_LT(off, rays / 30);
  EXPECT_GT(on_boxes, rays * 8 / 10);
}

// A scan's collision is fine where the scanner went, and has far more of coarse background.
TEST(FitRoom, ShapesGoToTheFinePartOfTheGround) {
  const auto height_m = [](float x, float y) { return 0.3f * std::sin(0.8f * x) * std::cos(0.7f * y); };
  Mesh ground;
  const auto add_ground = [&](float start_m, float step_m, std::uint32_t columns, std::uint32_t rows) {
    for (std::uint32_t i = 0; i < columns * rows; ++i) {
      const std::uint32_t column = i % columns, row = i / columns, v = ground.vertices.size();
      const float x = start_m + step_m * column, y = step_m * row;
      ground.vertices.push_back({x, y, height_m(x, y)});
      if (column > 0 && row > 0)
        ground.triangles.insert(ground.triangles.end(),
                                {{v, v - 1, v - columns}, {v - 1, v - columns - 1, v - columns}});
    }
  };
  add_ground(0, 0.25f, 41, 41);
  add_ground(10, 2.5f, 17, 5);
  ShapeSettings settings;
  settings.max_shapes = 40;
  const MeshTracer tracer(mesh_of_all(fit_room(ground, kUp, settings)));
  Random random(1);
  float mean_m = 0;
  for (int i = 0; i < 500; ++i) {
    const Vec3 over{random.uniform(1, 9), random.uniform(1, 9), 2};
    mean_m += std::abs(over.z - tracer.first_hit({over, -kUp}).depth - height_m(over.x, over.y)) / 500;
  }
  EXPECT_LT(mean_m, 0.03f);
}

TEST(FitRoom, BumpyGroundHasNoHolesWithinAnyCap) {
  constexpr std::uint32_t kSide = 40;
  Mesh ground;
  for (std::uint32_t y = 0; y < kSide; ++y) {
    for (std::uint32_t x = 0; x < kSide; ++x) {
      ground.vertices.push_back({0.25f * x, 0.25f * y, 0.4f * std::sin(0.3f * x) * std::cos(0.2f * y)});
      const std::uint32_t v = y * kSide + x;
      if (x > 0 && y > 0)
        ground.triangles.insert(ground.triangles.end(), {{v - kSide - 1, v - kSide, v}, {v - kSide - 1, v, v - 1}});
    }
  }
  EXPECT_TRUE(looks_like_room(ground, kUp));
  for (const std::size_t most : {1, 2, 40}) {
    const ShapeSettings settings = settings_of(ShapeKind::kDecompose, most);
    const FittedShapes fitted = fit_room(ground, kUp, settings);
    expect_valid(fitted, settings);
    EXPECT_EQ(kinds_of(fitted).find("box"), std::string::npos);
    const MeshTracer tracer(mesh_of_all(fitted));
    Random random(1);
    int holes = 0;
    for (int i = 0; i < 3000; ++i)
      holes += !tracer.first_hit({{random.uniform(0.2f, 9.5f), random.uniform(0.2f, 9.5f), 2}, -kUp});
    EXPECT_LE(holes, 3) << most;
  }
}

TEST(FitRoom, AFloorAloneIsOneBox) {
  const Mesh floor{{{0, 0, 1}, {300, 0, 1}, {300, 80, 1}, {0, 80, 1}}, {{0, 1, 2}, {0, 2, 3}}};
  const FittedShapes fitted = fit_room(floor, kUp);
  ASSERT_EQ(kinds_of(fitted), "box");
  const Box box = bounds(fitted.shapes[0].geometry);
  EXPECT_NEAR(box.max.z, 1, 1e-3);
  EXPECT_NEAR(box.size().x, 300, 0.1);
  EXPECT_NEAR(box.size().y, 80, 0.1);
}

TEST(FitRoom, TellsRoomsFromProps) {
  EXPECT_TRUE(looks_like_room(samples::make_rooms(1, 4).truth, kUp));
  EXPECT_FALSE(looks_like_room(cuboid({}, {50, 50, 20}), kUp));
  EXPECT_FALSE(looks_like_room(lathe({{5, 0}, {5, 3}, {0, 3}}), kUp));
  EXPECT_FALSE(looks_like_room(lathe({{0.5f, 0.6f}, {0.4f, 0}, {0, 0}}), kUp));
}

}  // namespace
}  // namespace groundwork::test
