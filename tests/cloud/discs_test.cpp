// Points as the splats that they become.
#include <algorithm>

#include "cloud/sampling.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/samples/cover.h"
#include "groundwork/splat/read.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using Points = std::vector<Vec3>;

class Discs : public testing::Test {
 protected:
  SplatScene discs_of(const Points& points) const {
    PointCloud cloud;
    cloud.positions = points;
    write_point_cloud(folder_ / "a.ply", cloud);
    return read_splats({folder_ / "a.ply"});
  }
  static Points square(std::size_t count, float noise = 0, std::uint64_t seed = 1) {
    return points_on(samples::mesh_of(samples::Quad{{}, {2, 0, 0}, {0, 2, 0}}), count, noise, seed);
  }
  static Points dust(std::size_t count, Box box) {
    Random random(2);
    Points points(count);
    for (Vec3& point : points) {
      for (int k = 0; k < 3; ++k) point[k] = random.uniform(box.min[k], box.max[k]);
    }
    return points;
  }
  // The share of the light that gets through the middle of the square, at the worst of many places.
  static float worst_gap(const Splats& splats) {
    float worst = 0;
    for (const Vec3 at : dust(300, {{0.2f, 0.2f, 0}, {1.8f, 1.8f, 0}})) {
      float light = 1;
      for (std::size_t i = 0; i < splats.size(); ++i) {
        const float sigmas = length(splats.means[i] - at) / splats.sigmas[i].x;
        if (sigmas < 4) light *= 1 - splats.opacities[i] * std::exp(-sigmas * sigmas / 2);
      }
      worst = std::max(worst, light);
    }
    return worst;
  }

  TempDir folder_;
};

TEST_F(Discs, LieFlatInTheirSurfaceInAnyFrameAndUnit) {
  for (const float unit : {0.001f, 1.f, 1000.f}) {
    Random random(std::lround(1000 * unit));
    const Vec3 normal = random.direction(), u = perpendicular(normal), v = cross(normal, u);
    Points points = square(4000, 0.003f, random.next());
    for (Vec3& point : points) point = (u * point.x + v * point.y + normal * point.z) * unit;
    const SplatScene scene = discs_of(points);
    const Splats& splats = scene.splats;
    EXPECT_EQ(scene.format, "points");
    EXPECT_EQ(splats.size() + scene.skipped, points.size());
    EXPECT_LT(scene.skipped, 40u);
    double heights = 0, tilts = 0, widths = 0;
    for (std::size_t i = 0; i < splats.size(); ++i) {
      heights += std::abs(dot(splats.means[i], normal)) / unit;
      tilts += length(cross(rotated_axes(splats.rotations[i])[2], normal));
      widths += splats.sigmas[i].x / unit;
      EXPECT_LE(splats.sigmas[i].z, splats.sigmas[i].x / 2);
    }
    EXPECT_LT(heights / splats.size(), 0.0015) << "the points' own is 0.0024";
    EXPECT_LT(tilts / splats.size(), 0.04);
    EXPECT_NEAR(widths / splats.size() / std::sqrt(4.0 / points.size()), 0.7, 0.1);
  }
}

TEST_F(Discs, LeaveNoGapsBetweenRandomPointsOrAScannersLines) {
  EXPECT_LT(worst_gap(discs_of(square(4000)).splats), 0.9f);
  Points lines;
  for (int line = 0; line <= 20; ++line) {
    for (int i = 0; i <= 400; ++i) lines.push_back({0.005f * i, 0.1f * line, 0});
  }
  EXPECT_LT(worst_gap(discs_of(lines).splats), 0.5f);
}

TEST_F(Discs, DustGoesButASparseWallStays) {
  Points points = square(20'000, 0.001f);
  for (const Vec3 point : dust(150, {{0, 0, 0.2f}, {2, 2, 2}})) points.push_back(point);
  for (const Vec3 point : square(600)) points.push_back({10, point.x, point.y});
  const Points means = discs_of(points).splats.means;
  EXPECT_LT(std::ranges::count_if(means, [](Vec3 at) { return at.x < 5 && at.z > 0.1f; }), 8);
  EXPECT_GT(std::ranges::count_if(means, [](Vec3 at) { return at.x > 5; }), 570);
}

TEST_F(Discs, AreTheSameInAnyOrderAndWithRepeats) {
  const Points points = square(3000, 0.003f);
  Points twice(points.rbegin(), points.rend());
  twice.insert(twice.end(), points.begin(), points.end());
  const SplatScene once = discs_of(points), again = discs_of(twice);
  EXPECT_TRUE(again.splats.means == once.splats.means && again.splats.sigmas == once.splats.sigmas);
  EXPECT_EQ(again.skipped, once.skipped + points.size());
}

TEST_F(Discs, PointsThatMakeNoSurfaceAreRefused) {
  for (const Points& points : {square(1), square(20), Points(500, Vec3{1, 2, 3}), dust(5000, {{}, {2, 2, 2}}),
                               dust(5000, {{1, 1, 1}, {9, 1, 1}})}) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, "too few neighbours to make a surface", [&] { discs_of(points); }))
        << points.size();
  }
}

}  // namespace
}  // namespace groundwork::test
