#include "groundwork/image/png.h"
#include "groundwork/mesh/io.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

class Tileworld : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(run("tileworld", {"import", source_dir() / "samples/tiles/roads", "-o", set_}).exit_code, 0);
  }

  Outcome on_set(const std::string& command, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {command, set_});
    return run("tileworld", flags);
  }

  static testing::AssertionResult says(const Outcome& outcome, int exit_code, const std::string& part) {
    if (outcome.exit_code == exit_code && (outcome.out + outcome.err).find(part) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << outcome.exit_code << ": " << outcome.out << outcome.err;
  }

  const TempDir dir_;
  const std::string set_ = dir_ / "my set/tileset.json", world_ = dir_ / "world.json";
};

TEST_F(Tileworld, BakesOnceAndDraws) {
  EXPECT_TRUE(says(on_set("bake", {}), 0, "61 along x"));
  EXPECT_TRUE(says(on_set("bake", {"--show", "bend@1", "-o", dir_ / "n.png"}), 0, "Up to date"));
  EXPECT_TRUE(says(on_set("check", {"-o", dir_ / "sheet.png"}), 0, "Every tile can be placed"));
  EXPECT_GT(read_png(dir_ / "n.png").width, 300);
  EXPECT_GT(read_png(dir_ / "sheet.png").width, 300);
}

TEST_F(Tileworld, GeneratesRepeatablyAndVerifies) {
  const std::vector<std::string> flags{"--size",     "12x9",   "--seed", "3",    "--pin",       "4,4=bend",
                                       "--walkable", "!grass", "-o",     world_, "--collision", dir_ / "c.ply"};
  EXPECT_TRUE(says(on_set("generate", flags), 0, "%  straight"));
  const std::string first = read_bytes(world_);
  EXPECT_EQ(on_set("generate", flags).exit_code, 0);
  EXPECT_EQ(read_bytes(world_), first);
  EXPECT_EQ(bounds(read_mesh(dir_ / "c.ply").mesh).max, (Vec3{12, 9, 1}));
  EXPECT_TRUE(says(on_set("verify", {world_}), 0, "is valid"));
  EXPECT_TRUE(says(on_set("verify", {world_, "--pin", "4,4=grass"}), 1, "cell 4,4"));
  EXPECT_EQ(on_set("generate", {"--from", world_, "--region", "2,2:8,7", "-o", dir_ / "b.json"}).exit_code, 0);
  EXPECT_EQ(on_set("generate", {"--from", world_, "--region", "2,2:8,7", "-o", world_}).exit_code, 2);
  EXPECT_EQ(on_set("generate", {"--size", "8x8", "--chunk", "-1,-2", "-o", dir_ / "c.json"}).exit_code, 0);
}

TEST_F(Tileworld, WritesNothingWhenItFails) {
  const auto generate = [this](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"-o", world_});
    return on_set("generate", flags);
  };
  EXPECT_TRUE(
      says(generate({"--size", "8x8", "--pin", "1,1=straight@0", "--pin", "2,1=grass"}), 1, "is proven impossible"));
  EXPECT_TRUE(says(generate({"--size", "9999999x9999999"}), 2, "tileset.json: --size"));
  EXPECT_TRUE(says(generate({"--size", "8x8", "--border", "lava"}), 2, "--border: unknown tile 'lava'"));
  EXPECT_TRUE(says(generate({"--size", "8x8", "--pin", "8,0=grass"}), 2, "not inside"));
  EXPECT_TRUE(says(generate({"--size", "8x8", "--chunk", "0,0", "--count", "bend=3"}), 2, "counts"));
  EXPECT_FALSE(std::filesystem::exists(world_));
}

TEST_F(Tileworld, RenderedWorldsPassTheIndependentChecker) {
  SKIP_WITHOUT_SHARED_DATA();
  if (run("/usr/bin/env", {"/usr/bin/python3", "-c", "import numpy, PIL"}).exit_code != 0)
    GTEST_SKIP() << "the checker needs numpy and PIL";
  for (const auto& [name, size, file] : {std::tuple{"wfc/Castle.xml", "40x30", "w.png"},
                                         {"wfc/Summer.xml", "20x20", "w.png"},
                                         {"voxel/stairs", "19x5x4", "w.vox"}}) {
    const std::string source = shared_dir() / "data/tiles" / name;
    ASSERT_EQ(run("tileworld", {"import", source, "-o", set_}).exit_code, 0);
    ASSERT_EQ(on_set("generate", {"--size", size, "-o", dir_ / file}).exit_code, 0);
    EXPECT_TRUE(says(run(shared_dir() / "tools/check-tiles", {source, dir_ / file}), 0, "\"unknown_cells\": 0"));
  }
}

}  // namespace
}  // namespace groundwork::test
