// The level set, as OpenVDB reads it back.
#include "groundwork/collide/level_set.h"

#include <openvdb/openvdb.h>

#include "groundwork/geometry/grid.h"
#include "groundwork/samples/cover.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

constexpr float kVoxelM = 0.05f, kBandM = 3 * kVoxelM;

class LevelSet {
 public:
  explicit LevelSet(const Mesh& mesh) {
    const TempDir folder;
    collide::write_level_set(folder / "a.vdb", mesh, kVoxelM);
    openvdb::io::File file(folder / "a.vdb");
    file.open(false);
    grid = openvdb::gridPtrCast<openvdb::FloatGrid>(file.readGrid("surface"));
  }
  float at(Vec3 point) const {
    return grid->tree().getValue(grid->transform().worldToIndexCellCentered({point.x, point.y, point.z}));
  }

  openvdb::FloatGrid::Ptr grid;
};

float distance_to(const Box& box, Vec3 point) {
  const Vec3 outside = max(box.min - point, point - box.max);
  return length(max(outside, {})) + std::min(std::max({outside.x, outside.y, outside.z}), 0.f);
}

TEST(LevelSet, HoldsTheDistanceToASolidInMetres) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const Box box{{}, {random.uniform(0.2f, 2), random.uniform(0.5f, 2), random.uniform(0.5f, 2)}};
    const Vec3 axis = random.direction() * 0.6f;
    const Transform place = make_transform(random.direction(), {0.8f, axis.x, axis.y, axis.z});
    const Transform to_box = place.inverse();
    const LevelSet set(transformed(samples::mesh_of(box), place));
    EXPECT_EQ(set.grid->getGridClass(), openvdb::GRID_LEVEL_SET);
    EXPECT_FLOAT_EQ(set.grid->background(), kBandM);
    for (int i = 0; i < 5000; ++i) {
      const Vec3 at =
          to_vec3(floor_int(place.point(box.max / 2 + random.direction() * random.uniform(0, 2)) / kVoxelM)) * kVoxelM;
      ASSERT_NEAR(set.at(at), std::clamp(distance_to(box, to_box.point(at)), -kBandM, kBandM), 1e-4f) << seed;
    }
    for (auto voxel = set.grid->cbeginValueOn(); voxel; ++voxel) ASSERT_LE(std::abs(*voxel), kBandM * 1.001f);
  }
}

TEST(LevelSet, AClosedRoomIsFreeInside) {
  const LevelSet set(samples::mesh_of(Box{{}, {4, 3, 2.5f}}, samples::Facing::kInwards));
  EXPECT_FLOAT_EQ(set.at({2, 1.5f, 1}), kBandM);
  EXPECT_NEAR(set.at({2, 1.5f, 0.1f}), 0.1f, 1e-4f);
  EXPECT_NEAR(set.at({2, 1.5f, -0.1f}), -0.1f, 1e-4f);
  EXPECT_NEAR(set.at({4.05f, 3.05f, 1}), -std::hypot(0.05f, 0.05f), 1e-4f);
}

TEST(LevelSet, AnOpenFloorIsASlabThatEndsAtItsEdge) {
  const LevelSet set(samples::mesh_of(samples::Quad{{}, {2, 0, 0}, {0, 2, 0}}));
  for (int voxel = -12; voxel <= 6; ++voxel) {
    const float z = kVoxelM * voxel;
    EXPECT_NEAR(set.at({1, 1, z}), std::min(std::max(z, -2 * kBandM - z), kBandM), 1e-4f) << z;
  }
  EXPECT_NEAR(set.at({2.1f, 1, -0.1f}), 0.1f, 1e-4f);
}

TEST(LevelSet, ABlockerThatCutsThroughTheFloorIsSolid) {
  Mesh mesh = samples::mesh_of(samples::Quad{{}, {3, 0, 0}, {0, 3, 0}});
  append(mesh, samples::mesh_of(Box{{1, 1, -0.0625f}, {2, 2, 1}}));
  const LevelSet set(mesh);
  for (const float z : {-0.1f, 0.05f, 0.5f}) EXPECT_LT(set.at({1.5f, 1.5f, z}), -0.09f) << z;
  EXPECT_NEAR(set.at({0.9f, 1.5f, 0.5f}), 0.1f, 1e-4f);
}

}  // namespace
}  // namespace groundwork::test
