#include "simplify/untangle.h"

#include "groundwork/solid/solid.h"
#include "groundwork/splat/read.h"
#include "scenes.h"

namespace groundwork::test {
namespace {
using namespace collide;

constexpr float kEdgeM = 0.05f;

// Ground of 4 m a side, in triangles that are far wider than they may stray.
void add_rough_ground(Simplifiable& surface, float tolerance_m, Random& random) {
  constexpr std::uint32_t kSide = 5;
  for (std::uint32_t y = 0; y < kSide; ++y) {
    for (std::uint32_t x = 0; x < kSide; ++x) {
      const auto v = static_cast<std::uint32_t>(surface.quadrics.size());
      surface.mesh.vertices.push_back({static_cast<float>(x), static_cast<float>(y), random.uniform(-0.3f, 0.3f)});
      surface.quadrics.push_back({{}, 1, kUp, kEdgeM});
      surface.quadrics.back().add(kUp, 0, 1 / (tolerance_m * tolerance_m));
      if (std::max(x, y) + 1 == kSide) continue;
      surface.mesh.triangles.push_back({v, v + 1, v + kSide});
      surface.mesh.triangles.push_back({v + 1, v + kSide + 1, v + kSide});
    }
  }
}

TEST(Untangle, TwoGroundsThatCrossAreCutApartWithoutAHole) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Simplifiable surface;
    for (int sheet = 0; sheet < 2; ++sheet) add_rough_ground(surface, seed % 2 == 0 ? 0.002f : 1e-4f, random);
    ASSERT_FALSE(solid::self_intersections(surface.mesh).empty());
    const MeshTracer before(surface.mesh);
    untangle(surface, 1, true);
    EXPECT_EQ(solid::self_intersections(surface.mesh).size(), 0u) << seed;
    const MeshTracer after(surface.mesh);
    int moved = 0;
    for (int i = 0; i < 1000; ++i) {
      const Vec3 above{random.uniform(0.3f, 3.7f), random.uniform(0.3f, 3.7f), 1};
      moved += std::abs(ground_below(after, above) - ground_below(before, above)) < 0.05f ? 0 : 1;
    }
    EXPECT_LE(moved, 10) << seed;
  }
}

TEST(Untangle, NoTrianglesCrossInARealPlaceAtAnyToleranceOrCap) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto crossings_in = [](const char* name, const CollisionSettings& settings) {
    const Splats splats = read_splats({shared_dir() / "data/corpus" / name}, {SplatDetail::kBaseColour}).splats;
    return solid::self_intersections(generate_collision(splats, settings).mesh).size();
  };
  EXPECT_EQ(crossings_in("terrace-raw", {}), 0u);
  CollisionSettings capped, exact;
  capped.max_triangles = 3000;
  EXPECT_EQ(crossings_in("terrace", capped), 0u);
  exact.tolerance_m = 0;
  EXPECT_EQ(crossings_in("kitchen.spz", exact), 0u);
}

}  // namespace
}  // namespace groundwork::test
