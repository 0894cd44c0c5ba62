// gscollide align, and the sites that its settings make.
#include "../align/parts.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/io.h"
#include "groundwork/model/model.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"
#include "support/schema.h"
#include "workshop.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;

// West.ply and East.ply are two scans of the sample rooms, which overlap. East.ply is out of its place.
class Align : public Workshop {
 protected:
  Align() {
    const auto part = [&](const Splats& splats, float side) {
      std::vector<std::uint32_t> kept;
      for (std::uint32_t i = 0; i < splats.size(); ++i) {
        if (side * (splats.means[i].x - rooms_.landmarks.door.x) > -2.5f) kept.push_back(i);
      }
      return subset(splats, kept);
    };
    write_splat_ply(folder_ / "West.ply", part(rooms_.splats, -1));
    east_ = part(samples::make_rooms(2, 2).splats, 1);
    east_.sh_degree = 1;
    for (std::size_t i = 0; i < 3 * east_.size(); ++i) east_.sh.push_back(random_.direction() * 0.1f);
    write_splat_ply(folder_ / "East.ply", transformed(east_, moved_));
  }

  static Transform transform_of(const Json& rows) { return {{rows[0], rows[1], rows[2]}}; }
  static Json rows_of(const Transform& transform) {
    return {transform.rows[0], transform.rows[1], transform.rows[2], {0, 0, 0, 1}};
  }
  float miss_of(const Json& matrix) const {
    return rms_between(transform_of(matrix) * moved_, {}, rooms_.truth.vertices);
  }

  void place(const std::string& name, const Transform& matrix, const std::string& on, Json more = Json::object()) {
    more.update({{"version", 1}, {"aligned_to", on}, {"matrix", rows_of(matrix)}});
    write_file(folder_ / (name + ".scan.json"), more.dump());
  }

  // Three pairs for the command line, which spare the search.
  Words pairs() const {
    Words words;
    for (const Vec3 place : {rooms_.landmarks.door, rooms_.landmarks.table_top, rooms_.landmarks.stair_top}) {
      const Vec3 from = moved_.point(place);
      const std::string list = Json{from.x, from.y, from.z, place.x, place.y, place.z}.dump();
      words.push_back("--pairs=" + list.substr(1, list.size() - 2));
    }
    return words;
  }
  Json aligned_by_pairs(Words words) const {
    words.insert(words.begin(), {"gscollide", "align"});
    std::ranges::copy(pairs(), std::back_inserter(words));
    return report_of(words);
  }

  std::set<fs::path> files() const { return {fs::directory_iterator(folder_.path()), {}}; }

  Random random_{1};
  const Transform moved_ = random_pose(random_, false);
  const samples::Rooms rooms_ = samples::make_rooms(1, 2);
  Splats east_;
};

TEST_F(Align, WritesTheSplatsThePreviewAndTheSettingsOnce) {
  write_file(folder_ / "East.scan.json", R"({"version": 1, "barrier": true})");
  const Words words{"gscollide", "align",     "East.ply", "West.ply",       "-o",
                    "back.ply",  "--preview", "both.png", "--save-settings"};
  const Json json = report_of(words);
  EXPECT_EQ(json["sure"], true);
  EXPECT_LT(miss_of(json["matrix"]), 0.02f);
  EXPECT_EQ(json["matrix"][3], Json({0, 0, 0, 1}));
  EXPECT_LT(json["rms_cm"], 3);
  EXPECT_NEAR(json["overlap"].get<double>(), 0.5, 0.25);

  const Splats back = read_splats({folder_ / "back.ply"}, {SplatDetail::kHarmonics}).splats;
  ASSERT_EQ(back.size(), east_.size());
  for (std::size_t i = 0; i < back.size(); i += 97) {
    EXPECT_LT(length(back.sh[3 * i] - east_.sh[3 * i]), 2e-3f);
    EXPECT_GT(dot(rotated_axes(back.rotations[i])[0], rotated_axes(east_.rotations[i])[0]), 0.9999f);
  }
  EXPECT_TRUE(is_png(read_bytes(folder_ / "both.png")));

  const std::string settings = read_bytes(folder_ / "East.scan.json");
  EXPECT_TRUE(fits_schema("scan", settings));
  EXPECT_EQ(Json::parse(settings),
            Json({{"version", 1}, {"barrier", true}, {"aligned_to", "West.ply"}, {"matrix", json["matrix"]}}));
  const Json again = report_of(words);
  EXPECT_EQ(again["cached"], true);
  EXPECT_EQ(again["matrix"], json["matrix"]);
}

TEST_F(Align, UnrelatedScenesFailAndWriteNothing) {
  Splats hills;
  for (int i = 0; i < 30; ++i) {
    const Vec3 u = random_.direction() * 2;
    samples::cover(hills, {random_.direction() * 3, u, perpendicular(u) * 1.5f}, {.spacing_m = 0.08f}, random_);
  }
  write_splat_ply(folder_ / "Other.ply", hills);
  const auto before = files();
  const Outcome outcome = call({"gscollide", "align", "Other.ply", "West.ply", "-o", "out.ply", "--preview", "out.png",
                                "--save-settings", "--depfile", "out.d", "--json"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_TRUE(holds(outcome.err, "Other.ply: does not fit West.ply")) << outcome.err;
  EXPECT_EQ(Json::parse(outcome.out)["sure"], false);
  EXPECT_EQ(files(), before);
}

TEST_F(Align, AGuessStaysAGuessInTheSettings) {
  write_file(folder_ / "pairs.txt", "0 0 0 90 0 0\n1 0 0 91 0 0\n0 1 0 90 1 0\n");
  const Json json =
      report_of({"gscollide", "align", "East.ply", "West.ply", "--pairs", "pairs.txt", "--save-settings"});
  EXPECT_EQ(json["sure"], false);
  EXPECT_EQ(json["rms_cm"], nullptr);
  EXPECT_NEAR(json["matrix"][0][3].get<double>(), 90, 1e-4);
  EXPECT_TRUE(holds(report_of({"gscollide", "info", "West.ply", "East.ply"})["said"], "East.scan.json is a guess"));

  EXPECT_EQ(aligned_by_pairs({"East.ply", "West.ply", "--save-settings"})["sure"], true);
  EXPECT_FALSE(holds(report_of({"gscollide", "info", "West.ply", "East.ply"})["said"], "East.scan.json is a guess"));
}

TEST_F(Align, AMeshKeepsItsMaterialsAndLandsInTheStoredCoordinates) {
  std::string obj = "mtllib m.mtl\nusemtl brick\n";
  for (const Vec3 v : transformed(rooms_.truth, moved_).vertices)
    obj += "v " + std::to_string(v.x) + " " + std::to_string(v.y) + " " + std::to_string(v.z) + "\n";
  for (const Triangle& t : rooms_.truth.triangles)
    obj += "f " + std::to_string(t[0] + 1) + " " + std::to_string(t[1] + 1) + " " + std::to_string(t[2] + 1) + "\n";
  write_file(folder_ / "m.obj", obj);
  write_file(folder_ / "m.mtl", "newmtl brick\nKd 1 0 0\n");
  for (const char* output : {"out.glb", "out.obj"}) {
    aligned_by_pairs({"m.obj", "West.ply", "-o", output});
    const Box box = bounds(read_mesh(folder_ / output).mesh), truth = bounds(rooms_.truth);
    EXPECT_LT(length(box.min - truth.min) + length(box.max - truth.max), 0.05f) << output;
  }
  EXPECT_EQ(Model(folder_ / "out.glb").base_colours().at(0).factor, (Vec3{1, 0, 0}));
}

TEST_F(Align, ASurveyInMapCoordinatesKeepsItsPrecisionBothWays) {
  const Origin far{500'000, 4'000'000, 100};
  std::string survey;
  for (const Vec3 mean : rooms_.splats.means) {
    const Origin at = far.stored(mean);
    survey += std::to_string(at.x) + " " + std::to_string(at.y) + " " + std::to_string(at.z) + "\n";
  }
  write_file(folder_ / "survey.xyz", survey);
  const Json there = report_of({"gscollide", "align", "East.ply", "survey.xyz"});
  EXPECT_LT(miss_of(rows_of(translation_by(-far) * transform_of(there["matrix"]))), 0.02f);

  report_of({"gscollide", "align", "survey.xyz", "West.ply", "-o", "near.xyz"});
  Vec3 first;
  std::istringstream(read_bytes(folder_ / "near.xyz")) >> first.x >> first.y >> first.z;
  EXPECT_LT(length(first - rooms_.splats.means[0]), 0.02f);
}

TEST_F(Align, RefusesWrongUseBeforeAnyWork) {
  write_file(folder_ / "five.txt", "1 2 3 4 5\n1 2 3 4 5\n1 2 3 4 5\n");
  write_file(folder_ / "typo.txt", "1 2 3 4 5 6\n1 2 3 x 5 6\n");
  fs::copy_file(folder_ / "West.ply", folder_ / "mine.ply");
  const auto before = files();
  for (const auto& [flags, code, part] : std::vector<std::tuple<Words, int, std::string>>{
           {{"-o", "West.ply"}, 2, "West.ply"},
           {{"-o", "out.obj"}, 2, "is splats, so -o must be one of"},
           {{"-o", "East.spz", "--save-settings"}, 2, "for the old place"},
           {{"-o", "mine.ply"}, 1, "--overwrite-edited"},
           {{"--preview", "out.jpg"}, 2, ".png"},
           {{"--check"}, 2, "need -o"},
           {{"--pairs", "1,2,3,4,5,6"}, 2, "at least three pairs"},
           {{"--pairs", "five.txt"}, 3, "five.txt: each line needs six numbers"},
           {{"--pairs", "typo.txt"}, 3, "typo.txt: line 2"}}) {
    const Outcome outcome = call({"gscollide", "align", "East.ply", "West.ply"}, flags);
    EXPECT_EQ(outcome.exit_code, code) << outcome.err;
    EXPECT_TRUE(holds(outcome.err, part)) << outcome.err;
  }
  EXPECT_EQ(files(), before);
}

using Site = Align;

// The area that faces up, within 30 cm of the floor.
double floor_m2(const fs::path& file) {
  const Mesh mesh = read_mesh(file).mesh;
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 normal = area_normal(mesh, triangle);
    if (std::abs(mesh.vertices[triangle[0]].z) < 0.3f && normalized(normal).z > 0.9f)
      area += surface_area(
          {{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]}, {{0, 1, 2}}});
  }
  return area;
}

TEST_F(Site, HasOneFloorWhereItsScansOverlapEvenIfTheyDisagree) {
  write_splat_ply(folder_ / "Whole.ply", rooms_.splats);
  report_of({"gscollide", "generate", "Whole.ply", "--up", "+z"});
  const double whole_m2 = floor_m2(folder_ / "Whole.collision.ply");
  write_file(folder_ / "West.scan.json", R"({"version": 1, "up": "+z"})");
  for (const float higher_m : {0.1f, 0.03f, 0.f}) {
    place("East", make_transform({0, 0, higher_m}) * moved_.inverse(), "West.ply");
    EXPECT_EQ(report_of({"gscollide", "generate", "West.ply", "East.ply"})["cached"], false);
    EXPECT_NEAR(floor_m2(folder_ / "West.collision.ply") / whole_m2, 1, 0.05) << higher_m;
  }
  const Json reversed = report_of({"gscollide", "generate", "East.ply", "West.ply"});
  EXPECT_EQ(reversed["cached"], true);
  EXPECT_EQ(reversed["placements"][1]["scan"], "East.ply");
  EXPECT_EQ(report_of({"gscollide", "check", "East.ply", "--with", "West.ply"})["passed"], true);
  EXPECT_EQ(report_of({"gscollide", "check", "West.ply", "East.ply"})["mesh"], "West.collision.ply");
}

TEST_F(Site, IsPublishedWithItsSplatsInPlace) {
  if (!fs::exists(binary("../share/groundwork/web"))) GTEST_SKIP() << "run scripts/setup.sh web";
  place("East", moved_.inverse(), "West.ply");
  const Json json = report_of({"gscollide", "publish", "East.ply", "West.ply", "--up", "+z"});
  const Json scene = Json::parse(read_bytes(folder_ / "West.site/scene.json"));
  const Splats splats = read_splats({folder_ / "West.site" / scene["splats"]["tiles"][0]["levels"][0]["file"]}).splats;
  const Transform to_west = transform_of(json["matrix"]).inverse();
  const auto inside = [&](const std::vector<Vec3>& means, const Transform& way) {
    return std::ranges::count_if(means,
                                 [&](Vec3 mean) { return length(way.point(mean) - rooms_.landmarks.stair_top) < 1; });
  };
  ASSERT_GT(inside(east_.means, {}), 100);
  EXPECT_GE(inside(splats.means, to_west), 0.97 * inside(east_.means, {}));
}

TEST_F(Site, FollowsChainsOfScansAndSurvivesARing) {
  const Transform half_way = random_pose(random_, true);
  place("East", half_way * moved_.inverse(), "deleted/Hall.spz");
  place("deleted/Hall", half_way.inverse(), "../West.ply");
  const Words info{"gscollide", "info", "West.ply", "East.ply"};
  EXPECT_LT(miss_of(report_of(info)["placements"][1]["matrix"]), 1e-4f);
  place("West", moved_, "East.ply");
  EXPECT_LT(miss_of(report_of(info)["placements"][1]["matrix"]), 1e-4f);
  EXPECT_FALSE(report_of({"gscollide", "info", "West.ply", "East.ply", "--no-settings"}).contains("placements"));
}

TEST_F(Site, KnowsAScanByTheNameOfItsLink) {
  fs::create_directory(folder_ / "links");
  fs::create_symlink("../West.ply", folder_ / "links/Base.ply");
  aligned_by_pairs({"East.ply", "links/Base.ply", "--save-settings"});
  const Json json = report_of({"gscollide", "info", "East.ply", "links/Base.ply"});
  EXPECT_EQ(json["placements"][0]["scan"], "links/Base.ply");
  EXPECT_LT(miss_of(json["placements"][1]["matrix"]), 0.02f);
}

TEST_F(Site, SaysWhatItCannotHonour) {
  place("East", moved_.inverse(), "Elsewhere.ply", {{"edits", {"east.edits.json"}}});
  const std::string said = report_of({"gscollide", "info", "West.ply", "East.ply"})["said"];
  EXPECT_TRUE(holds(said, "nothing says how") && holds(said, "the edits of East.ply are left out")) << said;

  place("East", make_transform({}, {}, {-1, 1, 1}), "West.ply");
  const Outcome mirrored = call({"gscollide", "generate", "West.ply", "East.ply"});
  EXPECT_EQ(mirrored.exit_code, 3);
  EXPECT_TRUE(holds(mirrored.err, "East.scan.json: matrix") && holds(mirrored.err, "not mirror")) << mirrored.err;
}

}  // namespace
}  // namespace groundwork::test
