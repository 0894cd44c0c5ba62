// A file gives the same triangles to the commands that draw it as to those that collide with it.
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/corners.h"
#include "groundwork/mesh/io.h"
#include "groundwork/model/model.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;

const Mesh kWedge{{{0, 0, 0}, {0.5f, 0, 0}, {0, 2, 0}, {0, 0, -0.25f}}, {{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}}};
constexpr const char* kWedgeFaces = "f 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n";

std::vector<Corners> triangles_of(const Mesh& mesh) {
  return mapped(indices_below(mesh.triangles.size()), [&](std::size_t i) { return corners_of(mesh, i); });
}

std::string text_stl(const std::string& line_end) {
  std::string text = "solid wedge" + line_end;
  for (const Corners& corners : triangles_of(kWedge)) {
    text.append("facet normal 0 0 0").append(line_end).append("outer loop").append(line_end);
    for (const Vec3 v : corners)
      text += "\tvertex " + to_text(v.x) + " " + to_text(v.y) + " " + to_text(v.z) + line_end;
    text.append("endloop").append(line_end).append("endfacet").append(line_end);
  }
  return text + "endsolid";
}

std::string binary_stl(std::string header, std::uint32_t count = 4) {
  header.resize(80, ' ');
  header += bytes_of_one(count);
  for (const Corners& corners : triangles_of(kWedge))
    header.append(12, '\0').append(bytes_of_one(corners)).append(2, '\0');
  return header;
}

class Formats : public testing::Test {
 protected:
  fs::path saved(const std::string& name, const std::string& bytes) const {
    write_file(folder_ / name, bytes);
    return folder_ / name;
  }
  void expect_wedge(const std::string& name, const std::string& bytes) const {
    SCOPED_TRACE(bytes.substr(0, 80));
    const Model model(saved(name, bytes));
    const Mesh plain = read_mesh(folder_ / name).mesh, drawn = model.posed(model.geometry());
    EXPECT_EQ(triangles_of(plain), triangles_of(kWedge));
    EXPECT_EQ(triangles_of(drawn), triangles_of(kWedge));
    EXPECT_EQ(plain.vertices.size(), 4);
    EXPECT_EQ(drawn.vertices.size(), 4);
  }
  testing::AssertionResult refused(const std::string& name, const std::string& bytes, const std::string& cause) const {
    const auto plain = throws(ErrorKind::kBadInput, cause, [&] { read_mesh(saved(name, bytes)); });
    return plain ? throws(ErrorKind::kBadInput, cause, [&] { static_cast<void>(Model(folder_ / name)); }) : plain;
  }

  TempDir folder_;
};

TEST_F(Formats, AnObjMayBeSpelledInManyWays) {
  for (const std::string vertices : {
           "v 0 0 0\nv .5 0 0\nv 0 2. 0\nv 0 0 -.25\n",
           "v 0 0 0 .5 .25 1\nv .5 0 0 .5 .25 1\nv 0 2 0 .5 .25 1\nv 0 0 -.25 .5 .25 1\n",
           "# from C:\\scans\\\nv 0 0 0\nv +5E-1 0 0\nv 0 2 0 # the top\nv 0 0 \\\n-0.25\n",
           "\xef\xbb\xbfv\t0\t0\t0\r\n  v 0.5 0 0 1\r\nv 0 2 0\rv 0 0 -0.25\r\n",
       })
    expect_wedge("a.obj", vertices + kWedgeFaces);
}

TEST_F(Formats, AnStlMayBeSpelledInManyWays) {
  std::string capitals = text_stl("\r\n");
  for (char& letter : capitals) letter = static_cast<char>(std::toupper(letter));
  for (const std::string& bytes :
       {text_stl("\n"), text_stl(" "), capitals, "\xef\xbb\xbf" + text_stl("\r"), binary_stl("made by us"),
        binary_stl("solid wedge"), binary_stl("solid wedge") + "spare bytes", binary_stl("", 0)})
    expect_wedge("a.STL", bytes);
  expect_wedge("no extension", binary_stl(""));
}

TEST_F(Formats, ADamagedStlIsRefusedWithTheCause) {
  const std::string text = text_stl("\n");
  EXPECT_TRUE(refused("a.stl", binary_stl("solid", 5), "promises 5 triangles"));
  EXPECT_TRUE(refused("a.stl", binary_stl("", 7) + std::string(150, '\0'), "cut short"));
  EXPECT_TRUE(refused("a.stl", text.substr(0, text.rfind("vertex")), "truncated"));
  EXPECT_TRUE(refused("a.stl", text.substr(0, text.rfind("outer")), "truncated"));
  EXPECT_TRUE(refused("a.stl", std::string(text).replace(text.find("0.5"), 3, "0,5"), "line 5"));
}

TEST_F(Formats, GroupsThatComeBackAreOneNode) {
  std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (int i = 0; i < 100; ++i) text += i % 2 == 0 ? "g wall\nf 1 2 3\n" : "g ro\"of\nf 3 2 1\n";
  const Model model(saved("a.obj", text));
  EXPECT_EQ(model.instance_names(), (std::vector<std::string>{"wall", "ro\"of"}));
  EXPECT_EQ(model.drawn_triangles(model.geometry()), 100);
}

TEST_F(Formats, AnObjKeepsItsMaterialsAndTellsWhatItLoses) {
  write_png(folder_ / "maps/old oak.png", Image(2, 4, {9, 8, 7}));
  saved("my parts.mtl",
        "newmtl Material #25\nKd .5 .25 1\n\nNEWMTL oak\r\nmap_Kd -s 2 3 1 maps\\old oak.png\r\nmap_Ks shine.png\r\n");
  const Model model(saved("a.obj",
                          "mtllib my parts.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt .25 .75\nusemtl Material #25\nf 1 2 3\n"
                          "usemtl oak\nf 3/1 2/1 1/-1\nl 1 2\n"));
  const std::vector<BaseColour> colours = model.base_colours();
  ASSERT_EQ(colours.size(), 2);
  EXPECT_EQ(colours[0].factor, (Vec3{0.5f, 0.25f, 1}));
  ASSERT_TRUE(colours[1].texture);
  EXPECT_EQ(colours[1].texture->height, 4);
  EXPECT_EQ(colours[1].texture_scale, (std::array{2.f, 3.f}));
  EXPECT_EQ(model.geometry()[1].find("TEXCOORD_0")->values, std::vector(6, 0.25f));
  ASSERT_EQ(model.warnings().size(), 2);
  EXPECT_NE(model.warnings()[0].find("map_ks"), std::string::npos);
  EXPECT_NE(model.warnings()[1].find("lines and points"), std::string::npos);
}

TEST_F(Formats, AnFbxIsTurnedByItsAxes) {
  struct Case {
    std::array<int, 3> right_up_front;  // 1 to 3 for X to Z, with a sign
    Vec3 tip;
  };
  for (const auto& [axes, tip] : {Case{{1, 2, 3}, {1, 2, 3}}, Case{{1, 3, -2}, {1, 3, -2}},
                                  Case{{2, 1, -3}, {2, 1, -3}}, Case{{1, -2, -3}, {1, -2, -3}}}) {
    std::string text =
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
        "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n";
    for (std::size_t i = 0; const std::string name : {"Coord", "Up", "Front"}) {
      const int axis = axes.at(i++);
      text += "P: \"" + name + R"(Axis", "int", "Integer", "",)" + std::to_string(std::abs(axis) - 1) + "\n";
      text += "P: \"" + name + R"(AxisSign", "int", "Integer", "",)" + (axis < 0 ? "-1\n" : "1\n");
    }
    const Model model(saved("a.fbx", text + R"(}
}
Objects: {
Geometry: 1, "Geometry::Fin", "Mesh" {
Vertices: *9 {
a: 100,200,300,0,0,0,10,0,0
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
Model: 2, "Model::Fin", "Mesh" {
Version: 232
}
}
Connections: {
C: "OO",2,0
C: "OO",1,2
}
)"));
    EXPECT_LT(length(corners_of(model.posed(model.geometry()), 0)[0] - tip), 1e-5f) << axes[1];
  }
}

}  // namespace
}  // namespace groundwork::test
