#include "groundwork/build/step.h"

#include <sys/resource.h>

#include "groundwork/build/ownership.h"
#include "groundwork/build/source_hash.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;
using build::Step;

class BuildStep : public testing::Test {
 protected:
  BuildStep() { write_file(input_, "one"); }

  Step step() const {
    return {"copy", options_, [](const std::string&) {}};
  }

  // Copies the input, unless that is up to date. Returns why it was not.
  template <typename... Settings>
  std::string copy(const Settings&... settings) const {
    Step one = step();
    one.depends_on(settings...);
    if (one.can_skip({input_}, {output_})) return one.why_stale();
    one.begin_writing();
    write_file(output_, read_bytes(input_));
    one.finish({{"output", output_.string()}});
    return one.why_stale();
  }

  TempDir folder_;
  fs::path input_ = folder_ / "in.txt", output_ = folder_ / "out.txt";
  BuildOptions options_;
};

TEST_F(BuildStep, SaysWhyAnOutputIsStale) {
  EXPECT_EQ(copy(1), "it does not exist");
  EXPECT_EQ(copy(1), "");
  EXPECT_NE(copy(2).find("other settings"), std::string::npos);
  write_file(input_, "two");
  EXPECT_TRUE(copy(2).ends_with("in.txt has changed"));
  write_file(output_, "mine");
  options_.check = true;
  EXPECT_TRUE(copy(2).ends_with("out.txt was edited or removed"));
  EXPECT_EQ(read_bytes(output_), "mine");
}

TEST_F(BuildStep, TellsApartSettingsThatWouldRunTogether) {
  using Words = std::vector<std::string>;
  copy(Words{"a"}, Words{}, std::optional<int>(), std::optional(0));
  EXPECT_NE(copy(Words{}, Words{"a"}, std::optional<int>(), std::optional(0)), "");
  EXPECT_NE(copy(Words{}, Words{"a"}, std::optional(0), std::optional<int>()), "");
}

TEST_F(BuildStep, HasAKeyThatFollowsTheSources) {
  EXPECT_EQ(step().key(), Hasher().add(build::source_hash()).add("copy").hex());
}

TEST_F(BuildStep, TakesAStampThatTheOutputKeepsWhateverTheNames) {
  Step first = step();
  EXPECT_FALSE(first.can_skip({input_}, {output_}, std::nullopt));
  const CacheStamp kept{first.key(), R"({"triangles": 4})"};
  fs::rename(input_, folder_ / "renamed.txt");
  Step second = step();
  EXPECT_TRUE(second.can_skip({folder_ / "renamed.txt"}, {output_}, kept));
  EXPECT_EQ(second.stored_report().at("triangles"), 4);
  write_file(input_, "two");
  EXPECT_FALSE(step().can_skip({input_}, {output_}, kept));
}

TEST_F(BuildStep, WritesMoreFilesThanMayBeOpenAndLeavesThatLimitAlone) {
  rlimit usual{}, after{};
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &usual), 0);
  const rlimit low{64, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &low), 0);
  EXPECT_NO_THROW({
    Step one = step();
    one.can_skip({input_}, {folder_ / "many/0"});
    one.begin_writing();
    for (int i = 0; i < 200; ++i) write_file(folder_ / "many" / std::to_string(i), "text");
    EXPECT_FALSE(fs::exists(folder_ / "many/199"));
    one.finish({{"files", 200}});
  });
  getrlimit(RLIMIT_NOFILE, &after);
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_EQ(after.rlim_cur, 64);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_ / "many"), {}), 201);
  EXPECT_TRUE(step().can_skip({input_}, {folder_ / "many/0"}));
}

TEST(SourceHash, FollowsContentAndNotNames) {
  const TempDir folder;
  const auto hash_of = [&](const std::string& first, const std::string& second, const std::string& content) {
    write_file(folder / first, "int a;");
    write_file(folder / second, content);
    write_file(folder / "list",
               (folder / std::min(first, second)).string() + ";" + (folder / std::max(first, second)).string());
    const Outcome outcome =
        run(CMAKE_PROGRAM, {"-DLIST=" + (folder / "list").string(), "-DOUTPUT=" + (folder / "out").string(), "-P",
                            source_dir() / "cmake/HashSources.cmake"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return read_bytes(folder / "out");
  };
  EXPECT_EQ(hash_of("a.h", "b.h", "int b;"), hash_of("my copy/d.h", "my copy/c.h", "int b;"));
  EXPECT_NE(hash_of("a.h", "b.h", "int b;"), hash_of("a.h", "b.h", "int c;"));
}

TEST(Ownership, WhatTheLastReleaseWroteIsOurs) {
  const fs::path released = source_dir() / "tests/compatibility/0.1.0";
  for (const char* name : {"rooms.collision.ply", "rooms.collision.obj", "rooms.collision.glb"}) {
    EXPECT_TRUE(build::claim_mesh(released / name, false, true)) << name;
  }
  EXPECT_TRUE(build::claim_stamped_lci(released / "rooms.lci", false));
  EXPECT_TRUE(build::Stamp::read(released / "roads/imported.json"));
  EXPECT_TRUE(
      throws(ErrorKind::kCheckFailed, "is kept", [&] { build::claim_mesh(released / "chain.glb", false, true); }));
}

}  // namespace
}  // namespace groundwork::test
