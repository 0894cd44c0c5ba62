// Each command replaces an earlier output while something goes wrong.
#include <csignal>
#include <map>

#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"
#include "groundwork/mesh/io.h"
#include "groundwork/samples/cover.h"
#include "groundwork/samples/terrain.h"
#include "groundwork/splat/write.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
constexpr const char* kPreload = "LD_PRELOAD=" FAULT_SHIM;
using Words = std::vector<std::string>;
using Hashes = std::map<std::string, std::string>;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kCanCapMemory = false;
#else
constexpr bool kCanCapMemory = true;
#endif

struct Job {
  std::string name;
  Words command;  // "in/" and "out/" start paths
  Words change;   // more flags, which give another output
};

std::ostream& operator<<(std::ostream& out, const Job& job) { return out << job.name; }

class Fault : public testing::TestWithParam<Job> {
 protected:
  void SetUp() override {
    Splats splats;
    Random random(1);
    const auto add_room = [&](Vec3 at) {
      samples::cover(splats, Box{at, at + Vec3{3, 3, 2.4f}}, {.spacing_m = 0.14f}, random);
    };
    add_room({});
    write_splat_ply(folder_ / "in/room.ply", splats);
    write_splat_spz(folder_ / "in/room.spz", splats);
    write_splat_sog(folder_ / "in/room.sog", splats);
    add_room({600, 0, 0});
    write_splat_ply(folder_ / "in/far.ply", splats);
    write_mesh(folder_ / "in/hills.ply", samples::make_terrain(60, 20));
    write_mesh(folder_ / "in/hills.obj", samples::make_terrain(60, 20));
    fs::copy(source_dir() / "samples/tiles/roads", folder_ / "in/roads");

    ASSERT_EQ(attempt({}, false).exit_code, 0);
    old_ = files();
    fs::copy(out_, folder_ / "old", fs::copy_options::recursive);
    ASSERT_EQ(attempt().exit_code, 0);
    new_ = files();
    ASSERT_NE(old_, new_);
    restore();
  }

  Outcome attempt(Words fault = {}, bool changed = true) const {
    fault.insert(fault.end(), {kPreload, "ASAN_OPTIONS=verify_asan_link_order=0"});
    Words words = GetParam().command;
    words[0] = binary(words[0]);
    if (changed) words.insert(words.end(), GetParam().change.begin(), GetParam().change.end());
    for (const std::string& word : words) {
      fault.push_back(word.starts_with("in/") || word.starts_with("out/") ? (folder_ / word).string() : word);
    }
    return run("/usr/bin/env", fault);
  }

  Hashes files() const {
    Hashes hashes;
    for (const fs::path& path : fs::recursive_directory_iterator(out_)) {
      hashes[fs::relative(path, out_)] = fs::is_directory(path) ? "folder" : Hasher().add_file(path).hex();
    }
    return hashes;
  }

  void expect_old_output() const {
    Hashes now = files();
    for (const auto& [name, hash] : old_) EXPECT_EQ(now[name], hash) << name;
  }

  void expect_clean_next_run() const {
    const Outcome outcome = attempt();
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(files(), new_);
    restore();
  }

  void restore() const {
    fs::remove_all(out_);
    fs::copy(folder_ / "old", out_, fs::copy_options::recursive);
  }

  // The first few writes, then ever sparser ones, and the last.
  std::vector<int> writes_to_try() const {
    std::vector<int> tried;
    const auto is_reached = [&](int write) {
      const bool failed = attempt({"FAULT_AT_WRITE=" + std::to_string(write)}).exit_code != 0;
      restore();
      return failed;
    };
    int beyond = 1;
    for (; is_reached(beyond); beyond *= 2) tried.push_back(beyond);
    for (int last = beyond / 2; last + 1 < beyond;) {
      const int middle = (last + beyond) / 2;
      (is_reached(middle) ? last : beyond) = middle;
    }
    if (!tried.empty() && tried.back() != beyond - 1) tried.push_back(beyond - 1);
    return tried;
  }

  TempDir folder_;
  fs::path out_ = folder_ / "out";
  Hashes old_, new_;
};

TEST_P(Fault, AFullDiskOrASignalInMidWriteLeavesTheOldOutput) {
  const std::vector<int> writes = writes_to_try();
  ASSERT_FALSE(writes.empty());
  for (const int write : writes) {
    SCOPED_TRACE(write);
    const std::string at = "FAULT_AT_WRITE=" + std::to_string(write);
    const Outcome full = attempt({at});
    EXPECT_EQ(full.exit_code, 4);
    EXPECT_NE(full.err.find(out_.string()), std::string::npos) << full.err;
    EXPECT_NE(full.err.find("No space left on device"), std::string::npos) << full.err;
    expect_old_output();
    restore();
  }
  for (const auto& [signal, named_only] : {std::pair(SIGINT, "0"), {SIGKILL, "0"}, {SIGKILL, "1"}}) {
    const Outcome stopped =
        attempt({"FAULT_AT_WRITE=" + std::to_string(writes.back()), "FAULT_SIGNAL=" + std::to_string(signal),
                 std::string("FAULT_NAMED_ONLY=") + named_only});
    EXPECT_EQ(stopped.exit_code, 128 + signal);
    expect_old_output();
    expect_clean_next_run();
  }
  EXPECT_EQ(attempt({"FAULT_SIGNAL=" + std::to_string(SIGKILL)}).exit_code, 128 + SIGKILL);
  expect_old_output();
  expect_clean_next_run();
}

TEST_P(Fault, AFolderThatCannotBeWrittenIsNamed) {
  fs::permissions(out_, fs::perms::owner_read | fs::perms::owner_exec);
  const Outcome outcome = attempt({"FAULT_UNPRIVILEGED=1"});
  fs::permissions(out_, fs::perms::owner_all);
  EXPECT_EQ(outcome.exit_code, 4);
  EXPECT_NE(outcome.err.find(out_.string()), std::string::npos) << outcome.err;
  EXPECT_NE(outcome.err.find("Permission denied"), std::string::npos) << outcome.err;
  EXPECT_EQ(files(), old_);
  expect_clean_next_run();
}

TEST_P(Fault, UnderAnyMemoryCapItFinishesOrExitsWith4) {
  if (!kCanCapMemory) GTEST_SKIP() << "a sanitizer needs terabytes of address space";
  int failures = 0;
  for (long kilobytes = 300;; kilobytes += kilobytes / 2) {
    SCOPED_TRACE(kilobytes);
    const Outcome outcome = attempt({"FAULT_MEMORY_KB=" + std::to_string(kilobytes), "FAULT_CORES=6"});
    if (outcome.exit_code == 0) break;
    ++failures;
    EXPECT_EQ(outcome.exit_code, 4) << outcome.err;
    EXPECT_NE(outcome.err.find(" memory"), std::string::npos) << outcome.err;
    expect_old_output();
    ASSERT_LT(kilobytes, 64 << 20);
  }
  EXPECT_GT(failures, 0);
  EXPECT_EQ(files(), new_);
}

TEST(Simulate, DoesNotBlameTheFileForALackOfMemory) {
  if (!kCanCapMemory) GTEST_SKIP() << "a sanitizer needs terabytes of address space";
  const Outcome outcome = run("/usr/bin/env", {"FAULT_MEMORY_KB=1000", kPreload, binary("lci-pack"), "simulate",
                                               source_dir() / "tests/compatibility/0.1.0/rooms.lci"});
  EXPECT_EQ(outcome.exit_code, 4) << outcome.err;
}

INSTANTIATE_TEST_SUITE_P(
    Commands, Fault,
    testing::Values(
        Job{"Generate", {"gscollide", "generate", "in/room.spz", "--up", "+z", "-o", "out/a.ply"}, {"--voxel", "0.1"}},
        Job{"GenerateChunks",
            {"gscollide", "generate", "in/room.ply", "--up", "+z", "--voxel", "0.1", "-o", "out/a.lci"},
            {"--cell", "2"}},
        Job{"GenerateInBlocks",
            {"gscollide", "generate", "in/far.ply", "--up", "+z", "--voxel", "0.12", "-o", "out/a.ply"},
            {"--tolerance", "0.05"}},
        Job{"Split", {"lci-pack", "split", "in/hills.ply", "-o", "out/a.lci"}, {"--cell", "2"}},
        Job{"Tiles",
            {"tileworld", "generate", "in/roads/tileset.json", "--size", "40x40", "-o", "out/a.json", "-o", "out/a.png",
             "-o", "out/a.tmj"},
            {"--seed", "7"}},
        Job{"MeshLevels",
            {"lodchain", "build", "in/hills.obj", "--split", "-o", "out/a.glb"},
            {"--ratios", "0.9,0.2,0.1"}},
        Job{"SplatLevels",
            {"lodchain", "build", "in/room.sog", "-o", "out/lod-meta.json"},
            {"--ratios", "0.9,0.2,0.1"}}),
    [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace groundwork::test
