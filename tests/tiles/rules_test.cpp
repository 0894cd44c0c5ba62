#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/diagnose.h"
#include "groundwork/tiles/export.h"
#include "set/orientation.h"
#include "sets.h"

namespace groundwork::test {
namespace {

using namespace tiles;

class Rules : public testing::Test {
 protected:
  TileSet village(const std::string& rules) const {
    write_file(dir_ / "rules.txt", rules);
    ImportSettings settings;
    settings.rules = dir_ / "rules.txt";
    return import_tileset(sample_kit("village"), dir_ / "set.json", settings);
  }

  // For each cell that holds `tile`, the names of its neighbours.
  static std::vector<std::multiset<std::string>> around(const TileSet& set, const World& world,
                                                        const std::string& tile) {
    std::vector<std::multiset<std::string>> found;
    for_each_cell({{}, world.size}, [&](Int3 at) {
      if (tile_at(set, world, at) != tile) return;
      found.emplace_back();
      for (int side = 0; side < 4; ++side) {
        if (Region{{}, world.size}.contains(beside(at, side)))
          found.back().insert(tile_at(set, world, beside(at, side)));
      }
    });
    return found;
  }

  const TempDir dir_;
};

TEST_F(Rules, HoldInEveryWorld) {
  const TileSet set = village(
      "group woods = pines, orchard\npond next to woods  # for shade\npond never next to roads, pond\ncount pond "
      "3..6\ncount inn 2\nweight house 0\n");
  for (int seed = 0; seed < 6; ++seed) {
    const World world = world_of(set, {24, 24, 1}, seed);
    const auto ponds = around(set, world, "pond");
    EXPECT_TRUE(ponds.size() >= 3 && ponds.size() <= 6) << ponds.size();
    for (const auto& names : ponds) {
      EXPECT_TRUE(names.contains("pines") || names.contains("orchard"));
      for (const std::string& name : names) EXPECT_FALSE(name.starts_with("road") || name == "pond");
    }
    EXPECT_EQ(around(set, world, "inn").size(), 2);
    EXPECT_EQ(around(set, world, "house").size(), 0);
  }
}

TEST_F(Rules, ABorderKeepsTheStreetsInside) {
  const TileSet set = village("border pines");
  const World world = world_of(set, {16, 16, 1});
  for (int i = 0; i < 16; ++i)
    EXPECT_EQ(tile_at(set, world, {i, 15, 0}) + tile_at(set, world, {0, i, 0}), "pinespines");
  EXPECT_GT(around(set, world, "road-straight").size(), 30);
}

TEST_F(Rules, PropsAreScatteredOrNot) {
  const auto triangles = [&](const std::string& rules) {
    const TileSet set = village(rules);
    const World world = world_of(set, {12, 12, 1});
    return std::pair(collision_mesh(set, world).triangles.size(), around(set, world, "road-straight").size());
  };
  const auto [bare, roads] = triangles("never scatter *");
  EXPECT_EQ(triangles("never scatter *\nscatter bench on road-straight 100%").first, bare + 24 * roads);
}

TEST_F(Rules, ReadTheSameHoweverTheyWereSaved) {
  const TileSet plain = village("pond never next to roads\nweight lawn 4\n");
  const TileSet other = village("\xef\xbb\xbf\r\n  pond\tnever  next to roads \r\n# lawns\r\nweight lawn 4.0");
  EXPECT_NE(plain.neighbour_bits, village("").neighbour_bits);
  EXPECT_EQ(world_of(plain, {12, 12, 1}), world_of(other, {12, 12, 1}));
}

TEST_F(Rules, AFaultNamesItsLine) {
  for (const auto& [rule, cause] : {std::pair{"pond likes lawn", "'pond likes lawn' is no rule"},
                                    {"pnd next to lawn", "unknown tile 'pnd'"},
                                    {"count pond 5..2", "expected the least before"},
                                    {"socket road fits rail", "unknown socket 'rail'"},
                                    {"scatter cow on lawn 5%", "unknown prop 'cow'"}}) {
    const std::string text = std::string("\n") + rule;
    EXPECT_TRUE(throws(ErrorKind::kBadInput, std::string("rules.txt: line 2: ") + cause, [&] { village(text); }));
  }
}

std::string tile_with(const std::string& name, const std::string& left, const std::string& right) {
  return "{\"name\": " + json_string(name) + R"(, "sockets": {"-y": "e", "+y": "e", "-x": )" + json_string(left) +
         ", \"+x\": " + json_string(right) + "}}";
}

TEST(Sockets, AStarIsAWildcardOnlyFromVersion2) {
  const std::string tiles = ", \"tiles\": [" + tile_with("a", "x", "wall*") + "," + tile_with("b", "wall-low", "x") +
                            "," + tile_with("c", "fence", "x") + "]}";
  const TileSet set = parse_tileset("{\"version\": 2" + tiles, "set.json");
  EXPECT_TRUE(fits(set, "a", 1, "b"));
  EXPECT_FALSE(fits(set, "a", 1, "c"));
  EXPECT_FALSE(fits(parse_tileset("{\"version\": 1" + tiles, "set.json"), "a", 1, "b"));
}

TEST(Check, ItsAdviceMendsTheSet) {
  const std::string tiles =
      "\"tiles\": [" + tile_with("lawn", "grass", "grass") + "," + tile_with("gate", "grass", "gras") + "]";
  const Diagnosis diagnosis = diagnose(set_of(tiles));
  ASSERT_EQ(diagnosis.mends.size(), 1);
  const std::string& advice = diagnosis.mends[0].advice;
  const std::size_t start = advice.find('`') + 1;
  const std::string rule = advice.substr(start, advice.rfind('`') - start);
  EXPECT_EQ(rule, "socket gras fits grass");
  EXPECT_FALSE(diagnose(set_of(tiles + ", \"rules\": [" + json_string(rule) + "]")).has_faults());
}

TEST_F(Rules, CheckNamesTheRuleThatStrandsATile) {
  const Diagnosis diagnosis = diagnose(village("pond never next to *"));
  ASSERT_EQ(diagnosis.mends.size(), 1);
  EXPECT_NE(diagnosis.mends[0].advice.find("'pond never next to *'"), std::string::npos);
}

TEST_F(Rules, CheckWarnsOfARoadThatRunsIntoALawn) {
  const TileSet set = village("road-straight may be next to lawn");
  const std::vector<VisibleSeam> seams = find_visible_seams(set);
  ASSERT_EQ(seams.size(), 1);
  EXPECT_EQ(
      (std::set{set.tiles[set.oriented[seams[0].tile].tile].name, set.tiles[set.oriented[seams[0].other].tile].name}),
      (std::set<std::string>{"lawn", "road-straight"}));
  EXPECT_NEAR(seams[0].difference, 0.75, 0.06);
}

TEST_F(Rules, CheckWarnsOfPicturesThatDiffer) {
  write_png(dir_ / "a.png", Image(4, 4, {40, 160, 40}));
  write_png(dir_ / "b.png", Image(4, 4, {44, 165, 40}));
  write_png(dir_ / "c.png", Image(4, 4, {40, 40, 200}));
  const TileSet set = set_of(R"("adjacency": "pairs", "allowed": [["a", "+x", "b"], ["b", "+y", "c"]], "tiles": [
    {"name": "a", "image": "a.png"}, {"name": "b", "image": "b.png"}, {"name": "c", "image": "c.png"}])",
                             dir_ / "set.json");
  const std::vector<VisibleSeam> seams = find_visible_seams(set);
  ASSERT_EQ(seams.size(), 1);
  EXPECT_EQ(name_of(set, seams[0].tile) + kSideNames[seams[0].side] + name_of(set, seams[0].other), "b+yc");
}

}  // namespace
}  // namespace groundwork::test
