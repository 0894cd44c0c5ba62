// lci-pack, and the .lci output of gscollide generate.
#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/samples/terrain.h"
#include "groundwork/splat/write.h"
#include "splat/encoders.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using nlohmann::json;

class LciPack : public testing::Test {
 protected:
  LciPack() { save(terrain_, mesh_, Frame{}); }

  static void save(const Mesh& mesh, const std::string& path, std::optional<Frame> frame) {
    MeshWriteSettings settings;
    settings.frame = frame;
    write_mesh(path, mesh, settings);
  }

  static json result_of(const std::string& program, int exit_code, std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Outcome outcome = run(program, arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << arguments[0] << ": " << outcome.err;
    return json::parse(outcome.out);
  }
  static json pack(int exit_code, const std::vector<std::string>& arguments) {
    return result_of("lci-pack", exit_code, arguments);
  }
  static double ground(const std::string& file, const std::string& at) {
    return pack(0, {"query", file, "--ground", at}).value("height_m", -1e9);
  }

  const Mesh terrain_ = samples::make_terrain(60, 30);
  TempDir folder_;
  const std::string mesh_ = folder_ / "hills.ply", lci_ = folder_ / "collision.lci", other_ = folder_ / "other.lci";
};

TEST_F(LciPack, SplitsDescribesQueriesAndUnpacks) {
  const json split = pack(0, {"split", mesh_, "-o", lci_, "--cell", "10"});
  const json info = pack(0, {"info", folder_.path(), "--map", folder_ / "map.png"});
  EXPECT_EQ(info["cells"], 36);
  EXPECT_EQ(info["triangles"], split["triangles"]);
  EXPECT_EQ(read_png(folder_ / "map.png").width, 1024);
  EXPECT_EQ(pack(0, {"verify", lci_})["valid"], true);
  EXPECT_NEAR(ground(lci_, "15,25"), samples::terrain_height(15, 25), 0.02);
  EXPECT_EQ(pack(0, {"query", lci_, "--ray", "15,25,9,0,0,-1"})["chunks_read"], 1);
  EXPECT_EQ(pack(0, {"query", lci_, "--sphere", "15,25,9,1"})["hit"], false);
  pack(2, {"query", lci_, "--ray", "1,1,1,0,0,0"});
  pack(0, {"unpack", lci_, "-o", folder_ / "back.obj"});
  EXPECT_NEAR(surface_area(read_mesh(folder_ / "back.obj").mesh), surface_area(terrain_), 0.01);
  EXPECT_LE(pack(0, {"split", lci_, "-o", other_, "--max-chunk-triangles", "50"})["largest_chunk"]["triangles"], 50);
}

TEST_F(LciPack, WritesTheSameBytesOnAnyNumberOfThreads) {
  save(samples::make_terrain(100, 300), mesh_, Frame{});
  pack(0, {"split", mesh_, "-o", lci_, "--cell", "7", "--threads", "1"});
  pack(0, {"split", mesh_, "-o", other_, "--cell", "7", "--threads", "4"});
  EXPECT_TRUE(read_bytes(lci_) == read_bytes(other_));
}

TEST_F(LciPack, TakesTheFrameFromFlagsOrTheHeader) {
  const Frame frame{{0, -1, 0}, 0.01};
  const Mesh stored = transformed(terrain_, to_z_up_metres(frame).inverse());
  save(stored, mesh_, std::nullopt);
  pack(0, {"split", mesh_, "-o", lci_, "--up", "-y", "--metres-per-unit", "0.01"});
  EXPECT_NEAR(ground(lci_, "15,25"), samples::terrain_height(15, 25), 0.02);
  save(stored, mesh_, frame);
  pack(0, {"split", mesh_, "-o", other_});
  EXPECT_TRUE(read_bytes(lci_) == read_bytes(other_));
}

TEST_F(LciPack, AlignsWithASceneWithoutLevellingTheMesh) {
  const std::string scene = folder_ / "Site.lcc";
  write_file(scene, R"({"cellLengthX":15,"cellLengthY":20,"boundingBox":{"min":[-5,-5,-9],"max":[30,70,9]}})");
  save(terrain_, mesh_, Frame{normalized({0.03f, 0, 1}), 1});
  const json split = pack(0, {"split", mesh_, "-o", lci_, "--align", scene});
  EXPECT_NEAR(split["outside_m2"], 1800, 5);
  EXPECT_EQ(split["bounds"]["min"], json({-5, -5, -9}));
  EXPECT_NEAR(ground(scene, "25,25"), samples::terrain_height(25, 25), 0.02);
  EXPECT_EQ(pack(0, {"verify", scene})["aligned"], true);
  pack(2, {"split", mesh_, "-o", lci_, "--align", scene, "--cell", "5"});
}

TEST_F(LciPack, ClipsAndMergesOnTheSameGrid) {
  const json whole = pack(0, {"split", mesh_, "-o", lci_, "--cell", "8"});
  const std::string west = folder_ / "west.lci", east = folder_ / "east.lci";
  EXPECT_NEAR(pack(0, {"clip", lci_, "--section", "20,0,0,1,0,0", "-o", west})["removed_m2"], 2400, 8);
  pack(0, {"clip", lci_, "--remove-box", "0,0,0,40,200,20", "-o", east});
  const json merged = pack(0, {"merge", west, east, "-o", other_});
  EXPECT_NEAR(merged["area_m2"], whole["area_m2"], 0.01);
  EXPECT_EQ(merged["bounds"], whole["bounds"]);
  EXPECT_EQ(merged["cells"], whole["cells"]);
  pack(1, {"clip", lci_, "--keep-sphere", "0,0,99,1"});
}

TEST_F(LciPack, KeepsInputsAndForeignFiles) {
  write_file(lci_, "someone's work");
  pack(1, {"split", mesh_, "-o", lci_, "--force"});
  EXPECT_EQ(read_bytes(lci_), "someone's work");
  pack(0, {"split", mesh_, "-o", lci_, "--overwrite-edited"});
  pack(0, {"split", mesh_, "-o", lci_, "--cell", "5"});
  pack(2, {"split", folder_.path(), "-o", lci_});
  pack(2, {"info", lci_, "--map", lci_});
}

TEST_F(LciPack, DamageAndMissingCollisionExitWithThree) {
  write_file(folder_ / "collision.bin", "?");
  const Outcome none = run("lci-pack", {"info", folder_.path()});
  EXPECT_EQ(none.exit_code, 3);
  EXPECT_NE(none.err.find("not public"), std::string::npos);
  EXPECT_NE(none.err.find("no valid collision"), std::string::npos);

  pack(0, {"split", mesh_, "-o", lci_, "--cell", "100"});
  const std::string bytes = read_bytes(lci_);
  write_file(lci_, bytes.substr(0, bytes.size() - 1));
  for (const char* command : {"info", "verify", "unpack", "simulate"}) pack(3, {command, lci_});
  for (const char* command : {"split", "merge"}) pack(3, {command, lci_, "-o", other_});
  pack(3, {"query", lci_, "--ground", "1,1"});
}

TEST_F(LciPack, SimulatesAPathWithATeleport) {
  pack(0, {"split", mesh_, "-o", lci_, "--cell", "5"});
  const std::string path = R"({"version": 1, "points": [{"position": [2, 2, 5]}, {"position": [22.1, 2, 5]},
      {"position": [55, 55, 5], "teleport": true}]})";
  EXPECT_TRUE(fits_schema("camera-path", path));
  write_file(folder_ / "path.json", path);
  std::vector<std::string> arguments{"simulate", lci_, "--radius", "6", "--path", folder_ / "path.json"};
  const json replay = pack(0, arguments);
  EXPECT_EQ(replay["frames"], 62);
  EXPECT_EQ(replay["teleports"], 1);
  EXPECT_EQ(replay["frames_without_ground"], 0);
  arguments.emplace_back("--never-block");
  EXPECT_GT(pack(0, arguments)["frames_without_ground"], 0);
  EXPECT_EQ(pack(0, {"simulate", lci_, "--radius", "inf", "--seconds", "1"})["loads"], 144);
  EXPECT_NE(run("stream-collision", {lci_}).out.find("Loaded"), std::string::npos);
}

TEST_F(LciPack, TheIndependentCheckerPassesRealMeshesAtAnyCellSize) {
  SKIP_WITHOUT_SHARED_DATA();
  const std::string source = shared_dir() / "data/lcc/jaguar/Jaguar.ply";
  for (const char* cell : {"2", "7.3", "50"}) {
    pack(0, {"split", source, "-o", lci_, "--cell", cell});
    const Outcome checked = run(shared_dir() / "tools/check-lci", {lci_, source});
    EXPECT_EQ(checked.exit_code, 0) << checked.err;
  }
  const json aligned = pack(0, {"split", source, "-o", lci_, "--align", shared_dir() / "data/lcc/jaguar"});
  EXPECT_NEAR(aligned["outside_m2"], 1.239, 0.001);
}

TEST_F(LciPack, GenerateCachesAnLciAndKeepsAnEditedOne) {
  const std::string splats = folder_ / "rooms.ply";
  write_splat_ply(splats, samples::make_rooms(1, 2).splats);
  std::vector<std::string> arguments{"generate", splats, "-o", lci_, "--cell", "4"};
  const json first = result_of("gscollide", 0, arguments);
  EXPECT_EQ(pack(0, {"info", lci_})["triangles"], first["triangles"]);
  EXPECT_TRUE(fits_schema("lci-stamp", read_bytes(lci_ + ".groundwork.json")));
  const json second = result_of("gscollide", 0, arguments);
  EXPECT_EQ(second["cached"], true);
  EXPECT_EQ(second["matrix"], first["matrix"]);
  pack(0, {"split", mesh_, "-o", lci_});
  const std::string edited = read_bytes(lci_);
  arguments.emplace_back("--force");
  result_of("gscollide", 1, arguments);
  EXPECT_TRUE(read_bytes(lci_) == edited);
}

TEST_F(LciPack, GenerateKeepsTheGridAndFrameOfATiltedScene) {
  const samples::Rooms rooms = samples::make_rooms(1, 2);
  for (const auto& [name, bytes] : encode_lcc(rooms.splats)) write_file(folder_ / name, bytes);
  const std::string scene = folder_ / "scene.lcc";
  json description = json::parse(read_bytes(scene));
  description.update(
      json::parse(R"({"cellLengthX":7,"cellLengthY":9,"boundingBox":{"min":[-20,-20,-3],"max":[30,30,9]}})"));
  EXPECT_TRUE(fits_schema("lcc", description.dump()));
  write_file(scene, description.dump());
  const json made = result_of("gscollide", 0, {"generate", scene, "-o", lci_, "--up", "0.02,0,1"});
  EXPECT_EQ(pack(0, {"verify", scene})["aligned"], true);
  EXPECT_EQ(made["matrix"][0], json({1, 0, 0, 0}));
  const Vec3 hall = rooms.landmarks.hall;
  EXPECT_NEAR(ground(folder_.path(), std::to_string(hall.x) + "," + std::to_string(hall.y) + ",1"), hall.z, 0.05);
}

}  // namespace
}  // namespace groundwork::test
