#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/export.h"
#include "groundwork/tiles/vox.h"
#include "sets.h"
#include "support/schema.h"

namespace groundwork::test {
namespace {

using namespace tiles;

constexpr Rgba kGreen{0, 200, 0}, kMagenta{255, 0, 255};
constexpr std::string_view kWangSet =
    R"(<wangsets><wangset><wangcolor/><wangcolor/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
<wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,1,0,1,0,1,0,2"/></wangset></wangsets>)";

// Three tiles of 4 x 2 pixels, of which the first has a magenta corner.
class Tiled : public testing::Test {
 protected:
  void SetUp() override {
    Image sheet(12, 2, kGreen);
    sheet.at(0, 0) = kMagenta;
    write_png(dir_ / "sheet.png", sheet);
  }

  TileSet import(const std::string& name, const std::string& text) const {
    write_file(dir_ / name, text);
    TileSet set = import_tileset(dir_ / name, dir_ / "set.json");
    EXPECT_TRUE(fits_schema("tileset", read_bytes(set.file)));
    return set;
  }
  TileSet import_xml(const std::string& head, std::string_view sets = kWangSet) const {
    return import("a.tsx", R"(<tileset tilewidth="4" tileheight="2">)" + head + std::string(sets) + "</tileset>");
  }

  const TempDir dir_;
  const std::string sheet_ = R"(<image source="sheet.png"/>)";
};

TEST_F(Tiled, JsonAndOldTerrainsGiveTheSameTilesAsWangSets) {
  const TileSet wang = import_xml(sheet_);
  EXPECT_TRUE(fits(wang, "1", 1, "2"));
  EXPECT_FALSE(fits(wang, "1", 1, "0"));
  const TileSet terrains =
      import_xml(sheet_, R"(<terraintypes><terrain/><terrain/></terraintypes><tile id="0" terrain="0,0,0,0"/>
<tile id="1" terrain="0,1,0,0"/><tile id="2" terrain="1,0,0,0"/>)");
  const TileSet json =
      import("a.tsj", R"({"tilewidth": 4, "tileheight": 2, "image": "sheet.png", "wangsets": [{"colors": [{}, {}],
"wangtiles": [{"tileid": 0, "wangid": [0,1,0,1,0,1,0,1]}, {"tileid": 1, "wangid": [0,2,0,1,0,1,0,1]}, {"tileid": 2, "wangid": [0,1,0,1,0,1,0,2]}]}]})");
  for (const TileSet* set : {&terrains, &json}) {
    EXPECT_EQ(set->neighbour_bits, wang.neighbour_bits);
    EXPECT_EQ(set->oriented[0].look, wang.oriented[0].look);
  }
}

TEST_F(Tiled, AColourKeyIsTransparent) {
  EXPECT_EQ(import_xml(sheet_).oriented[0].look.colours[0], 0xffff00ff);
  const std::string keyed = R"(<image source="sheet.png" trans="ff00ff"/>)";
  for (const std::string& head : {keyed, keyed + R"(<grid orientation="isometric" width="4" height="2"/>)"}) {
    const Raster look = import_xml(head).oriented[0].look;
    EXPECT_EQ(look.colours[0], 0);
    EXPECT_EQ(look.colours[1], 0xff00c800);
  }
}

TEST_F(Tiled, ATileOfACollectionIsItsOwnRectangle) {
  std::string tiles;
  for (int id = 0; id < 3; ++id)
    tiles += "<tile id=\"" + std::to_string(id) + "\" x=\"" + std::to_string(8 - 4 * id) +
             R"(" y="0" width="4" height="2">)" + sheet_ + "</tile>";
  EXPECT_EQ(import_xml(tiles).oriented[2].look, import_xml(sheet_).oriented[0].look);
}

TEST_F(Tiled, AnIsometricSetGivesAnIsometricMap) {
  const TileSet set = import_xml(sheet_ + R"(<grid orientation="isometric" width="4" height="2"/>)");
  const World world = world_of(set, {5, 3, 1});
  write_world(dir_ / "out/w.tmj", set, world);
  write_world(dir_ / "w.png", set, world);
  const JsonValue map = JsonValue::read(dir_ / "out/w.tmj");
  EXPECT_EQ(map["orientation"].string() + map["tilewidth"].text() + map["tileheight"].text(), "isometric42");
  EXPECT_EQ(map["tilesets"].at(0)["source"].string(), "../a.tsx");
  EXPECT_EQ(read_png(dir_ / "w.png").width, 16);
}

TEST(Vox, HiddenObjectsAndLayersAreLeftOut) {
  const auto numbers = [](const std::vector<int>& values) {
    return std::string(reinterpret_cast<const char*>(values.data()), 4 * values.size());
  };
  const auto chunk = [&](const std::string& id, const std::string& body) {
    return id + numbers({static_cast<int>(body.size()), 0}) + body;
  };
  const std::string hidden = numbers({1, 7}) + "_hidden" + numbers({1}) + "1", shown = numbers({0});
  const auto voxels_in = [&](const std::string& object, const std::string& layer) {
    const std::string body =
        chunk("SIZE", numbers({2, 1, 1})) + chunk("XYZI", numbers({1, 1 << 24})) + chunk("SIZE", numbers({2, 1, 1})) +
        chunk("XYZI", numbers({1, 1 << 24 | 1})) + chunk("nGRP", numbers({0, 0, 2, 1, 2})) +
        chunk("nSHP", numbers({1, 0, 1, 0, 0})) + chunk("nTRN", numbers({2}) + object + numbers({3, -1, 5, 0})) +
        chunk("nSHP", numbers({3, 0, 1, 1, 0})) + chunk("LAYR", numbers({5}) + layer + numbers({-1}));
    const TempDir dir;
    write_file(dir / "a.vox", "VOX " + numbers({150}) + "MAIN" + numbers({0, static_cast<int>(body.size())}) + body);
    return 2 - std::ranges::count(read_vox(dir / "a.vox").colours, 0);
  };
  EXPECT_EQ(voxels_in(shown, shown), 2);
  EXPECT_EQ(voxels_in(hidden, shown), 1);
  EXPECT_EQ(voxels_in(shown, hidden), 1);
}

}  // namespace
}  // namespace groundwork::test
