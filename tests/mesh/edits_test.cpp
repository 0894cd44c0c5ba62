#include "groundwork/mesh/edits.h"

#include "groundwork/core/files.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

// The manual's example is the test's input, so that it stays right.
std::string documented_edits() {
  const std::string page = read_bytes(source_dir() / "docs/editing.md"), fence = "```json edits.json";
  const std::size_t start = page.find(fence) + fence.size();
  return page.substr(start, page.find("```", start) - start);
}

Edits read_text(const TempDir& folder, const std::string& text) {
  write_file(folder / "edits.json", text);
  Edits edits;
  read_edits(folder / "edits.json", edits);
  return edits;
}

TEST(Edits, TheManualsExampleFitsTheSchemaAndIsRead) {
  EXPECT_TRUE(fits_schema("edits", documented_edits()));
  const TempDir folder;
  write_file(folder / "props/Ramp.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const Edits edits = read_text(folder, documented_edits());
  EXPECT_EQ(edits.clips.keep.size(), 1u);
  EXPECT_EQ(edits.clips.remove.size(), 2u);
  EXPECT_EQ(edits.clips.sections.size(), 1u);
  EXPECT_EQ(edits.files.size(), 2u);
  ASSERT_EQ(edits.additions.proxies.size(), 1u);
  EXPECT_LT(length(edits.additions.proxies[0].vertices[1] - Vec3{2, 3, 0}), 1e-6f);
  EXPECT_EQ(edited({}, edits).triangles.size(), 12u + 1);

  EXPECT_EQ(fingerprint(read_text(folder, "\xef\xbb\xbf\r\n" + documented_edits())), fingerprint(edits));
  write_file(folder / "props/Ramp.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n");
  EXPECT_NE(fingerprint(read_text(folder, documented_edits())), fingerprint(edits));
}

TEST(Edits, AVolumesRoleIsPartOfTheFingerprint) {
  Edits keep, remove, block;
  keep.clips.keep = remove.clips.remove = block.additions.blockers = {SphereVolume{{}, 1}};
  EXPECT_NE(fingerprint(keep), fingerprint(remove));
  EXPECT_NE(fingerprint(remove), fingerprint(block));
}

TEST(Edits, TheReaderAndTheSchemaRefuseTheSameMistakes) {
  const std::string ball = R"("sphere": {"centre": [0, 0, 0], "radius": 1})";
  const auto file = [](const std::string& list, const std::string& entry) {
    return R"({"version": 1, ")" + list + R"(": [{)" + entry + "}]}";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[]", "expected an object"},
      {"{}", "'version' is missing"},
      {R"({"version": 2})", "reads version 1"},
      {file("clip", ball), "unknown key 'clip'"},
      {file("clips", ball), "clips[0]: the key 'keep' is missing"},
      {file("clips", R"("keep": "in", )" + ball), "clips[0].keep: expected inside or outside"},
      {file("clips", R"("keep": "inside")"), "exactly one shape"},
      {file("clips", R"("keep": "inside", "section": {"point": [0, 0, 0], "normal": [0, 0, 1]})"),
       "unknown key 'keep'"},
      {file("blockers", R"("sphere": {"centre": [0, 0, 0], "radius": 0})"),
       "blockers[0].sphere: the radius must be above 0"},
      {file("blockers", R"("box": {"centre": [0, 0], "size": [1, 1, 1]})"), "box.centre: expected 3 numbers"},
      {file("proxies", R"("file": 3)"), "proxies[0].file: expected a string"}};
  const TempDir folder;
  for (const auto& one : cases) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, one.second, [&] { read_text(folder, one.first); }));
    EXPECT_FALSE(fits_schema("edits", one.first)) << one.first;
  }
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "gone.obj: cannot open",
                     [&] { read_text(folder, file("proxies", R"("file": "gone.obj")")); }));
}

}  // namespace
}  // namespace groundwork::test
