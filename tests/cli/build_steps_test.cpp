#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <future>
#include <map>
#include <regex>
#include <set>

#include "groundwork/convex/shape.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/io.h"
#include "groundwork/splat/write.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

void write_ball(const fs::path& path, float radius) {
  MeshWriteSettings settings;
  settings.frame = Frame{};
  write_mesh(path, mesh_of(SphereShape{{}, radius}), settings);
}

void write_floor(const fs::path& path, int side) {
  Splats splats;
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    splats.means.push_back({0.05f * (i % side), 0.05f * row, 0});
    splats.sigmas.push_back({0.04f, 0.04f, 0.002f});
    splats.rotations.emplace_back();
    splats.opacities.push_back(0.9f);
  }
  write_splat_ply(path, splats);
}

// Every file below, with its content and its date.
std::map<fs::path, std::pair<std::string, fs::file_time_type>> files_in(const fs::path& folder) {
  std::map<fs::path, std::pair<std::string, fs::file_time_type>> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = {read_bytes(entry), entry.last_write_time()};
  }
  return files;
}

class BuildSteps : public testing::Test {
 protected:
  BuildSteps() { write_inputs(0); }

  // Another version changes them all, but for tiles.json, which only names its images.
  void write_inputs(int version) const {
    write_ball(root_ / "in/ball.obj", 1.f + version);
    write_floor(root_ / "in/floor.ply", 40 + version);
    write_png(root_ / "tiles/a.png", Image(2, 2, {1, 1, 1}));
    write_png(root_ / "tiles/b.png", Image(2, 2, {static_cast<std::uint8_t>(1 + version), 1, 1}));
    write_file(
        root_ / "tiles.json",
        R"({"version": 1, "tiles": [{"name": "a", "image": "tiles/a.png"}, {"name": "b", "image": "tiles/b.png"}]})");
  }

  // The first word is the program. A word that starts with @ is a path in the folder.
  Outcome call(Words words, const Words& more = {}) const {
    words.insert(words.end(), more.begin(), more.end());
    for (std::string& word : words) word = word.starts_with('@') ? (root_ / word.substr(1)).string() : word;
    return run(words.front(), {words.begin() + 1, words.end()});
  }
  Json json_of(const Words& words, Words more = {}, int exit_code = 0) const {
    more.emplace_back("--json");
    const Outcome outcome = call(words, more);
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err << outcome.out;
    return Json::parse(outcome.out);
  }

  TempDir folder_;
  fs::path root_ = folder_ / "a #1 $project";
};

struct Writer {
  Words words;
  std::string output, input;
  Words other_flags;
};

class EveryWriter : public BuildSteps, public testing::WithParamInterface<Writer> {};

TEST_P(EveryWriter, SkipsChecksAndListsItsInputs) {
  const auto& [words, output, input, other_flags] = GetParam();
  auto before = files_in(root_);
  EXPECT_EQ(json_of(words, {"--check", "--depfile", "@step.d"}, 1)["stale"], true);
  EXPECT_EQ(files_in(root_), before);

  Json built = json_of(words, {"--depfile", "@step.d"});
  const std::string escaped = folder_.path().string() + "/a\\ \\#1\\ $$project/";
  EXPECT_TRUE(read_bytes(root_ / "step.d").starts_with(escaped + output + ":"));
  EXPECT_NE(read_bytes(root_ / "step.d").find(" " + escaped + input), std::string::npos);

  // In another place, with new dates, and on one thread.
  fs::copy(root_, folder_ / "copy", fs::copy_options::recursive);
  root_ = folder_ / "copy";
  before = files_in(root_);
  const Json skipped = json_of(words, {"--threads", "1"});
  EXPECT_EQ(skipped["cached"], true);
  EXPECT_EQ(skipped.size(), built.size());
  EXPECT_EQ(skipped.dump().find("project"), std::string::npos) << skipped;
  json_of(words, {"--check"});
  Words changed = other_flags;
  changed.emplace_back("--check");
  json_of(words, changed, 1);
  EXPECT_EQ(files_in(root_), before);
  call(words, {"--depfile", "@again.d"});
  EXPECT_NE(read_bytes(root_ / "again.d").find(input), std::string::npos);

  EXPECT_EQ(json_of(words, {"--force"})["cached"], false);
  EXPECT_EQ(read_bytes(root_ / output), before[output].first);
  fs::remove(root_ / output);
  json_of(words, {"--check"}, 1);
  json_of(words);
  write_inputs(1);
  json_of(words, {"--check"}, 1);
  EXPECT_EQ(json_of(words)["cached"], false);
  json_of(words, {"--check"});
}

// A job lists the settings that its outputs follow. This finds one that a new flag sets, and that the list lacks.
TEST_P(EveryWriter, IsStaleAfterAChangeToAnyFlag) {
  static const std::set<std::string> kNoSettings{
      "help",  "json",    "quiet",  "verbose",          "force",         "threads", "version",
      "check", "depfile", "junit",  "overwrite-edited", "work-dir",      "plan",    "shard",
      "merge", "format",  "output", "no-settings",      "save-settings", "no-watch"};
  // Any other flag gets a 7.
  static const std::map<std::string, Words> kFlagsByValue{
      {"2", {"spz-version"}},
      {"0.5", {"min-opacity", "restitution", "agent-radius", "step-height"}},
      {"100", {"screen-height"}},
      {"1,0.4", {"ratios"}},
      {"2,3", {"chunk", "distances"}},
      {"1,1,1", {"up", "start", "gravity", "centre-of-mass-offset"}},
      {"0,0,0,9", {"keep-sphere", "remove-sphere"}},
      {"0,0,0,1,1,1", {"bounds", "keep-box", "remove-box", "section"}},
      {"0,0,0,0,0,1,1", {"keep-cylinder", "remove-cylinder"}},
      {"0,0,0,1,0,0,2", {"known-length"}},
      {"@cameras.json", {"cameras"}},
      {"1G", {"max-memory"}},
      {"1,1,0", {"spawn"}},
      {"x", {"wrap"}},
      {"5x5", {"size"}},
      {"b", {"show", "border", "ground", "sky", "walkable"}},
      {"a=1", {"count"}},
      {"0,0=a", {"pin"}},
      {"fewest", {"order"}},
      {"unreal", {"engine"}},
      {"shapes", {"collision-from"}},
      {"@rules.txt", {"rules"}},
      {"sphere", {"kind"}},
      {"room", {"as"}},
      {"ramps", {"stairs"}},
      {"keep", {"fog"}},
      {"Trigger", {"preset"}},
      {"query", {"collision"}},
      {"Pawn", {"object-type"}},
      {"Pawn=ignore", {"response"}},
      {"Hair=ignore", {"custom-channel"}},
      {"static", {"mobility"}},
      {"0:friction=1", {"shape-material"}},
      {"@edits.json", {"edits"}},
      {"@body.json", {"body"}},
      {"@scene.lcc", {"align"}},
      {"@new.png", {"preview"}},
      {"@new.vdb", {"save-field", "save-sdf"}}};
  write_file(root_ / "edits.json", R"({"version": 1, "blockers": [{"sphere": {"centre": [0, 0, 0], "radius": 1}}]})");
  write_file(root_ / "rules.txt", "# none\n");
  write_file(root_ / "body.json", R"({"mass_kg": 3})");
  write_file(root_ / "cameras.json", R"([{"position": [1, 1, 1.5], "rotation": [[1, 0, 0], [0, 0, 1], [0, -1, 0]]}])");
  write_file(root_ / "scene.lcc",
             R"({"cellLengthX":5,"cellLengthY":5,"boundingBox":{"min":[-5,-5,-5],"max":[5,5,5]}})");
  const Words& words = GetParam().words;
  json_of(words);
  const std::string completions = run(words[0], {"--describe", "fish"}).out;
  const std::regex pattern("subcommand_from " + words[1] + "'(?: -s \\S)? -l (\\S+)[^']*?( -[rx])? -d");
  int noticed = 0;
  for (std::sregex_iterator flag(completions.begin(), completions.end(), pattern), end; flag != end; ++flag) {
    const std::string name = flag->str(1);
    if (kNoSettings.contains(name)) continue;
    Words more{"--check", "--" + name};
    if ((*flag)[2].matched) more.emplace_back("7");
    for (const auto& [value, names] : kFlagsByValue) {
      if (std::count(names.begin(), names.end(), name) > 0) more.back() = value;
    }
    if (name == "collision" && words[0] == "tileworld") more.back() = "@new.ply";
    if (name == "as" && words[1] == "generate") more.back() = "object";
    if (name == "level" && words[0] == "lodchain") more.back() = "@in/ball.obj";
    const Outcome outcome = call(words, more);
    const bool does_not_go_with_the_others =
        outcome.exit_code == 2 && outcome.err.find("--" + name + ": ") == std::string::npos;
    EXPECT_TRUE(outcome.exit_code == 1 || does_not_go_with_the_others) << name << ": " << outcome.out << outcome.err;
    noticed += outcome.exit_code == 1;
  }
  EXPECT_GT(noticed, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Commands, EveryWriter,
    testing::Values(
        Writer{{"gscollide", "generate", "@in/floor.ply", "--up", "+z"},
               "in/floor.collision.ply",
               "in/floor.ply",
               {"--max-triangles", "50"}},
        Writer{{"gscollide", "generate", "@in/floor.ply", "--up", "+z", "-o", "@o.lci"},
               "o.lci",
               "in/floor.ply",
               {"--cell", "1"}},
        Writer{{"gscollide", "clip", "@in/ball.obj", "-o", "@o.ply"},
               "o.ply",
               "in/ball.obj",
               {"--remove-sphere", "1,0,0,1"}},
        Writer{
            {"gscollide", "shapes", "@in/ball.obj", "--kind", "box"}, "in/ball.physics.json", "in/ball.obj", {"--ccd"}},
        Writer{{"lci-pack", "split", "@in/ball.obj", "-o", "@o.lci"}, "o.lci", "in/ball.obj", {"--cell", "1"}},
        Writer{{"lci-pack", "merge", "@in/ball.obj", "-o", "@o.lci"}, "o.lci", "in/ball.obj", {"@in/ball.obj"}},
        Writer{{"lci-pack", "clip", "@in/ball.obj", "--section", "0,0,0,0,0,1", "-o", "@o.lci"},
               "o.lci",
               "in/ball.obj",
               {"--cell", "1"}},
        Writer{{"lci-pack", "unpack", "@in/ball.obj", "-o", "@o.glb"}, "o.glb", "in/ball.obj", {"--engine", "godot"}},
        Writer{{"tileworld", "bake", "@tiles.json"}, "tiles.json.baked", "tiles/b.png", {"--radius", "3"}},
        Writer{{"tileworld", "bake", "@tiles.json", "--show", "a", "-o", "@o.png"},
               "o.png",
               "tiles/b.png",
               {"--radius", "3"}},
        Writer{{"tileworld", "generate", "@tiles.json", "--size", "4x4", "-o", "@o.tmj"},
               "o.tmj",
               "tiles/b.png",
               {"--seed", "3"}},
        Writer{
            {"tileworld", "import", "@tiles", "-o", "@tiles/set.json"}, "tiles/set.json", "tiles/b.png", {"--mirror"}},
        Writer{{"lodchain", "build", "@in/ball.obj", "-o", "@out/o.glb"},
               "out/o.glb",
               "in/ball.obj",
               {"--ratios", "1,0.5"}},
        Writer{{"lodchain", "build", "@in/floor.ply", "-o", "@out/o.spz"},
               "out/o.lod.json",
               "in/floor.ply",
               {"--fov", "30"}}),
    [](const auto& info) { return info.param.words[1] + std::to_string(info.index); });

TEST_F(BuildSteps, NoticeFilesThatComeGoOrAreDamaged) {
  const Words shapes{"gscollide", "shapes", "@in/ball.obj", "--kind", "box"},
      import{"tileworld", "import", "@tiles", "-o", "@set.json"},
      streamed{"lodchain", "build", "@in/floor.ply", "-o", "@out/lod-meta.json"},
      lods{"lodchain", "build", "@m.obj", "-o", "@m.glb"};
  write_file(root_ / "m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  for (const Words& words : {shapes, import, streamed, lods}) json_of(words);
  EXPECT_TRUE(fits_schema("stamp", read_bytes(root_ / ".m.glb.stamp.json")));
  write_file(root_ / "in/ball.body.json", R"({"mass_kg": 3})");
  write_png(root_ / "tiles/c.png", Image(2, 2));
  write_file(root_ / "out/1_0/meta.json", "{}");
  write_file(root_ / "m.mtl", "newmtl a\n");
  for (const Words& words : {shapes, import, streamed, lods}) json_of(words, {"--check"}, 1);
  EXPECT_EQ(json_of(shapes)["mass_kg"], 3);
  for (const char* stamp : {"", "[]", R"({"version": 1, "key": 2})"}) {
    write_file(root_ / "in/.ball.physics.json.stamp.json", stamp);
    json_of(shapes, {}, 1);  // nothing vouches for the output now
    EXPECT_EQ(json_of(shapes, {"--overwrite-edited"})["cached"], false);
  }
  json_of({"gscollide", "shapes", "@in/nothing.obj", "--check"}, {}, 3);
}

TEST_F(BuildSteps, FailACheckThatIsOverBudget) {
  const Words words{"gscollide", "shapes", "@in/ball.obj", "--kind", "box", "--tolerance", "0.01"};
  json_of(words);
  const Json checked = json_of(words, {"--check"}, 1);
  EXPECT_EQ(checked["cached"], true);
  EXPECT_EQ(checked["over_budget"].size(), 1);
}

TEST_F(BuildSteps, TakeAFolderAndGoOnPastABadFile) {
  write_file(root_ / "in/broken <&>.ply", "nonsense");
  write_file(root_ / "in/notes.txt", "not an input");
  write_floor(root_ / "in/deeper/yard.ply", 42);
  json_of({"lodchain", "build", "@in/floor.ply", "--ratios", "1", "-o", "@scene/lod-meta.json"});
  fs::rename(root_ / "scene/0_0", root_ / "in/scene");

  for (const auto& [words, count, made] : std::vector<std::tuple<Words, int, std::string>>{
           {{"gscollide", "generate", "@in", "--up", "+z"}, 3, "in/scene.collision.ply"},
           {{"lodchain", "build", "@in", "-o", "@in/lods"}, 4, "in/lods/deeper/yard_LOD1.ply"},
           {{"gscollide", "shapes", "@in", "--kind", "box", "--up", "+z", "--format", "obj"},
            4,
            "in/deeper/yard.physics.obj"}}) {
    EXPECT_GE(Json::parse(call(words, {"--check", "--json"}).out)["stale"], count);
    const Json first = json_of(words, {"--junit", "@report.xml"}, 3);
    EXPECT_EQ(first["built"], count) << first;
    EXPECT_EQ(first["failed"], 1);
    EXPECT_TRUE(fs::exists(root_ / made));
    const Outcome second = call(words);
    EXPECT_TRUE(second.out.ends_with(std::to_string(count) + " up to date, 1 failed\n")) << second.out;

    pugi::xml_document report;
    ASSERT_TRUE(report.load_file((root_ / "report.xml").c_str()));
    EXPECT_EQ(report.select_nodes("//testcase").size(), count + 1);
    EXPECT_EQ(report.select_node("//testcase[error]").node().attribute("name").value(), root_ / "in/broken <&>.ply");
  }
  EXPECT_TRUE(json_of({"gscollide", "generate", "@in/scene", "--up", "+z"})["cached"]);

  write_ball(root_ / "twins/a.obj", 1);
  write_ball(root_ / "twins/a.ply", 2);
  EXPECT_NE(json_of({"gscollide", "shapes", "@twins", "--kind", "box"}, {}, 3).dump().find("same output"),
            std::string::npos);
}

TEST_F(BuildSteps, WriteJunitForEachBudget) {
  json_of({"gscollide", "generate", "@in/floor.ply", "--up", "+z"});
  json_of({"gscollide", "check", "@in/floor.ply", "--rays", "500", "--max-triangles", "1", "--junit", "@check.xml"}, {},
          1);
  pugi::xml_document report;
  ASSERT_TRUE(report.load_file((root_ / "check.xml").c_str()));
  EXPECT_TRUE(report.select_node("//testcase[@name='triangles']/failure"));
  EXPECT_TRUE(report.select_node("//testcase[@name='offset_cm'][not(failure)]"));
  json_of({"tileworld", "check", "@tiles.json", "--junit", "@check.xml"});
  ASSERT_TRUE(report.load_file((root_ / "check.xml").c_str()));
  EXPECT_TRUE(report.select_node("/testsuites/testsuite[@tests=1][@failures=0]"));
}

TEST_F(BuildSteps, LeaveOneJobsWholeOutputWhenTwoRace) {
  const Words words{"lodchain", "build", "@in/ball.obj", "--split", "-o", "@out/o.glb", "--ratios"};
  for (int round = 0; round < 10; ++round) {
    auto other = std::async(std::launch::async, [&] { return call(words, {"1,0.6,0.3", "--force"}).exit_code; });
    EXPECT_EQ(call(words, {"0.9,0.5,0.2", "--force"}).exit_code, 0);
    EXPECT_EQ(other.get(), 0);
    EXPECT_EQ(call(words, {"1,0.6,0.3", "--check"}).exit_code + call(words, {"0.9,0.5,0.2", "--check"}).exit_code, 1);
    EXPECT_EQ(files_in(root_ / "out").size(), 5);
  }
}

}  // namespace
}  // namespace groundwork::test
