// The commands that take a scan, on points of the sample rooms.
#include "cli/workshop.h"
#include "cloud/sampling.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/mesh/io.h"
#include "groundwork/rays/distance.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"

namespace groundwork::test {
namespace {

class PointClouds : public Workshop {
 protected:
  void write(const std::string& name, std::size_t count = 100'000, Origin origin = {}) const {
    PointCloud cloud;
    cloud.positions = points_on(rooms_.truth, count, 0.005f);
    cloud.origin = origin;
    write_point_cloud(folder_ / name, cloud);
  }
  Mesh mesh_in(const std::string& name) const { return read_mesh(folder_ / name).mesh; }

  samples::Rooms rooms_ = samples::make_rooms(1, 3);
};

TEST_F(PointClouds, GiveAMeshOnTheTrueSurfaceThatPassesItsChecks) {
  write("Rooms.pcd", 300'000);
  const Json json = report_of({"gscollide", "generate", "Rooms.pcd"});
  EXPECT_EQ(json.at("point_cloud"), true);
  EXPECT_GT(json.at("up")[2], 0.999);
  const Mesh mesh = mesh_in("Rooms.collision.ply");
  for (const auto& [from, to] : {std::pair{mesh, rooms_.truth}, {rooms_.truth, mesh}}) {
    std::vector<float> distances = SurfaceDistance(to).to(points_on(from, 10'000, 0));
    std::ranges::sort(distances);
    EXPECT_LT(distances[9000], 0.015f);
  }
  report_of({"gscollide", "check", "Rooms.pcd"});
}

TEST_F(PointClouds, GiveTheSameMeshInEveryFormatOnAnyThreads) {
  write("a.ply");
  report_of({"gscollide", "generate", "a.ply", "--threads", "1"});
  for (const std::string name : {"b.pcd", "b.xyz", "b.pts"}) {
    write(name);
    report_of({"gscollide", "generate", name});
    EXPECT_TRUE(mesh_in("b.collision.ply") == mesh_in("a.collision.ply")) << name;
  }
}

TEST_F(PointClouds, AreDescribedAndStandUprightInMapCoordinates) {
  write("Site.xyz", 50'000, {512'300, 5'403'500, 0});
  const Json json = report_of({"gscollide", "info", "Site.xyz"});
  EXPECT_EQ(json.at("format"), "points");
  EXPECT_EQ(json.at("splats").get<int>() + json.at("skipped").get<int>(), 50'000);
  EXPECT_NEAR(json.at("min")[1], 5'403'500.0 + bounds(rooms_.truth).min.y, 0.05);
  EXPECT_EQ(json.at("up"), Json({0, 0, 1}));
  EXPECT_EQ(json.at("up_evidence"), "map_coordinates");
  EXPECT_EQ(json.at("scale_sure"), false) << "a map may be in feet";
}

TEST_F(PointClouds, TooFewGetAnErrorAndNoMesh) {
  write("Few.xyz", 12);
  for (const char* command : {"generate", "info"}) {
    const Outcome outcome = call({"gscollide", command, "Few.xyz"});
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_TRUE(holds(outcome.err, "Few.xyz") && holds(outcome.err, "too few neighbours")) << outcome.err;
  }
  EXPECT_FALSE(exists(folder_ / "Few.collision.ply"));
}

TEST_F(PointClouds, ThatAreTooSparseForDoorsGetAWarning) {
  for (const std::size_t count : {1000, 50'000}) {
    write("Rooms.xyz", count);
    const Json json = report_of({"gscollide", "generate", "Rooms.xyz", "--as", "place"});
    EXPECT_EQ(holds(json.at("said"), "a denser cloud"), count == 1000) << json;
  }
}

TEST_F(PointClouds, AreFoundInAFolderButATrainersSeedIsNot) {
  write("scans/Hall.pts");
  write("scans/input.ply", 12);
  write_file(folder_ / "scans/notes.txt", "1 2 3\n");
  EXPECT_EQ(report_of({"gscollide", "generate", "scans"}).at("results").size(), 1u);
  EXPECT_TRUE(exists(folder_ / "scans/Hall.collision.ply"));
}

TEST_F(PointClouds, AloneMakeTheCommandLoadOpen3d) {
  write("Points.ply", 5000);
  write_splat_ply(folder_ / "Splats.ply", rooms_.splats);
  const auto loads_open3d = [&](const char* command, const char* scan) {
    const Outcome outcome = call({"/usr/bin/env", "LD_DEBUG=files", binary("gscollide"), command, scan});
    EXPECT_EQ(outcome.exit_code, 0);
    return holds(outcome.err, "libOpen3D");
  };
  EXPECT_TRUE(loads_open3d("info", "Points.ply"));
  EXPECT_FALSE(loads_open3d("generate", "Splats.ply"));
}

}  // namespace
}  // namespace groundwork::test
