// The command, and its output in other people's readers.
#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "models.h"
#include "support/node.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;

class Lodchain : public testing::Test {
 protected:
  Json build(const fs::path& model, const std::string& name, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"build", model, "--json", "-o", folder_ / "out" / name});
    const Outcome outcome = run("lodchain", flags);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return Json::parse(outcome.out);
  }
  // The validator's errors in all that was built.
  std::string validate() const {
    std::vector<std::string> files;
    for (const auto& entry : fs::directory_iterator(folder_ / "out")) {
      if (entry.path().extension() == ".glb") files.push_back(entry.path());
    }
    return node("validate.mjs", files);
  }

  TempDir folder_;
  fs::path rig_ = write_rigged_model(folder_.path());
};

TEST_F(Lodchain, WritesLevelsAndAManifestThatSelectReads) {
  const Json json = build(rig_, "Rig ü.glb", {"--split", "--distances", "20,50"});
  EXPECT_EQ(json["levels"][0]["triangles"], 4096);
  EXPECT_NEAR(json["levels"][1]["triangles"], 1226, 2);
  EXPECT_TRUE(fs::exists(folder_ / "out/Rig ü_LOD2.glb"));
  const fs::path manifest = folder_ / "out/Rig ü.lod.json";
  EXPECT_TRUE(fits_schema("lod", read_bytes(manifest)));
  for (const auto& [distance, level] :
       {std::pair{"19.9", "0\n"}, {"20", "1\n"}, {"45", "1\n"}, {"50", "2\n"}, {"1e5", "culled\n"}}) {
    EXPECT_EQ(run("lodchain", {"select", manifest, "--distance", distance}).out, level);
  }
  EXPECT_EQ(build(rig_, "b.glb")["cull"], json["cull"]);
}

TEST_F(Lodchain, AnyNumberOfThreadsGivesTheSameBytes) {
  build(rig_, "one/a.glb", {"--threads", "1"});
  build(rig_, "two/a.glb");
  for (const char* name : {"a.glb", "a.lod.json"})
    EXPECT_TRUE(read_bytes(folder_ / "out/one" / name) == read_bytes(folder_ / "out/two" / name));
}

TEST_F(Lodchain, FaultsHaveTheirExitCodesAndWriteNothing) {
  const auto exit_code = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"build", "-o", folder_ / "out/a.glb"});
    return run("lodchain", flags).exit_code;
  };
  EXPECT_EQ(exit_code({rig_, "--triangles", "4096,20", "--lock-border"}), 1);
  EXPECT_EQ(exit_code({rig_, "--ratios", "0.1,0.5"}), 2);
  EXPECT_EQ(exit_code({rig_, "--distances", "20"}), 2);
  EXPECT_EQ(exit_code({folder_ / "skin tone.png"}), 3);
  EXPECT_FALSE(fs::exists(folder_ / "out"));
  build(rig_, "a_LOD0.glb", {"--ratios", "1"});
  EXPECT_EQ(exit_code({folder_ / "out/a_LOD0.glb", "--split"}), 2);
}

TEST_F(Lodchain, ThePreviewShowsEachLevel) {
  build(rig_, "a.glb", {"--triangles", "4096,30"});
  ASSERT_EQ(
      run("lodchain", {"preview", folder_ / "out/a.lod.json", "-o", folder_ / "a.png", "--size", "200"}).exit_code, 0);
  const Image image = read_png(folder_ / "a.png");
  int differing = 0;
  for (int i = 0; i < 200 * 200; ++i)
    differing += image.at(10 + i % 200, 26 + i / 200) != image.at(220 + i % 200, 26 + i / 200);
  EXPECT_GT(differing, 1000);
  EXPECT_LT(differing, 15'000);
}

TEST_F(Lodchain, EveryLayoutIsValidGltf) {
  SKIP_WITHOUT_NODE_TOOLS();
  const std::string down_to_nothing = "--triangles=4096,500,2";
  build(rig_, "msft.glb", {down_to_nothing});
  build(rig_, "split.glb", {down_to_nothing, "--split"});
  build(rig_, "unity.glb", {down_to_nothing, "--unity"});
  EXPECT_EQ(validate(), "");
  write_file(folder_ / "out/bad.glb", read_bytes(folder_ / "out/msft.glb").substr(0, 2000));
  EXPECT_NE(validate(), "");
}

TEST_F(Lodchain, OtherFormatsBecomeValidGltf) {
  SKIP_WITHOUT_NODE_TOOLS();
  const fs::path models = "/usr/share/assimp/models";
  if (!fs::exists(models)) GTEST_SKIP() << "assimp-testmodels is not installed";
  for (const fs::path name : {"FBX/huesitos.fbx", "FBX/spider.fbx", "FBX/box.fbx", "OBJ/regr01.obj",
                              "STL/Spider_ascii.stl", "STL/Wuson.stl", "PLY/cube_uv.ply"}) {
    const Json levels = build(models / name, name.filename().string() + ".glb")["levels"];
    EXPECT_NEAR(levels[1]["triangles"], 0.3 * levels[0]["triangles"].get<double>() - 2, 2) << name;
  }
  const std::string skinned = read_bytes(folder_ / "out/huesitos.fbx.glb");
  for (const char* part : {"JOINTS_0", "\"skins\"", "\"animations\""})
    EXPECT_NE(skinned.find(part), std::string::npos) << part;
  EXPECT_EQ(validate(), "");
}

TEST_F(Lodchain, RealModelsMeetTheirBudgetsAndStayValid) {
  SKIP_WITHOUT_SHARED_DATA();
  SKIP_WITHOUT_NODE_TOOLS();
  for (const fs::path name : {"Fox.glb", "CesiumMilkTruck.glb", "cat.glb", "chess-board.glb", "glass-table.glb",
                              "vr-gallery.glb", "Kettle.obj", "chair_model.obj", "fuze/fuze.obj"}) {
    const Json levels = build(shared_dir() / "data/meshes" / name, name.stem().string() + ".glb")["levels"];
    const double budget = std::floor(0.06 * levels[0]["triangles"].get<double>());
    EXPECT_LE(levels[2]["triangles"], budget) << name;
    EXPECT_GE(levels[2]["triangles"], std::min(budget - 6, 0.97 * budget)) << name;
  }
  EXPECT_EQ(validate(), "");
}

TEST_F(Lodchain, TheThreePageDrawsTheRightLevel) {
  SKIP_WITHOUT_NODE_TOOLS();
  std::vector<std::string> arguments{folder_ / "out"};
  std::string expected;
  for (const std::string layout : {"--split", "--unity", "--quiet"}) {
    const Json json = build(rig_, layout + ".glb", {layout, "--distances", "20,50"});
    for (const auto& [distance, level] : {std::pair{"4.00", 0}, {"45.0", 1}, {"51.0", 2}}) {
      arguments.push_back("manifest=/data/" + layout + ".lod.json&distance=" + distance);
      expected += "level " + std::to_string(level) + ", " + json["levels"][level]["triangles"].dump() +
                  " triangles, at " + distance + "\n";
    }
  }
  arguments.emplace_back("manifest=/data/--split.lod.json&distance=9000");
  EXPECT_EQ(node("three_page.mjs", arguments), expected + "culled, 0 triangles, at 9.00e+3\n");
}

}  // namespace
}  // namespace groundwork::test
