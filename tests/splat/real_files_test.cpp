// Files that other tools wrote, against figures from an independent decoding of them.
#include <numeric>

#include "groundwork/splat/read.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

Splats read(const std::filesystem::path& name, int level = 0) {
  return read_splats({shared_dir() / "data/splat-formats" / name}, {SplatDetail::kHarmonics, level}).splats;
}

TEST(RealSplatFiles, HaveTheirKnownCountsBoundsAndOpacities) {
  SKIP_WITHOUT_SHARED_DATA();
  struct Known {
    const char* file;
    std::size_t count;
    Box box;
    double mean_opacity;
  };
  const Box robot{{-1.023, -1.074, -1.024}, {1.023, 0.037, 1.029}};
  const Known files[] = {
      {"same-robot/robot.ply", 1873, robot, 0.9020},
      {"same-robot/robot-loose", 1873, robot, 0.9020},
      {"same-robot/robot-v2.sog", 1873, robot, 0.9020},
      {"same-robot/robot-v3.sog", 1873, robot, 0.9039},
      {"same-robot/robot.compressed.ply", 1873, robot, 0.9020},
      {"same-robot/robot-v3.spz", 1873, robot, 0.9020},
      {"same-robot/robot-v4.spz", 1873, robot, 0.9020},
      {"same-robot/robot.glb", 1873, {{-1.023, -0.037, -1.024}, {1.023, 1.074, 1.029}}, 0.9020},
      {"in-the-wild/robot-level0.ksplat", 1873, robot, 0.9018},
      {"in-the-wild/robot-level1.ksplat", 1873, robot, 0.9018},
      {"in-the-wild/robot-level2.ksplat", 1873, robot, 0.9018},
      {"in-the-wild/opacity-linear.ply", 937, {{-1.011, -1.065, -1.024}, {1.012, 0.037, 1.020}}, 0.9417},
      {"in-the-wild/guitar.compressed.ply", 90854, {{-0.655, -4.292, -0.528}, {0.822, 0.086, 0.925}}, 0.3889},
      {"in-the-wild/playcanvas-logo", 307128, {{-1.535, -2.782, -0.577}, {1.535, 0.296, 0.577}}, 0.6890},
      {"in-the-wild/playbot-streamed/lod-meta.json", 8406, {{-1.024, -1.080, -1.033}, {1.026, 0.037, 1.033}}, 0.8577},
      {"in-the-wild/pc_short.ply", 100, {{-0.932, -0.473, 0.333}, {0.083, 0.478, 1.568}}, 0.7504},
      {"in-the-wild/airplane.splat", 26108, {{-1.145, -17.292, 77.099}, {35.297, 19.955, 133.012}}, 0.4779},
      {"in-the-wild/robot-head.spz", 45401, {{-1.389, -1.380, -0.981}, {1.316, 0.908, 1.003}}, 0.5557},
      {"spellings/clean.ply", 200, {{-1.022, -0.055, -1.024}, {0.476, 0.026, -0.517}}, 0.9274},
      {"plane-2dgs.ply", 6561, {{-2, -2, 0}, {2, 2, 0}}, 0.95}};
  for (const Known& known : files) {
    SCOPED_TRACE(known.file);
    const Splats splats = read(known.file);
    EXPECT_EQ(splats.size(), known.count);
    EXPECT_LT(length(bounds(splats).min - known.box.min), 0.001f);
    EXPECT_LT(length(bounds(splats).max - known.box.max), 0.001f);
    EXPECT_NEAR(std::accumulate(splats.opacities.begin(), splats.opacities.end(), 0.0) / known.count,
                known.mean_opacity, 1e-4);
  }
  EXPECT_EQ(read("in-the-wild/playbot-streamed", 1).size(), 3000);
  EXPECT_EQ(read("in-the-wild/playbot-streamed", 2).size(), 1873);
}

TEST(RealSplatFiles, EverySpellingOfPlyGivesTheSameValues) {
  SKIP_WITHOUT_SHARED_DATA();
  const Splats clean = read("spellings/clean.ply");
  for (const auto& entry : std::filesystem::directory_iterator(shared_dir() / "data/splat-formats/spellings")) {
    const Splats splats = read(entry.path());
    EXPECT_TRUE(splats.means == clean.means && splats.sigmas == clean.sigmas && splats.rotations == clean.rotations &&
                splats.opacities == clean.opacities && splats.dc == clean.dc && splats.sh == clean.sh)
        << entry.path();
  }
}

TEST(RealSplatFiles, EveryEncodingOfTheRobotAgreesSplatBySplat) {
  SKIP_WITHOUT_SHARED_DATA();
  const Splats truth = read("same-robot/robot.ply");
  for (const std::string name :
       {"same-robot/robot-loose", "same-robot/robot-v2.sog", "same-robot/robot-v3.sog",
        "same-robot/robot.compressed.ply", "same-robot/robot-v3.spz", "same-robot/robot-v4.spz",
        "in-the-wild/robot-level0.ksplat", "in-the-wild/robot-level2.ksplat"}) {
    SCOPED_TRACE(name);
    const Splats splats = read(name);
    ASSERT_EQ(splats.sh_degree, 2);
    double colour_error = 0, colour_size = 0, sh_error = 0, sh_size = 0;
    for (std::size_t i = 0; i < splats.size(); i += 7) {
      const auto near = [&](Vec3 mean) { return length(mean - splats.means[i]) < 0.001f; };
      const std::size_t j = std::find_if(truth.means.begin(), truth.means.end(), near) - truth.means.begin();
      ASSERT_LT(j, truth.size());
      const Quat a = splats.rotations[i], b = truth.rotations[j];
      EXPECT_GT(std::abs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z), 0.9999f);  // 1.6 degrees
      for (int k = 0; k < 3; ++k) EXPECT_NEAR(std::log(splats.sigmas[i][k] / truth.sigmas[j][k]), 0, 0.033);
      EXPECT_NEAR(splats.opacities[i], truth.opacities[j], 0.0051);
      colour_error += length(splats.dc[i] - truth.dc[j]);
      colour_size += length(truth.dc[j]);
      for (int k = 0; k < 8; ++k) {
        sh_error += length(splats.sh[8 * i + k] - truth.sh[8 * j + k]);
        sh_size += length(truth.sh[8 * j + k]);
      }
    }
    EXPECT_LT(colour_error, 0.1 * colour_size);
    EXPECT_LT(sh_error, 0.7 * sh_size);  // SPZ keeps few bits; a wrong order would give about 1.4
  }
}

}  // namespace
}  // namespace groundwork::test
