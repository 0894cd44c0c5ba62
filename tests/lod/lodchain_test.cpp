// The command, and its output in other people's readers.
#include <nlohmann/json.hpp>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/lod/manifest.h"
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

TEST_F(Lodchain, ARebuildRemovesItsStaleLevelsAndKeepsAUsersFiles) {
  build(rig_, "a.glb", {"--split", "--ratios", "1,0.5,0.2"});
  build(rig_, "a.glb", {"--split", "--ratios", "1,0.5"});
  EXPECT_FALSE(fs::exists(folder_ / "out/a_LOD2.glb"));
  build(rig_, "a.glb");
  EXPECT_FALSE(fs::exists(folder_ / "out/a_LOD1.glb"));
  for (const std::string name : {"b_LOD1.glb", "b.glb"}) {
    write_file(folder_ / "out" / name, "mine");
    const std::string layout = name == "b.glb" ? "--unity" : "--split";
    const Outcome outcome = run("lodchain", {"build", rig_, "-o", folder_ / "out/b.glb", layout});
    EXPECT_NE(outcome.exit_code, 0);
    EXPECT_NE(outcome.err.find(name), std::string::npos) << outcome.err;
    EXPECT_EQ(read_bytes(folder_ / "out" / name), "mine");
    build(rig_, "b.glb", {layout, "--overwrite-edited"});
  }
}

TEST_F(Lodchain, LockedBordersLoosenOnlyTheDefaultRatios) {
  const fs::path tile = write_model(folder_ / "tiles/tile.gltf", sheet(12, 12, [](float u, float v) {
                                      return Vec3{u, v, 0.1f * std::sin(7 * u * v)};
                                    }));
  const Outcome outcome = run("lodchain", {"build", tile.parent_path(), "--lock-border"});
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_NE(outcome.err.find("borders are locked"), std::string::npos) << outcome.err;
  EXPECT_NEAR(read_manifest(folder_ / "tiles/tile.lod.json").levels[2].count, 48, 2);  // its border has 48 edges
  EXPECT_EQ(run("lodchain", {"build", tile, "--lock-border", "--ratios=1,0.3,0.06", "-o", folder_ / "a.glb"}).exit_code,
            1);
}

TEST_F(Lodchain, ScreenSizesSuitUnityAndUnreal) {
  const auto flat = [](float u, float v) { return Vec3{u, v, 0}; };
  double before = 1.001;
  const Json of_flat = build(write_model(folder_ / "flat.gltf", sheet(20, 20, flat)), "flat.glb");
  for (const Json& level : of_flat["levels"]) {
    EXPECT_LT(level["screen_height"], before);
    before = level["screen_height"];
  }
  const Primitive ball = sheet(24, 12, [](float u, float v) {
    const float around = 6.2831853f * u, down = 3.1415927f * v;
    return Vec3{std::sin(down) * std::cos(around), -std::cos(down), -std::sin(down) * std::sin(around)};
  });
  const Json level = build(write_model(folder_ / "ball.gltf", ball), "ball.glb", {"--distances=20,50"})["levels"][1];
  EXPECT_NEAR(level["unreal_screen_size"], 1 / (20 * std::tan(0.5235988)), 1e-3);
}

TEST_F(Lodchain, CollisionNodesAndSocketsPassThrough) {
  const Primitive rock = sheet(10, 10, [](float u, float v) { return Vec3{u, v, 0.2f * std::sin(6 * u * v)}; });
  for (const std::string name : {"Rock-convcolonly", "UCX_Rock_00", "SOCKET_top"}) {
    const Json scene{{"scenes", Json::parse(R"([{"nodes": [0, 1]}])")},
                     {"nodes", {{{"name", "Rock"}, {"mesh", 0}}, {{"name", name}, {"mesh", 0}}}}};
    const fs::path input = write_model(folder_ / "rock.gltf", rock, scene);
    EXPECT_EQ(build(input, "one.glb")["levels"][0]["triangles"], 200);
    build(input, "split.glb", {"--split"});
    for (const char* file : {"one.glb", "split_LOD2.glb"}) {
      const Json document = Json::parse(split_glb(read_bytes(folder_ / "out" / file), {}).json);
      const Json& node = document["nodes"][1];
      EXPECT_EQ(node["name"], name);
      const Json& primitive = document["meshes"][node.at("mesh").get<int>()]["primitives"][0];
      EXPECT_EQ(document["accessors"][primitive["indices"].get<int>()]["count"], 600) << name << " in " << file;
      EXPECT_EQ(document.dump().find(name + "_LOD"), std::string::npos);
    }
  }
}

TEST_F(Lodchain, AnArtistsLevelsAreMeasuredAndKept) {
  const auto at_height = [&](const char* name, std::uint32_t cells, float z) {
    return write_model(folder_ / name, sheet(cells, cells, [z](float u, float v) { return Vec3{u, v, z}; }));
  };
  const Json json = build(at_height("fine.gltf", 20, 0), "a.glb",
                          {"--level", at_height("middle.gltf", 4, 0.01f), "--level", at_height("far.gltf", 1, 0.05f)});
  EXPECT_NEAR(json["levels"][1]["error"], 0.01, 1e-4);
  EXPECT_NEAR(json["levels"][2]["error"], 0.05, 1e-4);
  EXPECT_NEAR(json["levels"][2]["distance"], 0.05 * 1080 / (2 * std::tan(0.5235988)), 0.5);
  const Model middle(folder_ / "out/a.glb", 1);
  EXPECT_EQ(middle.drawn_triangles(middle.geometry()), 32u);
  EXPECT_NEAR(bounds(middle.posed(middle.geometry())).centre().z, 0.01f, 1e-6f);
}

TEST_F(Lodchain, CompressedLevelsWithSharedTexturesHoldTheSameTriangles) {
  build(rig_, "plain.glb", {"--split"});
  build(rig_, "small.glb", {"--split", "--compress", "--share-textures"});
  EXPECT_LT(fs::file_size(folder_ / "out/small_LOD0.glb"), 0.6 * fs::file_size(folder_ / "out/plain_LOD0.glb"));
  EXPECT_EQ(read_bytes(folder_ / "out/small_texture0.png"), read_bytes(folder_ / "skin tone.png"));
  for (const std::string ending : {"_LOD0.glb", "_LOD2.glb"}) {
    const Model plain(folder_ / "out" / ("plain" + ending)), small(folder_ / "out" / ("small" + ending));
    EXPECT_EQ(read_bytes(folder_ / "out" / ("small" + ending)).find("PNG"), std::string::npos);
    EXPECT_TRUE(small.base_colours()[0].texture);
    EXPECT_TRUE(small.geometry()[0].vertices == plain.geometry()[0].vertices);
    EXPECT_TRUE(small.geometry()[0].attributes == plain.geometry()[0].attributes);
    EXPECT_EQ(small.drawn_triangles(small.geometry()), plain.drawn_triangles(plain.geometry()));
  }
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
  build(rig_, "impostor.glb", {"--impostor"});
  build(rig_, "compressed.glb", {"--impostor", "--unity", "--compress"});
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
  build(rig_, "small.glb", {"--split", "--compress", "--share-textures", "--impostor", "--distances", "20,50,90"});
  arguments.emplace_back("manifest=/data/small.lod.json&distance=95.0");
  expected += "level 3, 12 triangles, at 95.0\n";
  arguments.emplace_back("manifest=/data/--split.lod.json&distance=9000");
  EXPECT_EQ(node("three_page.mjs", arguments), expected + "culled, 0 triangles, at 9.00e+3\n");
}

}  // namespace
}  // namespace groundwork::test
