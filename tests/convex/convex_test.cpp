#include <gtest/gtest.h>

#include "groundwork/convex/shape.h"
#include "groundwork/core/random.h"
#include "groundwork/mesh/repair.h"

namespace groundwork {
namespace {

float height_over(const HullShape& hull, Vec3 point) {
  float height = -kInfinity;
  for (const HullPlane& plane : hull.planes) height = std::max(height, dot(plane.normal, point) - plane.offset);
  return height;
}

float volume_of(const Mesh& mesh) {
  float volume = 0;
  for (const Triangle& t : mesh.triangles)
    volume += dot(mesh.vertices[t[0]] - mesh.vertices[0], area_normal(mesh, t)) / 6;
  return volume;
}

Quat random_turn(Random& random) {
  const Vec3 x = random.direction(), y = perpendicular(x);
  return quat_from_axes({x, y, cross(x, y)});
}

TEST(Hull, HoldsEveryPointAndIsClosed) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    std::vector<Vec3> points(20 + random.below(300));
    // A coarse lattice gives repeated, collinear and coplanar points.
    for (Vec3& p : points) {
      p = seed % 2 == 0 ? random.direction() * random.uniform(0.9f, 1)
                        : Vec3{1.f * random.below(4), 1.f * random.below(4), 1.f * random.below(4)};
    }
    const HullShape hull = make_hull(points).value();
    EXPECT_EQ(count_defects(hull.mesh), MeshDefects{}) << seed;
    for (const Vec3 point : points) ASSERT_LT(height_over(hull, point), 1e-4) << seed;
    for (const Vec3 vertex : hull.mesh.vertices) ASSERT_GT(height_over(hull, vertex), -1e-4) << seed;
  }
}

TEST(Hull, OfATurnedLatticeIsABox) {
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    const Transform pose = make_transform(random.direction() * 5, random_turn(random));
    std::vector<Vec3> points(216);
    for (int i = 0; i < 216; ++i) {
      const int row = i / 6 % 6, layer = i / 36;
      points[i] = pose.point({0.2f * (i % 6), 0.4f * row, 0.6f * layer});
    }
    const HullShape hull = make_hull(points, {8, 6}).value();
    EXPECT_EQ(hull.mesh.vertices.size(), 8) << seed;
    EXPECT_EQ(hull.planes.size(), 6) << seed;
    EXPECT_NEAR(volume_of(hull.mesh), 6, 1e-3) << seed;
  }
}

TEST(Hull, KeepsToItsLimitsAtAnyScale) {
  for (const float scale : {1e-20f, 1.f, 1e20f}) {
    Random random(1);
    std::vector<Vec3> points(500);
    for (Vec3& point : points) point = random.direction() * scale;
    EXPECT_EQ(make_hull(points, {32, 64})->mesh.vertices.size(), 32);
    EXPECT_EQ(make_hull(points, {32, 20})->planes.size(), 20);
    EXPECT_EQ(make_hull(points, {4, 4})->planes.size(), 4);
  }
}

TEST(Hull, OfFlatPointsIsNone) {
  Random random(2);
  const Transform pose = make_transform({1, 2, 3}, random_turn(random));
  std::vector<Vec3> plane(50), line(50);
  for (Vec3& point : plane) point = pose.point({random.uniform(), random.uniform(), 0});
  for (Vec3& point : line) point = pose.point({random.uniform(), 0, 0});
  EXPECT_FALSE(make_hull(plane));
  EXPECT_FALSE(make_hull(line));
  EXPECT_FALSE(make_hull(std::vector<Vec3>(9)));
  EXPECT_FALSE(make_hull({}));
}

TEST(Shape, RoundMeshesAreClosedAndWithinAnyLimits) {
  const SphereShape sphere{{1, 2, 3}, 0.5f};
  for (std::size_t most = 4; most < 300; most += 1 + most / 8) {
    for (const ShapeGeometry& shape : {ShapeGeometry(sphere), ShapeGeometry(CapsuleShape{{}, {1, 1, 0}, 0.2f})}) {
      const Mesh mesh = mesh_of(shape, {most, 2 * most});
      EXPECT_LE(mesh.vertices.size(), most);
      EXPECT_EQ(count_defects(mesh), MeshDefects{}) << most;
      EXPECT_GT(volume_of(mesh), 0) << most;
    }
  }
  for (const Vec3 vertex : mesh_of(sphere, kNoHullLimits).vertices)
    EXPECT_NEAR(length(vertex - sphere.centre), 0.5, 1e-5);
  const HullShape coarse = make_hull(mesh_of(sphere).vertices).value();
  EXPECT_EQ(coarse.planes.size(), 60);
  EXPECT_NEAR(height_over(coarse, sphere.centre), -0.5, 0.01);
  EXPECT_LT(length(bounds(coarse.mesh).max - bounds(sphere).max), 1e-5);
}

TEST(Shape, MovesAsItsMeshDoesEvenInAMirror) {
  Random random(3);
  const BoxShape box{{1, 0, 2}, {1, 2, 3}, random_turn(random)};
  const Transform mirror = make_transform({4, 5, 6}, random_turn(random), {-2, 2, 2});
  const auto hull = std::get<HullShape>(transformed(*make_hull(mesh_of(box).vertices), mirror));
  const Mesh moved = mesh_of(transformed(box, mirror));
  EXPECT_NEAR(volume_of(moved), 48, 1e-3);
  EXPECT_NEAR(volume_of(hull.mesh), 48, 1e-3);
  for (const Vec3 corner : moved.vertices) EXPECT_NEAR(height_over(hull, corner), 0, 1e-4);
}

}  // namespace
}  // namespace groundwork
