#include <set>

#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/image/png.h"
#include "groundwork/splat/read.h"
#include "groundwork/splat/write.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork {
namespace {
namespace fs = std::filesystem;

class LodchainSplats : public testing::Test {
 protected:
  // A ball whose colour and harmonics follow its surface.
  LodchainSplats() {
    Random random(6);
    Splats ball;
    ball.sh_degree = 1;
    for (int i = 0; i < 10000; ++i) {
      const Vec3 normal = random.direction();
      ball.means.push_back(normal);
      ball.sigmas.push_back({0.03f, 0.025f, 0.02f});
      ball.rotations.emplace_back();
      ball.opacities.push_back(0.8f);
      ball.dc.push_back(normal);
      ball.sh.insert(ball.sh.end(), {normal * 0.1f, normal * 0.2f, normal * 0.3f});
    }
    write_splat_ply(input_, ball);
  }

  test::Outcome build(const std::string& output, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"build", input_, "-o", dir_ / output});
    return test::run("lodchain", flags);
  }

  static void expect_ball(const fs::path& path, std::size_t count, int level = 0) {
    const Splats splats = read_splats({path}, {SplatDetail::kHarmonics, level}).splats;
    ASSERT_EQ(splats.size(), count) << path;
    ASSERT_EQ(splats.sh_degree, 1) << path;
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_NEAR(length(splats.means[i]), 1, 0.05) << path;
      ASSERT_LT(length(splats.dc[i] - splats.means[i]), 0.04) << path;
      ASSERT_LT(length(splats.sh[3 * i + 2] - splats.means[i] * 0.3f), 0.05) << path;
    }
  }

  test::TempDir dir_;
  fs::path input_ = dir_ / "Ball.PLY";
};

TEST_F(LodchainSplats, WritesAFileALevelAndTheirManifest) {
  for (const std::string extension : {".ply", ".SPZ", ".sog"}) {
    const test::Outcome outcome = build("out/b" + extension, {"--split", "--distances", "20,50"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const fs::path manifest = dir_ / "out/b.lod.json";
    EXPECT_TRUE(test::fits_schema("lod", test::read_bytes(manifest)));
    const std::vector<JsonValue> levels = JsonValue::read(manifest)["levels"].items();
    const std::vector<std::size_t> counts{10000, 3000, 600};
    for (std::size_t i = 0; i < counts.size(); ++i) {
      EXPECT_EQ(levels.at(i)["file"].string(), "b_LOD" + std::to_string(i) + extension);
      EXPECT_EQ(levels[i]["splats"].whole(), counts[i]);
      expect_ball(dir_ / "out" / levels[i]["file"].string(), counts[i]);
    }
    EXPECT_GT(levels[1]["psnr_db"].number(), levels[2]["psnr_db"].number());
    EXPECT_GT(levels[2]["psnr_db"].number(), 20);
    EXPECT_EQ(test::run("lodchain", {"select", manifest, "--distance", "45"}).out, "1\n");
  }
}

TEST_F(LodchainSplats, StreamsTheSameBytesOnAnyThreadsAndPreviewsThem) {
  ASSERT_EQ(build("a/lod-meta.json", {"--threads", "1"}).exit_code, 0);
  ASSERT_EQ(build("b/lod-meta.json", {"--threads", "4"}).exit_code, 0);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(dir_ / "a")) {
    const fs::path name = fs::relative(entry, dir_ / "a");
    EXPECT_TRUE(entry.is_directory() || test::read_bytes(entry) == test::read_bytes(dir_ / "b" / name)) << name;
  }
  expect_ball(dir_ / "a", 600, 2);
  const test::Outcome outcome =
      test::run("lodchain", {"preview", dir_ / "a/lod-meta.json", "-o", dir_ / "a.png", "--size", "160"});
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  std::set<int> colours;
  for (const Rgba pixel : read_png(dir_ / "a.png").pixels) colours.insert(pixel.r << 16 | pixel.g << 8 | pixel.b);
  EXPECT_GT(colours.size(), 3000u);
}

TEST_F(LodchainSplats, AStrayMovesNoSwitchPoint) {
  ASSERT_EQ(build("a.ply").exit_code, 0);
  Splats splats = read_splats({input_}, {SplatDetail::kHarmonics}).splats;
  splats.means[17].y = -3e5f;
  write_splat_ply(input_, splats);
  ASSERT_EQ(build("b.ply").exit_code, 0);
  const JsonValue clean = JsonValue::read(dir_ / "a.lod.json"), strayed = JsonValue::read(dir_ / "b.lod.json");
  EXPECT_NEAR(strayed["cull"]["distance"].number() / clean["cull"]["distance"].number(), 1, 0.01);
  EXPECT_NEAR(strayed["levels"].at(1)["distance"].number() / clean["levels"].at(1)["distance"].number(), 1, 0.1);
}

TEST_F(LodchainSplats, AReducedFirstLevelIsScoredAgainstTheInput) {
  ASSERT_EQ(build("a.ply", {"--ratios", "1,0.2"}).exit_code, 0);
  ASSERT_EQ(build("b.ply", {"--ratios", "0.2"}).exit_code, 0);
  EXPECT_EQ(JsonValue::read(dir_ / "b.lod.json")["levels"].at(0)["psnr_db"].number(),
            JsonValue::read(dir_ / "a.lod.json")["levels"].at(1)["psnr_db"].number());
}

TEST_F(LodchainSplats, KeepsTheMarkAndWarnsOfLosses) {
  Splats splats = read_splats({input_}, {SplatDetail::kHarmonics}).splats;
  splats.sigmas[0].x = 1000;
  write_splats(input_, splats, {SplatMode::kAntialiased});
  const test::Outcome outcome = build("b.spz", {"--spz-version", "2"});
  EXPECT_NE(outcome.err.find("SPZ can't hold scales"), std::string::npos) << outcome.err;
  EXPECT_EQ(splat_facts({dir_ / "b_LOD2.spz"}).mode, SplatMode::kAntialiased);
  EXPECT_EQ(test::run("/bin/gzip", {"-dc", dir_ / "b_LOD2.spz"}).out.at(4), 2);
}

TEST_F(LodchainSplats, RefusesWhatDoesNotFit) {
  const auto expect_refusal = [](const test::Outcome& outcome, int exit_code, const std::string& part) {
    EXPECT_EQ(outcome.exit_code, exit_code);
    EXPECT_NE(outcome.err.find(part), std::string::npos) << outcome.err;
  };
  expect_refusal(build("b.glb"), 2, ".ply, .spz, .sog");
  expect_refusal(build("b.ply", {"--unity"}), 2, "for meshes");
  fs::rename(input_, dir_ / "b_LOD1.ply");
  input_ = dir_ / "b_LOD1.ply";
  expect_refusal(build("b.ply"), 2, "b_LOD1.ply");
  write_file(input_, test::read_bytes(input_).substr(0, 5000));
  expect_refusal(build("c.ply"), 3, "b_LOD1.ply");
  write_file(input_, "");
  expect_refusal(build("c.ply"), 3, "is empty");
  EXPECT_FALSE(fs::exists(dir_ / "c_LOD0.ply"));
}

TEST_F(LodchainSplats, SplatTransformReadsEveryOutput) {
  const fs::path peer = test::source_dir() / "tests/node/node_modules/.bin/splat-transform";
  if (!fs::exists(peer)) GTEST_SKIP() << "no " << peer << "; scripts/test.sh installs it";
  for (const std::string name : {"b.ply", "b.spz", "b.sog", "lod-meta.json"}) {
    ASSERT_EQ(build(name).exit_code, 0);
    const fs::path back = dir_ / (name + ".back.ply");
    std::vector<std::string> arguments{"-g", "cpu", dir_ / ("b_LOD1" + fs::path(name).extension().string()), back};
    if (name == "lod-meta.json") arguments = {"-g", "cpu", "--select-lod", "1", dir_ / name, back};
    const test::Outcome outcome = test::run(peer, arguments);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    expect_ball(back, 3000);
  }
}

TEST_F(LodchainSplats, TellsEveryKindOfSplatsByContent) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name :
       {"same-robot/robot.glb", "same-robot/robot-loose", "same-robot/robot-loose/meta.json", "same-robot/robot-v3.sog",
        "same-robot/robot.compressed.ply", "same-robot/robot-v4.spz", "in-the-wild/robot-level0.ksplat",
        "in-the-wild/playbot-streamed", "in-the-wild/opacity-linear.ply", "plane-2dgs.ply"}) {
    input_ = test::shared_dir() / "data/splat-formats" / name;
    const test::Outcome outcome = build("b.spz", {"--triangles", "300"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(read_splats({dir_ / "b_LOD0.spz"}).splats.size(), 300u) << name;
  }
}

}  // namespace
}  // namespace groundwork
