// The files for the web, and the spawn. tests/node/ opens them in a browser.
#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/splat/read.h"
#include "groundwork/splat/write.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

// A room of 5 x 4 x 2.6 m, in half metres, whose up is +x.
class WebOutputs : public testing::Test {
 protected:
  WebOutputs() {
    Random random(1);
    Splats splats;
    samples::cover(splats, Box{{0, -5, -4}, {5.2f, 5, 4}}, {.spacing_m = 0.2f}, random);
    write_splat_ply(scene_, splats);
    write_file(folder_ / "Room.scan.json", R"({"version": 1, "up": "+x", "metres_per_unit": 0.5})");
  }

  Json call(const std::string& program, Words words, int exit_code = 0) {
    words.emplace_back("--json");
    const Outcome outcome = run(program, words);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    said_ = outcome.err;
    return Json::parse(outcome.out);
  }
  Json publish(Words flags = {}, int exit_code = 0) {
    flags.insert(flags.begin(), {"publish", scene_, "-o", site_});
    return call("gscollide", flags, exit_code);
  }
  bool said(const std::string& part) const { return said_.find(part) != std::string::npos; }

  TempDir folder_;
  fs::path scene_ = folder_ / "Room.ply", site_ = folder_ / "site";
  std::string said_;
};

class Publish : public WebOutputs {
 protected:
  void SetUp() override {
    if (!fs::exists(binary("gscollide").parent_path() / "../share/groundwork/web"))
      GTEST_SKIP() << "run scripts/setup.sh web";
  }
};

TEST_F(Publish, WritesSplatsCollisionAndSpawnUprightAndInMetres) {
  publish({"--spawn", "0,2,1,0,1,0"});
  const Json scene = Json::parse(read_bytes(site_ / "scene.json"));
  const Box splats = bounds(read_splats({site_ / scene["splats"]["tiles"][0]["levels"][0]["file"]}).splats);
  const Box collision = bounds(read_mesh(site_ / "collision/index_0_0.glb").mesh);
  EXPECT_LT(length(splats.size() - Vec3{5, 2.6f, 4}), 0.02f);
  EXPECT_LT(length(splats.min - collision.min) + length(splats.max - collision.max), 0.2f);
  EXPECT_NEAR(scene["spawn"]["position"][0].get<double>(), -1, 1e-3);
  EXPECT_NEAR(scene["spawn"]["position"][1].get<double>(), 0, 0.03);
  EXPECT_NEAR(scene["spawn"]["heading"][0].get<double>(), -1, 1e-3);
}

TEST_F(Publish, IsABuildStep) {
  const fs::path depfile = folder_ / "site.d";
  publish({"--check"}, 1);
  EXPECT_FALSE(fs::exists(site_));
  EXPECT_EQ(publish()["cached"], false);
  EXPECT_EQ(publish({"--depfile", depfile})["cached"], true);
  EXPECT_TRUE(read_bytes(depfile).starts_with((site_ / "index.html:").string()));
  EXPECT_NE(read_bytes(depfile).find("Room.scan.json"), std::string::npos);
  EXPECT_EQ(publish({"--title", "Ours"})["cached"], false);
  fs::remove(site_ / "jolt.wasm");
  publish({"--title", "Ours", "--check"}, 1);
  EXPECT_EQ(call("gscollide", {"generate", folder_.path()})["inputs"], 1);
}

TEST_F(Publish, RemovesItsOwnStaleFilesAndKeepsTheUsers) {
  write_file(site_ / "index.html", "mine");
  publish({}, 1);
  EXPECT_EQ(read_bytes(site_ / "index.html"), "mine");
  EXPECT_GT(publish({"--overwrite-edited", "--max-splats", "4000", "--cell", "2"})["splat_levels"], 2);
  write_file(site_ / "splats/notes.txt", "mine");
  write_file(site_ / "page.css", "restyled");
  publish({}, 1);
  EXPECT_TRUE(said("page.css: has been edited")) << said_;
  EXPECT_TRUE(fs::exists(site_ / "splats/0_LOD1.sog"));
  publish({"--overwrite-edited"});
  EXPECT_FALSE(fs::exists(site_ / "splats/0_LOD1.sog") || fs::exists(site_ / "collision/index_1_1.glb"));
  EXPECT_EQ(read_bytes(site_ / "splats/notes.txt"), "mine");
}

TEST_F(WebOutputs, SayWhatIsMissingWithoutThePages) {
  const fs::path alone = folder_ / "bin/gscollide";
  fs::create_directories(alone.parent_path());
  fs::copy_file(binary("gscollide"), alone);
  for (const char* command : {"view", "publish"}) {
    call(alone, {command, scene_}, 4);
    EXPECT_TRUE(said("Node.js") && said("scripts/setup.sh web")) << said_;
  }
}

TEST_F(WebOutputs, ASpawnIsSetDownOnTheFloorOrRefusedAloud) {
  const Json spawn = call("gscollide", {"generate", scene_, "--spawn", "3,-3,2,1,0,2", "--save-settings"})["spawn"];
  EXPECT_NEAR(spawn["position"][0].get<double>(), 0, 0.06);
  EXPECT_EQ(spawn["position"][1], -3);
  EXPECT_EQ(spawn["heading"], Json({0, 0, 1}));
  EXPECT_FALSE(said("warning")) << said_;
  EXPECT_TRUE(fits_schema("scan", read_bytes(folder_ / "Room.scan.json")));
  EXPECT_EQ(call("gscollide", {"generate", scene_})["cached"], true);

  EXPECT_LT(call("gscollide", {"generate", scene_, "--spawn", "0,30,0"})["spawn"]["position"][1], 5);
  EXPECT_TRUE(said("no room to stand at the spawn")) << said_;
}

TEST_F(WebOutputs, ChunksBecomeFilesWithAnIndex) {
  const fs::path lci = folder_ / "a.lci", index = folder_ / "web/a #1.json";
  const Json packed = call("gscollide", {"generate", scene_, "-o", lci, "--cell", "3"});
  EXPECT_EQ(call("lci-pack", {"unpack", lci, "-o", index})["chunks"], packed["cells"]);
  EXPECT_TRUE(fits_schema("chunk-index", read_bytes(index)));
  double area_m2 = 0;
  const Json listed = Json::parse(read_bytes(index));
  for (const Json& chunk : listed["chunks"]) {
    const Mesh mesh = read_mesh(index.parent_path() / chunk["file"].get<std::string>()).mesh;
    EXPECT_EQ(mesh.triangles.size(), chunk["triangles"]);
    EXPECT_EQ(bounds(mesh).min.z, chunk["min"][2].get<float>());
    EXPECT_NEAR(chunk["max"][1].get<double>(), 2.6, 0.05);
    area_m2 += surface_area(mesh);
  }
  EXPECT_NEAR(area_m2, packed["area_m2"].get<double>(), 0.01);
  write_file(folder_ / "mine.json", "{}");
  call("lci-pack", {"unpack", lci, "-o", folder_ / "mine.json"}, 1);
}

TEST_F(WebOutputs, VoxelsAreCachedAndTheirTurnIsTold) {
  const fs::path voxels = folder_ / "a.voxel.json";
  const Json made = call("gscollide", {"generate", scene_, "-o", voxels});
  const Json header = Json::parse(read_bytes(voxels));
  EXPECT_EQ(fs::file_size(folder_ / "a.voxel.bin"),
            4 * (header["nodeCount"].get<int>() + header["leafDataCount"].get<int>()));
  EXPECT_NE(made["turn_command"].get<std::string>().find("--scale=0.5 "), std::string::npos);
  const Json again = call("gscollide", {"generate", scene_, "-o", voxels});
  EXPECT_EQ(again["cached"], true);
  EXPECT_EQ(again["turn_command"], made["turn_command"]);
  call("gscollide", {"generate", scene_, "-o", voxels, "--engine", "godot"}, 2);

  const fs::path mesh = folder_ / "a.glb";
  call("gscollide", {"generate", scene_, "-o", mesh, "--engine", "supersplat"});
  EXPECT_EQ(call("gscollide", {"generate", scene_, "-o", mesh, "--engine", "supersplat"})["turn_command"],
            made["turn_command"]);
  EXPECT_EQ(call("gscollide", {"check", scene_, mesh})["passed"], true);
}

}  // namespace
}  // namespace groundwork::test
