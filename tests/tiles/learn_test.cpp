#include <zlib.h>
#include <zstd.h>

#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "groundwork/core/random.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/diagnose.h"
#include "groundwork/tiles/export.h"
#include "groundwork/tiles/vox.h"
#include "set/orientation.h"
#include "sets.h"
#include "support/schema.h"
#include "tiled/style.h"

namespace groundwork::test {
namespace {

using namespace tiles;
using Values = std::vector<std::uint32_t>;
namespace fs = std::filesystem;

std::string base64_of(std::string_view bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0; };
    text +=
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >>
                                                                               (10 - bit % 8) &
                                                                           63];
  }
  return text.append(-text.size() % 4, '=');
}

std::string csv_of(const Values& values) {
  return listed(values, ",", [](std::uint32_t value) { return std::to_string(value); });
}

std::string data_of(const Values& values, const std::string& form) {
  if (form == "csv") return "<data encoding=\"csv\">\n" + csv_of(values) + "\n</data>";
  if (form == "xml")
    return "<data>" +
           listed(values, "", [](std::uint32_t value) { return "<tile gid=\"" + std::to_string(value) + "\"/>"; }) +
           "</data>";
  std::string bytes(reinterpret_cast<const char*>(values.data()), 4 * values.size()),
      packed(2 * bytes.size() + 100, '\0');
  if (form == "zstd") {
    bytes = packed.substr(0, ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  } else if (!form.empty()) {
    z_stream stream{};
    deflateInit2(&stream, 6, Z_DEFLATED, form == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    bytes = packed.substr(0, stream.total_out);
    deflateEnd(&stream);
  }
  return R"(<data encoding="base64" compression=")" + form + "\">\n   " + base64_of(bytes) + "\n  </data>";
}

// A map of finite layers, as stacks of values by cell.
struct Map {
  explicit Map(const fs::path& path)
      : json(read_tiled(path)),
        size{static_cast<int>(json["width"].whole()), static_cast<int>(json["height"].whole()), 1},
        cells(volume(size)) {
    for (const JsonValue& layer : json["layers"].items()) {
      const Values values = read_layer_data(layer, layer["data"], cells.size());
      for (std::size_t cell = 0; cell < cells.size(); ++cell) cells[cell].push_back(values[cell]);
    }
  }

  // Of the cells that touch, judged by where they are drawn: the two stacks, and the step between them in pixels.
  std::set<std::tuple<Values, Values, std::int64_t, std::int64_t>> pairs() const {
    const TiledGrid grid(json);
    std::set<std::tuple<Values, Values, std::int64_t, std::int64_t>> found;
    for_each_cell({{}, size}, [&](Int3 at) {
      for (const Int3 step : {Int3{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}}) {
        const Int3 next{at[0] + step[0], at[1] + step[1], 0};
        if (!Region{{}, size}.contains(next)) continue;
        const auto a = grid.corner_of(at, size), b = grid.corner_of(next, size);
        const bool is_diagonal = step[0] != 0 && step[1] != 0;
        if (is_diagonal &&
            !(grid.stagger_axis && std::abs(b[0] - a[0]) < grid.cell[0] && std::abs(b[1] - a[1]) < grid.cell[1]))
          continue;
        const Values &own = cells[index_of(at, size)], &other = cells[index_of(next, size)];
        found.insert({own, other, b[0] - a[0], b[1] - a[1]});
        found.insert({other, own, a[0] - b[0], a[1] - b[1]});
      }
    });
    return found;
  }

  std::set<std::vector<Values>> squares(int side) const {
    std::set<std::vector<Values>> found;
    for_each_cell({{}, {size[0] - side + 1, size[1] - side + 1, 1}}, [&](Int3 at) {
      std::vector<Values> square;
      for_each_cell({at, {at[0] + side, at[1] + side, 1}},
                    [&](Int3 cell) { square.push_back(cells[index_of(cell, size)]); });
      found.insert(square);
    });
    return found;
  }

  JsonValue json;
  Int3 size;
  std::vector<Values> cells;
};

class Learn : public testing::Test {
 protected:
  void SetUp() override { write_png(dir_ / "sheet.png", Image(32, 8, {10, 120, 30})); }

  // Sparse specks, some of them flipped, in two layers of 16 x 16.
  fs::path paint(const std::string& grid, const std::string& form, int seed = 1) const {
    Random random(seed);
    std::string text = "<map " + grid + R"( width="16" height="16" tilewidth="8" tileheight="8">)" + tileset_;
    for (const std::uint32_t usual : {1, 0}) {
      Values values(256, usual);
      for (int speck = 0; speck < 14; ++speck)
        values[random.below(256)] = (2 + random.below(2)) | random.below(2) * 0xa0000000;
      text += "<layer name=\"a &amp; &quot;" + std::to_string(usual) + R"(" width="16" height="16">)" +
              data_of(values, form) + "</layer>";
    }
    write_file(dir_ / "map.tmx", text + "</map>");
    return dir_ / "map.tmx";
  }

  TileSet learn(const std::vector<fs::path>& examples, int pattern = 1, std::optional<Int3> tile_size = {}) const {
    TileSet set = learn_tiles(examples, dir_ / "set.json", {tile_size, {}, pattern, {}}).set;
    EXPECT_TRUE(fits_schema("tileset", read_bytes(set.file)));
    return set;
  }

  void expect_only_what_was_painted(const fs::path& example, int pattern) const {
    const TileSet set = learn({example}, pattern);
    write_world(dir_ / "out/world.tmj", set, world_of(set, {21, 19, 1}, 1));
    const Map before(example), after(dir_ / "out/world.tmj");
    EXPECT_EQ(TiledGrid(after.json), TiledGrid(before.json));
    EXPECT_EQ(after.json["layers"].at(0)["name"].string(), before.json["layers"].at(0)["name"].string());
    EXPECT_TRUE(std::ranges::includes(before.pairs(), after.pairs())) << pattern;
    EXPECT_TRUE(std::ranges::includes(before.squares(pattern), after.squares(pattern))) << pattern;
    EXPECT_GT(after.squares(1).size(), 1);
    EXPECT_NO_THROW(learn({dir_ / "out/world.tmj"})) << "its tile sets are found from where it lies";
  }

  const TempDir dir_;
  const std::string tileset_ =
      R"(<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="4"><image source="sheet.png"/></tileset>)";
};

TEST_F(Learn, EveryGridComesBackWithOnlyItsPairsAndPatterns) {
  int seed = 0;
  for (const char* grid : {R"(orientation="orthogonal")", R"(orientation="isometric")",
                           R"(orientation="staggered" staggeraxis="y" staggerindex="odd")",
                           R"(orientation="staggered" staggeraxis="x" staggerindex="even")",
                           R"(orientation="hexagonal" hexsidelength="4" staggeraxis="y" staggerindex="even")",
                           R"(orientation="hexagonal" hexsidelength="4" staggeraxis="x" staggerindex="odd")"}) {
    SCOPED_TRACE(grid);
    for (const int pattern : {1, 2, 3}) expect_only_what_was_painted(paint(grid, "csv", ++seed), pattern);
  }
}

TEST_F(Learn, RealMapsDoToo) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"tiled/desert.tmx", "examples/map.tmx", "examples/isometric_grass_and_water.tmx"}) {
    SCOPED_TRACE(name);
    for (const int pattern : {1, 2}) expect_only_what_was_painted(shared_dir() / "data/tiles" / name, pattern);
  }
}

TEST_F(Learn, EveryEncodingGivesTheSameSet) {
  const std::string expected = read_bytes(learn({paint("", "csv")}).file);
  EXPECT_NE(expected.find("2hd"), std::string::npos);
  for (const char* form : {"xml", "", "zlib", "gzip", "zstd"})
    EXPECT_EQ(read_bytes(learn({paint("", form)}).file), expected) << form;
}

TEST_F(Learn, InfiniteMapsGroupsAndOtherNumberingsJoinUp) {
  write_file(dir_ / "t.tsx",
             R"(<tileset tilewidth="8" tileheight="8" tilecount="4"><image source="sheet.png"/></tileset>)");
  write_file(dir_ / "a.tmx",
             R"(<map infinite="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="t.tsx"/><group><layer>
<data encoding="csv"><chunk x="-2" y="4" width="2" height="1">0,1</chunk><chunk x="0" y="4" width="2" height="1">2,0</chunk></data>
</layer></group><objectgroup name="spawns"/></map>)");
  write_file(dir_ / "b.tmj", R"({"tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 11, "source": "t.tsx"}],
"layers": [{"width": 1, "height": 2, "data": [12, 13]}]})");
  const Imported learnt = learn_tiles({dir_ / "a.tmx", dir_ / "b.tmj"}, dir_ / "set.json");
  EXPECT_EQ(learnt.set.tiles.size(), 3);
  EXPECT_TRUE(fits(learnt.set, "1", 1, "2") && fits(learnt.set, "2", 3, "3"));
  EXPECT_EQ(count_pairs(learnt.set, 0) + count_pairs(learnt.set, 1), 2);
  EXPECT_EQ(learnt.set.oriented[1].weight, 2);
  ASSERT_EQ(learnt.warnings.size(), 2);
  EXPECT_NE(learnt.warnings[0].find("'spawns'"), std::string::npos);
  EXPECT_NE(learnt.warnings[1].find("too few pairs repeat"), std::string::npos);
}

TEST_F(Learn, APictureIsCutIntoItsTiles) {
  const TileSet roads = sample_set("roads");
  const World world = world_of(roads, {30, 30, 1});
  write_world(dir_ / "roads.png", roads, world);
  EXPECT_TRUE(throws(ErrorKind::kUsage, "`tile_size`", [&] { learn({dir_ / "roads.png"}); }));
  const TileSet set = learn({dir_ / "roads.png"}, 1, Int3{16, 16, 16});
  ASSERT_EQ(set.tiles.size(), roads.oriented.size());
  const auto original = [&](std::size_t tile) {
    return std::ranges::find(roads.oriented, set.oriented[tile].look, &OrientedTile::look) - roads.oriented.begin();
  };
  for (std::size_t a = 0; a < set.oriented.size(); ++a) {
    EXPECT_EQ(set.oriented[a].weight, count_tiles(roads, world)[original(a)]);
    for (std::size_t b = 0; b < set.oriented.size(); ++b)
      EXPECT_LE(set.fits(a, 3, b), roads.fits(original(a), 3, original(b)));
  }
}

TEST_F(Learn, VoxelsKeepTheirGroundAndWhatStandsOnIt) {
  constexpr Colour kSoil = 0xff204060, kPost = 0xff0000ff;
  write_vox(dir_ / "a.vox", {8, 8, 3}, {kSoil, kPost}, [&](const Region& region) {
    Raster raster(region.size());
    for_each_cell(region, [&](Int3 at) {
      raster[at] = at[2] == 0 ? kSoil : at[0] % 4 == 1 && at[1] % 3 == 1 ? kPost : 0;
    });
    return raster;
  });
  for (const int pattern : {1, 2}) {
    const TileSet set = learn({dir_ / "a.vox"}, pattern);
    write_world(dir_ / "b.vox", set, world_of(set, {20, 20, 3}));
    const Raster made = read_vox(dir_ / "b.vox");
    for_each_cell({{}, {20, 20, 1}}, [&](Int3 at) {
      EXPECT_EQ(made[at], kSoil);
      EXPECT_EQ(made[beside(at, 5)], made[beside(beside(at, 5), 5)]);
    });
    EXPECT_GT(std::ranges::count(made.colours, kPost), 0);
  }
}

TEST_F(Learn, ASceneOfPlacedPiecesGivesItsTilesAndTheirFurnishings) {
  ImportSettings settings;
  settings.exclude = {"pond"};  // it is so round that its turns are learnt as one
  const TileSet kit = import_tileset(sample_kit("village"), dir_ / "kit.json", settings);
  const World world = world_of(kit, {16, 16, 1});
  std::set<std::pair<TileId, TileId>> pairs;
  for_each_cell({{}, {16, 15, 1}}, [&](Int3 at) { pairs.insert({world[at], world[beside(at, 3)]}); });
  for (const bool instancing : {false, true}) {
    export_world(dir_ / "town.glb", kit, world, {instancing, {}, {}});
    const TileSet set = learn({dir_ / "town.glb"});
    EXPECT_EQ(set.cell_size_m.x, 8);
    EXPECT_EQ(set.tiles.size(), std::set(world.cells.begin(), world.cells.end()).size());
    EXPECT_EQ(count_pairs(set, 1), pairs.size());
    EXPECT_NE(read_bytes(set.file).find("variants"), std::string::npos);
    EXPECT_EQ(find_visible_seams(set).size(), 0);
    EXPECT_NEAR(bounds(collision_mesh(set, world_of(set, {20, 20, 1}))).max.x, 160, 0.1);
  }
}

}  // namespace
}  // namespace groundwork::test
