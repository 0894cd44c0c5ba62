#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;

class Generate : public testing::Test {
 protected:
  Generate() { write_splat_ply(scene_, rooms_.splats); }

  Outcome generate(std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"generate", scene_.string(), "--json"});
    return run("gscollide", flags);
  }
  Json report(const std::vector<std::string>& flags = {}) const {
    const Outcome outcome = generate(flags);
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return Json::parse(outcome.out);
  }
  bool rebuilds(const std::vector<std::string>& flags = {}) const { return report(flags).at("cached") == false; }

  TempDir folder_;
  samples::Rooms rooms_ = samples::make_rooms(1, 3);
  fs::path scene_ = folder_ / "Salle à \"manger\".ply", output_ = folder_ / "Salle à \"manger\".collision.ply";
};

TEST_F(Generate, WritesBesideTheSceneAndReports) {
  const Json json = report();
  const MeshFile file = read_mesh(output_);
  EXPECT_EQ(json.at("output"), output_.string());
  EXPECT_EQ(json.at("splats"), rooms_.splats.size());
  EXPECT_EQ(json.at("triangles"), file.mesh.triangles.size());
  EXPECT_GT(json.at("up")[2], 0.999);
  EXPECT_GT(file.frame.value_or(Frame{{}, 0}).up.z, 0.999f);
  for (const char* stage : {"read", "survey", "deposit", "march", "fit", "simplify", "write", "total"})
    EXPECT_TRUE(json.at("seconds").contains(stage)) << stage;
  const std::string bytes = read_bytes(output_);
  EXPECT_NE(bytes.find("format binary_little_endian 1.0"), std::string::npos);
  EXPECT_NE(bytes.find("property list uchar uint vertex_indices"), std::string::npos);
}

TEST_F(Generate, ASecondRunDoesNothingEvenAfterACheckout) {
  Json first = report();
  const TempDir clone;
  fs::copy(folder_.path(), clone.path());
  const auto copied_at = fs::last_write_time(clone / output_.filename());
  const Outcome again = run("gscollide", {"generate", clone / scene_.filename()});
  EXPECT_NE(again.out.find("up to date"), std::string::npos);
  EXPECT_EQ(fs::last_write_time(clone / output_.filename()), copied_at);

  Json second = report({"--threads", "1"});
  EXPECT_EQ(second.at("cached"), true);
  for (Json* json : {&first, &second}) {
    json->erase("cached");
    json->erase("seconds");
  }
  EXPECT_EQ(first, second);
}

TEST_F(Generate, AnyChangeRebuilds) {
  std::vector<std::string> flags;
  EXPECT_TRUE(rebuilds());
  for (const char* flag :
       {"--voxel=0.15", "--tolerance=0.03", "--max-triangles=900", "--min-opacity=0.1", "--up=+z",
        "--metres-per-unit=1.01", "--bounds=-9,-9,-9,9,9,9", "--start=4.8,2.5,1", "--keep-all", "--barrier",
        "--stairs=ramps", "--fog=keep", "--agent-radius=0.2", "--remove-sphere=1,1,0,0.3"}) {
    flags.emplace_back(flag);
    EXPECT_TRUE(rebuilds(flags)) << flag;
  }
  EXPECT_FALSE(rebuilds(flags));
  rooms_.splats.opacities[0] /= 2;
  write_splat_ply(scene_, rooms_.splats);
  EXPECT_TRUE(rebuilds(flags));
}

TEST_F(Generate, ForceRebuildsTheSameBytesOnAnyThreads) {
  report();
  const std::string bytes = read_bytes(output_);
  EXPECT_TRUE(rebuilds({"--force", "--threads", "1"}));
  EXPECT_TRUE(read_bytes(output_) == bytes);
}

TEST_F(Generate, ForeignAndEditedFilesAreKept) {
  report();
  std::string edited = read_bytes(output_);
  edited[edited.find("end_header") + 12] ^= 1;
  for (const std::string& bytes : {edited, std::string("ply\nformat ascii 1.0\nend_header\n")}) {
    write_file(output_, bytes);
    const Outcome outcome = generate({"--force"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_NE(outcome.err.find("--overwrite-edited"), std::string::npos);
    EXPECT_TRUE(read_bytes(output_) == bytes);
    EXPECT_TRUE(rebuilds({"--overwrite-edited"}));
  }
}

TEST_F(Generate, AGlbIsYUpMetresAndAnObjStaysAsStored) {
  write_splat_ply(scene_, samples::turned(rooms_.splats, {}, 2));
  const float height_m = rooms_.landmarks.interior.size().z;
  const std::vector<std::string> to_glb{"--metres-per-unit", "0.5", "-o", folder_ / "out.glb"};
  const Json matrix = report(to_glb).at("matrix");
  EXPECT_NEAR(matrix[1][2], 0.5, 1e-3);
  EXPECT_EQ(report(to_glb).at("matrix"), matrix);
  EXPECT_NEAR(bounds(read_mesh(folder_ / "out.glb").mesh).size().y, height_m, 0.2f);
  report({"--metres-per-unit", "0.5", "-o", folder_ / "out.obj"});
  EXPECT_NEAR(bounds(read_mesh(folder_ / "out.obj").mesh).size().z, 2 * height_m, 0.4f);
}

TEST_F(Generate, TheFieldIsSavedRepeatablyEvenIfTheMeshIsUpToDate) {
  const std::vector<std::string> flags{"--save-field", folder_ / "field.vdb"};
  report();
  EXPECT_TRUE(rebuilds(flags));
  const std::string field = read_bytes(folder_ / "field.vdb");
  EXPECT_TRUE(field.starts_with(" BDV"));
  EXPECT_GT(field.size(), 100'000u);
  EXPECT_FALSE(rebuilds(flags));
  fs::remove(folder_ / "field.vdb");
  EXPECT_TRUE(rebuilds(flags));
  EXPECT_TRUE(read_bytes(folder_ / "field.vdb") == field);
}

TEST_F(Generate, TheLevelSetIsSavedRepeatablyEvenIfTheMeshIsUpToDate) {
  const fs::path sdf = folder_ / "sdf.vdb";
  report();
  const Json json = report({"--save-sdf", sdf});
  EXPECT_EQ(json.at("sdf"), sdf.string());
  EXPECT_NEAR(json.at("sdf_voxel_m"), json.at("voxel_m"), 1e-4);
  const std::string bytes = read_bytes(sdf);
  EXPECT_FALSE(rebuilds({"--save-sdf", sdf}));
  EXPECT_EQ(report({"--save-sdf", sdf, "--sdf-voxel", "0.2"}).at("sdf_voxel_m"), 0.2);
  EXPECT_LT(fs::file_size(sdf), bytes.size());
  fs::remove(sdf);
  EXPECT_TRUE(rebuilds({"--save-sdf", sdf, "--threads", "1"}));
  EXPECT_TRUE(read_bytes(sdf) == bytes);
  for (const std::vector<std::string>& flags : {std::vector<std::string>{"--sdf-voxel", "0.2"},
                                                {"--save-sdf", folder_ / "sdf.raw"},
                                                {"--save-sdf", sdf, "--save-field", sdf},
                                                {"--save-sdf", sdf, "--sdf-voxel", "0.0001"}})
    EXPECT_EQ(generate(flags).exit_code, 2) << flags.back();
  EXPECT_TRUE(read_bytes(sdf) == bytes);
}

TEST_F(Generate, FaultsHaveTheirExitCodesAndNameTheFile) {
  EXPECT_EQ(generate({"--voxel", "0"}).exit_code, 2);
  EXPECT_EQ(generate({"--bounds", "1,1,1,0,0,0"}).exit_code, 2);
  EXPECT_EQ(generate({"--bounds", "0,0,1,1,1,1"}).exit_code, 2);
  EXPECT_EQ(generate({"-o", scene_, "--overwrite-edited"}).exit_code, 2);
  EXPECT_EQ(generate({"-o", scene_ / "below.ply"}).exit_code, 4);
  const Outcome faint = generate({"--min-opacity", "1", "--bounds", "50,50,50,51,51,51"});
  EXPECT_EQ(faint.exit_code, 3);
  EXPECT_NE(faint.err.find(scene_.string()), std::string::npos);
  EXPECT_FALSE(fs::exists(output_));
}

TEST_F(Generate, ARenamedEngineFileIsRebuiltWithItsNewName) {
  report({"--engine", "godot", "-o", folder_ / "first.glb"});
  fs::rename(folder_ / "first.glb", folder_ / "second.glb");
  const std::vector<std::string> flags{"--engine", "godot", "-o", folder_ / "second.glb"};
  EXPECT_TRUE(rebuilds(flags));
  EXPECT_NE(read_bytes(folder_ / "second.glb").find("second-col"), std::string::npos);
  EXPECT_FALSE(rebuilds(flags));
}

TEST_F(Generate, CheckAndWalkTakeTheUnitThatTheMeshWasSizedBy) {
  write_splat_ply(scene_, samples::turned(rooms_.splats, {}, 100));
  const Json unit = report().at("working_metres_per_unit");
  ASSERT_NEAR(unit, 0.01, 0.004);
  const Json walked = Json::parse(run("gscollide", {"walk", output_, "--routes", "5", "--json"}).out);
  EXPECT_EQ(walked.at("metres_per_unit"), unit);
  EXPECT_EQ(walked.at("routes"), 5);
  const Json checked = Json::parse(run("gscollide", {"check", scene_, "--rays", "2000", "--json"}).out);
  EXPECT_EQ(checked.at("metres_per_unit"), unit);
  EXPECT_LT(checked.at("offset_cm"), 2);
}

TEST_F(Generate, InfoAndGenerateWarnOfAWrongScale) {
  write_splat_ply(scene_, samples::turned(rooms_.splats, {0.7071068f, 0.7071068f, 0, 0}, 0.25f));
  for (const char* command : {"info", "generate"}) {
    const Outcome outcome = run("gscollide", {command, scene_, "--json"});
    EXPECT_NE(outcome.err.find("--metres-per-unit"), std::string::npos);
    EXPECT_LT(Json::parse(outcome.out).at("up")[1], -0.999);
  }
  EXPECT_EQ(report({"--up", "-y"}).at("up"), Json({0, -1, 0}));
}

}  // namespace
}  // namespace groundwork::test
