#include "groundwork/splat/write.h"

#include <numeric>

#include "groundwork/containers/json.h"
#include "groundwork/core/random.h"
#include "groundwork/splat/order.h"
#include "groundwork/splat/read.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork {
namespace {

// Splat i lies near x = i / 100, which tells it again after a writer has reordered them.
Splats numbered_splats(std::size_t count, int sh_degree) {
  Random random(count);
  Splats splats;
  splats.sh_degree = sh_degree;
  for (std::size_t i = 0; i < count; ++i) {
    const float half_angle = random.uniform(0, 3.14f);
    const Vec3 axis = random.direction() * std::sin(half_angle);
    splats.means.push_back({static_cast<float>(i) / 100, random.uniform(-1, 1), random.uniform(-1, 1)});
    splats.sigmas.push_back({random.uniform(0.01f, 0.1f), random.uniform(0.01f, 0.1f), random.uniform(0.01f, 0.1f)});
    splats.rotations.push_back({std::cos(half_angle), axis.x, axis.y, axis.z});
    splats.opacities.push_back(i % 7 == 0 ? 0 : random.uniform());
    splats.dc.push_back(random.direction());
    for (int k = 0; k < splats.sh_per_splat(); ++k) splats.sh.push_back(random.direction() * 0.5f);
  }
  return splats;
}

Splats read_back(const std::filesystem::path& path, int level = 0) {
  return read_splats({path}, {SplatDetail::kHarmonics, level}).splats;
}

void expect_same(const Splats& written, const Splats& read) {
  ASSERT_EQ(read.size(), written.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    const std::size_t source = std::lround(read.means[i].x * 100);
    ASSERT_LT(length(read.means[i] - written.means.at(source)), 1e-3);
    ASSERT_LT(length(read.dc[i] - written.dc[source]), 0.03);
    ASSERT_NEAR(read.opacities[i], written.opacities[source], 0.002);
    for (int k = 0; k < 3; ++k) {
      ASSERT_NEAR(read.sigmas[i][k] / written.sigmas[source][k], 1, 0.04);
      ASSERT_LT(length(rotated_axes(read.rotations[i])[k] - rotated_axes(written.rotations[source])[k]), 0.025);
    }
    for (int k = 0; k < read.sh_per_splat(); ++k) {
      ASSERT_LT(length(read.sh[i * read.sh_per_splat() + k] - written.sh[source * written.sh_per_splat() + k]), 0.02);
    }
  }
}

TEST(WriteSplats, SpzAndSogReadBack) {
  const test::TempDir dir;
  for (int degree = 0; degree <= 4; ++degree) {
    for (const std::size_t count : {1, 17, 700}) {
      SCOPED_TRACE(testing::Message() << count << " of degree " << degree);
      const Splats splats = numbered_splats(count, degree);
      write_splat_spz(dir / "a.spz", splats);
      write_splat_sog(dir / "a.sog", splats);
      const Splats spz = read_back(dir / "a.spz"), sog = read_back(dir / "a.sog");
      EXPECT_EQ(spz.sh_degree, degree);
      EXPECT_EQ(sog.sh_degree, std::min(degree, 3));
      expect_same(splats, spz);
      expect_same(splats, sog);
    }
  }
}

TEST(WriteSplats, SpzMakesRoomForFarMeansOrRefuses) {
  const test::TempDir dir;
  Splats splats = numbered_splats(2, 0);
  splats.means[1].y = -50000.25f;
  write_splat_spz(dir / "a.spz", splats);
  EXPECT_EQ(read_back(dir / "a.spz").means[1].y, -50000.25f);
  splats.means[1].y = 1e7f;
  EXPECT_TRUE(test::throws(ErrorKind::kUsage, "too far", [&] { write_splat_spz(dir / "a.spz", splats); }));
}

TEST(WriteSplats, SogPaletteFindsHarmonicsThatRepeat) {
  const test::TempDir dir;
  Splats splats = numbered_splats(3000, 1);
  for (std::size_t i = 60; i < splats.sh.size(); ++i) splats.sh[i] = splats.sh[i % 60];
  write_splat_sog(dir / "a.sog", splats);
  expect_same(splats, read_back(dir / "a.sog"));
}

// Returns the splats of level 0 below the node.
std::size_t check_node(const JsonValue& node, const Splats& in_file) {
  std::size_t count = 0;
  for (const JsonValue& child : node.items_of("children")) count += check_node(child, in_file);
  if (!node.has("lods")) return count;
  const JsonValue run = node["lods"]["0"];
  const Box box{node["bound"]["min"].vec3(), node["bound"]["max"].vec3()};
  const auto first = in_file.means.begin() + static_cast<std::ptrdiff_t>(run["offset"].whole());
  return std::count_if(first, first + static_cast<std::ptrdiff_t>(run["count"].whole()),
                       [&](Vec3 mean) { return box.contains(mean); });
}

TEST(WriteSplats, StreamedLeavesHoldTheirRuns) {
  const test::TempDir dir;
  std::vector<Splats> levels{numbered_splats(70000, 0), numbered_splats(500, 0)};
  for (Vec3& mean : levels[0].means) mean.x /= 100;
  write_streamed_sog(dir / "lod-meta.json", levels);
  EXPECT_TRUE(test::fits_schema("sog-lod-meta", test::read_bytes(dir / "lod-meta.json")));
  EXPECT_TRUE(test::fits_schema("sog-meta", test::read_bytes(dir / "1_0/meta.json")));
  const JsonValue meta = JsonValue::read(dir / "lod-meta.json");
  EXPECT_TRUE(meta["tree"].has("children"));
  EXPECT_EQ(meta["count"].whole(), 70500u);
  EXPECT_EQ(check_node(meta["tree"], read_back(dir / "0_0")), 70000u);
  expect_same(levels[1], read_back(dir.path(), 1));
  EXPECT_TRUE(test::throws(ErrorKind::kUsage, "quats.webp",
                           [&] { write_streamed_sog(dir / "lod-meta.json", {levels[1]}, {dir / "0_0/quats.webp"}); }));
  EXPECT_EQ(read_back(dir.path()).size(), 70000u);
}

TEST(MortonOrder, KeepsNeighboursTogetherDespiteAnOutlier) {
  Random random(3);
  std::vector<Vec3> points(5000);
  for (Vec3& point : points) point = random.direction();
  points[0] = {1e9f, 0, 0};
  std::vector<std::uint32_t> order = morton_order(points), all(points.size());
  float path = 0;
  for (std::size_t i = 2; i < order.size(); ++i) path += length(points[order[i - 1]] - points[order[i - 2]]);
  EXPECT_LT(path / 5000, 0.1f);
  std::sort(order.begin(), order.end());
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(order, all);
}

}  // namespace
}  // namespace groundwork
