#include "groundwork/lod/mesh_chain.h"

#include <nlohmann/json.hpp>

#include <set>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/samples/cover.h"
#include "models.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using Json = nlohmann::json;

std::vector<MeshLevel> chain_of(const Model& model, std::vector<double> triangles, bool lock_border = false) {
  return build_mesh_chain(model, {{LodTargets::kCounts, std::move(triangles)}, lock_border});
}

Json document_of(const std::string& glb) { return Json::parse(split_glb(glb, {}).json); }

Mesh tube_of(const Geometry& geometry) {
  Mesh tube = geometry[0];
  append(tube, geometry[1]);
  return tube;
}

class Rig : public testing::Test {
 protected:
  TempDir folder_;
  Model model_{write_rigged_model(folder_.path())};
};

TEST_F(Rig, BudgetsCountEveryInstanceAndErrorsRise) {
  const std::vector<double> budgets{5000, 4096, 1500, 300, 40, 3};
  const std::vector<MeshLevel> levels = chain_of(model_, budgets);
  EXPECT_TRUE(levels[0].geometry == model_.geometry() && levels[1].geometry == model_.geometry());
  EXPECT_EQ(levels[1].error.max, 0);
  for (std::size_t i = 2; i < levels.size(); ++i) {
    EXPECT_EQ(levels[i].triangles, model_.posed(levels[i].geometry).triangles.size());
    EXPECT_LE(levels[i].triangles, budgets[i]);
    EXPECT_GE(levels[i].triangles + 4, budgets[i]);
    EXPECT_GT(levels[i].error.mean, levels[i - 1].error.mean);
    EXPECT_GE(levels[i].error.max, levels[i].error.p99);
  }
  EXPECT_LT(levels[2].error.max, 0.02);
}

TEST_F(Rig, AttributesStayWhereTheyWere) {
  const Geometry geometry = chain_of(model_, {400})[0].geometry;
  for (const Primitive& primitive : {geometry[0], geometry[1]}) {
    ASSERT_GT(primitive.triangles.size(), 50u);
    for (std::size_t v = 0; v < primitive.vertices.size(); ++v) {
      const float y = primitive.vertices[v].y;
      EXPECT_NEAR(primitive.find("TEXCOORD_0")->of(v)[1], y / 2, 0.01f);
      EXPECT_NEAR(primitive.find("COLOR_0")->of(v)[0], y / 2, 0.03f);
      EXPECT_NEAR(primitive.find("POSITION", 0)->of(v)[0], y / 10, 0.005f);
      float of_chest = 0;
      for (int k = 0; k < 4; ++k)
        of_chest += primitive.find("JOINTS_0")->of(v)[k] * primitive.find("WEIGHTS_0")->of(v)[k];
      EXPECT_NEAR(of_chest, std::clamp(2 * y - 1.5f, 0.f, 1.f), 0.12f);
    }
    // No triangle reaches across the texture's seam.
    for (const auto& [a, b, c] : primitive.triangles) {
      const auto u = [&](std::uint32_t v) { return primitive.find("TEXCOORD_0")->of(v)[0]; };
      EXPECT_LT(std::max({u(a), u(b), u(c)}) - std::min({u(a), u(b), u(c)}), 0.3f);
    }
  }
}

TEST_F(Rig, NoCrackOpensAndLockedBordersStayExactly) {
  const Mesh tube = tube_of(chain_of(model_, {300}, true)[0].geometry);
  EXPECT_EQ(count_defects(tube).boundary_edges, 64u);  // the two ends, and nothing between the primitives
  std::set<std::array<float, 3>> kept;
  for (const Vec3 v : tube.vertices) kept.insert({v.x, v.y, v.z});
  for (const Vec3 v : tube_of(model_.geometry()).vertices)
    EXPECT_TRUE((v.y > 0 && v.y < 2) || kept.contains({v.x, v.y, v.z}));
  EXPECT_TRUE(throws(ErrorKind::kCheckFailed, "locked borders", [&] { chain_of(model_, {20}, true); }));
}

TEST_F(Rig, ErrorTargetsAreMetWithFewTriangles) {
  const std::vector<MeshLevel> levels = build_mesh_chain(model_, {{LodTargets::kErrors, {0, 0.01, 0.05}}});
  EXPECT_EQ(levels[0].triangles, 4096u);
  EXPECT_LE(levels[1].error.max, 0.01);
  EXPECT_LE(levels[2].error.max, 0.05);
  EXPECT_GT(levels[2].error.max, 0.025);
  EXPECT_LT(levels[2].triangles, levels[1].triangles / 2);
}

TEST_F(Rig, AllElseIsKeptInEveryLayout) {
  const std::vector<Geometry> levels{model_.geometry(), chain_of(model_, {500})[0].geometry};
  const Json source = Json::parse(read_bytes(folder_ / "rig.gltf"));
  const std::string split = model_.to_glb(levels[1]), msft = model_.to_glb_with_msft_lod(levels, {0.2, 0.01});
  const std::string unity = model_.to_glb_with_lod_nodes(levels);
  for (const std::string& glb : {split, msft, unity}) {
    const Json json = document_of(glb);
    for (const char* key : {"materials", "skins", "scenes", "textures"}) EXPECT_EQ(json[key], source[key]) << key;
    EXPECT_EQ(json["nodes"][0]["extensions"], source["nodes"][0]["extensions"]);
    EXPECT_EQ(json["animations"][0]["channels"].size(), glb == split ? 2u : 3u);  // each level's morph is animated
    write_file(folder_ / "out/level.glb", glb);
    const Model read_back(folder_ / "out/level.glb", glb == split ? std::nullopt : std::optional<std::size_t>(1));
    EXPECT_TRUE(read_back.posed(read_back.geometry()) == model_.posed(levels[1]));
    EXPECT_EQ(read_back.base_colours()[0].texture->at(0, 0), (Rgba{200, 120, 40}));
  }
  EXPECT_EQ(document_of(split)["nodes"], source["nodes"]);
  EXPECT_LT(split.size(), model_.to_glb(model_.geometry()).size() / 3);
  EXPECT_EQ(document_of(unity)["nodes"][6]["name"], "Tube \"x\"_LOD1");
  EXPECT_EQ(document_of(msft)["nodes"][5]["extensions"]["MSFT_lod"]["ids"], Json::array({6}));
}

TEST_F(Rig, FaultsAreNamed) {
  const auto read = [&] { const Model model(folder_ / "rig.gltf"); };
  std::filesystem::remove(folder_ / "skin tone.png");
  EXPECT_NE(Model(folder_ / "rig.gltf").warnings().at(0).find("skin tone.png"), std::string::npos);
  write_file(folder_ / "rig.bin", read_bytes(folder_ / "rig.bin").replace(0, 4, "\xff\xff\x01\x01"));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "out of range", read));
  std::filesystem::remove(folder_ / "rig.bin");
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "rig.bin", read));
  write_file(folder_ / "rig.gltf", R"({"asset": {"version": "2.0"}})");
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "no triangles", read));
}

TEST_F(Rig, ADamagedDocumentGivesAChainOrAnError) {
  const Json flat = Json::parse(read_bytes(folder_ / "rig.gltf")).flatten();
  const std::vector<Json> junk{nullptr, -1, 1, 99999, "x", 1e30, true};
  Random random(2);
  int refused = 0;
  for (int round = 0; round < 150; ++round) {
    Json damaged = flat.unflatten();
    Json::json_pointer place(std::next(flat.begin(), random.below(flat.size())).key());
    if (round % 3 == 0 && !place.parent_pointer().empty()) place.pop_back();
    damaged[place] = junk[random.below(junk.size())];
    write_file(folder_ / "rig.gltf", damaged.dump());
    try {
      const Model model(folder_ / "rig.gltf");
      model.base_colours();
      model.to_glb(Geometry(model.geometry().size()));
      model.to_glb_with_lod_nodes({model.geometry(), model.geometry()});
    } catch (const Error& error) {
      refused += error.kind() == ErrorKind::kBadInput;
    }
  }
  EXPECT_GT(refused, 30);
}

TEST(MeshChain, ManyFacetedPartsMeetAnyBudgetAndTheLargestStay) {
  Random random(3);
  Mesh crates = samples::mesh_of(Box{{0, 0, -3}, {10, 10, -1}});
  for (int i = 0; i < 200; ++i) {
    const Vec3 corner{random.uniform(0, 10), random.uniform(0, 10), 0};
    append(crates, samples::mesh_of(Box{corner, corner + Vec3{0.1f, 0.1f, 0.1f}}));
  }
  const TempDir folder;
  for (const char* name : {"crates.obj", "crates.ply"}) {
    write_mesh(folder / name, crates);
    const Model model(folder / name);
    const MeshLevel level = chain_of(model, {600, 14}).back();
    EXPECT_LE(level.triangles, 14u);
    EXPECT_NEAR(surface_area(model.posed(level.geometry)), 280, 3);
  }
}

TEST(MeshChain, AFlatGridLosesNothing) {
  Mesh grid;
  for (int i = 0; i < 400; ++i)
    append(grid, samples::mesh_of(
                     samples::Quad{{static_cast<float>(i % 20), std::floor(i / 20.f), 0}, {1, 0, 0}, {0, 1, 0}}));
  const TempDir folder;
  write_mesh(folder / "grid.ply", grid);
  const Model model(folder / "grid.ply");
  for (const MeshLevel& level : chain_of(model, {100, 2})) {
    EXPECT_LT(level.error.max, 1e-3);
    EXPECT_NEAR(surface_area(model.posed(level.geometry)), 400, 0.05);
  }
}

}  // namespace
}  // namespace groundwork::test
