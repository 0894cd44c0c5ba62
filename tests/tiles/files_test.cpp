#include <bit>
#include <set>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/io.h"
#include "groundwork/tiles/diagnose.h"
#include "groundwork/tiles/export.h"
#include "groundwork/tiles/import.h"
#include "groundwork/tiles/vox.h"
#include "sets.h"
#include "support/schema.h"

namespace groundwork::test {
namespace {

using namespace tiles;

constexpr Rgba kRed{255, 0, 0}, kBlue{0, 0, 255};

TEST(TileSet, TheSamplesFitTheSchemaAndMergeEqualTurns) {
  for (const char* name : {"roads", "harbour"}) {
    const TileSet set = sample_set(name);
    EXPECT_TRUE(fits_schema("tileset", read_bytes(set.file)));
    EXPECT_FALSE(diagnose(set).has_faults());
  }
  const TileSet roads = sample_set("roads");
  EXPECT_EQ(roads.oriented.size(), 1 + 2 + 4 + 4);
  EXPECT_EQ(count_pairs(roads, 0), 6 * 6 + 5 * 5);
  EXPECT_EQ(select_tiles(roads, "*,!bend,!straight@1").size(), 6);
  EXPECT_FALSE(fits_schema("tileset", R"({"version": 1, "tiles": [{"name": "a", "weight": -1}]})"));
}

TEST(TileSet, RulesTurnWithTheirTiles) {
  const TileSet set =
      set_of(R"("adjacency": "pairs", "tiles": [{"name": "a", "symmetry": "T"}, {"name": "b", "symmetry": "X"}],
      "allowed": [["a@1", "+x", "b"], ["b", "+x", "b"]], "forbidden": [["b", "-y", "b"]])");
  EXPECT_TRUE(fits(set, "a@1", 1, "b"));
  EXPECT_TRUE(fits(set, "a@2", 2, "b"));
  EXPECT_FALSE(fits(set, "a@0", 1, "b"));
  EXPECT_EQ(count_pairs(set, 0), 2);
}

TEST(TileSet, TilesOfSeveralCellsStayWhole) {
  const TempDir dir;
  Image house(6, 3, kBlue);
  house.at(1, 1) = kRed;
  write_png(dir / "house.png", house);
  write_png(dir / "lawn.png", Image(3, 3, kBlue));
  const TileSet set = set_of(R"("rotate": true, "tiles": [{"name": "lawn", "image": "lawn.png"},
      {"name": "house", "image": "house.png", "cells": [2, 1]}])",
                             dir / "set.json");
  ASSERT_EQ(set.oriented.size(), 9);
  const Neighbourhoods baked = bake(set, 2);
  const std::vector<std::size_t> counts = count_tiles(set, generate(set, settings_of({15, 13, 1}, 1, &baked)).world);
  for (int first = 1; first < 9; first += 2) {
    EXPECT_GT(counts[first], 0);
    EXPECT_EQ(counts[first], counts[first + 1]);
  }
  EXPECT_FALSE(verify(set, {.size = {1, 1, 1}, .cells = {1}}).valid());
}

TEST(TileSet, BadInputNamesTheFileAndTheKey) {
  const TempDir dir;
  write_png(dir / "a.png", Image(3, 3));
  write_png(dir / "b.png", Image(4, 4));
  const std::string start = R"("tiles": [{"name": "a", "image": "a.png")";
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {R"(}, {"name": "b", "image": "b.png"}])", "tiles[1].image: 'b.png' has a size of 4 x 4"},
           {R"(}, {"name": "b", "image": "gone.png"}])", "tiles[1].image: "},
           {R"(}, {"name": "a"}])", "tiles[1].name: 'a' is used twice"},
           {R"(, "wieght": 1}])", "tiles[0]: unknown key 'wieght'"},
           {R"(, "weight": -1}])", "tiles[0].weight: "},
           {R"(, "rect": [1, 1, 3, 3]}])", "tiles[0].rect: "},
           {R"(}], "forbidden": [["a", "+x", "z"]])", "forbidden[0][2]: unknown tile 'z'"},
           {R"(}], "allowed": [["a", "+z", "a"]])", "allowed[0][1]: unknown side"}}) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, "set.json: " + entry.second,
                       [&] { set_of(start + entry.first, dir / "set.json"); }));
  }
}

TEST(Check, NamesTheNearestMissAndItsPixel) {
  const TempDir dir;
  Image flawed(4, 4, kBlue);
  flawed.at(3, 1) = kRed;
  write_png(dir / "tiles/flawed_prior0.5.png", flawed);
  write_png(dir / "tiles/plain.PNG", Image(4, 4, kBlue));
  const TileSet set = import_tileset(dir / "tiles", dir / "far/away/set.json");
  EXPECT_EQ(set.oriented[0].weight, 0.5);
  const Diagnosis diagnosis = diagnose(set);
  ASSERT_EQ(diagnosis.unmatched.size(), 1);
  const NearMiss miss = diagnosis.unmatched[0].nearest.value();
  EXPECT_EQ(diagnosis.unmatched[0].side, 1);
  EXPECT_EQ(miss.differences, 1);
  EXPECT_EQ(miss.voxel, (Int3{3, 1, 0}));
  EXPECT_EQ(text_of(miss.colour), "#ff0000");
  EXPECT_EQ(diagnosis.unplaceable, select_tiles(set, "flawed*"));
}

TEST(Import, AKitGetsSocketsFromItsOutlines) {
  const TempDir dir;
  const auto piece = [&](const std::string& name, const std::vector<Box>& boxes) {
    Mesh mesh;
    for (const Box& box : boxes) append(mesh, surface_of(BoxVolume{box.centre(), box.size(), {}}));
    MeshWriteSettings settings;
    settings.frame = Frame{};
    write_mesh(dir / "kit" / (name + ".glb"), mesh, settings);
  };
  const Box floor{{-1, -1, 0}, {1, 1, 0.1f}};
  piece("floor", {floor});
  piece("split", {{{-1, -1, 0}, {0, 1, 0.1f}}, {{0, -1, 0}, {1, 1, 0.1f}}, {{0.2f, 0.3f, 0.1f}, {0.4f, 0.4f, 1}}});
  piece("wall", {floor, {{-1, 0.4f, 0.1f}, {1, 0.6f, 1.5f}}});
  piece("post", {{{0.1f, 0.5f, 0}, {0.3f, 0.6f, 2}}});
  const TileSet set =
      import_tileset(dir / "kit", dir / "set.json", {.subset = "", .cell_size_m = Vec3{2, 2, 2}, .mirror = true});
  EXPECT_TRUE(fits_schema("tileset", read_bytes(set.file)));
  EXPECT_EQ(select_tiles(set, "floor").size(), 1);
  EXPECT_TRUE(fits(set, "floor", 1, "split@0"));
  EXPECT_TRUE(fits(set, "wall@0", 1, "wall@0"));
  EXPECT_TRUE(fits(set, "wall@1", 3, "wall@1"));
  EXPECT_FALSE(fits(set, "wall@0", 1, "wall@2"));
  EXPECT_FALSE(fits(set, "wall@0", 1, "floor"));
  for (const TileId a : select_tiles(set, "post")) {
    for (const TileId b : select_tiles(set, "post")) EXPECT_EQ(set.fits(a, 5, b), a == b);
  }

  GenerateSettings settings = settings_of({7, 6, 1}, 2);
  settings.constraints.ground = select_tiles(set, "!post");
  const World world = generate(set, settings).world;
  write_world(dir / "world.glb", set, world);
  const Mesh collision = collision_mesh(set, world);
  EXPECT_EQ(bounds(collision).max.x, 14);
  EXPECT_EQ(centres_of(transformed(read_mesh(dir / "world.glb").mesh, to_z_up_metres({.up = {0, 1, 0}}))),
            centres_of(collision));
  const std::string glb = read_bytes(dir / "world.glb");
  EXPECT_LE(GltfFile(glb, "world.glb").json()["meshes"].size(), 3);
}

TEST(Import, TiledFlipsComeBackInTheMap) {
  const TempDir dir;
  Image sheet(2, 2, kBlue);
  sheet.at(1, 0) = kRed;
  write_png(dir / "sheet.png", sheet);
  write_file(dir / "t.tsx", R"(<tileset tilewidth="2" tileheight="2" columns="1"><image source="sheet.png"/>
      <transformations hflip="1" rotate="1"/><wangsets><wangset name="w"><wangcolor/><wangcolor/>
      <wangtile tileid="0" wangid="0x10101022"/></wangset></wangsets></tileset>)");
  const TileSet set = import_tileset(dir / "t.tsx", dir / "set.json");
  ASSERT_EQ(set.oriented.size(), 8);
  write_world(dir / "maps/map.tmj", set, {.size = {8, 1, 1}, .cells = {0, 1, 2, 3, 4, 5, 6, 7}});
  const JsonValue map = JsonValue::read(dir / "maps/map.tmj");
  EXPECT_EQ(map["tilesets"].at(0)["source"].string(), "../t.tsx");
  for (int tile = 0; tile < 8; ++tile) {
    const std::uint64_t value = map["layers"].at(0)["data"].at(tile).whole();
    Int3 red = value >> 29 & 1 ? Int3{0, 1, 0} : Int3{1, 0, 0};
    red[0] ^= value >> 31 & 1;
    red[1] ^= value >> 30 & 1;
    EXPECT_EQ(text_of(set.oriented[tile].look[red]), "#ff0000") << tile;
  }
}

TEST(Import, TheSharedSetsHaveTheirCheckFigures) {
  SKIP_WITHOUT_SHARED_DATA();
  struct Row {
    const char *source, *subset;
    std::size_t oriented, along_x, along_z;
  };
  const TempDir dir;
  for (const Row& row : {Row{"wfc/Knots.xml", "", 13, 89, 0},
                         {"wfc/Knots.xml", "Standard", 9, 41, 0},
                         {"wfc/Castle.xml", "", 29, 170, 0},
                         {"wfc/Circuit.xml", "", 40, 448, 0},
                         {"wfc/Circuit.xml", "Turnless", 36, 340, 0},
                         {"wfc/Summer.xml", "", 40, 153, 0},
                         {"wfc/Rooms.xml", "", 28, 113, 0},
                         {"voxel/dungeon", "", 106, 1556, 5982},
                         {"voxel/stairs", "", 42, 354, 800},
                         {"voxel/woods", "", 82, 858, 6724},
                         {"tiled/desert.tsx", "", 48, 426, 0},
                         {"tiled/wangblob.tsx", "Blob", 49, 547, 0}}) {
    SCOPED_TRACE(row.source);
    const TileSet set = import_tileset(shared_dir() / "data/tiles" / row.source, dir / "set.json",
                                       {.subset = row.subset, .cell_size_m = {}});
    EXPECT_TRUE(fits_schema("tileset", read_bytes(set.file)));
    EXPECT_EQ(set.oriented.size(), row.oriented);
    EXPECT_EQ((std::array{count_pairs(set, 0), count_pairs(set, 1), count_pairs(set, 2)}),
              (std::array{row.along_x, row.along_x, row.along_z}));
    const Neighbourhoods baked = bake(set, 2);
    GenerateSettings settings = settings_of(set.dimensions == 2 ? Int3{48, 48, 1} : Int3{12, 12, 6}, 1, &baked);
    EXPECT_FALSE(generate(set, settings).failure);
    settings.wrap = {true, true, false};
    EXPECT_FALSE(generate(set, settings).failure);
  }
}

TEST(Vox, ReadsRealScenes) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, size, filled] : {std::tuple{"placeholder", Int3{2, 2, 2}, 4},
                                           {"chr_sol", {20, 21, 20}, 294},
                                           {"deer", {26, 9, 27}, 355},
                                           {"axes", {260, 287, 199}, 12452},
                                           {"test_multiple_model_scene", {106, 106, 16}, 12926}}) {
    const Raster raster = read_vox(shared_dir() / "data/tiles/vox-files" / (std::string(name) + ".vox"));
    EXPECT_EQ(raster.size, size);
    EXPECT_EQ(raster.colours.size() - std::count(raster.colours.begin(), raster.colours.end(), 0), filled);
  }
}

TEST(Vox, ATruncatedFileIsRefused) {
  const TempDir dir;
  const std::string whole = read_bytes(source_dir() / "samples/tiles/harbour/roof_aaar.vox");
  for (std::size_t size = 0; size < whole.size(); size += 37) {
    write_file(dir / "cut.vox", whole.substr(0, size));
    EXPECT_TRUE(throws(ErrorKind::kBadInput, "cut.vox", [&] { read_vox(dir / "cut.vox"); }));
  }
}

TEST(Export, VoxelsJsonAndCollisionShowTheSameWorld) {
  const TempDir dir;
  const TileSet set = sample_set("harbour");
  GenerateSettings settings = settings_of({27, 2, 3}, 4);
  settings.constraints.ground = select_tiles(set, "ground*");
  const World world = generate(set, settings).world;
  write_world(dir / "w.json", set, world);
  EXPECT_TRUE(fits_schema("tile-world", read_bytes(dir / "w.json")));
  EXPECT_EQ(read_world(dir / "w.json", set), world);

  write_world(dir / "w.VOX", set, world);
  const Raster voxels = read_vox(dir / "w.VOX");
  ASSERT_EQ(voxels.size, (Int3{271, 21, 31}));
  std::size_t wrong = 0;
  for_each_cell({{}, world.size}, [&](Int3 cell) {
    for_each_cell({{}, set.tile_size}, [&](Int3 at) {
      wrong += voxels[{10 * cell[0] + at[0], 10 * cell[1] + at[1], 10 * cell[2] + at[2]}] !=
               set.oriented[world[cell]].look[at];
    });
  });
  EXPECT_EQ(wrong, 0);

  // Only a closed surface that faces outward encloses the volume of the voxels.
  const Mesh mesh = collision_mesh(set, world);
  double enclosed = 0;
  for (const Triangle& triangle : mesh.triangles)
    enclosed += dot(mesh.vertices[triangle[0]], area_normal(mesh, triangle)) / 6;
  const double filled = voxels.colours.size() - std::count(voxels.colours.begin(), voxels.colours.end(), 0);
  EXPECT_NEAR(enclosed / (0.4 * 0.4 * 0.4), filled, 1);
  EXPECT_LT(mesh.triangles.size(), surface_area(mesh) / (0.4 * 0.4) / 2);
}

TEST(Export, APictureAndAMapShowEachCellsTile) {
  const TempDir dir;
  const TileSet set = sample_set("roads");
  const World world = generate(set, settings_of({7, 5, 1}, 1)).world;
  write_world(dir / "w.png", set, world);
  write_world(dir / "w.tmj", set, world);
  const Image picture = read_png(dir / "w.png"), atlas = read_png(dir / "w.tiles.png");
  ASSERT_EQ(picture.width, 7 * 16);
  const JsonValue map = JsonValue::read(dir / "w.tmj");
  const int columns = static_cast<int>(map["tilesets"].at(0)["columns"].whole());
  const std::vector<double> data = map["layers"].at(0)["data"].numbers(35);
  for_each_cell({{}, {picture.width, picture.height, 1}}, [&](Int3 at) {
    const Int3 cell{at[0] / 16, at[1] / 16, 0}, pixel{at[0] % 16, at[1] % 16, 0};
    const int tile = static_cast<int>(data[index_of(cell, world.size)]) - 1;
    ASSERT_EQ(std::bit_cast<Colour>(picture.at(at[0], at[1])), set.oriented[world[cell]].look[pixel]);
    ASSERT_EQ(picture.at(at[0], at[1]), atlas.at(tile % columns * 16 + pixel[0], tile / columns * 16 + pixel[1]));
  });
}

}  // namespace
}  // namespace groundwork::test
