#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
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

TEST_F(Tileworld, IsCachedOnlyIfTheWorkWasSkipped) {
  const auto is_cached = [&](const std::string& seed) {
    return JsonValue::parse(on_set("generate", {"--size", "8x8", "--seed", seed, "-o", world_, "--json"}).out,
                            {})["cached"]
        .boolean();
  };
  EXPECT_FALSE(is_cached("1"));
  EXPECT_FALSE(is_cached("2"));
  EXPECT_TRUE(is_cached("2"));
}

TEST_F(Tileworld, KeepsWhatIsForeignOrEdited) {
  const std::string roads = source_dir() / "samples/tiles/roads";
  const auto keeps = [&](const std::string& name, std::vector<std::string> command) {
    const std::filesystem::path file = dir_ / name;
    for (const std::string bytes : {"a designer's work", "and more of it"}) {
      write_file(file, bytes);
      EXPECT_TRUE(says(run("tileworld", command), 1, "--overwrite-edited")) << name;
      EXPECT_EQ(read_bytes(file), bytes);
      command.emplace_back("--overwrite-edited");
      EXPECT_EQ(run("tileworld", command).exit_code, 0) << name;
      command.back() = "--force";
      EXPECT_EQ(run("tileworld", command).exit_code, 0) << name;
      command.pop_back();
    }
  };
  keeps("a.json", {"import", roads, "-o", dir_ / "a.json"});
  keeps("b.json", {"learn", roads + "/bend.png", "--tile-size", "1", "-o", dir_ / "b.json"});
  keeps("sheet.png", {"check", set_, "-o", dir_ / "sheet.png"});
  keeps("around.png", {"bake", set_, "--show", "grass", "-o", dir_ / "around.png"});
  keeps("my set/tileset.json.baked", {"bake", set_});
  keeps("w.png", {"generate", set_, "--size", "4x4", "-o", world_, "-o", dir_ / "w.png"});
  keeps("m.tiles.png", {"generate", set_, "--size", "4x4", "-o", dir_ / "m.tmj"});
  keeps("c.ply", {"generate", set_, "--size", "4x4", "--collision", dir_ / "c.ply"});

  write_file(set_ + ".baked", "notes");
  EXPECT_TRUE(says(on_set("generate", {"--size", "5x5", "-o", world_}), 0, "baked in memory"));
  EXPECT_EQ(read_bytes(set_ + ".baked"), "notes");
}

TEST_F(Tileworld, OutputsStayOursInAnyCompany) {
  const std::string picture = dir_ / "pictures/w.png";
  EXPECT_EQ(on_set("generate", {"--size", "4x4", "-o", world_, "-o", picture}).exit_code, 0);
  EXPECT_EQ(on_set("generate", {"--size", "5x5", "-o", world_}).exit_code, 0);
  EXPECT_EQ(read_png(picture).width, 64);
  EXPECT_EQ(on_set("generate", {"--size", "6x6", "-o", picture}).exit_code, 0);
  EXPECT_EQ(read_png(picture).width, 96);
}

// From the middle of the room in one corner to that in the opposite one, with either kind of collision.
void expect_walkable_dungeon(const std::filesystem::path& kit) {
  const TempDir dir;
  const std::string set = dir / "set.json", mesh = dir / "level.ply";
  ASSERT_EQ(run("tileworld", {"import", kit, "-o", set}).exit_code, 0);
  for (const char* source : {"auto", "shapes"}) {
    ASSERT_EQ(run("tileworld", {"generate", set, "--size", "24x24", "--collision", mesh, "--collision-from", source})
                  .exit_code,
              0);
    const Outcome walked =
        run("gscollide", {"walk", mesh, "--route", "8,8,0,88,88,0", "--route", "8,88,0,88,8,0", "--json"});
    EXPECT_EQ(walked.exit_code, 0) << walked.out;
    const JsonValue report = JsonValue::parse(walked.out, {});
    EXPECT_GT(report["walked_m"].number(), 220) << source;
    EXPECT_GT(report["largest_island_m2"].number(), 0.75 * 92 * 92) << source;
  }
}

TEST(TileworldKits, OurKeepIsWalkedFromEndToEnd) { expect_walkable_dungeon(source_dir() / "samples/tiles/keep"); }

TEST(TileworldKits, ARealDungeonIsWalkedFromEndToEnd) {
  SKIP_WITHOUT_SHARED_DATA();
  expect_walkable_dungeon(shared_dir() / "data/kits/kaykit-dungeon");
}

}  // namespace
}  // namespace groundwork::test
