// Files as a release wrote them, from our own samples. They are never written again: a new format gets a new file.
#include "groundwork/chunks/query.h"
#include "groundwork/chunks/simulate.h"
#include "groundwork/core/files.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/mesh/edits.h"
#include "groundwork/mesh/io.h"
#include "groundwork/model/model.h"
#include "groundwork/physics/files.h"
#include "groundwork/physics/mass.h"
#include "groundwork/splat/read.h"
#include "groundwork/tiles/neighbourhoods.h"
#include "groundwork/tiles/vox.h"
#include "groundwork/tiles/world.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;

constexpr double kRoomsAreaM2 = 327.869;

class Release010 : public testing::Test {
 protected:
  // A copy, since some readers write beside their input.
  Release010() { fs::copy(source_dir() / "tests/compatibility/0.1.0", folder_.path(), fs::copy_options::recursive); }

  TempDir folder_;
};

TEST_F(Release010, MeshesKeepTheirTrianglesFramesAndStamps) {
  const Mesh ply = read_mesh(folder_ / "rooms.collision.ply").mesh;
  EXPECT_EQ(ply.vertices.at(0), (Vec3{0.00896275f, 0.02907753f, 0.022199571f}));
  EXPECT_EQ(ply.triangles.size(), 200);
  EXPECT_NEAR(surface_area(ply), kRoomsAreaM2, 0.001);
  for (const std::string extension : {".ply", ".obj", ".glb"}) {
    SCOPED_TRACE(extension);
    const MeshFile file = read_mesh(folder_ / ("rooms.collision" + extension));
    EXPECT_EQ(transformed(file.mesh, file.from_scan.inverse()), ply);
    EXPECT_EQ(file.frame.value_or(Frame{{}, 0}).up, (extension == ".glb" ? Vec3{0, 1, 0} : Vec3{0, 0, 1}));
    const MeshOutputState state = inspect_mesh_output(file.files.at(0));
    EXPECT_EQ(state.origin, MeshOrigin::kCache);
    EXPECT_EQ(state.stamp.key, "933b1c064ad230002f1e1f2ed149ebc4");
    EXPECT_TRUE(state.stamp.note.starts_with(R"({"splats":141958,)") && state.stamp.note.ends_with("1e-06}"));
  }
}

TEST_F(Release010, ChunksAreSoundAndAnswerQueries) {
  const LciFile file(folder_ / "rooms.lci");
  EXPECT_NO_THROW(file.verify());
  EXPECT_TRUE(is_own_lci(file.path()));
  EXPECT_EQ(file.cells().size(), 6);
  EXPECT_EQ(file.grid().cell_m[0], 5);
  EXPECT_EQ(unpack(file).triangles.size(), 374);
  EXPECT_NEAR(surface_area(unpack(file)), kRoomsAreaM2, 0.001);
  EXPECT_NEAR(find_ground(file, {5, 2.5f, 1}).contact.value_or(Contact{{0, 0, 9}, {}, 0, {}, 0}).point.z, 0, 0.1);
}

TEST_F(Release010, TheStampOfChunksStillMarksThemAsOurs) {
  const auto generate = [&] {
    return run("gscollide", {"generate", folder_ / "cut.ply", "-o", folder_ / "rooms.lci"});
  };
  // The output is claimed before the splats are decoded, and these are cut short.
  write_file(folder_ / "cut.ply", read_bytes(folder_ / "splats.ply").substr(0, 1000));
  EXPECT_EQ(generate().exit_code, 3);
  fs::remove(folder_ / "rooms.lci.groundwork.json");
  EXPECT_EQ(generate().exit_code, 1);
}

TEST_F(Release010, SplatsAgreeInEveryFormat) {
  const Splats ply = read_splats({folder_ / "splats.ply"}, {SplatDetail::kHarmonics}).splats;
  EXPECT_EQ(bounds(ply).min, (Vec3{-169.12914f, -159.96147f, -143.0608f}));
  for (const char* name : {"splats.spz", "splats.sog", "streamed"}) {
    const Splats other = read_splats({folder_ / name}, {SplatDetail::kHarmonics}).splats;
    ASSERT_EQ(other.size(), 60) << name;
    for (std::size_t i = 0; i < other.size(); ++i) {
      const auto is_it = [&](Vec3 mean) { return length(mean - other.means[i]) < 0.05f; };
      const std::size_t twin = std::find_if(ply.means.begin(), ply.means.end(), is_it) - ply.means.begin();
      ASSERT_LT(twin, ply.size()) << name;
      EXPECT_NEAR(length(other.sigmas[i]) / length(ply.sigmas[twin]), 1, 0.04) << name;
      EXPECT_NEAR(other.opacities[i], ply.opacities[twin], 0.005) << name;
      EXPECT_LT(length(other.dc[i] - ply.dc[twin]), 0.03f) << name;
    }
  }
  EXPECT_EQ(read_splats({folder_ / "streamed"}, {.level = 1}).splats.size(), 30);
}

TEST_F(Release010, ChainsKeepTheirLevelsAndDistances) {
  const LodManifest chain = read_manifest(folder_ / "chain.lod.json");
  EXPECT_EQ(select_level(chain, 1812), 0);
  EXPECT_EQ(select_level(chain, 1813), 1);
  EXPECT_EQ(select_level(chain, 12154), 2);
  EXPECT_EQ(chain.levels.at(1).error.max, 1.9382927);
  for (const std::size_t level : {0, 1}) {
    const Model model(folder_ / chain.levels[level].file, level);
    EXPECT_EQ(model.drawn_triangles(model.geometry()), level == 0 ? 200 : 100);
  }
  const LodManifest splats = read_manifest(folder_ / "streamed/lod-meta.lod.json");
  EXPECT_EQ(splats.kind, LodKind::kSplats);
  EXPECT_EQ(splats.levels.at(1).count, 30);
}

TEST_F(Release010, TileSetsCachesAndWorldsStillFit) {
  const tiles::TileSet set = tiles::read_tileset(folder_ / "roads/tileset.json");
  EXPECT_EQ(count_pairs(set, 0), 61);
  const tiles::CachedBake baked = load_or_bake(set);
  EXPECT_TRUE(baked.cached);
  EXPECT_EQ(baked.neighbourhoods.tables.at(0).bits, bake(set, 2).tables[0].bits);
  const tiles::World world = read_world(folder_ / "roads/world.json", set);
  EXPECT_TRUE(verify(set, world).valid());
  EXPECT_EQ(name_of(set, world[{3, 1, 0}]), "bend@2");
  const tiles::Block voxels = tiles::read_vox(folder_ / "roads/world.vox");
  EXPECT_EQ(voxels.size, (tiles::Int3{80, 64, 1}));
  EXPECT_EQ(std::count(voxels.colours.begin(), voxels.colours.end(), 0), 0);
}

TEST_F(Release010, ABuildStampIsUpToDateOrStaleButNeverAnError) {
  const Outcome outcome = run("tileworld", {"import", folder_ / "roads/tiles", "-o", folder_ / "roads/imported.json"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(tiles::read_tileset(folder_ / "roads/imported.json").oriented.size(), 11);
}

TEST_F(Release010, EditsAndCameraPathsMeanTheSame) {
  Edits edits;
  read_edits(folder_ / "edits.json", edits);
  EXPECT_NEAR(bounds(surface_of(edits.clips.keep.at(0))).max.y, 6, 1e-5);
  EXPECT_EQ(std::get<SphereVolume>(edits.clips.remove.at(0)).radius, 0.5f);
  EXPECT_EQ(std::get<CylinderVolume>(edits.clips.remove.at(1)).to, (Vec3{3, 1, 2}));
  EXPECT_EQ(edits.clips.sections.at(0).point.z, 2.4f);
  EXPECT_NEAR(surface_area(surface_of(edits.additions)), 8.4 + 4 * kRoomsAreaM2, 0.01);
  const std::vector<Waypoint> path = read_camera_path(folder_ / "camera-path.json");
  EXPECT_EQ(path.at(1).position, (Vec3{500, 40, 2}));
  EXPECT_TRUE(path[1].teleport && !path[0].teleport);
}

TEST_F(Release010, BodiesKeepTheirShapesMassAndResponses) {
  const Body body = read_physics_file(folder_ / "rooms.physics.json");
  ASSERT_EQ(body.shapes.size(), 3);
  EXPECT_EQ(std::get<HullShape>(body.shapes[0].geometry).mesh.vertices.size(), 8);
  EXPECT_NEAR(mass_properties(body).volume_m3, 296.58, 0.5);
  for (const BodyProperties& properties : {body.properties, read_body_properties(folder_ / "rooms.body.json")}) {
    EXPECT_TRUE(properties.simulate);
    EXPECT_EQ(properties.mass_kg, 12);
    EXPECT_EQ(properties.material.friction, 0.25f);
    EXPECT_EQ(properties.gravity.vector_m_s2, (Vec3{0, -1.5f, 0}));
    EXPECT_EQ(filter_of(properties).responses.at("Camera"), Response::kIgnore);
  }
}

TEST_F(Release010, JsonFilesFitTheSchemasOfToday) {
  for (const auto& [schema, name] : {std::pair("body", "rooms.body.json"),
                                     {"camera-path", "camera-path.json"},
                                     {"edits", "edits.json"},
                                     {"lci-stamp", "rooms.lci.groundwork.json"},
                                     {"lod", "chain.lod.json"},
                                     {"physics", "rooms.physics.json"},
                                     {"sog-lod-meta", "streamed/lod-meta.json"},
                                     {"sog-meta", "streamed/0_0/meta.json"},
                                     {"stamp", "roads/.imported.json.stamp.json"},
                                     {"tile-world", "roads/world.json"},
                                     {"tileset", "roads/tileset.json"}}) {
    EXPECT_TRUE(fits_schema(schema, read_bytes(folder_ / name))) << name;
  }
}

}  // namespace
}  // namespace groundwork::test
