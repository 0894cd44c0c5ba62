#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using Json = nlohmann::json;

// A floor of 8 by 4 m, stored with -y up in units of 2 m.
class MeshCommand : public testing::Test {
 protected:
  MeshCommand() {
    MeshWriteSettings settings;
    settings.frame = Frame{{0, -1, 0}, 2};
    write_mesh(floor_, {{{-2, 0, -1}, {2, 0, -1}, {2, 0, 1}, {-2, 0, 1}}, {{0, 1, 2}, {0, 2, 3}}}, settings);
  }

  std::string path(const std::string& name) const { return folder_ / name; }

  static Json json_of(std::vector<std::string> arguments, int exit_code = 0) {
    arguments.emplace_back("--json");
    const Outcome outcome = run("gscollide", arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    return Json::parse(outcome.out);
  }

  TempDir folder_;
  std::string floor_ = path("My flat.collision.ply");
};

using ClipCommand = MeshCommand;
using WalkCommand = MeshCommand;

TEST_F(ClipCommand, CutsInStoredCoordinatesAndKeepsTheFrame) {
  const Json result = json_of({"clip", floor_, "--remove-box", "-1,0,0,1,1,0.5,0,30,0", "--section", "1,0,0,1,0,0"});
  EXPECT_EQ(result["output"], path("My flat.collision.clipped.ply"));
  EXPECT_NEAR(result["removed_m2"], 2 + 8, 1e-4);
  const MeshFile file = read_mesh(result["output"].get<std::string>());
  EXPECT_NEAR(surface_area(file.mesh), 5.5, 1e-5);
  EXPECT_EQ(file.frame, read_mesh(floor_).frame);
}

TEST_F(ClipCommand, NamesTheNodeAndPlacesTheSplatsForAnEngine) {
  const Json godot = json_of({"clip", floor_, "--engine", "godot", "-o", path("flat.glb")});
  EXPECT_NE(read_bytes(path("flat.glb")).find(R"("name":"flat-colonly")"), std::string::npos);
  EXPECT_EQ(godot["matrix"], Json::parse("[[2,0,0,0], [0,-2,0,0], [0,0,-2,0], [0,0,0,1]]"));
  EXPECT_EQ(godot["placement"]["scale"], Json::parse("[2,2,2]"));

  // A second step still speaks of the scan's coordinates.
  const Json unreal = json_of({"clip", path("flat.glb"), "--engine", "unreal"});
  EXPECT_EQ(unreal["matrix"], godot["matrix"]);
  EXPECT_EQ(std::abs(unreal["placement"]["rotation_degrees"][0].get<double>()), 180);
  EXPECT_NE(read_bytes(path("flat.clipped.glb")).find(R"("name":"UCX_SM_flat_00")"), std::string::npos);
  EXPECT_EQ(read_mesh(path("flat.clipped.glb")).mesh, read_mesh(path("flat.glb")).mesh);
  EXPECT_NE(run("gscollide", {"clip", floor_, "-o", path("plain.glb")}).out.find("scale    2.0"), std::string::npos);
}

TEST_F(ClipCommand, LosesNoFile) {
  const std::string before = read_bytes(floor_);
  json_of({"clip", floor_, "--keep-sphere", "0,0,0,1", "-o", floor_}, 2);
  EXPECT_EQ(read_bytes(floor_), before);
  write_file(path("mine.obj"), "v 1 2 3\n");
  json_of({"clip", floor_, "-o", path("mine.obj"), "--force"}, 1);
  EXPECT_EQ(read_bytes(path("mine.obj")), "v 1 2 3\n");
  json_of({"clip", floor_, "-o", path("mine.obj"), "--overwrite-edited"});
  json_of({"clip", floor_, "-o", path("mine.obj")});
  json_of({"clip", floor_, "-o", path("mine.obj"), "--keep-sphere", "50,0,0,1"}, 1);
  EXPECT_EQ(read_mesh(path("mine.obj")).mesh.triangles.size(), 2u);
}

TEST_F(ClipCommand, MistakesGetTheirExitCodes) {
  json_of({"clip", floor_}, 2);
  json_of({"clip", floor_, "--keep-sphere", "0,0,0,-1"}, 2);
  json_of({"clip", floor_, "--keep-cylinder", "0,0,0,0,0,0,1"}, 2);
  json_of({"clip", floor_, "--engine", "godot", "-o", path("a.ply")}, 2);
  json_of({"clip", floor_, "--edits", floor_}, 3);
}

TEST_F(WalkCommand, ReportsTheSameForAnyThreadCount) {
  const auto walk = [this](const std::string& threads) {
    return json_of({"walk", floor_, "--routes", "200", "--threads", threads, "--navmesh", path(threads + ".obj")});
  };
  const Json result = walk("1");
  EXPECT_EQ(result["routes"], 200);
  EXPECT_EQ(result["fell"], 0);
  EXPECT_EQ(result["stuck"], 0);
  EXPECT_NEAR(result["walkable_m2"], 7.5 * 3.5, 1);
  EXPECT_EQ(walk("4"), result);
  EXPECT_EQ(read_bytes(path("1.obj")), read_bytes(path("4.obj")));
  EXPECT_NEAR(4 * surface_area(read_mesh(path("1.obj")).mesh), result["walkable_m2"], 0.1);
}

TEST_F(WalkCommand, AHoleShowsAsLostAreaOrAsFalls) {
  json_of({"clip", floor_, "--remove-box", "0,0,0,0.5,1,0.5", "-o", path("hole.ply")});
  json_of({"walk", floor_, "--routes", "20", "--min-walkable", "25"});
  EXPECT_LT(json_of({"walk", path("hole.ply"), "--routes", "20", "--min-walkable", "25"}, 1)["walkable_m2"], 24);
  const Json result = json_of({"walk", path("hole.ply"), "--routes", "20", "--plan-on", floor_}, 1);
  EXPECT_GT(result["fell"], 0);
  EXPECT_EQ(result["trouble"][0]["kind"], "fell");
  EXPECT_NEAR(result["trouble"][0]["position"][0], 0, 0.3);
}

TEST_F(WalkCommand, AForeignMeshTakesItsFrameFromTheFlags) {
  write_file(path("a.obj"), "v 0 0 0\nv 0 8 0\nv 0 8 4\nv 0 0 4\nf 1 2 3 4\n");
  EXPECT_EQ(json_of({"walk", path("a.obj"), "--up", "+x", "--routes", "5"})["routes"], 5);
  EXPECT_EQ(json_of({"walk", path("a.obj"), "--up", "-x"}, 1)["routes"], 0);
  EXPECT_NE(run("gscollide", {"walk", path("a.obj")}).err.find("does not say which way is up"), std::string::npos);
  EXPECT_EQ(json_of({"walk", path("a.obj"), "--up", "+x", "--route", "0,1,1,0,20,1"}, 1)["no_path"], 1);
}

}  // namespace
}  // namespace groundwork::test
