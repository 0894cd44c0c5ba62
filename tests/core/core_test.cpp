#include <sys/stat.h>

#include "groundwork/core/files.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

TEST(Frame, AnyUpTurnsToTheAxisWithoutMirroring) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Frame frame{random.direction(), 2};
    EXPECT_LT(length(to_z_up_metres(frame).vector(frame.up) - Vec3{0, 0, 2}), 1e-5f);
    EXPECT_LT(length(to_y_up_metres(frame).vector(frame.up) - Vec3{0, 2, 0}), 1e-5f);
    EXPECT_NEAR(to_z_up_metres(frame).determinant(), 8, 1e-9);
  }
}

TEST(Frame, AxesTurnExactly) {
  EXPECT_EQ(to_z_up_metres({}), Transform{});
  EXPECT_EQ(to_y_up_metres({parse_up("+z"), 1}).point({1, 2, 3}), (Vec3{1, 3, -2}));
  EXPECT_EQ(to_y_up_metres({parse_up("-Y"), 1}).point({1, 2, 3}), (Vec3{1, -2, -3}));
}

TEST(Frame, UpIsAnAxisOrAVector) {
  EXPECT_EQ(parse_up("0, -2, 0"), (Vec3{0, -1, 0}));
  for (const char* text : {"", "+", "w", "0,0,0", "1,2", "nan,0,1"}) {
    EXPECT_TRUE(throws(ErrorKind::kUsage, "up must be", [&] { parse_up(text); })) << text;
  }
}

TEST(Geometry, InversesAndQuaternionsRoundTrip) {
  Random random(2);
  for (int i = 0; i < 500; ++i) {
    const Vec3 a = random.direction(), b = perpendicular(a), point = random.direction();
    const Quat rotation = quat_from_axes({a, b, cross(a, b)});
    EXPECT_LT(length(rotated_axes(rotation)[1] - b), 1e-5f);
    const Transform transform = make_transform(random.direction(), rotation, {1, 2, 3});
    EXPECT_LT(length((transform.inverse() * transform).point(point) - point), 1e-5f);
  }
}

TEST(Text, NumbersAreWholeTextsAndFinite) {
  EXPECT_EQ(parse_number(" +1.5e2 "), 150);
  for (const char* text : {"", "1m", "1,5", "inf", "nan", "+-1", "1e999"}) EXPECT_FALSE(parse_number(text)) << text;
  EXPECT_EQ(with_commas(1495636), "1,495,636");
  EXPECT_EQ(quote("a\nb"), "'a\\x0ab'");
}

TEST(Hash, BordersBetweenPartsCount) {
  EXPECT_NE(Hasher().add("ab").add("c").hex(), Hasher().add("a").add("bc").hex());
  EXPECT_EQ(Hasher().add("ab").hex(), Hasher().add("ab").hex());
}

TEST(Hash, AFileHashesAsItsBytes) {
  const TempDir folder;
  for (const std::size_t size : {0, 5, (33 << 20) + 7}) {
    const std::string bytes = std::string(size, 'a') + (size > 0 ? "end" : "");
    write_file(folder / "a", bytes);
    EXPECT_EQ(Hasher().add_file(folder / "a").hex(), Hasher().add(bytes).hex());
  }
}

TEST(Files, AGroupAppearsTogetherOrNotAtAll) {
  const TempDir folder;
  write_file(folder / "0", "old");
  for (const bool commits : {false, true}) {
    OutputGroup outer;
    OutputGroup inner;
    for (int i = 0; i < 1100; ++i) write_file(folder / std::to_string(i), "new");  // over the usual limit of open files
    inner.commit();
    EXPECT_EQ(read_bytes(folder / "0"), "old");
    EXPECT_EQ(read_bytes(outer.readable(folder / "0")), "new");
    if (commits) outer.commit();
  }
  EXPECT_EQ(read_bytes(folder / "0"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1100);
}

TEST(Files, AnUnfinishedWriteLeavesTheOldFileAndNothingElse) {
  const TempDir folder;
  write_file(folder / "new/ü b.txt", "old");
  OutputFile(folder / "new/ü b.txt").write("new");
  EXPECT_EQ(InputFile(folder / "new/ü b.txt").bytes(), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "new"), {}), 1);
}

TEST(Files, WhatIsNotAFileIsRefused) {
  const TempDir folder;
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  write_file(folder / "lfs", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
  const auto open = [&](const char* name) { return [path = folder / name] { const InputFile file(path); }; };
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "not a regular file", open("pipe")));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "Git LFS", open("lfs")));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "missing: cannot open", open("missing")));
  EXPECT_TRUE(throws(ErrorKind::kResource, "not a regular file", [&] { write_file(folder / "pipe", ""); }));
  EXPECT_TRUE(throws(ErrorKind::kResource, "cannot write", [&] { write_file(folder / "lfs/below", ""); }));
}

TEST(Files, AnInputIsProtectedUnderAnyName) {
  const TempDir folder;
  write_file(folder / "in", "data");
  std::filesystem::create_symlink("in", folder / "link");
  EXPECT_TRUE(throws(ErrorKind::kUsage, "input", [&] { refuse_to_overwrite(folder / "link", {folder / "in"}); }));
  EXPECT_NO_THROW(refuse_to_overwrite(folder / "other", {folder / "in"}));
}

}  // namespace
}  // namespace groundwork::test
