#include <nlohmann/json.hpp>

#include <numeric>

#include "../lod/models.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/convex/shape.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/io.h"
#include "support/node.h"
#include "support/schema.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;

class Shapes : public testing::Test {
 protected:
  // A crate of 1 by 2 by 3 m around (1, 0, 2), stored in centimetres with +z up.
  Shapes() {
    MeshWriteSettings settings;
    settings.frame = Frame{{0, 0, 1}, 0.01};
    write_mesh(crate_, mesh_of(BoxShape{{100, 0, 200}, {100, 200, 300}, {}}), settings);
  }

  std::string path(const std::string& name) const { return folder_ / name; }
  Json read(const std::string& name) const {
    const std::string bytes = read_bytes(path(name));
    return Json::parse(is_glb(bytes) ? split_glb(bytes, name).json : bytes);
  }
  static Json json_of(std::vector<std::string> arguments, int exit_code = 0) {
    arguments.emplace_back("--json");
    const Outcome outcome = run("gscollide", arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    return Json::parse(outcome.out);
  }
  static Json node_named(const Json& gltf, const std::string& name) {
    for (const Json& node : gltf.at("nodes")) {
      if (node.value("name", "") == name) return node;
    }
    throw std::runtime_error("no node " + name);
  }
  static void expect_near(const Json& found, const std::vector<double>& expected) {
    for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(found.at(i), expected[i], 0.01) << found;
  }

  TempDir folder_;
  std::string crate_ = path("My crate.obj");
};

TEST_F(Shapes, FindsTheBodyFileByNameAndLetsFlagsOverrideIt) {
  write_file(path("My crate.body.json"),
             R"({"mobility": "static", "material": {"density_kg_m3": 10, "friction": 0.1}})");
  EXPECT_EQ(json_of({"shapes", crate_})["kinds"], Json({{"mesh", 1}}));
  const Json result = json_of({"shapes", crate_, "--simulate", "--friction", "0.9", "--gravity", "point:1,2,3,4",
                               "--no-step-up", "--preview", path("p.png"), "--tolerance", "1%"});
  EXPECT_EQ(result["kinds"], Json({{"box", 1}}));
  EXPECT_NEAR(result["mass_kg"], 60, 0.1);
  EXPECT_NEAR(result["tolerance_m"], 0.01 * std::sqrt(14), 1e-5);
  Json file = read("My crate.physics.json");
  EXPECT_TRUE(fits_schema("physics", file.dump()));
  EXPECT_EQ(file["body"]["mobility"], "movable");
  EXPECT_EQ(file["body"]["material"]["friction"], 0.9);
  EXPECT_EQ(file["body"]["gravity"]["strength_m_s2"], 4);
  EXPECT_EQ(file["body"]["step_up"], false);
  expect_near(file["shapes"][0]["centre"], {1, 0, 2});
  const Image picture = read_png(path("p.png"));
  EXPECT_GT(std::count_if(picture.pixels.begin(), picture.pixels.end(), [](Rgba p) { return p.b > p.r + 50; }),
            100'000);
}

TEST_F(Shapes, NamesWhatIsWrong) {
  const auto error = [&](std::vector<std::string> flags, int exit_code) {
    flags.insert(flags.begin(), {"shapes", crate_});
    return json_of(flags, exit_code).value("error", "");
  };
  EXPECT_TRUE(error({"--restitution", "2"}, 2).starts_with("--restitution: expected a number from 0 to 1"));
  EXPECT_TRUE(error({"--preset", "Nope"}, 2).starts_with("--preset: "));
  EXPECT_TRUE(error({"--simulate", "--mobility", "static"}, 2).starts_with("--simulate: a static body"));
  EXPECT_NE(error({"--simulate", "--kind", "mesh"}, 2).find("convex"), std::string::npos);
  EXPECT_NE(error({"-o", crate_}, 2).find("never overwritten"), std::string::npos);
  EXPECT_TRUE(error({"--per-bone"}, 3).starts_with(crate_));
  write_file(path("b.json"), R"({"mass": 1})");
  EXPECT_TRUE(error({"--body", path("b.json")}, 3).starts_with(path("b.json") + ": unknown key"));
  EXPECT_FALSE(fs::exists(path("My crate.physics.json")));
}

TEST_F(Shapes, WritesAnObjInTheInputsFrameWithUnrealsNames) {
  for (const auto& [kind, prefix] : {std::pair{"box", "UBX"}, {"sphere", "USP"}, {"capsule", "UCP"}, {"hull", "UCX"}}) {
    const Json result =
        json_of({"shapes", crate_, "--kind", kind, "--max-vertices", "20", "--ccd", "-o", path("o.obj")});
    EXPECT_EQ(result["no_place_for"], Json::array({"ccd"}));
    EXPECT_NE(read_bytes(path("o.obj")).find(std::string("\no ") + prefix + "_SM_My_crate_00\n"), std::string::npos);
    const MeshFile file = read_mesh(path("o.obj"));
    EXPECT_LE(file.mesh.vertices.size(), 20);
    EXPECT_TRUE(bounds(file.mesh).contains({140, 0, 300}));
    EXPECT_EQ(file.frame, read_mesh(crate_).frame);
  }
}

TEST_F(Shapes, WritesGltfExtensionsInYUpMetres) {
  for (const auto& [engine, extension] : {std::pair{"khr", "KHR_physics_rigid_bodies"}, {"omi", "OMI_physics_body"}}) {
    const Json result = json_of({"shapes", crate_, "--engine", engine, "--simulate", "--mass", "12", "--gravity", "off",
                                 "--linear-damping", "1", "--response", "Pawn=ignore", "--restitution", "0.5"});
    EXPECT_EQ(result["no_place_for"], Json::array({"linear_damping"}));
    Json gltf = read("My crate.physics.glb");
    Json motion = node_named(gltf, "My_crate_body")["extensions"][extension]["motion"];
    EXPECT_EQ(motion["mass"], 12);
    EXPECT_EQ(motion["gravityFactor"], 0);
    expect_near(motion["centerOfMass"], {1, 2, 0});
    expect_near(motion["inertiaDiagonal"], {13, 5, 10});
    expect_near(motion["inertiaOrientation"], {0, 0, 0, 1});
    expect_near(node_named(gltf, "My_crate_00")["translation"], {1, 2, 0});
    EXPECT_EQ(gltf["extensions"][extension]["physicsMaterials"][0]["restitution"], 0.5);
    EXPECT_EQ(gltf["extensions"][extension]["collisionFilters"][0]["notCollideWithSystems"], Json::array({"Pawn"}));
    EXPECT_LT(length(bounds(read_mesh(path("My crate.physics.glb")).mesh).max - Vec3{1.5f, 3.5f, 1}), 1e-4);
  }
  json_of({"shapes", crate_, "--engine", "khr", "--preset", "Trigger"});
  EXPECT_TRUE(
      node_named(read("My crate.physics.glb"), "My_crate_00")["extensions"]["KHR_physics_rigid_bodies"].contains(
          "trigger"));
}

TEST_F(Shapes, KeepsTheModelAndSatisfiesTheValidator) {
  const std::string rig = write_rigged_model(folder_.path());
  std::vector<std::string> files;
  for (const char* engine : {"khr", "omi", "godot", "unreal"}) {
    for (const char* how : {"--per-bone", "--kind=capsule", "--kind=mesh"}) {
      files.push_back(path(std::string(engine) + how + ".glb"));
      json_of({"shapes", rig, how, "--engine", engine, "-o", files.back()});
      const Json gltf = read(files.back());
      for (const char* list : {"skins", "materials", "animations", "images"}) EXPECT_FALSE(gltf.at(list).empty());
    }
  }
  node_named(read("godot--kind=capsule.glb"), "rig_00-convcolonly");
  node_named(read("godot--kind=mesh.glb"), "rig_00-colonly");
  node_named(read("unreal--kind=capsule.glb"), "UCP_SM_rig_00");
  EXPECT_TRUE(node_named(read("unreal--kind=capsule.glb"), "SM_rig").contains("skin"));
  // Under their bones or not, the shapes lie in the same places.
  const Mesh following = read_mesh(path("godot--per-bone.glb")).mesh,
             fixed = read_mesh(path("unreal--per-bone.glb")).mesh;
  const auto sum = [](const Mesh& mesh) { return std::accumulate(mesh.vertices.begin(), mesh.vertices.end(), Vec3{}); };
  EXPECT_LT(length(sum(following) - sum(fixed)), 0.1);
  Json khr = read("khr--per-bone.glb");
  const Json bone = node_named(khr, node_named(khr, "rig_00")["extras"]["bone"]);
  EXPECT_EQ(khr["nodes"][bone["children"].back().get<int>()]["name"], "rig_00_body");
  SKIP_WITHOUT_NODE_TOOLS();
  EXPECT_EQ(node("validate.mjs", files), "");
}

TEST_F(Shapes, KeepsAUsersModelAndAnEarlierPreview) {
  write_file(path("a.glb"), "mine");
  const Outcome outcome = run("gscollide", {"shapes", crate_, "-o", path("a.glb")});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_NE(outcome.err.find("a.glb"), std::string::npos);
  EXPECT_EQ(read_bytes(path("a.glb")), "mine");
  json_of({"shapes", crate_, "-o", path("a.glb"), "--overwrite-edited"});
  json_of({"shapes", crate_, "-o", path("a.glb"), "--preview", path("a.png")});
  json_of({"shapes", crate_, "-o", path("a.glb"), "--kind", "hull"});
  EXPECT_GT(read_png(path("a.png")).width, 0);
}

TEST_F(Shapes, RefusesARoomThatIsKilometresWide) {
  write_file(path("wide.obj"), "v 0 0 0\nv 30000 0 0\nv 0 0 -30000\nf 1 2 3\n");
  const Outcome outcome = run("gscollide", {"shapes", path("wide.obj")});
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_NE(outcome.err.find("wide.obj: the place is 30000 m across"), std::string::npos) << outcome.err;
}

TEST_F(Shapes, WarnsThatGodotIgnoresGravity) {
  for (const std::string engine : {"omi", "khr"}) {
    const Outcome outcome =
        run("gscollide", {"shapes", crate_, "--simulate", "--gravity", "off", "--engine", engine, "-o", path("a.glb")});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(outcome.err.find("Godot ignores gravityFactor") != std::string::npos, engine == "omi") << outcome.err;
  }
}

TEST_F(Shapes, WritesAFileForEachHullOfARobot) {
  json_of({"shapes", crate_, "-o", path("a.urdf"), "--kind", "hull"});
  EXPECT_NEAR(bounds(read_mesh(path("a_urdf_00.obj")).mesh).max.z, 3.5f, 1e-3f);
  EXPECT_NEAR(bounds(read_mesh(path("a_urdf_visual.obj")).mesh).max.z, 3.5f, 1e-3f);
  json_of({"shapes", crate_, "-o", path("a.mjcf"), "--kind", "hull", "--simulate"});
  EXPECT_NE(read_bytes(path("a.mjcf")).find("<freejoint"), std::string::npos);
}

TEST_F(Shapes, ReplacesAModelsOldCollisionAndHangsShapesOnTheirNodes) {
  const std::string chest = write_model(path("Chest.gltf"), {mesh_of(BoxShape{{}, {1, 1, 1}, {}}), {}}, Json::parse(R"({
    "scenes": [{"nodes": [0, 1]}], "nodes": [{"name": "UCX_Base_00", "mesh": 0, "scale": [9, 9, 9]},
      {"name": "Base", "mesh": 0, "children": [2]}, {"name": "Lid", "mesh": 0, "translation": [0, 1, 0]}]})"));
  EXPECT_NEAR(json_of({"shapes", chest, "--engine", "unreal", "-o", path("a.glb")})["volume_m3"], 2, 0.01);
  EXPECT_EQ(read("a.glb").dump().find("UCX_Base"), std::string::npos);
  EXPECT_EQ(read("a.glb")["nodes"][1]["name"], "SM_Chest");
  EXPECT_EQ(json_of({"shapes", chest, "--per-node", "--engine", "godot", "-o", path("a.glb")})["bones"],
            Json({"Base", "Lid"}));
  const Json gltf = read("a.glb");
  EXPECT_EQ(gltf["nodes"][node_named(gltf, "Lid").at("children").at(0).get<int>()]["name"], "Chest_01-convcolonly");
}

TEST_F(Shapes, AWheelIsACylinderWhoseNamesGodotLeavesAlone) {
  write_mesh(path("cart_wheel.obj"), make_prism(CylinderShape{{}, {0.1f, 0, 0}, 0.4f})->mesh);
  EXPECT_EQ(json_of({"shapes", path("cart_wheel.obj"), "--engine", "omi", "-o", path("a.glb")})["kinds"],
            Json({{"cylinder", 1}}));
  const Json gltf = read("a.glb");
  EXPECT_NEAR(gltf["extensions"]["OMI_physics_shape"]["shapes"][0]["cylinder"]["radius"], 0.4, 0.01);
  for (const Json& node : gltf["nodes"]) {
    const std::string name = node.value("name", "");
    EXPECT_FALSE(name.substr(0, name.find_last_not_of("0123456789_") + 1).ends_with("_wheel")) << name;
  }
}

TEST_F(Shapes, CanBeProbedDroppedAndCompared) {
  const std::string crate = path("My crate.physics.json");
  json_of({"shapes", crate_});
  Json probed = json_of({"probe", crate, "--sphere", "0,0,2,0.1", "--capsule", "0,0,3,0,0,4,0.1", "--move", "3,0,0",
                         "--sweep", "--steps", "30"});
  EXPECT_EQ(probed["gatherings"], 3);
  expect_near(probed["probes"][0]["centre"], {0.4, 0, 2});
  expect_near(probed["probes"][1]["to"], {0.4, 0, 4});
  json_of({"probe", crate, "--centre", "0,0,0", "--object-types", "Wall"}, 2);

  Json dropped = json_of({"drop", crate, "--onto", crate, "--require-rest"});
  expect_near(dropped["centre_of_mass_m"], {1, 0, 5});
  EXPECT_EQ(dropped["on"], Json::array({crate}));
  EXPECT_EQ(json_of({"drop", crate, "--ground", "none", "--seconds", "1", "--require-rest"}, 1)["at_rest"], false);

  EXPECT_EQ(json_of({"responses"})["matrix"]["Trigger"]["Pawn"], "overlap");
  write_file(path("ghost.body.json"), R"({"collision": {"responses": {"WorldStatic": "ignore"}}})");
  EXPECT_EQ(json_of({"responses", crate, path("ghost.body.json")})["matrix"][crate][path("ghost.body.json")], "ignore");
}

}  // namespace
}  // namespace groundwork::test
