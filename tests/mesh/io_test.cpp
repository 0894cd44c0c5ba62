#include "groundwork/mesh/io.h"

#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/repair.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

const Mesh kTetrahedron{{{0, 0, 0}, {1.1f, 0, 0}, {0, 1e-3f, 0}, {0, 0, 12345.678f}},
                        {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};

MeshWriteSettings stamped() {
  MeshWriteSettings settings;
  settings.frame = Frame{{0, -1, 0}, 2};
  settings.stamp = {"the key", "a \"note\"\nv 1 2 3 100% é \\" + std::string(500, ' ')};
  return settings;
}

MeshFile read_text(const std::string& text) {
  const TempDir folder;
  write_file(folder / "mesh", text);
  return read_mesh(folder / "mesh");
}

TEST(MeshIo, PlyAndObjKeepTheMeshAndItsFrame) {
  const TempDir folder;
  for (const char* name : {"a.ply", "é b.OBJ"}) {
    EXPECT_EQ(write_mesh(folder / name, kTetrahedron, stamped()), Transform{});
    const MeshFile file = read_mesh(folder / name);
    EXPECT_EQ(file.mesh, kTetrahedron);
    EXPECT_EQ(file.frame, stamped().frame);
  }
  EXPECT_TRUE(throws(ErrorKind::kUsage, ".ply, .obj or .glb", [&] { write_mesh(folder / "a.stl", kTetrahedron); }));
}

TEST(MeshIo, AGlbIsYUpMetresAndRemembersTheMatrix) {
  const TempDir folder;
  MeshWriteSettings settings = stamped();
  settings.stand_ins = {{"hull", kTetrahedron}};
  const Transform matrix = write_mesh(folder / "a.glb", kTetrahedron, settings);
  EXPECT_EQ(matrix.vector({0, -1, 0}), (Vec3{0, 2, 0}));
  const MeshFile file = read_mesh(folder / "a.glb");
  EXPECT_EQ(file.mesh, transformed(kTetrahedron, matrix));
  EXPECT_EQ(file.frame, (Frame{{0, 1, 0}, 1}));
  EXPECT_EQ(file.from_scan, matrix);
}

TEST(MeshIo, TheStampComesBackUntilAnyByteChanges) {
  const TempDir folder;
  Random random(2);
  for (const char* name : {"a.ply", "a.obj", "a.glb"}) {
    const auto path = folder / name;
    EXPECT_EQ(inspect_mesh_output(path).origin, MeshOrigin::kMissing);
    MeshWriteSettings settings = stamped();
    write_mesh(path, kTetrahedron, settings);
    EXPECT_EQ(inspect_mesh_output(path).origin, MeshOrigin::kCache);
    EXPECT_EQ(inspect_mesh_output(path).stamp, settings.stamp);
    const std::string bytes = read_bytes(path);
    for (std::size_t at = 0; at < bytes.size(); at += 1 + random.below(8)) {
      std::string edited = bytes;
      edited[at] ^= 1;
      write_file(path, edited);
      const MeshOrigin origin = inspect_mesh_output(path).origin;
      EXPECT_TRUE(origin == MeshOrigin::kEdited || origin == MeshOrigin::kForeign) << name << " byte " << at;
    }
    settings.stamp.reset();
    write_mesh(path, kTetrahedron, settings);
    EXPECT_EQ(inspect_mesh_output(path).origin, MeshOrigin::kDerived);
  }
}

TEST(MeshIo, ChangedLineEndsAreNoEditOfAnObj) {
  const TempDir folder;
  write_mesh(folder / "a.obj", kTetrahedron, stamped());
  std::string crlf;
  for (const char letter : read_bytes(folder / "a.obj")) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  write_file(folder / "a.obj", crlf);
  EXPECT_EQ(inspect_mesh_output(folder / "a.obj").stamp, stamped().stamp);
  write_file(folder / "a.obj", crlf + "f 1 2 3\r\n");
  EXPECT_EQ(inspect_mesh_output(folder / "a.obj").origin, MeshOrigin::kEdited);
}

TEST(MeshIo, ObjFacesMayBeConcaveRelativeAndContinued) {
  const MeshFile file = read_text(
      "\xef\xbb\xbfo L\r\nv 2 1 0 1 0 0\r\nv 1 1 0\r\nv\t1 2 0\nv 0 2 0\nv 0 0 0 # corner\nv 2 0 0\nvn 0 0 1\n"
      "f 1/1/1 2//1 \\\n 3 -3 -2 -1");
  EXPECT_DOUBLE_EQ(surface_area(file.mesh), 3);
  for (const Triangle& triangle : file.mesh.triangles) EXPECT_GT(area_normal(file.mesh, triangle).z, 0);
  EXPECT_FALSE(file.frame);
}

TEST(MeshIo, AConcavePolygonOfAnySizeKeepsItsArea) {
  Random random(4);
  for (const int count : {4, 5, 9, 40, 3000}) {
    for (const bool is_spiral : {false, true}) {
      // A jagged star, or a band that winds up to four times.
      std::vector<Vec3> outline;
      for (int i = 0; i < 2 * count; ++i) {
        const int step = is_spiral && i >= count ? 2 * count - 1 - i : i;
        const float angle = step * (is_spiral ? std::min(0.5f, 25.f / count) : 3.14f / count);
        const float radius = is_spiral ? 2 + angle - (i >= count) : random.uniform(1, 3);
        outline.push_back({radius * std::cos(angle), 7, radius * std::sin(angle)});
      }
      std::string text, face = "f";
      double area = 0;
      for (int i = 0; i < 2 * count; ++i) {
        text += "v " + to_text(outline[i].x) + " 7 " + to_text(outline[i].z) + "\n";
        face += " " + std::to_string(i + 1);
        area -= cross(outline[i], outline[(i + 1) % outline.size()]).y / 2;
      }
      const Mesh mesh = read_text(text + face).mesh;
      EXPECT_EQ(mesh.triangles.size(), 2 * count - 2);
      EXPECT_NEAR(surface_area(mesh) / area, 1, 1e-4) << count << (is_spiral ? " spiral" : " star");
    }
  }
}

TEST(MeshIo, WhatIsNoMeshIsRefusedWithTheCause) {
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n";
  const std::string face = "element face 1\nproperty list uchar int vertex_index\nend_header\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is empty"},
      {"hello", "is not a mesh"},
      {"v 0 0 0\n", "point cloud"},
      {"v 0 0 0\nf 1 1 2\n", "line 2: index 2 is out of range"},
      {"v 0 0 0\nf 1 1 0\n", "index 0 is out of range"},
      {"v 0,5 0 0\n", "line 1: expected a number"},
      {"v 0 nan 0\nf 1 1 1", "vertex 1: a coordinate is NaN"},
      {ply + "end_header\n0 0 0\n", "point cloud"},
      {ply + "property float scale_0\nend_header\n0 0 0 0\n", "Gaussian splats"},
      {ply + face + "0 0 0\n3 0 0 -1\n", "face 1: index -1 is out of range"},
      {ply + face + "0 0 0\n3 0 0", "truncated"}};
  for (const auto& one : cases) EXPECT_TRUE(throws(ErrorKind::kBadInput, one.second, [&] { read_text(one.first); }));
}

TEST(MeshIo, ReadsOtherProgramsFiles) {
  SKIP_WITHOUT_SHARED_DATA();
  const auto data = shared_dir() / "data";
  int read = 0;
  for (const char* folder : {"meshes", "lcc"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(data / folder)) {
      const auto extension = entry.path().extension();
      if (extension != ".ply" && extension != ".obj" && extension != ".glb" && extension != ".gltf") continue;
      EXPECT_GT(surface_area(read_mesh(entry.path()).mesh), 0) << entry.path();
      EXPECT_EQ(inspect_mesh_output(entry.path()).origin, MeshOrigin::kForeign);
      ++read;
    }
  }
  EXPECT_GT(read, 5);
  EXPECT_EQ(read_mesh(data / "meshes/Fox.glb").mesh.triangles.size(), 576u);
  for (const char* name : {"robot.glb", "robot.compressed.ply", "robot-v4.spz"}) {
    EXPECT_TRUE(
        throws(ErrorKind::kBadInput, "Gaussian splats", [&] { read_mesh(data / "splat-formats/same-robot" / name); }));
  }
}

TEST(MeshRepair, CountsEachKindOfDefect) {
  Mesh mesh = kTetrahedron;
  EXPECT_EQ(count_defects(mesh), MeshDefects{});
  std::swap(mesh.triangles[0][0], mesh.triangles[0][1]);
  EXPECT_EQ(count_defects(mesh), (MeshDefects{.flipped_edges = 3}));
  mesh.triangles[0] = {1, 1, 2};
  EXPECT_EQ(count_defects(mesh), (MeshDefects{.degenerate_triangles = 1, .boundary_edges = 3}));
  EXPECT_EQ(remove_degenerate_triangles(mesh), 1u);
  mesh = kTetrahedron;
  append(mesh, {{{-0.0f, 0, 0}, {1.1f, 0, 0}, {0, 1e-3f, 0}}, {{0, 1, 2}}});
  EXPECT_EQ(count_defects(mesh), (MeshDefects{.duplicate_triangles = 1, .non_manifold_edges = 3}));
  weld_vertices(mesh);
  EXPECT_EQ(mesh.vertices, kTetrahedron.vertices);
}

}  // namespace
}  // namespace groundwork::test
