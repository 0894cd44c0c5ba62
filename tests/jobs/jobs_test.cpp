// The jobs as a program calls them. tests/cli has what they do, through the commands.
#include <thread>

#include "groundwork/core/files.h"
#include "groundwork/jobs/gscollide.h"
#include "groundwork/jobs/lci_pack.h"
#include "groundwork/jobs/lodchain.h"
#include "groundwork/jobs/tileworld.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using jobs::Status;

class Jobs : public testing::Test {
 protected:
  Jobs() {
    fs::copy(source_dir() / "tests/compatibility/0.1.0", folder_.path(), fs::copy_options::recursive);
    write_splat_ply(scan_, samples::make_rooms(1, 3).splats);
    generate_.inputs = {scan_};
  }

  TempDir folder_;
  fs::path scan_ = folder_ / "scans/rooms.ply", mesh_ = folder_ / "rooms.collision.ply";
  jobs::GenerateCollision generate_;
};

TEST_F(Jobs, TheExampleInTheManualBuildsOnceAndChecks) {
  const Outcome first = run(MANUAL_EXAMPLE, {scan_});
  EXPECT_EQ(first.exit_code, 0) << first.out << first.err;
  EXPECT_TRUE(first.out.starts_with("Made ")) << first.out;
  EXPECT_TRUE(run(MANUAL_EXAMPLE, {scan_}).out.starts_with("Kept "));
  EXPECT_NE(run(MANUAL_EXAMPLE, {folder_ / "nothing.ply"}).err.find("nothing.ply"), std::string::npos);
}

TEST_F(Jobs, ACallAndACommandShareTheirOutput) {
  generate_.settings.voxel_m = 0.1f;
  generate_.build.check = true;
  EXPECT_EQ(jobs::run(generate_).status, Status::kCheckFailed);
  ASSERT_EQ(run("gscollide", {"generate", scan_, "--voxel", "0.1"}).exit_code, 0);
  EXPECT_TRUE(jobs::run(generate_).is_up_to_date);

  const std::string bytes = read_bytes(folder_ / "scans/rooms.collision.ply");
  generate_.build = {.force = true, .depfile = folder_ / "step.d"};
  jobs::Context context;
  context.max_threads = 1;
  context.progress = [caller = std::this_thread::get_id()](std::string_view, float) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    return true;
  };
  EXPECT_FALSE(jobs::run(generate_, context).is_up_to_date);
  EXPECT_TRUE(read_bytes(folder_ / "scans/rooms.collision.ply") == bytes);
  EXPECT_NE(read_bytes(folder_ / "step.d").find("scans/rooms.ply"), std::string::npos);
}

TEST_F(Jobs, AFolderGivesACaseForEachInputAndCanBeCancelled) {
  write_file(folder_ / "scans/broken.ply", "nonsense");
  generate_.inputs = {folder_ / "scans"};
  jobs::Context context;
  context.progress = [](std::string_view, float) { return false; };
  EXPECT_TRUE(throws(ErrorKind::kCancelled, "cancelled", [&] { jobs::run(generate_, context); }));

  const jobs::Report report = jobs::run(generate_);
  EXPECT_EQ(report.status, Status::kBadInput);
  EXPECT_EQ(report.figures()["built"].whole(), 1);
  ASSERT_EQ(report.cases.size(), 2);
  EXPECT_EQ(report.cases[0].name, folder_ / "scans/broken.ply");
  EXPECT_EQ(report.cases[1].status, Status::kDone);
  EXPECT_FALSE(report.warnings.empty());
}

TEST_F(Jobs, EachProgramsJobsRunFromOneCall) {
  jobs::SplitChunks split;
  split.input = mesh_;
  split.output = folder_ / "new.lci";
  split.cell_m = 5;
  EXPECT_EQ(jobs::run(split).figures()["cells"].whole(), 6);
  EXPECT_TRUE(jobs::run(split).is_up_to_date);
  const jobs::Report ground = jobs::run(jobs::QueryChunks{split.output, jobs::QueryChunks::Ground{{5, 2.5f, 1}}});
  EXPECT_NEAR(ground.figures()["height_m"].number(), 0, 0.1);

  jobs::BuildLods lods;
  lods.input = mesh_;
  lods.output = folder_ / "new.glb";
  EXPECT_EQ(jobs::run(lods).figures()["levels"].size(), 3);
  EXPECT_EQ(jobs::run(jobs::SelectLod{folder_ / "new.lod.json", 1e12, {}}).text, "culled");

  jobs::GenerateWorld world;
  world.tileset = folder_ / "roads/tileset.json";
  world.size = {8, 8, 1};
  world.outputs = {folder_ / "world.json"};
  world.constraints.pins = {"1,1=straight@0"};
  EXPECT_EQ(jobs::run(world).status, Status::kDone);
  const jobs::Report verdict = jobs::run(jobs::VerifyWorld{world.tileset, world.outputs[0], world.constraints});
  EXPECT_TRUE(verdict.figures()["valid"].boolean());
  world.constraints.pins.emplace_back("2,1=grass");
  EXPECT_EQ(jobs::run(world).failures.size(), 1);
}

TEST_F(Jobs, RequestsThatNoCommandLineCouldMakeAreRefused) {
  const auto refuses = [](const std::string& setting, const auto& request) {
    return throws(ErrorKind::kUsage, setting, [&] { jobs::run(request); });
  };
  EXPECT_TRUE(refuses("`inputs`", jobs::GenerateCollision{}));
  EXPECT_TRUE(refuses("`inputs`", jobs::MergeChunks{}));
  EXPECT_TRUE(refuses("", jobs::DescribeScene{}));
  EXPECT_TRUE(refuses("`files`", jobs::ProbeShapes{}));
  EXPECT_TRUE(refuses("`output`", jobs::BuildLods{}));
  generate_.shard = jobs::Shard{0, 2};
  EXPECT_TRUE(refuses("`shard`", generate_));
  jobs::SplitChunks split;
  split.input = mesh_;
  split.output = folder_ / "new.lci";
  split.cell_m = 0;
  EXPECT_TRUE(refuses("", split));
}

TEST_F(Jobs, MessagesNameSettingsAsTheFrontEndDoes) {
  jobs::WalkMesh walk;
  walk.mesh = folder_ / "`up`.obj";
  walk.route_count = 0;
  write_file(walk.mesh, "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
  EXPECT_TRUE(jobs::run(walk).warnings.at(0).ends_with("try `up` +y"));
  jobs::Context context;
  context.name_setting = [](const std::string& setting) { return "[" + setting + "]"; };
  const std::string warning = jobs::run(walk, context).warnings.at(0);
  EXPECT_TRUE(warning.starts_with(walk.mesh.string()) && warning.ends_with("try [up] +y")) << warning;

  const auto message = [&](const std::string& cause, const std::string& position = "") {
    return message_of(Error(ErrorKind::kUsage, cause, "up.ply", position).about({"up"}), context);
  };
  EXPECT_EQ(message("check `up`, or give up"), "up.ply: check [up], or give up");
  EXPECT_EQ(message("check up and the setup"), "up.ply: check [up] and the setup");
  EXPECT_EQ(message("upside down"), "up.ply: upside down ([up])");
  EXPECT_EQ(message("is no axis", "up"), "up.ply: [up]: is no axis");
}

TEST(Messages, AStrayExceptionNamesTheInputAndWhatToDo) {
  EXPECT_EQ(jobs::message_of_fault(std::length_error("vector::reserve"), "a.obj"), "a.obj: out of memory");
  const std::string message = jobs::message_of_fault(std::bad_optional_access(), "a.obj");
  EXPECT_TRUE(message.starts_with("a.obj: Groundwork met a case")) << message;
  EXPECT_NE(message.find("report it"), std::string::npos);
}

}  // namespace
}  // namespace groundwork::test
