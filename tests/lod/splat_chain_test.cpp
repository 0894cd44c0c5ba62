#include "groundwork/lod/splat_chain.h"

#include "groundwork/core/random.h"
#include "groundwork/rays/tracers.h"
#include "support/support.h"

namespace groundwork {
namespace {

void add(Splats& splats, Vec3 mean, Vec3 sigma, float opacity, Vec3 dc = {}, Quat rotation = {}) {
  splats.means.push_back(mean);
  splats.sigmas.push_back(sigma);
  splats.rotations.push_back(rotation);
  splats.opacities.push_back(opacity);
  splats.dc.push_back(dc);
}

// 2 x 2 in the plane z = 0, of discs or balls: red on the left and blue on the right, and its harmonics likewise.
Splats wall(float scale = 1, float thickness = 0) {
  Random random(4);
  Splats splats;
  splats.sh_degree = 1;
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 100; ++column) {
      const Vec3 mean{0.02f * column - 0.99f + random.uniform(-0.004f, 0.004f), 0.02f * row - 0.99f, 0};
      const Vec3 dc = mean.x < 0 ? Vec3{1, -1, -1} : Vec3{-1, -1, 1};
      add(splats, mean * scale, Vec3{0.015f, 0.015f, thickness} * scale, 0.9f, dc);
      splats.sh.insert(splats.sh.end(), {dc * 0.1f, dc * 0.2f, dc * -0.3f});
    }
  }
  return splats;
}

Splats merge_to(const Splats& splats, double count) {
  return build_splat_chain(splats, {LodTargets::kCounts, {count}}).levels[0];
}

TEST(SplatChain, MeetsBudgetsExactlyAndLeavesTheFirstLevelAlone) {
  const Splats input = wall();
  const SplatChain chain = build_splat_chain(input, {LodTargets::kCounts, {20000, 9999, 2500, 77, 1}});
  std::vector<std::size_t> counts;
  for (const Splats& level : chain.levels) counts.push_back(level.size());
  EXPECT_EQ(counts, (std::vector<std::size_t>{10000, 9999, 2500, 77, 1}));
  EXPECT_TRUE(chain.levels[0].means == input.means && chain.levels[0].sigmas == input.sigmas);
  EXPECT_EQ(chain.errors[0], 0);
  EXPECT_TRUE(std::is_sorted(chain.errors.begin(), chain.errors.end()));
  EXPECT_NEAR(chain.errors.back(), std::sqrt(2.0 / 3), 0.02);  // the square's own spread
  EXPECT_TRUE(test::throws(ErrorKind::kUsage, "no splats", [] { build_splat_chain({}); }));
  EXPECT_TRUE(test::throws(ErrorKind::kCancelled, "",
                           [&] { build_splat_chain(input, {}, [](std::string_view, float) { return false; }); }));
}

TEST(SplatChain, TwoFaintSplatsKeepTheirMoments) {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Vec3 centre = random.direction() * 5, step = random.direction();
    Splats pair;
    add(pair, centre - step, {1, 1, 1}, 0.02f, {1, 0, 0});
    add(pair, centre + step, {1, 1, 1}, 0.02f, {0, 1, 0});
    const Splats one = merge_to(pair, 1);
    EXPECT_LT(length(one.means[0] - centre), 1e-5);
    EXPECT_LT(length(one.dc[0] - Vec3{0.5f, 0.5f, 0}), 1e-5);
    const auto variance_along = [&](Vec3 direction) {
      float sum = 0;
      for (int k = 0; k < 3; ++k)
        sum += std::pow(dot(rotated_axes(one.rotations[0])[k], direction) * one.sigmas[0][k], 2.f);
      return sum;
    };
    EXPECT_NEAR(variance_along(step), 2, 1e-3);
    EXPECT_NEAR(variance_along(perpendicular(step)), 1, 1e-3);
    EXPECT_NEAR(one.opacities[0], 0.04 * std::sqrt(3.0 / 5), 1e-3);  // twice the cover, over a larger area
  }
}

TEST(SplatChain, WallsStayOpaqueAndKeepColoursAndHarmonicsAtAnyScale) {
  for (const float scale : {1e-3f, 1.f, 1e3f}) {
    for (const Splats& level :
         build_splat_chain(wall(scale, scale == 1 ? 0.015f : 0), {LodTargets::kRatios, {0.5, 0.25, 0.1, 0.02}})
             .levels) {
      const SplatTracer tracer(level);
      Random random(1);
      float thinnest = 1, sum = 0;
      for (int i = 0; i < 1000; ++i) {
        const Vec3 eye{random.uniform(-0.8f, 0.8f), random.uniform(-0.8f, 0.8f), 1};
        const SplatSight sight = tracer.look({eye * scale, {0, 0, -1}});
        thinnest = std::min(thinnest, sight.opacity);
        sum += sight.opacity;
        ASSERT_TRUE(std::abs(eye.x) < 0.15f || (sight.colour.x > sight.colour.z) == (eye.x < 0));
      }
      EXPECT_GT(thinnest, 0.75f) << level.size();
      EXPECT_GT(sum / 1000, 0.95f) << level.size();
      ASSERT_EQ(level.sh.size(), 3 * level.size());
      for (std::size_t i = 0; i < level.size(); ++i) ASSERT_LT(length(level.sh[3 * i + 2] + level.dc[i] * 0.3f), 1e-4);
    }
  }
}

TEST(SplatChain, BeatsDroppingSplats) {
  const Splats input = wall();
  std::vector<std::uint32_t> every_seventh;
  for (std::uint32_t i = 0; i < input.size(); i += 7) every_seventh.push_back(i);
  const std::vector<double> psnr_db =
      measure_psnr({input, input, merge_to(input, every_seventh.size()), subset(input, every_seventh)});
  EXPECT_EQ(psnr_db[1], 100);
  EXPECT_LT(psnr_db[2], 60);
  EXPECT_GT(psnr_db[2], psnr_db[3] + 10);
}

TEST(SplatChain, ErrorsCapTheirLevels) {
  const SplatChain chain = build_splat_chain(wall(), {LodTargets::kErrors, {0, 0.02, 0.1}});
  EXPECT_EQ(chain.levels[0].size(), 10000u);
  EXPECT_LT(chain.levels[1].size(), 4000u);
  EXPECT_LT(chain.levels[2].size(), 400u);
  EXPECT_LE(chain.errors[1], 0.02);
  EXPECT_LE(chain.errors[2], 0.1);
}

TEST(SplatChain, DegenerateSplatsGiveFiniteLevels) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const auto pick = [&](std::initializer_list<float> values) { return values.begin()[random.below(values.size())]; };
    const auto size = [&] { return pick({0, 1e-20f, 0.01f, 1, 1e20f}); };
    Splats splats;
    for (int i = 0; i < 600; ++i) {
      const Vec3 axis = random.direction() * 0.8f;
      add(splats, random.direction() * (seed % 4 == 0 ? 0 : pick({0, 1, 1, 1e30f})), {size(), size(), size()},
          pick({0, 0.5f, 1, 100}), random.direction() * pick({1, 1e25f}), {0.6f, axis.x, axis.y, axis.z});
    }
    if (seed % 5 == 0) splats.dc.clear();
    for (const double count : {200, 1}) {
      const Splats level = merge_to(splats, count);
      ASSERT_EQ(level.size(), count);
      for (std::size_t i = 0; i < level.size(); ++i) {
        ASSERT_TRUE(is_finite(level.means[i]) && is_finite(level.sigmas[i]) && level.opacities[i] >= 0) << seed;
        ASSERT_NEAR(length(rotated_axes(level.rotations[i])[0]), 1, 1e-3) << seed;
      }
    }
  }
}

}  // namespace
}  // namespace groundwork
