// What tells gscollide of a scan besides its splats: the settings file, cameras, and the files of its maker.
#include <nlohmann/json.hpp>

#include "../splat/encoders.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

// A bare room, in half metres, whose true up is +x. Nothing in it tells that from -x.
class ScanSettings : public testing::Test {
 protected:
  ScanSettings() {
    Random random(1);
    samples::cover(splats_, Box{{-2.6f, -5, -4}, {2.6f, 5, 4}}, {.spacing_m = 0.2f}, random);
    write_splat_ply(scene_, splats_);
  }

  Json gscollide(const std::string& command, Words flags = {}, int exit_code = 0) {
    flags.insert(flags.begin(), {command, scene_.string(), "--json"});
    const Outcome outcome = run("gscollide", flags);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    said_ = outcome.err;
    return Json::parse(outcome.out);
  }
  bool said(const std::string& part) const { return said_.find(part) != std::string::npos; }
  std::string written(const fs::path& name, const std::string& text) const {
    write_file(folder_ / name, text);
    return folder_ / name;
  }

  TempDir folder_;
  Splats splats_;
  fs::path scene_ = folder_ / "Mon \"salon\".ply", settings_ = folder_ / "Mon \"salon\".scan.json";
  std::string said_;
};

TEST_F(ScanSettings, AGuessGivesTheFlagForEachReading) {
  const Json json = gscollide("info");
  EXPECT_EQ(json["up_sure"], false);
  EXPECT_EQ(json["scale_sure"], false);
  EXPECT_TRUE(said("add --up ") && said("try --up ")) << said_;
}

TEST_F(ScanSettings, AreSavedUsedByEveryCommandAndOverruledByFlags) {
  const std::string edits =
      written("my edits/a.json",
              R"({"version": 1, "clips": [{"keep": "outside", "sphere": {"centre": [-2.6, 3, 0], "radius": 1.5}}]})");
  gscollide("info", {"--up", "+x", "--save-settings"});
  const Json first =
      gscollide("generate", {"--known-length", "0,0,0,0,6,8,5", "--edits", edits, "--barrier", "--stairs", "ramps",
                             "--fog", "keep", "--agent-radius", "0.3", "--save-settings"});
  EXPECT_EQ(first["up_evidence"], "settings");
  EXPECT_EQ(first["scale_evidence"], "known_length");
  EXPECT_TRUE(fits_schema("scan", read_bytes(settings_)));
  EXPECT_EQ(Json::parse(read_bytes(settings_)), Json::parse(R"({"version": 1, "up": [1, 0, 0], "metres_per_unit": 0.5,
      "edits": ["my edits/a.json"], "barrier": true, "stairs": "ramps", "fog": "keep", "agent_radius_m": 0.3})"));

  const Json again = gscollide("generate", {"--depfile", folder_ / "d.d"});
  EXPECT_EQ(again["cached"], true);
  EXPECT_EQ(again["scale_evidence"], "settings");
  EXPECT_NE(read_bytes(folder_ / "d.d").find(".scan.json"), std::string::npos);
  EXPECT_EQ(gscollide("check", {"--rays", "2000"})["metres_per_unit"], 0.5);
  EXPECT_GT(gscollide("check", {"--rays", "2000", "--no-settings"}, 1)["largest_hole_m2"], 0.5);
  gscollide("shapes", {"--max-shapes", "8"});
  EXPECT_TRUE(said("Using the settings"));
  gscollide("shapes", {"-o", settings_}, 2);

  EXPECT_EQ(gscollide("info", {"--up", "-x"})["up"], Json({-1, 0, 0}));
  EXPECT_EQ(gscollide("info", {"--up", "auto"})["up_sure"], false);
  gscollide("generate", {"--check", "--agent-radius", "0.25"}, 1);
  gscollide("generate", {"--check", "--barrier=false"}, 1);
  gscollide("generate", {"--check", "--stairs", "steps"}, 1);
  gscollide("info", {"--up", "auto", "--save-settings"});
  EXPECT_FALSE(Json::parse(read_bytes(settings_)).contains("up"));
}

TEST_F(ScanSettings, AFolderBuildUsesEachScansOwnAndNoticesANewOne) {
  const auto build = [&] { return run("gscollide", {"generate", folder_.path(), "--json"}); };
  EXPECT_NE(build().err.find(".ply: unsure which way is up"), std::string::npos);
  written(settings_, "\xef\xbb\xbf{\"version\": 1,\r\n \"up\": \"-x\", \"metres_per_unit\": 0.5}\r\n");
  ASSERT_EQ(build().exit_code, 0);
  const Frame frame = read_mesh(folder_ / "Mon \"salon\".collision.ply").frame.value();
  EXPECT_EQ(frame.up, (Vec3{-1, 0, 0}));
  EXPECT_EQ(frame.metres_per_unit, 0.5);
}

TEST_F(ScanSettings, AFaultyFileIsNamedWithItsKeyAndLeftAlone) {
  for (const auto& [text, key] : {std::pair(R"({"up": "+z"})", "version"),
                                  {R"({"version": 2})", "version"},
                                  {R"({"version": 1, "upp": "+z"})", "upp"},
                                  {R"({"version": 1, "up": [0, 0, 0]})", "up"},
                                  {R"({"version": 1, "voxel_m": -1})", "voxel_m"},
                                  {R"({"version": 1, "kind": "room"})", "kind"},
                                  {R"({"version": 1, "level": 0.5})", "level"},
                                  {"{", "scan.json"}}) {
    written(settings_, text);
    gscollide("info", {"--metres-per-unit", "2", "--save-settings"}, 3);
    EXPECT_TRUE(said(".scan.json") && said(key)) << said_;
    EXPECT_EQ(read_bytes(settings_), text);
  }
  fs::remove(settings_);
  gscollide("generate", {"--start", "99,99,99", "--save-settings"}, 2);
  gscollide("info", {"--known-length", "1,1,1,1,1,1,2", "--save-settings"}, 2);
  gscollide("info", {"--known-length", "0,0,0,1,1,1,2", "--metres-per-unit", "2"}, 2);
  EXPECT_FALSE(fs::exists(settings_));
}

TEST_F(ScanSettings, EveryTrainersCamerasTellUp) {
  Json list, nerfstudio;
  std::string text = "# Image list\r\n", binary("\x06\0\0\0\0\0\0\0", 8);
  const auto append = [&](const auto& value) { binary.append(reinterpret_cast<const char*>(&value), sizeof value); };
  for (int i = 0; i < 6; ++i) {
    // They stand 1.5 m over the floor, and look a little down.
    const Vec3 position{0.4f, 0.5f * i, 0}, ahead = normalized({-0.3f, std::cos(1.f * i), std::sin(1.f * i)});
    const Vec3 right = normalized(cross(ahead, {1, 0, 0})), down = cross(ahead, right);
    Json rotation, matrix;
    for (int row = 0; row < 3; ++row) {
      rotation.push_back({right[row], down[row], ahead[row]});
      matrix.push_back({right[row], -down[row], -ahead[row], position[row]});
    }
    matrix.push_back({0, 0, 0, 1});
    list.push_back({{"position", {position.x, position.y, position.z}}, {"rotation", rotation}});
    nerfstudio["frames"].push_back({{"transform_matrix", matrix}});
    const Quat q = quat_from_axes({right, down, ahead});
    const std::array<double, 7> pose{
        q.w, -q.x, -q.y, -q.z, -dot(right, position), -dot(down, position), -dot(ahead, position)};
    text += std::to_string(i);
    for (const double value : pose) text.append(" ").append(std::to_string(value));
    text += i % 2 == 0 ? " 1 a.jpg\r\n\r\n" : " 1 b c.jpg\r\n1.5 2.5 -1\r\n";
    append(i), append(pose), append(1), append("a.jpg"), append(std::uint64_t{1}), append(std::array<double, 3>{});
  }
  for (const std::string& file : {written("cameras.json", list.dump()), written("transforms.json", nerfstudio.dump()),
                                  written("images.txt", text), written("images.bin", binary)}) {
    const Json json = gscollide("info", {"--cameras", file});
    EXPECT_GT(json["up"][0], 0.999) << file;
    EXPECT_EQ(json["up_sure"], true) << file;
    EXPECT_EQ(json["up_evidence"], "cameras") << file;
    EXPECT_NEAR(json["suggested_metres_per_unit"].get<double>(), 0.5, 0.05) << file;
  }
  written("dataparser_transforms.json", R"({"transform": [[-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 1, 0]], "scale": 1})");
  EXPECT_LT(gscollide("info", {"--cameras", folder_ / "transforms.json"})["up"][0], -0.999);

  gscollide("generate", {"--cameras", folder_ / "cameras.json"});
  list[0]["position"][1] = 1;
  gscollide("generate", {"--cameras", written("cameras.json", list.dump()), "--check"}, 1);
  for (const std::string& bad : {binary.substr(0, 100), std::string("[]"), std::string("hello"), std::string()}) {
    gscollide("info", {"--cameras", written("bad", bad)}, 3);
    EXPECT_TRUE(said("bad: ")) << said_;
  }
}

TEST_F(ScanSettings, MarblesDescriptionGivesUpAndUnitToEveryExport) {
  write_splat_spz(scene_ = folder_ / "0-world-150k.spz", samples::turned(splats_, {0, 0, -0.70711f, 0.70711f}, 1));
  written("0-world.json", R"({"title": "a stranger's"})");
  EXPECT_EQ(gscollide("generate")["scale_sure"], false);
  written("0-world.json", R"({"assets": {"splats": {"semantics_metadata": {"metric_scale_factor": 0.5}}}})");
  const Json json = gscollide("generate");
  EXPECT_EQ(json["cached"], false);
  EXPECT_LT(json["up"][1], -0.999);
  EXPECT_EQ(json["metres_per_unit"], 0.5);
  EXPECT_EQ(json["up_evidence"], "marble");
  EXPECT_EQ(json["scale_evidence"], "marble");
  EXPECT_EQ(gscollide("info", {"--metres-per-unit", "0.6"})["metres_per_unit"], 0.6);
}

TEST_F(ScanSettings, XgridsPosesGiveZUpMetres) {
  write_splat_ply(scene_, samples::turned(splats_, {0, 0.70711f, 0, 0.70711f}, 0.5f));
  written("assets/poses.json", R"([{"T": "a stranger's"}])");
  EXPECT_NE(gscollide("info")["up_evidence"], "xgrids");
  written("assets/poses.json", R"({"poses": [{"T": [0, 0, 0.2], "R": [1, 0, 0, 0]}]})");
  const Json json = gscollide("info");
  EXPECT_GT(json["up"][2], 0.999);
  EXPECT_EQ(json["up_evidence"], "xgrids");
  EXPECT_EQ(json["scale_sure"], true);
}

TEST_F(ScanSettings, AnSpzMayStateItsFrame) {
  std::string bytes = encode_spz(samples::turned(splats_, {0, 0, 0.70711f, 0.70711f}, 0.5f), 4);
  // Right, up, back.
  bytes.insert(32, std::string("\x03\x00\xbe\xad\x04\0\0\0\x04\0\0\0", 12));
  bytes[14] |= 2;
  bytes[16] += 12;
  scene_ = written("a.spz", bytes);
  const Json json = gscollide("info");
  EXPECT_GT(json["up"][1], 0.999);
  EXPECT_EQ(json["up_evidence"], "spz_extension");
}

TEST_F(ScanSettings, TheSpawnTravelsWithTheMesh) {
  const std::string glb = folder_ / "a.glb";
  const Json spawn =
      gscollide("generate", {"--up", "+x", "--metres-per-unit", "0.5", "--engine", "godot", "-o", glb})["spawn"];
  EXPECT_NEAR(spawn["position"][0].get<double>(), -2.6, 0.06);
  const std::string bytes = read_bytes(glb);
  const Json node = Json::parse(bytes.substr(20, bytes.find("BIN", 20) - 24))["nodes"].back();
  EXPECT_EQ(node["name"], "spawn");
  EXPECT_NEAR(node["translation"][1].get<double>(), -1.3, 0.03);

  scene_ = glb;
  const Json start = gscollide("walk", {"--routes", "0"})["start"];
  EXPECT_NEAR(start[0].get<double>(), node["translation"][0].get<double>(), 0.01);
  gscollide("clip", {"--remove-sphere", "0,1.3,0,0.5", "-o", folder_ / "b.obj"});
  EXPECT_TRUE(said("differ from the scan's")) << said_;
  EXPECT_TRUE(read_mesh(folder_ / "b.obj").spawn);
}

}  // namespace
}  // namespace groundwork::test
