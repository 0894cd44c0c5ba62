#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/clip.h"
#include "groundwork/mesh/io.h"
#include "groundwork/tiles/diagnose.h"
#include "groundwork/tiles/export.h"
#include "pieces/boxes.h"
#include "pieces/dressing.h"
#include "set/orientation.h"
#include "sets.h"
#include "support/schema.h"

namespace groundwork::test {
namespace {

using namespace tiles;
namespace fs = std::filesystem;

std::map<std::string, std::string> notes_of(const Imported& imported) {
  std::map<std::string, std::string> notes;
  for (const KitPiece& piece : imported.pieces) notes[piece.name] = piece.note;
  return notes;
}

bool is_in(const TileSet& set, const std::string& list, TileId tile) {
  return std::ranges::count(select_tiles(set, list), tile) > 0;
}

// How many cells of the list can be reached from its first through sides with the socket `road`.
std::size_t joined_roads(const TileSet& set, const World& world, std::size_t first) {
  std::set<Int3> seen{place_of(first, world.size)};
  for (std::vector<Int3> waiting{*seen.begin()}; !waiting.empty();) {
    const Int3 at = waiting.back();
    waiting.pop_back();
    for (int side = 0; side < 4; ++side) {
      const Int3 next = beside(at, side);
      if (set.oriented[world[at]].sockets[side] == "road" && Region{{}, world.size}.contains(next) &&
          seen.insert(next).second)
        waiting.push_back(next);
    }
  }
  return seen.size();
}

void expect_towns(const TileSet& set) {
  EXPECT_FALSE(diagnose(set).has_faults());
  EXPECT_EQ(find_visible_seams(set).size(), 0);
  for (int seed = 0; seed < 6; ++seed) {
    const World world = world_of(set, {24, 24 - seed, 1}, seed);
    std::vector<std::size_t> roads;
    std::size_t buildings = 0;
    for_each_cell({{}, world.size}, [&](Int3 at) {
      if (is_in(set, "roads", world[at])) roads.push_back(index_of(at, world.size));
      if (!is_in(set, "buildings", world[at])) return;
      ++buildings;
      const Int3 before_door = beside(at, oriented_side(3, set.oriented[world[at]].orientation, 2));
      EXPECT_TRUE(Region({{}, world.size}).contains(before_door) && is_in(set, "roads", world[before_door]));
    });
    ASSERT_GT(roads.size(), world.cells.size() / 5);
    EXPECT_GT(buildings, world.cells.size() / 5);
    EXPECT_EQ(joined_roads(set, world, roads[0]), roads.size());
  }
}

TEST(Kit, AVillageGetsOneNetworkOfRoadsWithHousesThatFaceThem) {
  const TempDir dir;
  const Imported imported = import_tiles(sample_kit("village"), dir / "set.json");
  EXPECT_TRUE(fits_schema("tileset", read_bytes(dir / "set.json")));
  EXPECT_EQ(imported.set.cell_size_m.x, 8);
  EXPECT_TRUE(imported.warnings.empty());
  auto notes = notes_of(imported);
  EXPECT_EQ(
      notes["road-bend"] + ", " + notes["inn"] + ", " + notes["pines"] + ", " + notes["van"] + ", " + notes["lamp"],
      "road bend, building, ground, vehicle, lamp");
  EXPECT_TRUE(fits(imported.set, "road-straight@0", 1, "road-bend@0"));
  EXPECT_FALSE(fits(imported.set, "road-straight@0", 1, "lawn"));
  EXPECT_TRUE(fits(imported.set, "road-straight@0", 2, "inn@0"));
  expect_towns(imported.set);
}

TEST(Kit, RealCityKitsGiveTownsWithoutRules) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const auto& [name, width_m] : {std::pair{"kaykit-city", 2}, {"kenney-city", 1}}) {
    const TempDir dir;
    const TileSet set = import_tileset(shared_dir() / "data/kits" / name, dir / "set.json");
    EXPECT_EQ(set.cell_size_m.x, width_m);
    EXPECT_EQ(select_tiles(set, "roads"), select_tiles(set, "road*"));
    EXPECT_EQ(select_tiles(set, "buildings"), select_tiles(set, "building*"));
    expect_towns(set);
  }
}

TEST(Kit, NamesAndFoldersPlayNoPart) {
  for (const char* kit : {"village", "keep"}) {
    const TempDir dir;
    std::map<std::string, std::string> renamed;
    for (const fs::path& file : fs::directory_iterator(sample_kit(kit))) {
      const std::string name =
          file.extension() == ".png" ? "palette" : std::to_string(std::hash<std::string>()(file.stem()));
      renamed[file.stem()] = name;
      write_file(dir / "download/Models/GLB format" / (name + file.extension().string()), read_bytes(file));
    }
    write_png(dir / "download/Preview.png", Image(2, 2));
    auto others = notes_of(import_tiles(dir / "download", dir / "b.json"));
    for (const auto& [name, note] : notes_of(import_tiles(sample_kit(kit), dir / "a.json")))
      EXPECT_EQ(others[renamed[name]], note) << name;
  }
}

TEST(Kit, IncludeAndExcludeTakePatterns) {
  const TempDir dir;
  ImportSettings settings;
  settings.include = {"road*,lawn", "inn.glb"};
  settings.exclude = {"*junction", "*crossing"};
  const TileSet set = import_tileset(sample_kit("village"), dir / "set.json", settings);
  EXPECT_EQ(set.tiles.size(), 4);
  // Without junctions, the road is one loop.
  const World world = world_of(set, {16, 16, 1});
  const auto is_road = [&](TileId tile) { return is_in(set, "roads", tile); };
  EXPECT_EQ(joined_roads(set, world, std::ranges::find_if(world.cells, is_road) - world.cells.begin()),
            std::ranges::count_if(world.cells, is_road));
  settings.exclude = {"castle"};
  EXPECT_TRUE(throws(ErrorKind::kUsage, "'castle' matches no file",
                     [&] { import_tiles(sample_kit("village"), dir / "set.json", settings); }));
}

TEST(Kit, AMissingTextureIsNamed) {
  const TempDir dir;
  fs::copy(sample_kit("village"), dir / "kit");
  fs::remove(dir / "kit/palette.png");
  const Imported imported = import_tiles(dir / "kit", dir / "set.json");
  ASSERT_EQ(imported.warnings.size(), 1);
  EXPECT_NE(imported.warnings[0].find("palette.png"), std::string::npos);
}

TEST(Kit, WallsShareTheirCellsWithFloorsAndEveryRoomHasADoor) {
  const TempDir dir;
  const Imported imported = import_tiles(sample_kit("keep"), dir / "set.json");
  const TileSet& set = imported.set;
  EXPECT_TRUE(fits_schema("tileset", read_bytes(dir / "set.json")));
  EXPECT_EQ(notes_of(imported)["wall-door"], "door, swung open, on a floor");
  EXPECT_EQ(find_visible_seams(set).size(), 0);
  for (const Tile& tile : set.tiles) {
    const Box box = bounds(tile.mesh);
    EXPECT_LT(length(box.min - Vec3{0, 0, -0.2f}) + length(Vec3{box.max.x, box.max.y, 0} - Vec3{4, 4, 0}), 1e-4)
        << tile.name;
  }
  for (int seed = 0; seed < 8; ++seed) {
    const World world = world_of(set, {20 + seed, 17, 1}, seed);
    Constraints reachable;
    reachable.walkable = select_tiles(set, "floors,doors");
    reachable.connected = true;
    EXPECT_TRUE(verify(set, world, reachable).valid());
    EXPECT_GT(std::ranges::count_if(world.cells, [&](TileId tile) { return is_in(set, "doors", tile); }), 8);
    for (int x = 0; x < world.size[0]; ++x) EXPECT_TRUE(is_in(set, "walls", world[{x, 0, 0}]));
  }
}

TEST(Kit, OneWallAndOneFloorAreEnoughWhereverTheirOriginsLie) {
  const TempDir dir;
  MeshWriteSettings settings;
  settings.frame = Frame{};
  write_mesh(dir / "kit/a.glb", surface_of(BoxVolume{{1.5f, 1.5f, -0.05f}, {3, 3, 0.1f}, {}}), settings);
  write_mesh(dir / "kit/b.glb", surface_of(BoxVolume{{0, 1.5f, 1.25f}, {0.3f, 3, 2.5f}, {}}), settings);
  const TileSet set = import_tileset(dir / "kit", dir / "set.json");
  EXPECT_EQ(set.tiles.size(), 6);
  EXPECT_EQ(find_visible_seams(set).size(), 0);
  EXPECT_LT(length(bounds(collision_mesh(set, world_of(set, {12, 12, 1}))).max - Vec3{36, 36, 2.5f}), 1e-3);
}

TEST(Kit, BlocksThatFillACellAreWalls) {
  const TempDir dir;
  MeshWriteSettings settings;
  settings.frame = Frame{};
  write_mesh(dir / "kit/a.glb", surface_of(BoxVolume{{0, 0, -0.05f}, {2, 2, 0.1f}, {}}), settings);
  write_mesh(dir / "kit/b.glb", surface_of(BoxVolume{{0, 0, 1.1f}, {2, 2, 2.2f}, {}}), settings);
  const TileSet set = import_tileset(dir / "kit", dir / "set.json");
  const World world = world_of(set, {16, 16, 1});
  for (const TileId tile : world.cells)
    EXPECT_EQ(bounds(set.tiles[set.oriented[tile].tile].mesh).max.z > 2, is_in(set, "walls", tile));
  EXPECT_GT(std::ranges::count_if(world.cells, [&](TileId tile) { return is_in(set, "doors", tile); }), 4);
}

TEST(Dressing, VariantsFollowTheirWeightsAndPropsTheirChances) {
  const TempDir dir;
  fs::copy(sample_kit("keep"), dir.path());
  const TileSet set =
      set_of(R"("dimensions": 2, "cell_size": 4, "adjacency": "pairs", "allowed": [["a", "+x", "a"], ["a", "+y", "a"]],
    "props": [{"name": "barrel", "mesh": "barrel.glb"}], "tiles": [{"name": "a", "scatter": [{"props": "barrel", "chance": 0.1, "area": [3, 3]}],
    "variants": [{"mesh": "flagstones.glb", "weight": 3}, {"parts": ["planks.glb", "wall.glb"]}]}])",
             dir / "set.json");
  const World world = world_of(set, {50, 40, 1}, 7);
  int walls = 0, barrels = 0;
  for_each_dressed_cell(set, world, false, [&](const DressedCell& cell) {
    walls += cell.parts.size() == 2;
    barrels += static_cast<int>(cell.props.size());
    if (!cell.props.empty()) {
      EXPECT_GT(bounds(mesh_of(cell.props)).min.x, 0.49f);
    }
  });
  EXPECT_NEAR(walls, 500, 60);
  EXPECT_NEAR(barrels, 200, 45);
  write_world(dir / "world.json", set, world);
  EXPECT_TRUE(fits_schema("tile-world", read_bytes(dir / "world.json")));
  EXPECT_EQ(collision_mesh(set, read_world(dir / "world.json", set)), collision_mesh(set, world));
}

TEST(Boxes, KeepADoorwayOpenAndItsWallSolid) {
  Piece wall = *PieceReader().read(sample_kit("keep") / "wall-door.glb");
  wall.nodes.pop_back();
  const std::vector<Box> boxes = fit_boxes(wall.mesh());
  const auto is_solid = [&](Vec3 point) {
    return std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(point); });
  };
  EXPECT_EQ(boxes.size(), 3);
  for (const float x : {-0.6f, 0.0f, 0.6f}) EXPECT_FALSE(is_solid({x, 0, 2}));
  for (const Vec3 point : {Vec3{-1.9f, 0.25f, 0.1f}, {0.8f, 0, 1}, {0, -0.25f, 2.9f}}) EXPECT_TRUE(is_solid(point));
}

TEST(Check, DrawsMeshesWithTheirTextures) {
  const TempDir dir;
  const TileSet set = import_tileset(sample_kit("village"), dir / "set.json");
  write_world(dir / "town.png", set, world_of(set, {10, 10, 1}));
  for (const Image& image : {draw_contact_sheet(set, diagnose(set)), read_png(dir / "town.png")}) {
    const auto count = [&](auto holds) { return std::ranges::count_if(image.pixels, holds); };
    EXPECT_GT(count([](Rgba p) { return p.g > 1.3 * p.r && p.r > 1.3 * p.b; }), 20000);  // lawns
    EXPECT_GT(count([](Rgba p) { return p.r > 2.2 * p.g && p.g > 1.2 * p.b; }), 2000);   // roofs
  }
}

}  // namespace
}  // namespace groundwork::test
