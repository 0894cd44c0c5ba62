#include <nlohmann/json.hpp>

#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

Splats rooms_at(const std::vector<Vec3>& corners) {
  Splats splats;
  Random random(1);
  for (const Vec3 corner : corners) {
    samples::cover(splats, Box{corner, corner + Vec3{8, 5, 2.6f}}, {.spacing_m = 0.08f}, random);
  }
  return splats;
}

class LargeScan : public testing::Test {
 protected:
  LargeScan() { write_splat_ply(scene_, rooms_at({{0, 0, 0}, {900, 0, 0}, {0, 700, 0}, {5000, 3000, 0}})); }

  Words words(Words flags) const {
    flags.insert(flags.begin(), {"generate", scene_.string(), "--up", "+z", "--json"});
    return flags;
  }
  Json report(const Words& flags = {}) const {
    const Outcome outcome = run("gscollide", words(flags));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return Json::parse(outcome.out);
  }
  // A gscollide that is killed, the first time that its flags hold `when`, as soon as it has finished a block.
  fs::path killed_once(const std::string& when) const {
    write_file(folder_ / "dies", "#!/bin/bash\nwhen='" + when + "' real='" + binary("gscollide").string() + "'" + R"(
here=$(dirname "$0")
[[ "$*" == *"$when"* && ! -e $here/died ]] || exec "$real" "$@"
touch "$here/died"
"$real" "$@" --threads 1 &
until compgen -G "$here/*.blocks/*.block" >/dev/null || ! kill -0 $!; do sleep 0.005; done
kill -KILL $!
wait $!
)");
    fs::permissions(folder_ / "dies", fs::perms::owner_all);
    return folder_ / "dies";
  }

  TempDir folder_;
  fs::path scene_ = folder_ / "Old town's.ply", output_ = folder_ / "Old town's.collision.ply";
  fs::path work_ = output_.string() + ".blocks";
};

TEST_F(LargeScan, AKilledRunResumesFromItsBlocksAndGivesTheSameBytes) {
  const Json first = report();
  EXPECT_EQ(first.at("blocks"), 4);
  EXPECT_NEAR(first.at("floor_m2").get<double>(), 4 * 33, 12);
  EXPECT_FALSE(fs::exists(work_));
  const std::string bytes = read_bytes(output_);

  EXPECT_EQ(run(killed_once("generate"), words({"--force"})).exit_code, 128 + 9);
  EXPECT_EQ(read_bytes(output_), bytes);
  const Json second = report({"--force"});
  EXPECT_GT(second.at("blocks_resumed"), 0);
  EXPECT_GT(second.at("blocks_built"), 0);
  EXPECT_EQ(read_bytes(output_), bytes);
  EXPECT_FALSE(fs::exists(work_));
}

TEST_F(LargeScan, ShardsGiveTheBytesOfOneRunAndMergeNamesAMissingOne) {
  report({"-o", folder_ / "one.ply"});
  EXPECT_EQ(run("gscollide", words({"--merge"})).exit_code, 3);
  EXPECT_EQ(report({"--shard", "3/3"}).at("blocks"), 4);
  report({"--shard", "1/3"});
  const Outcome early = run("gscollide", words({"--merge"}));
  EXPECT_EQ(early.exit_code, 3);
  EXPECT_NE(early.err.find("run --shard 2/3\n"), std::string::npos) << early.err;
  EXPECT_FALSE(fs::exists(output_));
  report({"--shard", "2/3"});
  report({"--merge"});
  EXPECT_EQ(read_bytes(output_), read_bytes(folder_ / "one.ply"));
  EXPECT_EQ(report({"--shard", "2/3"}).at("cached"), true);
  EXPECT_FALSE(fs::exists(work_));
}

TEST_F(LargeScan, BlocksOfAnotherSceneAreNotUsed) {
  report({"--shard", "1/1"});
  write_splat_ply(scene_, rooms_at({{0, 0, 0}, {900, 0, 0}}));
  EXPECT_EQ(run("gscollide", words({"--merge"})).exit_code, 3);
  EXPECT_EQ(report().at("blocks_resumed"), 0);
  EXPECT_FALSE(fs::exists(work_));
}

TEST_F(LargeScan, WrongFlagsAreRefused) {
  for (const Words& flags : std::vector<Words>{{"--max-memory", "3"},
                                               {"--max-memory", "10M"},
                                               {"--max-memory", "3Gx"},
                                               {"--shard", "0/4"},
                                               {"--shard", "5/4"},
                                               {"--shard", "2"},
                                               {"--shard", "1/2", "--merge"},
                                               {"--shard", "1/2", "--start", "1,1,1"}}) {
    EXPECT_EQ(run("gscollide", words(flags)).exit_code, 2) << flags[1];
  }
  EXPECT_FALSE(fs::exists(work_));
}

TEST_F(LargeScan, CoordinatesTooLargeForSinglePrecisionGetAWarning) {
  write_splat_ply(scene_, rooms_at({{0, 0, 0}}));
  EXPECT_EQ(run("gscollide", words({"--max-memory", "0.5 GiB"})).err.find("local origin"), std::string::npos);
  write_splat_ply(scene_, rooms_at({{300'000, 0, 0}}));
  EXPECT_NE(run("gscollide", words({})).err.find("steps of 3.1 cm"), std::string::npos);
}

TEST_F(LargeScan, TheWorkflowRetriesAKilledShard) {
  if (!fs::exists("/usr/bin/snakemake")) GTEST_SKIP() << "snakemake is not installed";
  report({"-o", folder_ / "one.ply", "--max-memory", "512M"});
  const Words workflow{"-s",
                       source_dir() / "samples/shards/Snakefile",
                       "--directory",
                       folder_.path(),
                       "--cores",
                       "1",
                       "--config",
                       "scene=" + scene_.string(),
                       "output=" + output_.string(),
                       "shards=2",
                       "max_memory_mb=512",
                       "flags=--up +z",
                       "gscollide=" + killed_once("--shard").string()};
  const Outcome outcome = run("/usr/bin/snakemake", workflow);
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_NE(outcome.err.find("Trying to restart job"), std::string::npos) << outcome.err;
  EXPECT_NE(outcome.out.find("Made 1 and kept 1"), std::string::npos) << outcome.out;
  EXPECT_EQ(read_bytes(output_), read_bytes(folder_ / "one.ply"));
  EXPECT_NE(run("/usr/bin/snakemake", workflow).err.find("Nothing to be done"), std::string::npos);
}

}  // namespace
}  // namespace groundwork::test
