// gscollide info, check and preview, on the sample scene and its true surface.
#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using nlohmann::json;

class Proof : public testing::Test {
 protected:
  Proof() { write_splat_ply(scene_, rooms_.splats); }

  std::string saved(const Mesh& mesh, const std::string& name, const MeshWriteSettings& settings = {}) const {
    write_mesh(folder_ / name, mesh, settings);
    return folder_ / name;
  }

  // Expects that exit code, and returns the JSON.
  static json gscollide(int exit_code, std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    if (arguments[0] != "info") arguments.insert(arguments.end(), {"--rays", "5000"});
    const Outcome outcome = run("gscollide", arguments);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
    return json::parse(outcome.out);
  }

  Mesh without_floor_at(Vec3 point) const {
    Clips clips;
    clips.remove.emplace_back(BoxVolume{point, {1, 1, 0.3f}, {}});
    return clipped(rooms_.truth, clips);
  }

  TempDir folder_;
  samples::Rooms rooms_ = samples::make_rooms(1, 1.5f);
  std::string scene_ = folder_ / "Two rooms é.ply";
};

TEST_F(Proof, InfoDescribesTheSceneOrSaysWhatIsWrong) {
  const json info = gscollide(0, {"info", scene_, scene_});
  EXPECT_EQ(info["format"], "ply");
  EXPECT_EQ(info["splats"], 2 * rooms_.splats.size());
  EXPECT_EQ(info["skipped"], 0);
  EXPECT_EQ(info["min"][2].get<float>(), bounds(rooms_.splats).min.z);
  EXPECT_EQ(info["max"][0].get<float>(), bounds(rooms_.splats).max.x);
  gscollide(2, {"info", scene_, "--level", "1"});
  EXPECT_NE(gscollide(3, {"info", saved(rooms_.truth, "mesh.ply")}).dump().find("is a mesh"), std::string::npos);
  write_file(scene_, read_bytes(scene_).substr(0, 100'000));
  gscollide(3, {"info", scene_});
}

TEST_F(Proof, CheckPassesTheTruthBesideTheSceneForAnyThreadCount) {
  EXPECT_NE(gscollide(3, {"check", scene_}).dump().find("gscollide generate"), std::string::npos);
  saved(rooms_.truth, "Two rooms é.collision.ply");
  const json report = gscollide(0, {"check", scene_});
  EXPECT_EQ(report["passed"], true);
  EXPECT_EQ(report["triangles"], rooms_.truth.triangles.size());
  for (const char* key : {"offset_cm", "phantom", "floor_cm", "floor_holes", "backfaces", "shift_cm"}) {
    EXPECT_LT(report[key].get<double>(), 0.5) << key;
  }
  EXPECT_GT(report["standing_places"], 4000);
  EXPECT_EQ(gscollide(0, {"check", scene_, "--threads", "1"}), report);
  EXPECT_EQ(gscollide(1, {"check", scene_, "--max-triangles", "10"})["failures"].size(), 1);
}

TEST_F(Proof, CheckFailsAShiftedMesh) {
  for (const Vec3 shift : {Vec3{0.2f, 0, 0}, Vec3{0, 0.2f, 0}, Vec3{0, 0, -0.2f}}) {
    const std::string mesh = saved(transformed(rooms_.truth, make_transform(shift)), "shifted.obj");
    EXPECT_NEAR(gscollide(1, {"check", scene_, mesh})["shift_cm"].get<double>(), 20, 1);
  }
}

TEST_F(Proof, CheckFailsASquareMetreOfMissingFloorAndSaysWhere) {
  const samples::RoomsLandmarks& at = rooms_.landmarks;
  for (const Vec3 point : {at.living_room, at.door, at.stair_top, at.ramp_middle}) {
    const json report = gscollide(1, {"check", scene_, saved(without_floor_at(point), "holed.ply")});
    const json& worst = report["worst"].at(0);
    EXPECT_EQ(worst["kind"], "floor_hole");
    EXPECT_NEAR(worst["area_m2"].get<double>(), 1, 0.25);
    EXPECT_LT(length(Vec3{worst["position"][0], worst["position"][1], worst["position"][2]} - point), 0.2f);
  }
  gscollide(0, {"check", scene_, folder_ / "holed.ply", "--max-hole", "1.5", "--max-floor-holes", "5"});
}

TEST_F(Proof, CheckBringsAGltfBackToTheScansFrame) {
  // Upside down, with a unit of half a metre.
  const Quat turn = quat_from_axes({Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, -1, 0}});
  const Frame frame{{0, -1, 0}, 0.5};
  write_splat_ply(scene_, samples::turned(rooms_.splats, turn, 2));
  const Mesh stored = transformed(rooms_.truth, make_transform({}, turn, {2, 2, 2}));
  MeshWriteSettings settings;
  settings.frame = frame;
  const json ours = gscollide(0, {"check", scene_, saved(stored, "ours.glb", settings)});
  EXPECT_EQ(ours["metres_per_unit"], 0.5);
  EXPECT_EQ(ours["up"], json({0, -1, 0}));

  settings.frame = Frame{{0, 1, 0}, 1};  // so that the file holds the coordinates as given, and no matrix
  const std::string y_up = saved(transformed(stored, to_y_up_metres(frame)), "y-up.glb", settings);
  gscollide(0, {"check", scene_, y_up, "--metres-per-unit", "0.5"});
  const std::string plain = saved(stored, "plain.glb", settings);
  gscollide(1, {"check", scene_, plain, "--metres-per-unit", "0.5"});
  gscollide(0, {"check", scene_, plain, "--metres-per-unit", "0.5", "--mesh-as-stored"});
}

TEST_F(Proof, PreviewDrawsAFailingMeshTooAndRepeats) {
  const std::string mesh = saved(without_floor_at(rooms_.landmarks.hall), "holed.ply");
  const json report = gscollide(0, {"preview", scene_, mesh, "--view-width", "240", "--views", "2"});
  EXPECT_EQ(report["passed"], false);
  const Image sheet = read_png(folder_ / "holed.png");
  EXPECT_EQ(report["width"], sheet.width);
  EXPECT_GT(std::count(sheet.pixels.begin(), sheet.pixels.end(), Rgba{255, 64, 64}), 300);  // the hole, on the plan
  gscollide(
      0, {"preview", scene_, mesh, "--view-width", "240", "--views", "2", "--threads", "1", "-o", folder_ / "b.PNG"});
  EXPECT_TRUE(read_png(folder_ / "b.PNG") == sheet);

  gscollide(2, {"preview", scene_, mesh, "-o", folder_ / "a.jpg"});
  std::filesystem::copy(mesh, folder_ / "mesh.png");
  gscollide(2, {"preview", scene_, folder_ / "mesh.png"});
}

}  // namespace
}  // namespace groundwork::test
