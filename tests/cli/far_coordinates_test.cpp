// Survey data in UTM, where floats are up to 50 cm apart.
#include <regex>

#include "groundwork/containers/bytes.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/terrain.h"
#include "groundwork/splat/write.h"
#include "workshop.h"

namespace groundwork::test {
namespace {

constexpr Origin kSite{431234.567, 5412345.678, 321.5};
constexpr float kMillimetre = 1e-3f;

std::string text_at(Vec3 local, const char* between) {
  const Origin at = kSite.stored(local);
  return to_fixed(at.x, 5) + between + to_fixed(at.y, 5) + between + to_fixed(at.z, 5);
}

// The furthest that a point lies from its nearest among `others`.
float furthest(const std::vector<Vec3>& points, const std::vector<Vec3>& others) {
  float most = 0;
  for (const Vec3 point : points) {
    float least = kInfinity;
    for (const Vec3 other : others) least = std::min(least, length(point - other));
    most = std::max(most, least);
  }
  return most;
}

class FarCoordinates : public Workshop {
 protected:
  FarCoordinates() {
    std::string obj, ply = "ply\nformat ascii 1.0\nelement vertex " + std::to_string(ground_.vertices.size()) +
                           "\nproperty float x\nproperty float y\nproperty float z\nelement face " +
                           std::to_string(ground_.triangles.size()) +
                           "\nproperty list uchar int vertex_indices\nend_header\n";
    for (const Vec3 vertex : ground_.vertices) {
      obj += "v " + text_at(vertex, " ") + "\n";
      ply += text_at(vertex, " ") + "\n";
    }
    for (const Triangle& triangle : ground_.triangles) {
      obj += 'f';
      ply += '3';
      for (const std::uint32_t vertex : triangle) {
        obj += " " + std::to_string(vertex + 1);
        ply += " " + std::to_string(vertex);
      }
      obj += '\n';
      ply += '\n';
    }
    write_file(folder_ / "site.obj", obj);
    write_file(folder_ / "site.ply", ply);
  }

  // The mesh of a file, about the site. `matrix` led there from the input.
  Mesh at_site(const std::string& name, const Json& matrix = {}) const {
    Transform to_file;
    for (int i = 0; i < 12 && !matrix.is_null(); ++i) to_file.rows[i / 4][i % 4] = matrix[i / 4][i % 4];
    const MeshFile file = read_local_mesh(folder_ / name);
    return transformed(file.mesh, translation_by(-kSite) * to_file.inverse() * translation_by(file.origin));
  }

  // A PLY of a floor and a crate, whose positions are doubles.
  Splats write_scan() const {
    Splats splats;
    Random random(1);
    samples::cover(splats, samples::Quad{{}, {5, 0, 0}, {0, 4, 0}}, {.noise_m = 0}, random);
    samples::cover(splats, Box{{1, 1, 0}, {2, 2, 0.8f}}, {}, random);
    write_splat_ply(folder_ / "scan.ply", splats);
    const std::string near = read_bytes(folder_ / "scan.ply");
    const std::size_t start = near.find("end_header\n") + 11, row = (near.size() - start) / splats.size();
    std::string far = std::regex_replace(near.substr(0, start), std::regex("float ([xyz]\n)"), "double $1");
    for (std::size_t i = 0; i < splats.size(); ++i)
      far.append(bytes_of_one(kSite.stored(splats.means[i]))).append(near, start + i * row + 12, row - 12);
    write_file(folder_ / "scan.ply", far);
    return splats;
  }

  Mesh ground_ = samples::make_terrain(7, 6);
};

TEST_F(FarCoordinates, MeshesStayInPlace) {
  for (const std::string input : {"site.obj", "site.ply"}) {
    for (const std::string output : {"a.obj", "a.ply", "a.glb"}) {
      const Json report = report_of({"gscollide", "clip", input, "--up", "+z", "-o", output});
      EXPECT_LT(furthest(ground_.vertices, at_site(output, report["matrix"]).vertices), kMillimetre) << output;
    }
    const Json manifest = report_of({"lodchain", "build", input, "--split", "-o", "chain.glb"});
    EXPECT_LT(furthest(ground_.vertices, at_site("chain_LOD0.glb").vertices), kMillimetre);
    EXPECT_NEAR(manifest["bounds"]["min"][1].get<double>(), kSite.y + bounds(ground_).min.y, kMillimetre);
  }
}

TEST_F(FarCoordinates, ChunksStateTheirOrigin) {
  const Json report = report_of({"lci-pack", "split", "site.obj", "--up", "+z", "--cell", "2"});
  EXPECT_TRUE(holds(report["said"], "origin") && report.contains("origin")) << report;
  report_of({"lci-pack", "unpack", "collision.lci", "-o", "a.ply"});
  EXPECT_LT(furthest(ground_.vertices, at_site("a.ply", report["matrix"]).vertices), kMillimetre);
}

TEST_F(FarCoordinates, EditsCutWhereTheySay) {
  const Vec3 point = bounds(ground_).centre() + Vec3{0, 0.123f, 0};
  write_file(folder_ / "edits.json", R"({"version": 1, "clips": [{"section": {"normal": [0, 1, 0], "point": [)" +
                                         text_at(point, ",") + "]}}]}");
  for (const Words& edit : {Words{"--edits", "edits.json"}, Words{"--section", text_at(point, ",") + ",0,1,0"}}) {
    ASSERT_EQ(call({"gscollide", "clip", "site.obj", "-o", "a.obj"}, edit).exit_code, 0);
    EXPECT_NEAR(bounds(at_site("a.obj")).max.y, point.y, kMillimetre);
  }
}

TEST_F(FarCoordinates, ShapesStayInPlaceOrStateTheirOrigin) {
  report_of({"gscollide", "shapes", "site.obj", "--up", "+z", "--kind", "mesh", "-o", "a.obj"});
  EXPECT_LT(furthest(at_site("a.obj").vertices, ground_.vertices), kMillimetre);
  const Json report = report_of({"gscollide", "shapes", "site.obj", "--up", "+z", "--kind", "hull"});
  EXPECT_NEAR(report["origin"][1].get<double>(), kSite.y, 100);
  EXPECT_TRUE(holds(report["said"], "origin"));
}

TEST_F(FarCoordinates, AScansCollisionLiesOnIt) {
  write_scan();
  const Json report = report_of({"gscollide", "generate", "scan.ply", "--up", "+z", "--metres-per-unit", "1"});
  const Mesh mesh = at_site("scan.collision.ply");
  Box crate;
  for (const Vec3 vertex : mesh.vertices) {
    if (vertex.z > 0.3f) crate.grow(vertex);
  }
  EXPECT_NEAR(crate.centre().x, 1.5f, 0.02f);
  EXPECT_NEAR(crate.centre().y, 1.5f, 0.02f);
  EXPECT_NEAR(report["spawn"]["position"][1].get<double>(), kSite.y + 2, 2);
  EXPECT_LT(report_of({"gscollide", "check", "scan.ply"})["offset_cm"].get<double>(), 1.5);
}

TEST_F(FarCoordinates, AChainOfSplatsStatesItsOrigin) {
  const Splats splats = write_scan();
  const Json origin = report_of({"lodchain", "build", "scan.ply", "--ratios", "1", "-o", "a.ply"})["origin"];
  EXPECT_EQ(Json::parse(read_bytes(folder_ / "a.lod.json"))["origin"], origin);
  const Origin site = kSite - Origin{origin[0], origin[1], origin[2]};
  const Splats back = read_splats({folder_ / "a_LOD0.ply"}, {.origin = site}).splats;
  EXPECT_LT(furthest({splats.means.front(), splats.means.back()}, back.means), kMillimetre);
}

}  // namespace
}  // namespace groundwork::test
