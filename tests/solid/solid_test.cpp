#include "groundwork/solid/solid.h"

#include <gtest/gtest.h>

#include <map>

#include "groundwork/convex/shape.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using namespace solid;
using Pairs = std::vector<std::array<std::uint32_t, 2>>;

Mesh cube(Vec3 centre = {}) { return mesh_of(BoxShape{centre, {1, 1, 1}, {}}); }

double volume_of(const Mesh& mesh) {
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) sum += dot(mesh.vertices[triangle[0]], area_normal(mesh, triangle));
  return sum / 6;
}

bool is_closed_manifold(const Mesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) ++uses[{triangle[i], triangle[(i + 1) % 3]}];
  }
  return std::all_of(uses.begin(), uses.end(), [&](const auto& use) {
    return use.second == 1 && uses.contains({use.first.second, use.first.first});
  });
}

TEST(SelfIntersections, NeighboursCountOnlyIfTheyOverlap) {
  const auto meets = [](Vec3 a, Vec3 b, Vec3 c) {
    const Pairs pairs = self_intersections({{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, a, b, c}, {{0, 1, 2}, {3, 4, 5}}});
    EXPECT_TRUE(pairs.empty() || (pairs == Pairs{{0, 1}}));
    return !pairs.empty();
  };
  EXPECT_TRUE(meets({1, 1, -1}, {1, 1, 1}, {9, 9, 1})) << "pierced";
  EXPECT_TRUE(meets({1, 1, 0}, {1, 1, 1}, {9, 9, 1})) << "touched";
  EXPECT_FALSE(meets({1, 1, 1e-30f}, {1, 1, 1}, {9, 9, 1})) << "all but touched";
  EXPECT_FALSE(meets({1, 1, 1}, {4, 0, 0}, {2, 1, 1})) << "a corner";
  EXPECT_TRUE(meets({1, 1, 1}, {4, 0, 0}, {1, 1, -1})) << "a corner, and pierced";
  EXPECT_FALSE(meets({4, 0, 0}, {4, 4, 0}, {0, 4, 0})) << "an edge";
  EXPECT_FALSE(meets({4, 0, 0}, {1, 1, 1e-6f}, {0, 4, 0})) << "an edge, folded sharply";
  EXPECT_TRUE(meets({4, 0, 0}, {1, 1, 0}, {0, 4, 0})) << "an edge, folded flat";
  EXPECT_TRUE(meets({4, 0, 0}, {0, 0, 0}, {0, 4, 0})) << "twice the same";
  EXPECT_FALSE(meets({1, 1, -1}, {1, 1, 1}, {1, 1, 2})) << "no area";
}

TEST(SelfIntersections, FindsWhereTwoSoundMeshesCross) {
  Mesh mesh = mesh_of(SphereShape{{}, 0.6f}, kNoHullLimits);
  EXPECT_EQ(self_intersections(mesh), Pairs{});
  const std::size_t sphere = mesh.triangles.size();
  append(mesh, cube({0.7f, 0, 0}));
  const Pairs pairs = self_intersections(mesh);
  EXPECT_GE(pairs.size(), 8);
  EXPECT_TRUE(std::is_sorted(pairs.begin(), pairs.end()));
  for (const auto& [first, second] : pairs) EXPECT_TRUE(first < sphere && second >= sphere);
  mesh.vertices[0].x = kInfinity;
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "finite", [&] { self_intersections(mesh); }));
}

TEST(TriangulatePolygon, LeavesHolesOpenAndFillsIslandsInAnyPlane) {
  const std::vector<std::vector<Vec3>> outlines{{{0, 0, 0}, {9, 0, 0}, {9, 5, 0}, {5, 5, 0}, {5, 9, 0}, {0, 9, 0}},
                                                {{1, 1, 0}, {4, 1, 0}, {4, 4, 0}, {1, 4, 0}},
                                                {{2, 2, 0}, {2, 3, 0}, {3, 3, 0}, {3, 2, 0}}};
  for (const Quat rotation : {Quat{}, quat_from_axes({Vec3{0, 0.6f, 0.8f}, {1, 0, 0}, {0, 0.8f, -0.6f}})}) {
    const Transform pose = make_transform({5, -3, 2}, rotation);
    Mesh mesh;
    std::vector<Ring> rings;
    for (const std::vector<Vec3>& outline : outlines) {
      rings.emplace_back();
      for (const Vec3 corner : outline) {
        rings.back().push_back(mesh.vertices.size());
        mesh.vertices.push_back(pose.point(corner));
      }
    }
    for (const Vec3 normal : {pose.vector({0, 0, 1}), pose.vector({0, 0, -3})}) {
      mesh.triangles = triangulate_polygon(mesh.vertices, rings, normal);
      EXPECT_EQ(mesh.triangles.size(), 12);
      EXPECT_NEAR(surface_area(mesh), 65 - 9 + 1, 1e-3);
      for (const Triangle& triangle : mesh.triangles) EXPECT_GT(dot(area_normal(mesh, triangle), normal), 0);
    }
  }
}

TEST(TriangulatePolygon, RefusesRingsThatCrossOrShareAnEdge) {
  const std::vector<Vec3> points{{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}, {2, 1, 0}, {1, 2, 0}, {2, 0, 0}};
  const auto count = [&](const std::vector<Ring>& rings) {
    return triangulate_polygon(points, rings, {0, 0, 1}).size();
  };
  EXPECT_EQ(count({{0, 1, 2, 3}, {0, 4, 5}}), 5) << "a hole that touches a corner";
  EXPECT_EQ(count({{0, 6, 1}, {}}), 0);
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "cross", [&] { count({{0, 2, 1, 3}}); }));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "along", [&] { count({{0, 1, 2, 3}, {0, 1, 4}}); }));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "normal", [&] { triangulate_polygon(points, {}, {}); }));
}

TEST(AlphaWrap, MakesOneSoundSurfaceOfASoup) {
  Mesh soup = cube();
  append(soup, cube({0.5f, 0.5f, 0.5f}));
  const Mesh wrap = alpha_wrap(soup, {.alpha = 0.1f, .offset = 0.01f});
  EXPECT_TRUE(is_closed_manifold(wrap));
  EXPECT_EQ(self_intersections(wrap), Pairs{});
  EXPECT_GT(volume_of(wrap), 1.875);
  EXPECT_LT(volume_of(wrap), 2.1);
}

TEST(AlphaWrap, EntersOnlyOpeningsWiderThanAlpha) {
  Mesh cup = cube();
  std::erase_if(cup.triangles, [&](const Triangle& triangle) { return area_normal(cup, triangle).z > 0; });
  EXPECT_LT(volume_of(alpha_wrap(cup, {.alpha = 0.1f, .offset = 0.01f})), 0.3);
  EXPECT_GT(volume_of(alpha_wrap(cup, {.alpha = 0.8f, .offset = 0.01f})), 0.8);
  EXPECT_EQ(alpha_wrap({}, {1, 1}), Mesh{});
  EXPECT_TRUE(throws(ErrorKind::kUsage, "above 0", [&] { alpha_wrap(cup, {}); }));
}

}  // namespace
}  // namespace groundwork::test
