// check and walk on meshes with one small fault, which shares and medians hide.
#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using Json = nlohmann::json;
using Words = std::vector<std::string>;

Json gscollide(int exit_code, Words words) {
  words.emplace_back("--json");
  const Outcome outcome = run("gscollide", words);
  EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
  Json json = Json::parse(outcome.out);
  json["said"] = outcome.err;
  return json;
}

bool said(const Json& json, const std::string& part) {
  return json["said"].get<std::string>().find(part) != std::string::npos;
}
Vec3 point_of(const Json& json) { return {json.at(0).get<float>(), json.at(1).get<float>(), json.at(2).get<float>()}; }

// Two halls, with a door between them at 10, 4.
class LocalFaults : public testing::Test {
 protected:
  LocalFaults() {
    for (const Box& box :
         {Box{{0, 0, 0}, {20, 8, 2.7f}}, Box{{9.9f, 0, 0}, {10.1f, 3.5f, 2.7f}}, Box{{9.9f, 4.5f, 0}, {10.1f, 8, 2.7f}},
          Box{{1, 1, 0}, {3, 2, 0.75f}}, Box{{15, 6, 0}, {17, 8, 0.5f}}})
      samples::cover(splats_, box, {.spacing_m = 0.1f}, random_);
    write_splat_ply(scene_, splats_);
  }

  std::string generated(const std::string& name, Words flags = {}) const {
    flags.insert(flags.begin(), {"generate", scene_, "-o", folder_ / name});
    gscollide(0, flags);
    return folder_ / name;
  }
  Json check(int exit_code, const std::string& mesh, Words flags = {}) const {
    flags.insert(flags.begin(), {"check", scene_, mesh, "--rays", "4000"});
    return gscollide(exit_code, flags);
  }
  std::string edits(const std::string& entries) const {
    write_file(folder_ / "edits.json", "{\"version\": 1, " + entries + "}");
    return folder_ / "edits.json";
  }
  // It fails by that figure alone, names the place, and passes once it is told of the edit.
  void expect_fault(const std::string& entries, const std::string& figure, const std::string& kind, Vec3 place) const {
    const std::string mesh = generated("edited.ply", {"--edits", edits(entries)});
    const Json json = check(1, mesh);
    ASSERT_EQ(json["failures"].size(), 1) << json["failures"];
    EXPECT_TRUE(said(json, figure) && said(json, " at ")) << json["said"];
    const auto spot =
        std::find_if(json["worst"].begin(), json["worst"].end(), [&](const Json& one) { return one["kind"] == kind; });
    EXPECT_LT(length(point_of(spot->at("position")) - place), 0.6f);
    check(0, mesh, {"--edits", folder_ / "edits.json"});
  }

  TempDir folder_;
  Random random_{1};
  Splats splats_;
  std::string scene_ = folder_ / "halls.ply";
};

TEST_F(LocalFaults, AWalledUpDoorFailsAndCutsOffAHall) {
  expect_fault(R"("blockers": [{"box": {"centre": [10, 4, 1.3], "size": [0.1, 1.2, 2.6]}}])", "largest_phantom_m2",
               "phantom", {10, 4, 1.1f});
  const Json area =
      gscollide(0, {"walk", folder_ / "edited.ply", "--routes", "0", "--start", "5,5,1.5"})["unreachable"][0];
  EXPECT_GT(area["position"][0], 10);
  EXPECT_GT(area["area_m2"], 50);
  EXPECT_EQ(area["blocked_by"]["kind"], "wall");
  gscollide(2, {"walk", folder_ / "edited.ply", "--start", "50,5,0"});
}

TEST_F(LocalFaults, AnInvisiblePillarFailsAtAnyAngle) {
  for (const std::string degrees : {"0", "45", "20"}) {
    expect_fault(
        R"("blockers": [{"box": {"centre": [5, 5, 1.3], "size": [0.4, 0.4, 2.6], "rotation_degrees": [0, 0, )" +
            degrees + "]}}]",
        "largest_phantom_m2", "phantom", {5, 5, 1.1f});
  }
}

TEST_F(LocalFaults, AMissingWallFailsAndIsAnEscape) {
  expect_fault(R"("clips": [{"keep": "outside", "box": {"centre": [6, 8, 1.12], "size": [2, 0.6, 2.2]}}])",
               "largest_leak_m2", "leak", {6, 8, 1.1f});
  const Json json = gscollide(0, {"walk", folder_ / "edited.ply", "--routes", "0"});
  ASSERT_EQ(json["escapes"].size(), 1);
  EXPECT_LT(length(point_of(json["escapes"][0]["position"]) - Vec3{6, 8, 0}), 0.6f);
  gscollide(1, {"walk", folder_ / "edited.ply", "--routes", "0", "--max-escapes", "0"});
  gscollide(0, {"walk", generated("whole.ply"), "--routes", "0", "--max-escapes", "0"});
}

TEST_F(LocalFaults, ACutUnderTheFloorDoesNotExcuseAHoleInIt) {
  const std::string mesh = generated("holed.ply", {"--remove-box", "5,5,0,1,1,0.4"});
  EXPECT_GT(check(1, mesh, {"--section", "0,0,-0.05,0,0,-1"})["largest_hole_m2"], 0.8);
  EXPECT_TRUE(said(check(1, mesh, {"--section", "0,0,1,0,0,-1"}), "no floor"));
}

TEST_F(LocalFaults, CollisionOnFaintGlassIsNoInvisibleWall) {
  const std::size_t first = splats_.size();
  samples::cover(splats_, samples::Quad{{5, 3, 0}, {0, 4, 0}, {0, 0, 2.7f}}, {.spacing_m = 0.1f}, random_);
  std::fill(splats_.opacities.begin() + first, splats_.opacities.end(), 0.05f);
  write_splat_ply(scene_, splats_);
  const Json json = check(
      0, generated("pane.ply",
                   {"--edits", edits(R"("blockers": [{"box": {"centre": [5, 5, 1.3], "size": [0.04, 4, 2.6]}}])")}));
  EXPECT_GT(json["phantom"], 1);
  check(1, folder_ / "pane.ply", {"--max-phantom", "1"});
}

TEST_F(LocalFaults, ABarrierIsNoFault) {
  splats_ = {};
  samples::cover(splats_, samples::Quad{{0, 0, 0}, {6, 0, 0}, {0, 5, 0}}, {.spacing_m = 0.06f}, random_);
  write_splat_ply(scene_, splats_);
  const std::string fenced = generated("fenced.ply", {"--up", "+z", "--barrier"});
  check(0, fenced);
  gscollide(0, {"clip", fenced, "-o", folder_ / "fenced.obj"});
  check(0, folder_ / "fenced.obj");
  gscollide(0, {"walk", fenced, "--routes", "0", "--max-escapes", "0"});
  gscollide(1, {"walk", generated("open.ply", {"--up", "+z"}), "--routes", "0", "--max-escapes", "0"});
}

TEST_F(LocalFaults, ARampIsNoFault) {
  splats_ = samples::make_rooms().splats;
  write_splat_ply(scene_, splats_);
  const std::string ramped = folder_ / "ramped.ply";
  EXPECT_EQ(gscollide(0, {"generate", scene_, "-o", ramped, "--stairs", "ramps"})["ramps"], 1);
  const Words on_the_stairs{"--bounds", "7.5,4.8,-1,10.2,6.5,5", "--max-floor-offset", "2", "--max-phantom", "0.5"};
  check(0, ramped, on_the_stairs);
  gscollide(2, {"generate", scene_, "--stairs", "lifts"});
}

TEST_F(LocalFaults, ABarrierDoesNotExcuseAPillar) {
  const std::string pillar = edits(R"("blockers": [{"box": {"centre": [5, 5, 1.3], "size": [0.4, 0.4, 2.6]}}])");
  check(1, generated("both.glb", {"--barrier", "--edits", pillar}));
}

TEST_F(LocalFaults, AMeshOfAnotherUnitIsNamed) {
  EXPECT_TRUE(
      said(check(0, generated("large.glb", {"--metres-per-unit", "1.3"}), {"--metres-per-unit", "1"}), "wrong size"));
}

TEST_F(LocalFaults, ARoomThatWasMeshedAsAnObjectFailsInAnyUnit) {
  for (const float scale : {1.f, 0.05f}) {
    write_splat_ply(scene_, samples::turned(splats_, {}, scale));
    const std::string shell = generated("shell.ply", {"--as", "object"});
    EXPECT_TRUE(said(check(1, shell), "meshed as an object"));
    check(0, shell, {"--as", "object"});
  }
}

TEST_F(LocalFaults, AWrongUpIsNamed) {
  const std::string mesh = generated("sideways.ply", {"--up", "+y", "--keep-all"});
  const Json json = check(1, mesh);
  EXPECT_TRUE(said(json, "up looks wrong") && said(json, "--up +z")) << json["said"];
}

class SharedFaults : public testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED_DATA(); }
  static std::string fault(const std::string& name) { return shared_dir() / "data/faults/scans" / name; }

  TempDir folder_;
  std::string mesh_ = folder_ / "mesh.ply";
};

TEST_F(SharedFaults, OnlyTheWholeRoomsPass) {
  gscollide(0, {"check", fault("rooms.spz"), fault("rooms-whole.ply")});
  for (const char* name : {"rooms-door-walled-up.ply", "rooms-wall-missing.ply", "rooms-pillar.ply"})
    gscollide(1, {"check", fault("rooms.spz"), fault(name)});
}

TEST_F(SharedFaults, SmallScenesStandUprightAndPass) {
  for (const auto& [name, kind] : {std::pair("small-room.spz", "place"),
                                   {"two-storeys.spz", "place"},
                                   {"car.spz", "object"},
                                   {"car-no-ground-beneath.spz", "object"}}) {
    const Json json = gscollide(0, {"generate", fault(name), "-o", mesh_});
    EXPECT_GT(json["up"][2], 0.999) << name;
    EXPECT_EQ(json["kind"], kind) << name;
    gscollide(0, {"check", fault(name), mesh_});
  }
}

TEST_F(SharedFaults, SparseObjectsPassUntilTheirMeshIsMoved) {
  for (const char* name : {"airplane.splat", "pc_short.ply"}) {
    const std::string scene = shared_dir() / "data/splat-formats/in-the-wild" / name, moved = folder_ / "moved.ply";
    gscollide(0, {"generate", scene, "-o", mesh_});
    gscollide(0, {"check", scene, mesh_});
    const Mesh mesh = read_mesh(mesh_).mesh;
    for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      write_mesh(moved, transformed(mesh, make_transform(way * (0.04f * length(bounds(mesh).size())))), {});
      gscollide(1, {"check", scene, moved});
    }
  }
}

}  // namespace
}  // namespace groundwork::test
