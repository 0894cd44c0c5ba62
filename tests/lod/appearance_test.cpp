// What a level looks like, on small models whose right levels are plain.
#include <numbers>

#include "groundwork/core/random.h"
#include "groundwork/lod/mesh_chain.h"
#include "groundwork/rays/distance.h"
#include "groundwork/rays/tracers.h"
#include "models.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using Json = nlohmann::json;
constexpr float kTurn = 2 * std::numbers::pi_v<float>;

Vec3 normal_of(const Mesh& mesh, const Triangle& triangle) {
  const Vec3 a = mesh.vertices[triangle[0]];
  return cross(mesh.vertices[triangle[1]] - a, mesh.vertices[triangle[2]] - a);
}

Vec3 vector_of(const Primitive& primitive, const char* name, std::size_t vertex) {
  const float* value = primitive.find(name)->of(vertex);
  return {value[0], value[1], value[2]};
}

Primitive square(std::uint32_t cells) {
  return sheet(cells, cells, [](float u, float v) { return Vec3{u, v, 0}; });
}

class Appearance : public testing::Test {
 protected:
  Model model_of(const Primitive& primitive, const Json& more = Json::object(), const Image& texture = {}) const {
    return Model(write_model(folder_ / "a.gltf", primitive, more, texture));
  }

  TempDir folder_;
};

TEST_F(Appearance, ASmoothColumnKeepsOneNormalAtEachPoint) {
  Primitive column = sheet(256, 4, [](float u, float v) {
    const float angle = u == 1 ? 0 : kTurn * u;
    return Vec3{std::cos(angle), 3 * v, -std::sin(angle)};
  });
  add_attribute(column, "NORMAL", [](Vec3 at) { return std::vector<float>{at.x, 0, at.z}; });
  for (const MeshLevel& level : build_mesh_chain(model_of(column), {{LodTargets::kCounts, {600, 120, 24}}})) {
    const Primitive& primitive = level.geometry[0];
    for (std::size_t v = 0; v < primitive.vertices.size(); ++v) {
      const Vec3 at = primitive.vertices[v];
      EXPECT_GT(dot(vector_of(primitive, "NORMAL", v), normalized(Vec3{at.x, 0, at.z})), 0.995f) << level.triangles;
    }
  }
}

TEST_F(Appearance, AHardEdgeStaysHard) {
  Primitive roof = sheet(20, 20, [](float u, float v) { return Vec3{u - 1, v, u}; });
  append(roof, sheet(20, 20, [](float u, float v) { return Vec3{u, v, 1 - u}; }));
  std::size_t vertex = 0;
  const float half = std::sqrt(0.5f);
  add_attribute(roof, "NORMAL", [&](Vec3) { return std::vector<float>{vertex++ <= 441 ? -half : half, 0, half}; });
  const Primitive level = build_mesh_chain(model_of(roof), {{LodTargets::kCounts, {12}}})[0].geometry[0];
  ASSERT_GE(level.triangles.size(), 4u);
  for (const Triangle& triangle : level.triangles) {
    for (const std::uint32_t corner : triangle)
      EXPECT_GT(dot(vector_of(level, "NORMAL", corner), normalized(normal_of(level, triangle))), 0.999f);
  }
}

TEST_F(Appearance, APalettesColoursDoNotBleed) {
  // Red and blue halves, whose swatches have a green one between them.
  Primitive flag = sheet(20, 20, [](float u, float v) { return Vec3{u, v, 0.05f * std::sin(5 * u + 3 * v)}; });
  append(flag, sheet(20, 20, [](float u, float v) { return Vec3{1 + u, v, 0.05f * std::sin(5 * (1 + u) + 3 * v)}; }));
  std::size_t vertex = 0;
  add_attribute(flag, "TEXCOORD_0", [&](Vec3) { return std::vector<float>{vertex++ <= 441 ? 0.17f : 0.83f, 0.5f}; });
  Image palette(24, 8);
  for (int i = 0; i < 24 * 8; ++i)
    palette.pixels[i] = i % 24 < 8 ? Rgba{255, 0, 0} : i % 24 < 16 ? Rgba{0, 255, 0} : Rgba{0, 0, 255};
  for (const MeshLevel& level :
       build_mesh_chain(model_of(flag, Json::object(), palette), {{LodTargets::kCounts, {200, 16}}})) {
    const Primitive& primitive = level.geometry[0];
    for (const Triangle& triangle : primitive.triangles) {
      const auto& [a, b, c] = triangle;
      const float middle = (primitive.vertices[a].x + primitive.vertices[b].x + primitive.vertices[c].x) / 3;
      // A sliver on the seam may have either colour.
      const bool is_red = std::abs(middle - 1) < 1e-3f ? primitive.find("TEXCOORD_0")->of(a)[0] < 0.5f : middle < 1;
      for (const std::uint32_t corner : triangle)
        EXPECT_NEAR(primitive.find("TEXCOORD_0")->of(corner)[0], is_red ? 0.17f : 0.83f, 0.15f);
    }
  }
}

// A cube of 7 x 7 cells a side. Each side has nine windows, one cell in size, which are recessed or else go through.
Primitive house(bool has_panes) {
  Primitive house;
  std::vector<float> colours;
  const auto add_quad = [&](Vec3 corner, Vec3 u, Vec3 v, float shade) {
    append(house, sheet(1, 1, [&](float s, float t) { return corner + u * s + v * t; }));
    colours.insert(colours.end(), 12, shade);
  };
  for (Vec3 out : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
    const Vec3 u{out.y, out.z, out.x}, v = cross(out, u), in = out * -0.25f;
    for (int cell = 0; cell < 49; ++cell) {
      const int column = cell % 7, row = cell / 7;
      const Vec3 at = (out - u - v) * 3.5f + u * column + v * row;
      const bool is_window = column % 2 == 1 && row % 2 == 1;
      if (!is_window || has_panes) add_quad(is_window ? at + in : at, u, v, is_window ? 0 : 1);
      for (const auto& [from, along] : {std::pair(at, u), {at + u, v}, {at + u + v, -u}, {at + v, -v}}) {
        if (is_window) add_quad(from, along, in, 1);
      }
    }
  }
  house.attributes.push_back({"COLOR_0", -1, 3, colours});
  return house;
}

TEST_F(Appearance, WindowsStayRectangularWhenThereAreTooFewTrianglesForTheirRecesses) {
  const MeshLevel level = build_mesh_chain(model_of(house(true)), {{LodTargets::kCounts, {280}}})[0];
  EXPECT_LE(level.triangles, 280u);
  const Primitive& primitive = level.geometry[0];
  const MeshTracer tracer(primitive);
  Random random(3);
  for (int i = 0; i < 500; ++i) {
    const int column = i % 7, row = i / 7 % 7;
    const Vec3 start{column - 3 + random.uniform(-0.45f, 0.45f), row - 3 + random.uniform(-0.45f, 0.45f), 5};
    const MeshHit hit = tracer.first_hit({start, {0, 0, -1}});
    ASSERT_NEAR(hit.depth, 1.5f, 0.05f);
    EXPECT_GT(hit.normal.z, 0.999f);
    const float shade = vector_of(primitive, "COLOR_0", primitive.triangles[hit.triangle][0]).x;
    EXPECT_NEAR(shade, column % 2 == 1 && row % 2 == 1 ? 0 : 1, 0.05f) << column << ", " << row;
  }
}

TEST_F(Appearance, AWindowThatOneCanSeeThroughIsNotFilled) {
  const MeshTracer tracer(build_mesh_chain(model_of(house(false)), {{LodTargets::kCounts, {780}}})[0].geometry[0]);
  for (const float x : {-2.f, 0.f, 2.f}) EXPECT_FALSE(tracer.first_hit({{x, 0, 5}, {0, 0, -1}})) << x;
}

TEST_F(Appearance, ColourCountsAsError) {
  Primitive painted = square(40);
  const auto green_at = [](Vec3 at) { return length(at - Vec3{0.5f, 0.5f, 0}) < 0.2f ? 0.f : 1.f; };
  add_attribute(painted, "COLOR_0", [&](Vec3 at) { return std::vector<float>{1, green_at(at), green_at(at)}; });
  const Model model = model_of(painted);
  const MeshLevel level = build_mesh_chain(model, {{LodTargets::kErrors, {0.02}}})[0];
  EXPECT_LT(level.triangles, 800u);
  const Primitive& primitive = level.geometry[0];
  float wrong_area = 0;
  for (const Triangle& triangle : primitive.triangles) {
    for (int i = 0; i < 9; ++i) {
      Vec3 at, colour;
      for (int k = 0; k < 3; ++k) {
        const float weight = (k == i % 3 ? 0.5f : 0) + (k == i / 3 ? 0.35f : 0) + 0.05f;
        at += primitive.vertices[triangle[k]] * weight;
        colour += vector_of(primitive, "COLOR_0", triangle[k]) * weight;
      }
      if (std::abs(colour.y - green_at(at)) > 0.2f) wrong_area += length(normal_of(primitive, triangle)) / 18;
    }
  }
  EXPECT_LT(wrong_area, 0.05f);
  const SurfaceError of_two = build_mesh_chain(model, {{LodTargets::kCounts, {2}}})[0].error;
  EXPECT_LT(of_two.max, 0.01);
  EXPECT_GT(of_two.look, 0.1);
}

TEST_F(Appearance, AnElbowKeepsItsLoopsAndItsErrorIsThatOfTheBentArm) {
  const Model arm(write_arm(folder_ / "arm.gltf"));
  const auto bent = [](const Primitive& straight) {
    Mesh mesh = straight;
    for (std::size_t v = 0; v < mesh.vertices.size(); ++v) {
      Vec3& at = mesh.vertices[v];
      for (int k = 0; k < 4; ++k) {
        if (straight.find("JOINTS_0")->of(v)[k] != 1) continue;
        const Vec3 from = straight.vertices[v];
        at += (Vec3{1 - from.y, 1 + from.x, from.z} - from) * straight.find("WEIGHTS_0")->of(v)[k];
      }
    }
    return mesh;
  };
  const std::vector<MeshLevel> levels = build_mesh_chain(arm, {{LodTargets::kCounts, {384, 76}}});
  for (const MeshLevel& level : levels) {
    const float off = std::ranges::max(SurfaceDistance(bent(level.geometry[0])).to(bent(arm.geometry()[0]).vertices));
    EXPECT_GE(level.error.max, 0.9 * off);
    EXPECT_LT(off, level.triangles > 100 ? 0.01f : 0.07f);
  }
}

TEST_F(Appearance, ABushHidesAsMuchWithFewerCards) {
  Random random(5);
  const auto within = [&] { return Vec3{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)}; };
  Primitive bush;
  std::vector<float> uv;
  for (int card = 0; card < 300; ++card) {
    const Vec3 centre = within(), along = normalized(within()), across = normalized(cross(along, within()));
    append(bush,
           sheet(1, 1, [&](float u, float v) { return centre + (along * (u - 0.5f) + across * (v - 0.5f)) * 0.25f; }));
    uv.insert(uv.end(), {0, 0, 1, 0, 0, 1, 1, 1});
  }
  bush.attributes.push_back({"TEXCOORD_0", -1, 2, uv});
  Image leaf(16, 16, {40, 140, 40, 255});
  leaf.at(0, 0).a = 0;
  const auto hidden = [](const Mesh& mesh) {
    const MeshTracer tracer(mesh);
    double hits = 0;
    for (int i = 0; i < 100 * 100; ++i)
      hits += static_cast<bool>(
          tracer.first_hit({{i % 100 * 0.04f - 2, std::floor(i / 100.f) * 0.04f - 2, 9}, {0, 0, -1}}));
    return hits;
  };
  const Json masked = Json::parse(R"({"materials": [{"alphaMode": "MASK", "doubleSided": true}]})");
  const std::vector<MeshLevel> levels = build_mesh_chain(model_of(bush, masked, leaf));
  EXPECT_EQ(levels[1].triangles, 180u);
  EXPECT_EQ(levels[2].triangles, 36u);
  for (const MeshLevel& level : levels) EXPECT_NEAR(hidden(level.geometry[0]) / hidden(bush), 1.04, 0.29);
}

TEST_F(Appearance, AStraightOutlineStaysStraight) {
  for (const MeshLevel& level : build_mesh_chain(model_of(square(40)), {{LodTargets::kCounts, {96, 48, 2}}}))
    EXPECT_LT(level.error.max, 0.001) << level.triangles;
}

TEST_F(Appearance, NoFinStandsOnALockedBorder) {
  const Primitive terrain = sheet(32, 32, [](float u, float v) {
    return Vec3{32 * u, 32 * v, 1.2f * std::sin(9 * u + 1) * std::cos(7 * v) + 0.3f * std::sin(23 * (u + v))};
  });
  for (const MeshLevel& level : build_mesh_chain(model_of(terrain), {{LodTargets::kRatios, {0.3, 0.1}}, true})) {
    for (const Triangle& triangle : level.geometry[0].triangles)
      EXPECT_GT(normalized(normal_of(level.geometry[0], triangle)).z, 0.05f) << level.triangles;
  }
}

TEST_F(Appearance, AnImpostorHasTheModelsSizeAndColour) {
  const Primitive ball = sheet(32, 16, [](float u, float v) {
    const float radius = std::sin(kTurn * v / 2);
    return Vec3{radius * std::cos(kTurn * u), -2 * std::cos(kTurn * v / 2), -radius * std::sin(kTurn * u)};
  });
  const Json red = Json::parse(R"({"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}]})");
  const Model impostor = bake_impostor(model_of(ball, red), 64);
  EXPECT_LE(impostor.drawn_triangles(impostor.geometry()), 12u);
  EXPECT_NEAR(bounds(impostor.posed(impostor.geometry())).size().y, 4, 0.4);
  const BaseColour paint = impostor.base_colours()[0];
  EXPECT_GT(paint.alpha_cutoff, 0);
  double solid = 0;
  for (const Rgba texel : paint.texture->pixels) {
    if (texel.a < 128) continue;
    ++solid;
    ASSERT_TRUE(texel.r > 200 && texel.g < 30);
  }
  EXPECT_NEAR(solid / paint.texture->pixels.size(), 0.7, 0.15);  // an ellipse, in its rectangle with a margin
}

}  // namespace
}  // namespace groundwork::test
