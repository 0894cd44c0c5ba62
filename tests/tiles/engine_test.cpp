#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/tiles/export.h"
#include "pieces/piece.h"
#include "sets.h"
#include "support/node.h"

namespace groundwork::test {
namespace {

using namespace tiles;

// Sums over its triangles, which change if any is moved or turned over.
std::array<double, 4> fingerprint_of(const Mesh& mesh) {
  std::array<double, 4> sums{1.0 * mesh.triangles.size()};
  for (const Triangle& t : mesh.triangles) {
    const Vec3 centre = (mesh.vertices[t[0]] + mesh.vertices[t[1]] + mesh.vertices[t[2]]) / 3;
    sums[1] += std::sin(centre.x + 2 * centre.y + 3 * centre.z);
    sums[2] += std::cos(3 * centre.x - centre.y);
    sums[3] += dot(normalized(area_normal(mesh, t)), {std::sin(centre.x), std::sin(centre.y), 1});
  }
  return sums;
}

void expect_same(const Mesh& a, const Mesh& b) {
  for (int i = 0; i < 4; ++i) EXPECT_NEAR(fingerprint_of(a)[i], fingerprint_of(b)[i], 0.5) << i;
}

class Engines : public testing::Test {
 protected:
  void load(const std::filesystem::path& kit, int side, bool mirror = true) {
    set_ = import_tileset(kit, dir_ / "set.json", {.subset = "", .cell_size_m = {}, .mirror = mirror});
    world_ = world_of(set_, {side, side, 1}, 1);
  }

  JsonValue write(bool instancing, std::optional<Engine> engine = {}, CollisionSource source = CollisionSource::kAuto) {
    draw_calls_ = export_world(glb_, set_, world_, {instancing, engine, source}).draw_calls;
    const std::string bytes = read_bytes(glb_);
    return JsonValue::parse(split_glb(bytes, glb_).json, glb_);
  }

  Mesh drawn() const { return export_collision(set_, world_, {false, {}, CollisionSource::kDrawn}); }

  const TempDir dir_;
  const std::filesystem::path glb_ = dir_ / "Town.glb";
  TileSet set_;
  World world_;
  std::size_t draw_calls_ = 0;
};

TEST_F(Engines, InstancesDrawTheSameWithEachTextureOnce) {
  for (const char* kit : {"village", "keep"}) {
    load(sample_kit(kit), 10);
    for (const bool instancing : {false, true}) {
      const JsonValue json = write(instancing);
      EXPECT_EQ(json["images"].size(), 1);
      EXPECT_EQ(json["materials"].size(), has_collision_nodes(set_) && !instancing ? 2 : 1);
      EXPECT_TRUE(json["images"].at(0).has("bufferView"));
      EXPECT_EQ(draw_calls_ < 30, instancing);
      EXPECT_EQ(json["nodes"].size() == draw_calls_ && json.has("extensionsUsed"), instancing);
      expect_same(PieceReader().read(glb_)->mesh(), drawn());
    }
  }
}

TEST_F(Engines, EveryKindPassesTheValidator) {
  SKIP_WITHOUT_NODE_TOOLS();
  load(sample_kit("keep"), 10);
  for (const Engine engine : {Engine::kGodot, Engine::kUnreal, Engine::kUnity}) {
    write(engine == Engine::kUnity, engine);
    EXPECT_EQ(node("validate.mjs", {glb_}), "");
  }
}

TEST_F(Engines, RealTownsAreValidAndUnderAHundredDrawCalls) {
  SKIP_WITHOUT_NODE_TOOLS();
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* kit : {"kaykit-city", "kenney-city", "kaykit-dungeon"}) {
    load(shared_dir() / "data/kits" / kit, 24, false);
    EXPECT_EQ(write(true)["images"].size(), 1);
    EXPECT_LT(draw_calls_, 100);
    EXPECT_EQ(node("validate.mjs", {glb_}), "");
  }
}

TEST_F(Engines, CollisionHasTheNamesThatEachLooksFor) {
  load(sample_kit("keep"), 12);
  EXPECT_TRUE(has_collision_nodes(set_));
  for (const Engine engine : {Engine::kGodot, Engine::kUnity}) {
    write(false, engine);
    Piece piece = *PieceReader().read(glb_);
    std::erase_if(piece.nodes, [](const PieceNode& node) { return node.use == PieceNode::Use::kDrawn; });
    EXPECT_TRUE(piece.nodes[0].name.ends_with(engine == Engine::kGodot ? "colonly" : "Town_collision"));
    for (PieceNode& node : piece.nodes) node.use = PieceNode::Use::kDrawn;
    expect_same(piece.mesh(), collision_mesh(set_, world_));
  }
  std::set<std::string> names;
  for (const JsonValue& mesh : write(false, Engine::kUnreal)["meshes"].items()) names.insert(mesh["name"].string());
  EXPECT_TRUE(names.contains("SM_wall_door"));
  for (const std::string& name : names)
    EXPECT_TRUE(name.starts_with("UCX_") || names.contains("UCX_" + name + "_00")) << name;
}

TEST_F(Engines, CollisionComesFromAPiecesOwnNodesOrFromShapes) {
  const auto collision_of = [&](const std::string& file, CollisionSource source) {
    const TileSet set = set_of(R"("adjacency": "pairs", "tiles": [{"name": "a", "mesh": ")" + file + "\"}]",
                               sample_kit("keep") / "set.json");
    return export_collision(set, world_of(set, {1, 1, 1}), {false, {}, source});
  };
  EXPECT_FLOAT_EQ(bounds(collision_of("crate.glb", CollisionSource::kAuto)).size().x, 1);
  EXPECT_FLOAT_EQ(bounds(collision_of("crate.glb", CollisionSource::kDrawn)).size().x, 0.9f);
  EXPECT_EQ(collision_of("wall.glb", CollisionSource::kDrawn).triangles.size(), 72);
  EXPECT_EQ(collision_of("wall.glb", CollisionSource::kShapes).triangles.size(), 12);
}

// What stands between the brackets that follow `key`, from `from` on.
std::vector<double> numbers_after(const std::string& text, const std::string& key, std::size_t from = 0) {
  const std::size_t start = text.find('(', text.find(key, from)) + 1;
  return parse_numbers(std::string_view(text).substr(start, text.find(')', start) - start))
      .value_or(std::vector<double>{});
}

// The first surface of the mesh that `key` refers to, in Godot's axes.
Mesh godot_mesh(const std::string& scene, const std::string& key, std::size_t from = 0) {
  const std::size_t id = scene.find('"', scene.find(key + " = SubResource(", from));
  const std::size_t at = scene.find("id=" + scene.substr(id, scene.find(')', id) - id));
  const auto bytes_at = [&](const std::string& name) {
    const std::vector<double> numbers = numbers_after(scene, name, at);
    return std::vector<std::uint8_t>(numbers.begin(), numbers.end());
  };
  const auto vertices = bytes_at("vertex_data"), indices = bytes_at("index_data");
  Mesh mesh{std::vector<Vec3>(vertices.size() / 20), {}};
  std::copy_n(vertices.data(), 12 * mesh.vertices.size(), reinterpret_cast<std::uint8_t*>(mesh.vertices.data()));
  const auto index = [&](std::size_t byte) {
    return std::uint32_t{indices[byte]} | std::uint32_t{indices[byte + 1]} << 8;
  };
  for (std::size_t byte = 0; byte < indices.size(); byte += 6)
    mesh.triangles.push_back({index(byte), index(byte + 4), index(byte + 2)});
  return mesh;
}

TEST_F(Engines, AGridMapPutsEverythingWhereTheGlbDoes) {
  load(sample_kit("village"), 8);
  write_world(dir_ / "Town.tscn", set_, world_);
  EXPECT_EQ(read_bytes(dir_ / "Town.texture1.png"), read_bytes(sample_kit("village") / "palette.png"));
  const std::string scene = read_bytes(dir_ / "Town.tscn");
  const std::vector<double> cells = numbers_after(scene, "\"cells\"");
  ASSERT_EQ(cells.size(), 3 * 64);
  const std::map<int, Quat> turns{{0, {}},
                                  {16, {std::sqrt(0.5f), 0, std::sqrt(0.5f), 0}},
                                  {10, {0, 0, 1, 0}},
                                  {22, {std::sqrt(0.5f), 0, -std::sqrt(0.5f), 0}}};
  Mesh all;
  for (std::size_t i = 0; i < cells.size(); i += 3) {
    const auto part = [&](int word) { return static_cast<std::int16_t>(static_cast<int>(cells[i + word])); };
    const Vec3 middle{8 * (part(0) + 0.5f), 0, 8 * (part(1) + 0.5f)};
    append(all, transformed(godot_mesh(scene, "item/" + std::to_string(part(2)) + "/mesh"),
                            make_transform(middle, turns.at(static_cast<int>(cells[i + 2]) >> 16))));
  }
  for (std::size_t at = scene.find("StaticBody3D"); at != std::string::npos; at = scene.find("StaticBody3D", at + 1)) {
    const std::vector<double> n = numbers_after(scene, "transform", at);
    append(all, transformed(godot_mesh(scene, "mesh", at),
                            {{{{n[0], n[1], n[2], n[9]}, {n[3], n[4], n[5], n[10]}, {n[6], n[7], n[8], n[11]}}}}));
  }
  expect_same(transformed(all, to_z_up_metres({.up = {0, 1, 0}})), drawn());
}

}  // namespace
}  // namespace groundwork::test
