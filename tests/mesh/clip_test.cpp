#include "groundwork/mesh/clip.h"

#include <map>
#include <numbers>

#include "groundwork/core/random.h"
#include "groundwork/mesh/engine.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/mesh/slabs.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

constexpr double kPi = std::numbers::pi;
const Mesh kFloor{{{-10, -10, 0}, {10, -10, 0}, {10, 10, 0}, {-10, 10, 0}}, {{0, 1, 2}, {0, 2, 3}}};

Mesh inside(const Mesh& mesh, const Volume& volume) { return clipped(mesh, {{volume}, {}, {}}); }
Mesh outside(const Mesh& mesh, const Volume& volume) { return clipped(mesh, {{}, {volume}, {}}); }

// Negative inside, and zero on the surface.
float depth(const Volume& volume, Vec3 p) {
  if (const auto* sphere = std::get_if<SphereVolume>(&volume)) return length(p - sphere->centre) - sphere->radius;
  if (const auto* tube = std::get_if<CylinderVolume>(&volume)) {
    const Vec3 axis = normalized(tube->to - tube->from);
    return std::max(
        {length(cross(p - tube->from, axis)) - tube->radius, dot(tube->from - p, axis), dot(p - tube->to, axis)});
  }
  const auto& box = std::get<BoxVolume>(volume);
  const Vec3 local = make_transform(box.centre, box.rotation).inverse().point(p), half = box.size / 2;
  return std::max({std::abs(local.x) - half.x, std::abs(local.y) - half.y, std::abs(local.z) - half.z});
}

std::vector<Vec3> middles_of_open_edges(const Mesh& mesh) {
  std::map<std::pair<int, int>, int> uses;
  for (const Triangle& triangle : mesh.triangles) {
    for (int side = 0; side < 3; ++side) ++uses[std::minmax(triangle[side], triangle[(side + 1) % 3])];
  }
  std::vector<Vec3> middles;
  for (const auto& [edge, count] : uses) {
    if (count == 1) middles.push_back((mesh.vertices[edge.first] + mesh.vertices[edge.second]) / 2);
  }
  return middles;
}

Volume random_volume(Random& random, int kind) {
  const Vec3 centre = random.direction() * random.uniform(0.7f, 1.2f);
  const auto size = [&random] { return random.uniform(0.3f, 1.5f); };
  if (kind == 0) return BoxVolume{centre, {size(), size(), size()}, rotation_from_degrees(random.direction() * 180)};
  if (kind == 1) return SphereVolume{centre, size()};
  return CylinderVolume{centre, centre + random.direction() * size(), size() / 2};
}

TEST(Clip, CutsOfAClosedMeshShareItsAreaAndOpenOnlyAlongTheVolume) {
  Random random(3);
  const std::array meshes{surface_of(SphereVolume{{}, 1}), surface_of(BoxVolume{{}, {1.6f, 1.6f, 1.6f}, {}})};
  int cut = 0;
  for (int round = 0; round < 60; ++round) {
    SCOPED_TRACE(round);
    const Mesh& mesh = meshes[round % 2];
    const Volume volume = random_volume(random, round % 3);
    const Mesh kept = inside(mesh, volume), rest = outside(mesh, volume);
    cut += !kept.triangles.empty();
    EXPECT_NEAR(surface_area(kept) + surface_area(rest), surface_area(mesh), 1e-4);
    for (const Vec3 vertex : kept.vertices) ASSERT_LT(depth(volume, vertex), 2e-5f);
    for (const Vec3 vertex : rest.vertices) ASSERT_GT(depth(volume, vertex), -kClipToleranceM);
    for (const Mesh& part : {kept, rest}) {
      MeshDefects defects = count_defects(part);
      defects.boundary_edges = 0;
      EXPECT_EQ(defects, MeshDefects{});
      for (const Vec3 middle : middles_of_open_edges(part)) ASSERT_NEAR(depth(volume, middle), 0, kClipToleranceM);
    }
  }
  EXPECT_GT(cut, 45);
}

TEST(Clip, ASmallVolumeWithinOneTriangleCutsItsOwnOutline) {
  const Vec3 at{5, -3, 0};
  EXPECT_NEAR(surface_area(inside(kFloor, SphereVolume{at + Vec3{0, 0, 0.03f}, 0.05f})) / (kPi * 0.04 * 0.04), 1,
              0.005);
  const CylinderVolume post{at - Vec3{0, 0, 1}, at + Vec3{0, 0, 1}, 0.5f};
  EXPECT_NEAR(surface_area(outside(kFloor, post)), 400 - kPi / 4, 0.001);
  EXPECT_LT(outside(kFloor, post).triangles.size(), 1000u);
  EXPECT_NEAR(surface_area(inside(kFloor, BoxVolume{at, {0.1f, 0.2f, 1}, rotation_from_degrees({0, 0, 30})})), 0.02,
              1e-6);
}

TEST(Clip, ManyBoxesTakeTheirAreaAndLeaveFewTriangles) {
  constexpr int kAcross = 30, kBoxes = kAcross * kAcross;
  Random random(3);
  std::vector<Volume> boxes;
  for (int i = 0; i < kBoxes; ++i) {
    const int row = i / kAcross;
    const Vec3 centre{0.6f * (i % kAcross) - random.uniform(8.6f, 9), 0.6f * row - random.uniform(8.6f, 9), 0};
    boxes.emplace_back(BoxVolume{centre, {0.1f, 0.1f, 1}, rotation_from_degrees({0, 0, random.uniform(0, 90)})});
  }
  const Mesh holed = clipped(kFloor, {{}, boxes, {}});
  EXPECT_NEAR(surface_area(holed), 400 - 0.01 * kBoxes, 0.01);
  EXPECT_NEAR(surface_area(clipped(kFloor, {boxes, {}, {}})), 0.01 * kBoxes, 0.01);
  EXPECT_LT(holed.triangles.size(), 100 * kBoxes);
  for (const Vec3 middle : middles_of_open_edges(holed)) {
    if (std::max(std::abs(middle.x), std::abs(middle.y)) == 10) continue;
    const std::size_t box = std::lround((middle.y + 8.8f) / 0.6f) * kAcross + std::lround((middle.x + 8.8f) / 0.6f);
    ASSERT_NEAR(depth(boxes.at(box), middle), 0, 1e-4f);
  }
}

TEST(Clip, TheToleranceIsInMetres) {
  const SphereVolume sphere{{}, 5};
  for (const Vec3 middle : middles_of_open_edges(clipped(kFloor, {{sphere}, {}, {}}, 10))) {
    ASSERT_NEAR(depth(sphere, middle), 0, kClipToleranceM / 10);
  }
}

TEST(Clip, KeptVolumesUniteAndTheOthersTakeAway) {
  const auto square = [](float x) { return BoxVolume{{x, 0, 0}, {2, 2, 2}, {}}; };
  const Mesh mesh = clipped(kFloor, {{square(0), square(1), square(6)}, {square(7)}, {{{0, 0.5f, 0}, {0, 3, 0}}}});
  EXPECT_NEAR(surface_area(mesh), (3 + 1) * 1.5, 1e-5);
  EXPECT_FLOAT_EQ(bounds(mesh).max.y, 0.5f);
}

TEST(Clip, WhatLiesInABoundaryOrFarFromItIsUntouched) {
  const BoxVolume standing{{0, 0, 1}, {2, 2, 2}, {}};
  EXPECT_NEAR(surface_area(outside(kFloor, standing)), 400, 1e-4);
  EXPECT_NEAR(surface_area(inside(kFloor, standing)), 4, 1e-5);
  EXPECT_EQ(outside(kFloor, SphereVolume{{0, 0, 2}, 1}), kFloor);
  EXPECT_EQ(clipped(kFloor, {{}, {}, {{{}, {1, -1, 0}}}}).triangles.size(), 1u);
}

TEST(Clip, ATriangleWithoutAreaGoesWithoutLeavingACrack) {
  const Mesh mesh{{{0, 0, 0}, {2, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, -1, 0}},
                  {{0, 2, 3}, {2, 1, 3}, {0, 1, 2}, {0, 4, 1}}};
  EXPECT_EQ(count_defects(outside(mesh, SphereVolume{{9, 9, 9}, 1})), (MeshDefects{.boundary_edges = 4}));
}

TEST(Clip, BlockersAreClosedAndFaceOutward) {
  Random random(4);
  for (int kind = 0; kind < 3; ++kind) {
    const Volume volume = random_volume(random, kind);
    const Mesh mesh = surface_of(volume);
    EXPECT_EQ(count_defects(mesh), MeshDefects{});
    for (const Vec3 vertex : mesh.vertices) EXPECT_NEAR(depth(volume, vertex), 0, 1e-5);
    for (const Triangle& t : mesh.triangles) {
      const Vec3 middle = (mesh.vertices[t[0]] + mesh.vertices[t[1]] + mesh.vertices[t[2]]) / 3;
      EXPECT_GT(depth(volume, middle + normalized(area_normal(mesh, t)) * 0.05f), 0);
    }
  }
}

// Each engine's documented rule for turning its editor's angles into a rotation.
Quat from_editor(Engine engine, Vec3 a) {
  const auto x = rotation_from_degrees({a.x, 0, 0}), y = rotation_from_degrees({0, a.y, 0}),
             z = rotation_from_degrees({0, 0, a.z});
  if (engine == Engine::kUnreal) return rotation_from_degrees({-a.x, -a.y, a.z});
  return engine == Engine::kThree ? x * y * z : y * x * z;
}

Vec3 imported(Engine engine, Vec3 p) {
  if (engine == Engine::kUnreal) return Vec3{p.x, p.z, p.y} * 100;
  return engine == Engine::kUnity ? Vec3{-p.x, p.y, p.z} : p;
}

TEST(Engines, PlacedSplatsLandOnTheImportedMesh) {
  Random random(5);
  std::vector<Vec3> ups{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
  for (int i = 0; i < 20; ++i) ups.push_back(random.direction());
  for (const Vec3 up : ups) {
    const Transform from_scan = make_transform({1, 2, 3}) * to_y_up_metres({up, 2.5});
    for (const Engine engine : {Engine::kGodot, Engine::kUnreal, Engine::kUnity, Engine::kThree}) {
      const float unit = engine == Engine::kUnreal ? 100 : 1;
      for (const SplatAxes axes : {SplatAxes::kConverted, SplatAxes::kUnchanged}) {
        const Vec3 splat = random.direction(),
                   loaded = axes == SplatAxes::kConverted ? imported(engine, splat) : splat * unit;
        const Placement placement = splat_placement(engine, from_scan, axes);
        for (const Quat rotation : {placement.rotation, from_editor(engine, placement.rotation_degrees)}) {
          const Vec3 placed = make_transform(placement.location, rotation, placement.scale).point(loaded);
          EXPECT_LT(length(placed - imported(engine, from_scan.point(splat))), 1e-4f * unit) << name_of(engine);
        }
      }
    }
  }
}

// Negative inside a convex mesh.
float depth_in(const Mesh& convex, Vec3 point) {
  float most = -kInfinity;
  for (const Triangle& t : convex.triangles)
    most = std::max(most, dot(normalized(area_normal(convex, t)), point - convex.vertices[t[0]]));
  return most;
}

TEST(Engines, SlabsAreConvexCoverTheMeshAndLeaveADoorOpen) {
  const Mesh room =
      outside(surface_of(BoxVolume{{0, 0, 1.5f}, {6, 4, 3}, {}}), BoxVolume{{3, 0.5f, 1}, {1, 0.8f, 2}, {}});
  for (const std::size_t budget : {3, 200}) {
    const Slabs slabs = cover_with_slabs(room, budget);
    EXPECT_LE(slabs.pieces.size(), std::min<std::size_t>(budget, 100)) << "it stops once it is exact";
    const auto least_depth = [&slabs](Vec3 point) {
      float least = kInfinity;
      for (const Mesh& piece : slabs.pieces) least = std::min(least, depth_in(piece, point));
      return least;
    };
    for (const Mesh& piece : slabs.pieces) {
      EXPECT_EQ(count_defects(piece), MeshDefects{});
      for (const Vec3 vertex : piece.vertices) EXPECT_NEAR(depth_in(piece, vertex), 0, 1e-4);
    }
    for (const Triangle& t : room.triangles) {
      EXPECT_LT(least_depth((room.vertices[t[0]] + room.vertices[t[1]] + room.vertices[t[2]]) / 3), 1e-4f);
    }
    if (budget == 3) continue;
    EXPECT_LT(slabs.worst_offset_m, 1e-3f);
    EXPECT_GT(least_depth({3, 0.5f, 1}), 0.39f);
  }
}

TEST(Engines, NoSlabIsANeedleBetweenTwoSpecks) {
  const Mesh specks{{{0, 0, 0}, {0.004f, 0, 0}, {0, 0.004f, 0}, {0, 0, 9}, {0.004f, 0, 9}, {0, 0.004f, 9}},
                    {{0, 1, 2}, {3, 4, 5}}};
  EXPECT_LT(cover_with_slabs(specks, 100).worst_offset_m, 0.1f);
}

TEST(Engines, NamesHoldNothingThatAnImporterRewrites) {
  EXPECT_EQ(collision_name(Engine::kGodot, "My \"flat\" (2)"), "My_flat_2-colonly");
  EXPECT_EQ(collision_name(Engine::kUnreal, "庭"), "SM_Scan");
}

}  // namespace
}  // namespace groundwork::test
