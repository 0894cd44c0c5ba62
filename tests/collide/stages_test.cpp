#include <hwy/targets.h>

#include "field/deposit.h"
#include "groundwork/geometry/distance_grid.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/solid/solid.h"
#include "navigation/sight.h"
#include "scenes.h"
#include "simplify/budget.h"
#include "simplify/handles.h"
#include "simplify/simplify.h"
#include "simplify/specks.h"
#include "simplify/triangle_batch.h"
#include "simplify/triangle_tree.h"
#include "surface/compact.h"
#include "surface/marching_cubes.h"
#include "surface/parts.h"
#include "surface/probes.h"

namespace groundwork::test {
namespace {
using namespace collide;

constexpr Vec3 kSize{3, 3, 3};

// Discs, needles and blobs, from far under a voxel to many voxels wide.
Gaussians random_gaussians(int count, Random& random) {
  Gaussians gaussians;
  for (int i = 0; i < count; ++i) {
    const auto sigma = [&] { return 0.2f * std::exp(random.uniform(-5, 0)); };
    const Vec3 mean{random.uniform(1, 2), random.uniform(1, 2), random.uniform(1, 2)};
    gaussians.push_back(
        make_gaussian(mean, rotated_axes(random_turn(random)), {sigma(), sigma(), sigma()}, random.uniform(0.05f, 1)));
  }
  return gaussians;
}

// Runs `check` once for each instruction set that this processor has.
void on_every_target(const std::function<void()>& check) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

Mesh ball(float radius_m) {
  DensityField field(kSize, 0.05f);
  for_cells({{56, 56, 56}}, {}, {55, 55, 55}, [&](Coord voxel) {
    field.touch_leaf(voxel >> 3)[kLeafVoxels.index(voxel & 7)] =
        std::exp(10 * (radius_m - length(to_vec3(voxel) * 0.05f - kSize / 2)));
  });
  return march_cubes(GradedField(std::move(field)), 1).mesh;
}

Simplifiable simplify(Mesh mesh, float tolerance_m) {
  const Rings rings(mesh);
  std::vector<Vec3> normals(mesh.vertices.size());
  for (std::size_t v = 0; v < normals.size(); ++v) normals[v] = normalized(rings.area_normal(mesh.vertices, v));
  return simplified(std::move(mesh), rings, normals, std::vector<Leeway>(normals.size(), {tolerance_m, 0.05f}), 0.05f);
}

TEST(Deposit, AgreesWithTheScalarReference) {
  Random random(1);
  const Gaussians gaussians = random_gaussians(2000, random);
  DensityField reference(kSize, 0.05f);
  deposit_reference(gaussians, reference);
  on_every_target([&] {
    DensityField field(kSize, 0.05f);
    deposit(gaussians, every_leaf, 1e-6f, field);
    double total = 0, error = 0;
    for_cells({{60, 60, 60}}, {}, {59, 59, 59}, [&](Coord voxel) {
      total += reference.at(voxel);
      error += std::abs(field.at(voxel) - reference.at(voxel));
    });
    EXPECT_GT(total, 100);
    EXPECT_LT(error, 5e-4 * total);
  });
}

TEST(Deposit, ASheetOfAnyThinnessKeepsItsOpticalDepthWhereverItLies) {
  for (const float height_m : {1.5f, 1.512f, 1.525f}) {
    const Gaussian disc = make_gaussian({1.5f, 1.5f, height_m}, rotated_axes({}), {0.3f, 0.3f, 0}, 0.1f);
    DensityField field(kSize, 0.05f);
    deposit({&disc, 1}, every_leaf, 1e-6f, field);
    float depth = 0;
    for (int z = 0; z < 60; ++z) depth += field.at({30, 30, z});
    EXPECT_NEAR(depth, -std::log(1 - 0.1f), 0.006f) << height_m;
  }
}

TEST(Probes, AgreeWithTheScalarReference) {
  Random random(2);
  const Gaussians gaussians = random_gaussians(1000, random);
  std::vector<Probe> probes(500);
  for (Probe& probe : probes)
    probe = {kSize / 2 + random.direction() * random.uniform(0, 0.6f), random.direction(), random.uniform(0.1f, 0.4f)};
  on_every_target([&] {
    const std::vector<TransmittanceSample> found = sample_transmittance(gaussians, probes, kSize, 0.4f);
    int opaque = 0, astray = 0;
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const TransmittanceSample expected = sample_transmittance_reference(gaussians, probes[i]);
      EXPECT_NEAR(found[i].opacity, expected.opacity, 0.002f);
      if (expected.opacity < 0.3f) continue;
      ++opaque;
      const float step_m = probes[i].length_m / kDepthSteps;
      astray += std::abs(found[i].depth_m - expected.depth_m) > step_m ||
                std::abs(found[i].middle_m - expected.middle_m) > step_m ||
                std::abs(found[i].spread_m - expected.spread_m) > 2 * step_m;
    }
    EXPECT_GT(opaque, 100);
    EXPECT_LE(astray, 2);  // rounding can tip a tie between two hits
  });
}

TEST(MarchingCubes, NoiseGivesAClosedOrientedManifold) {
  Random random(3);
  DensityField field(kSize, 0.05f);
  for_cells({{40, 40, 40}}, {}, {39, 39, 39}, [&](Coord voxel) {
    const bool inside = Extent{{38, 38, 38}}.contains(voxel - Coord{1, 1, 1});
    field.touch_leaf(voxel >> 3)[kLeafVoxels.index(voxel & 7)] = inside ? random.uniform() : 0;
  });
  const Mesh mesh = march_cubes(GradedField(std::move(field)), 0.5f).mesh;
  EXPECT_GT(mesh.triangles.size(), 100'000u);
  EXPECT_EQ(count_defects(mesh), MeshDefects{});
}

TEST(MarchingCubes, NoiseGivesAClosedOrientedSurfaceAcrossAnyChangeOfGrade) {
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const auto is_needed = [&](int grade, Coord leaf) {
      return Random(seed + 4 * (grade + 4 * Extent{{64, 64, 64}}.index(leaf))).uniform() < 0.6f;
    };
    GradedField field(all_axes(3.2f), 0.05f, 3, is_needed);
    for (int grade = 0; grade < field.grades(); ++grade) {
      const Extent voxels{Coord{64, 64, 64} >> grade};
      for_cells(voxels, {}, voxels, [&](Coord voxel) {
        if (!field.holds(grade, voxel >> 3)) return;
        const bool is_inside = Box{all_axes(0.4f), all_axes(2.8f)}.contains(field[grade].centre_of(voxel));
        field[grade].touch_leaf(voxel >> 3)[kLeafVoxels.index(voxel & 7)] = is_inside ? random.uniform() : 0;
      });
    }
    field.add_rims();
    MarchedMesh marched = march_cubes(field, 0.5f);
    EXPECT_EQ(marched.edges.front().grade, 0);
    EXPECT_EQ(marched.edges.back().grade, 2);
    const auto defects_of = [](const Mesh& mesh) {
      Simplifiable surface{mesh, std::vector<VertexQuadric>(mesh.vertices.size())};
      split_pinches(surface);
      return count_defects(surface.mesh);
    };
    EXPECT_EQ(defects_of(marched.mesh), MeshDefects{}) << seed;
    const std::size_t before = marched.edges.size();
    compact_cubes(marched, std::vector<std::uint8_t>(before));
    EXPECT_LT(marched.edges.size(), 0.95 * before);
    EXPECT_EQ(defects_of(marched.mesh), MeshDefects{}) << seed << ", compacted";
  }
}

TEST(MarchingCubes, ABallFacesOutwardAndHasItsVolume) {
  const Parts parts = find_parts(ball(1));
  ASSERT_EQ(parts.all.size(), 1u);
  EXPECT_NEAR(parts.all[0].volume_m3, 4.18879, 0.02);
}

TEST(Simplify, StaysClosedAndNearTheTolerance) {
  const Mesh dense = ball(1);
  std::size_t last_count = dense.triangles.size() / 4;
  for (const float tolerance_m : {0.003f, 0.01f, 0.03f}) {
    const Mesh mesh = simplify(dense, tolerance_m).mesh;
    EXPECT_LT(mesh.triangles.size(), std::exchange(last_count, mesh.triangles.size()));
    EXPECT_EQ(count_defects(mesh), MeshDefects{});
    for (const Vec3 vertex : mesh.vertices) EXPECT_NEAR(length(vertex - kSize / 2), 1, 3 * tolerance_m);
  }
}

// Within the plane of a sheet, quadrics that have lost its outline see no cost at all.
TEST(Simplify, NoEdgeLeavesTheEnvelope) {
  constexpr int kSide = 40, kArm = 8;
  constexpr float kEdgeM = 0.05f;
  Simplifiable ell;
  for (int i = 0; i < kSide * kSide; ++i) {
    const Coord cell{i % kSide, i / kSide, 0};
    ell.mesh.vertices.push_back(to_vec3(cell) * kEdgeM);
    ell.quadrics.push_back({{}, 1, kUp, kEdgeM});
    ell.quadrics.back().add(kUp, 0, 1e4f);
    const auto v = static_cast<std::uint32_t>(i);
    if (std::max(cell.x, cell.y) + 1 < kSide && std::min(cell.x, cell.y) < kArm)
      ell.mesh.triangles.insert(ell.mesh.triangles.end(), {{v, v + 1, v + kSide}, {v + 1, v + kSide + 1, v + kSide}});
  }
  const auto farthest_edge_m = [&](const Envelope* envelope) {
    Simplifiable surface = ell;
    collapse_in_cubes(surface, 10, 0, {1, 1}, envelope);
    EXPECT_LT(surface.mesh.triangles.size(), 30u);
    float farthest_m = 0;
    for (const Triangle& triangle : surface.mesh.triangles) {
      for (int i = 0; i < 3; ++i) {
        const Vec3 middle = (surface.mesh.vertices[triangle[i]] + surface.mesh.vertices[triangle[(i + 1) % 3]]) / 2;
        farthest_m = std::max(farthest_m, std::min(middle.x, middle.y) - kArm * kEdgeM);
      }
    }
    return farthest_m;
  };
  const Envelope envelope(ell, kEdgeM);
  EXPECT_GT(farthest_edge_m(nullptr), 3 * kEdgeM);
  EXPECT_LT(farthest_edge_m(&envelope), 1.5f * kEdgeM);
}

// The four ends of the gaps at vertex 0 are 1, 2, 4 and 7, whose bits cancel.
TEST(Simplify, AVertexWhereTwoBordersMeetIsOnABorder) {
  Mesh mesh{std::vector<Vec3>(8), {{0, 1, 3}, {0, 3, 2}, {0, 4, 7}, {3, 5, 4}}};
  EXPECT_TRUE(Rings(mesh).on_border(0));
  const Fans fans(mesh);
  std::vector<Fans::Wing> room, other_room;
  EXPECT_EQ(Fans::triangles_after_collapse(3, fans.at(3, room), 0, fans.at(0, other_room)), 0);
}

TEST(Simplify, AnyCountIsMet) {
  Simplifiable surface = simplify(ball(1), 0.003f);
  for (const std::size_t most : {501, 50, 4, 1}) {
    simplify_to_count(surface, SceneKind::kObject, most, 1);
    EXPECT_LE(surface.mesh.triangles.size(), most);
    EXPECT_GE(surface.mesh.triangles.size() + 2, most);
  }
}

// The loop around the ceiling of a three-sided room is no triangle of the mesh, as that has vertices within.
TEST(Handles, AWideLoopInAPressedCeilingIsNotCut) {
  Simplifiable surface;
  Mesh& mesh = surface.mesh;
  for (const auto& [radius_m, z] : {std::pair(1.f, 2.f), {3.f, 2.f}, {3.f, 0.f}}) {
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-0.5f, 0.87f, 0}, Vec3{-0.5f, -0.87f, 0}})
      mesh.vertices.push_back(way * radius_m + kUp * z);
  }
  mesh.triangles = {{0, 2, 1}, {6, 7, 8}};
  for (std::uint32_t v = 0; v < 6; ++v) {
    const std::uint32_t next = v % 3 == 2 ? v - 2 : v + 1;
    mesh.triangles.insert(mesh.triangles.end(), {{v, next, v + 3}, {next, next + 3, v + 3}});
  }
  ASSERT_EQ(count_defects(mesh), MeshDefects{});
  VertexQuadric quadric{};
  quadric.area = 1;
  quadric.is_pressed = true;
  quadric.add(kUp, 0, 100);
  surface.quadrics.assign(9, quadric);
  surface.planes = {{kUp * 2, -kUp}};
  surface.on_planes.assign(6, {{0}, 1});
  surface.on_planes.resize(9);
  const std::vector<Triangle> before = mesh.triangles;
  cut_handles(surface);
  EXPECT_EQ(mesh.triangles, before);
}

TEST(Specks, APocketGoesButABallAndARoomOfTheSameShapeStay) {
  const auto stays = [](float scale, bool faces_inward) {
    Simplifiable surface = simplify(ball(1), 0.003f);
    for (Vec3& vertex : surface.mesh.vertices) vertex = vertex * (faces_inward ? -scale : scale);
    const std::size_t own = surface.mesh.triangles.size();
    Simplifiable world = simplify(ball(1), 0.003f);
    for (Vec3& vertex : world.mesh.vertices) vertex = vertex * 50;
    surface.append(world);
    drop_specks(surface);
    return surface.mesh.triangles.size() == own + world.mesh.triangles.size();
  };
  EXPECT_FALSE(stays(0.3f, true));
  EXPECT_TRUE(stays(0.3f, false));
  EXPECT_TRUE(stays(1, true));
}

// Corners on a coarse lattice make many pairs that only touch, or that overlap in one plane.
TEST(Crossings, AgreeWithExactArithmetic) {
  Random random(3);
  const auto coordinate = [&] { return std::floor(random.uniform(0, 3)); };
  std::array<int, 2> counts{};
  for (int i = 0; i < 3000; ++i) {
    Mesh mesh;
    std::array<std::uint32_t, 6> corners{};
    for (std::uint32_t& corner : corners) {
      const Vec3 point{coordinate(), coordinate(), i % 2 == 0 ? coordinate() : 0};
      corner = std::ranges::find(mesh.vertices, point) - mesh.vertices.begin();
      if (corner == mesh.vertices.size()) mesh.vertices.push_back(point);
    }
    mesh.triangles = {{corners[0], corners[1], corners[2]}, {corners[3], corners[4], corners[5]}};
    const auto is_flat = [&](const Triangle& triangle) { return length(area_normal(mesh, triangle)) == 0; };
    if (mesh.vertices.size() < 4 || std::ranges::any_of(mesh.triangles, is_flat)) continue;
    const bool cross = !solid::self_intersections(mesh).empty();
    ++counts[cross ? 1 : 0];
    // Two that lie side by side along a part of an edge cover nothing twice, so those that share a corner may differ.
    if (cross && mesh.vertices.size() < 6) continue;
    TriangleBatch batch;
    batch.add(placed(mesh, mesh.triangles[0]));
    EXPECT_EQ(batch.crossings(placed(mesh, mesh.triangles[1]), 1e-5f).size(), cross ? 1 : 0) << i;
  }
  EXPECT_GT(std::min(counts[0], counts[1]), 200);
}

TEST(Crossings, AnEdgeThatGrazesAPlaneCrossesItFarFromItsCorner) {
  const PlacedTriangle level{{0, 1, 2}, {Vec3{0.3f, -1, 0}, {0.7f, -1, 0}, {0.5f, 1, 0}}};
  const PlacedTriangle upright{{3, 4, 5}, {Vec3{0, 0, -0.0009f}, {1, 0, 0.0011f}, {0, 0, 1}}};
  EXPECT_GT(crossing_length(level, upright, 0.001f), 0);
}

// Triangles among few points share many corners, and the squashed ones meet at a slant.
TEST(Crossings, TheTreeAndABatchFindWhatEachPairAloneDoes) {
  constexpr float kRoundingM = 1e-6f;
  Random random(5);
  std::vector<std::uint32_t> room;
  for (const float height_m : {1.f, 0.03f}) {
    Mesh mesh;
    for (int i = 0; i < 60; ++i) mesh.vertices.push_back({i * 0.1f, random.uniform(0, 1), random.uniform(0, height_m)});
    for (std::uint32_t i = 0; i < 330; ++i) {
      const auto step = [&] { return static_cast<std::uint32_t>(random.uniform(0, 3)); };
      mesh.triangles.push_back({i / 6, i / 6 + 1 + step() % 2, i / 6 + 3 + step()});
    }
    // Most are added afterwards, so that the tree gains a level.
    TriangleTree tree({mesh.vertices, {mesh.triangles.begin(), mesh.triangles.begin() + 40}});
    for (const Triangle& corners : std::span(mesh.triangles).subspan(40)) tree.add(placed(mesh, corners).box());
    std::size_t count = 0;
    const auto compare = [&](const PlacedTriangle& triangle) {
      const std::span<const std::uint32_t> near = tree.near(triangle.box(), room);
      TriangleBatch batch;
      for (const std::uint32_t t : near) batch.add(placed(mesh, mesh.triangles[t]));
      std::vector<float> lengths_m(mesh.triangles.size());
      for (const auto& crossing : batch.crossings(triangle, kRoundingM))
        lengths_m[near[crossing.member]] = crossing.length_m;
      for (std::size_t t = 0; t < lengths_m.size(); ++t) {
        const float exact_m = crossing_length(triangle, placed(mesh, mesh.triangles[t]), kRoundingM);
        ASSERT_NEAR(lengths_m[t], exact_m, 0.01f * exact_m) << height_m;
        count += exact_m > 0 ? 1 : 0;
      }
    };
    on_every_target([&] {
      count = 0;
      for (const Triangle& corners : mesh.triangles) compare(placed(mesh, corners));
    });
    EXPECT_GT(count, 500);
  }
}

TEST(Sight, AWallCastsAShadowAndAWindowLetsLinesThrough) {
  const Extent cells{{20, 9, 130}};
  BitGrid solid(cells), sources(cells);
  for_cells(cells, {10, 0, 0}, {10, 8, 129}, [&](Coord cell) {
    if (cell != Coord{10, 4, 68}) solid.set(cell);
  });
  sources.set({2, 4, 60});
  const BitGrid seen = cells_in_sight(solid, sources, 1).front();
  EXPECT_TRUE(seen.at({9, 4, 60}));
  EXPECT_TRUE(seen.at({2, 4, 129}));
  EXPECT_FALSE(seen.at({11, 4, 60}));
  EXPECT_TRUE(seen.at({15, 4, 73}));
}

TEST(DistanceGrid, IsCloseToTheTruth) {
  DistanceGrid grid({20, 20, 20}, 0.5f);
  const Vec3 source{7.25f, 9.25f, 12.25f};
  grid.add(source);
  grid.measure();
  Random random(4);
  for (int i = 0; i < 200; ++i) {
    const float distance_m = random.uniform(0, 7);
    EXPECT_NEAR(grid.at(source + random.direction() * distance_m), distance_m, 0.5f + 0.13f * distance_m);
  }
}

}  // namespace
}  // namespace groundwork::test
