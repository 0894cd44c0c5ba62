#include "groundwork/splat/read.h"

#include "decode.h"
#include "encoders.h"
#include "formats.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;

constexpr SplatReadSettings kEverything{.detail = SplatDetail::kHarmonics};
constexpr ErrorKind kBad = ErrorKind::kBadInput;

struct Encoded {
  std::string format, input;
  Files files;
  Splats splats;
};

Splats part_of(const Splats& splats, std::size_t first, std::size_t count) {
  Splats part;
  splat_io::append_range(part, splats, first, count);
  return part;
}

Files streamed_sog(const Splats& splats) {
  Files files{{"lod-meta.json", R"({"lodLevels":2,"filenames":["b/meta.json","a/meta.json"],"tree":{"children":[
      {"lods":{"0":{"file":1,"offset":0,"count":10},"1":{"file":0,"offset":1,"count":2}}},
      {"children":[{"lods":{"0":{"file":1,"offset":10,"count":30}}}]}]}})"}};
  for (const auto& [name, bytes] : encode_sog(splats, 2)) files["a/" + name] = bytes;
  for (const auto& [name, bytes] : encode_sog(part_of(splats, 20, 4), 2)) files["b/" + name] = bytes;
  return files;
}

Files lcc2(const Splats& splats) {
  return {{"scene.lcc2", R"({"totalLevels":2,"root":{"splatFiles":["data\\a.ply","data/b.spz",],"child":{
      "0":{"data":{"3dgs":{"name":0,"start":3,"count":2}},"child":[
        {"data":{"3dgs":{"name":0,"start":0,"count":15}}},{"data":{"3dgs":{"name":1,"start":0,"count":25},}}]}},},})"},
          {"data/a.ply", encode_ply(part_of(splats, 0, 15))},
          {"data/b.spz", gzip(encode_spz(part_of(splats, 15, 25), 3))}};
}

std::vector<Encoded> every_encoding() {
  const Splats splats = random_splats(40, 3, 1), plain = random_splats(40, 0, 2), many = random_splats(300, 1, 3);
  std::vector<Encoded> all;
  // Names without an extension, where the content has to tell.
  const auto add = [&](const std::string& format, const std::string& name, const std::string& bytes,
                       const Splats& truth) {
    all.push_back({format, name, {{name, bytes}}, truth});
  };
  add("ply", "ply", encode_ply(splats), splats);
  add("compressed-ply", "compressed", encode_compressed_ply(many), many);
  for (const int version : {1, 2, 3})
    add("spz", "spz" + std::to_string(version), gzip(encode_spz(splats, version)), splats);
  add("spz", "raw", encode_spz(splats, 2), splats);
  add("spz", "spz4", encode_spz(splats, 4), splats);
  add("spz", "spz4-plain", encode_spz(plain, 4), plain);
  add("sog", "stored", zip(encode_sog(splats, 1), false), splats);
  add("sog", "deflated", zip(encode_sog(splats, 2), true), splats);
  add("splat", "é 1.SPLAT", encode_dot_splat(plain), plain);
  for (const int level : {0, 1, 2})
    add("ksplat", std::to_string(level) + ".ksplat", encode_ksplat(splats, level), splats);
  add("gltf", "glb", encode_glb(splats), splats);
  all.push_back({"sog", "meta.json", encode_sog(splats, 2), splats});
  all.push_back({"streamed-sog", "", streamed_sog(splats), splats});
  all.push_back({"lcc", "", encode_lcc(splats), splats});
  all.push_back({"lcc2", "scene.lcc2", lcc2(splats), splats});
  return all;
}

// The variance along a direction.
float spread(const Splats& splats, std::size_t i, Vec3 direction) {
  float sum = 0;
  for (int k = 0; k < 3; ++k)
    sum += std::pow(dot(rotated_axes(splats.rotations[i])[k], direction) * splats.sigmas[i][k], 2);
  return sum;
}

void expect_close(const Splats& read, const Splats& truth) {
  ASSERT_EQ(read.size(), truth.size());
  ASSERT_EQ(read.sh.size(), truth.sh.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    const Quat a = read.rotations[i], b = truth.rotations[i];
    ASSERT_LT(length(read.means[i] - truth.means[i]), 0.003f) << i;
    ASSERT_NEAR(std::abs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z), 1, 3e-4) << i;
    for (int k = 0; k < 3; ++k) ASSERT_NEAR(read.sigmas[i][k] / truth.sigmas[i][k], 1, 0.033) << i;
    ASSERT_NEAR(read.opacities[i], truth.opacities[i], 0.005) << i;
    ASSERT_LT(length(read.dc[i] - truth.dc[i]), 0.025f) << i;
  }
  for (std::size_t i = 0; i < read.sh.size(); ++i) ASSERT_LT(length(read.sh[i] - truth.sh[i]), 0.03f) << i;
}

class SplatRead : public testing::Test {
 protected:
  SplatScene read(const std::string& bytes, const std::string& name = "scene") const {
    write_file(folder_ / name, bytes);
    return read_splats({folder_ / name}, kEverything);
  }
  testing::AssertionResult refused(const std::string& bytes, const std::string& cause,
                                   const std::string& name = "scene") {
    return throws(kBad, cause, [&] { read(bytes, name); });
  }
  static std::string replaced(std::string text, const std::string& old, const std::string& with) {
    return text.replace(text.find(old), old.size(), with);
  }

  TempDir folder_;
};

TEST_F(SplatRead, EveryEncodingGivesItsSplatsBack) {
  for (const Encoded& encoded : every_encoding()) {
    SCOPED_TRACE(encoded.format + " " + encoded.input);
    const TempDir folder;
    write_files(folder.path(), encoded.files);
    const SplatScene scene = read_splats({folder / encoded.input}, kEverything);
    EXPECT_EQ(scene.format, encoded.format);
    expect_close(scene.splats, encoded.splats);

    const Splats geometry = read_splats({folder / encoded.input}).splats;
    EXPECT_TRUE(geometry.means == scene.splats.means && geometry.opacities == scene.splats.opacities);
    EXPECT_TRUE(geometry.dc.empty() && geometry.sh.empty() && geometry.sh_degree == 0);
    const Splats coloured = read_splats({folder / encoded.input}, {.detail = SplatDetail::kBaseColour}).splats;
    EXPECT_TRUE(coloured.dc == scene.splats.dc && coloured.sh.empty());
  }
}

TEST_F(SplatRead, AnEmptyFileIsNeitherSplatsNorAMesh) {
  write_file(folder_ / "a.ply", "");
  EXPECT_TRUE(throws(kBad, "a.ply: is empty", [&] { holds_splats(folder_ / "a.ply"); }));
}

TEST_F(SplatRead, BatchesAndCountsAgreeWithTheWhole) {
  std::vector<Encoded> all = every_encoding();
  const Splats many = random_splats(270'000, 0, 5);
  const std::size_t first_large = all.size();
  all.push_back({"ply", "a", {{"a", encode_ply(many)}}, {}});
  all.push_back({"compressed-ply", "a", {{"a", encode_compressed_ply(many)}}, {}});
  all.push_back({"splat", "a.splat", {{"a.splat", encode_dot_splat(many)}}, {}});
  all.push_back({"lcc", "", encode_lcc(many), {}});
  for (std::size_t i = 0; i < all.size(); ++i) {
    SCOPED_TRACE(all[i].format);
    const TempDir folder;
    write_files(folder.path(), all[i].files);
    const Splats whole = read_splats({folder / all[i].input}, {SplatDetail::kBaseColour}).splats;
    std::size_t read = 0, batches = 0;
    read_splats_in_batches({folder / all[i].input}, {SplatDetail::kBaseColour}, [&](const Splats& batch) {
      const Splats expected = part_of(whole, read, batch.size());
      EXPECT_TRUE(batch.means == expected.means && batch.sigmas == expected.sigmas && batch.dc == expected.dc &&
                  batch.rotations == expected.rotations && batch.opacities == expected.opacities);
      read += batch.size();
      ++batches;
    });
    EXPECT_EQ(read, whole.size());
    EXPECT_TRUE(i < first_large || batches == 2);
    const std::uint64_t count = count_splats({folder / all[i].input});
    EXPECT_TRUE(all[i].format == "gltf" ? count >= read : count == read) << count;
  }
}

TEST_F(SplatRead, TheSourceFilesAreAllThatReadingNeeds) {
  for (const Encoded& encoded : every_encoding()) {
    SCOPED_TRACE(encoded.format + " " + encoded.input);
    const TempDir folder, copy;
    write_files(folder.path(), encoded.files);
    const std::vector<fs::path> files = splat_source_files({folder / encoded.input});
    for (const fs::path& file : files) write_file(copy / file.lexically_relative(folder.path()), read_bytes(file));
    EXPECT_EQ(read_splats({copy / encoded.input}).splats.size(), encoded.splats.size());
    fs::remove(copy / files.back().lexically_relative(folder.path()));
    EXPECT_TRUE(throws(kBad, "cannot open", [&] { read_splats({copy / encoded.input}); }));
  }
}

TEST_F(SplatRead, TruncatedFilesAreRefused) {
  Random random(4);
  for (const Encoded& encoded : every_encoding()) {
    const TempDir folder;
    write_files(folder.path(), encoded.files);
    for (const fs::path& file : splat_source_files({folder / encoded.input}, kEverything)) {
      const std::string whole = read_bytes(file);
      for (int round = 0; round < 12; ++round) {
        // An odd length is never a whole number of records. The last bytes of a WebP can be padding.
        const std::size_t length = round == 0 ? 0 : random.below(whole.size() - 4) | 1;
        write_file(file, whole.substr(0, length));
        EXPECT_TRUE(throws(kBad, folder.path().string(), [&] { read_splats({folder / encoded.input}, kEverything); }))
            << file << " cut to " << length;
      }
      write_file(file, whole);
    }
  }
}

TEST_F(SplatRead, CorruptFilesAreRefusedOrGiveValidSplats) {
  Random random(5);
  for (const Encoded& encoded : every_encoding()) {
    const TempDir folder;
    write_files(folder.path(), encoded.files);
    const std::vector<fs::path> files = splat_source_files({folder / encoded.input}, kEverything);
    for (int round = 0; round < 60; ++round) {
      const fs::path& file = files[random.below(files.size())];
      const std::string whole = read_bytes(file);
      std::string damaged = whole;
      const std::size_t header = encoded.format == "ksplat" && round % 4 == 0 ? 4096 : 0;
      const std::size_t reach = round % 2 == 0 ? std::min<std::size_t>(48, whole.size()) : whole.size();
      for (int hit = 0; hit <= round % 3; ++hit)
        damaged[header + random.below(reach)] = static_cast<char>(random.below(256));
      write_file(file, damaged);
      try {
        const Splats splats = read_splats({folder / encoded.input}, kEverything).splats;
        ASSERT_EQ(splats.sh.size(), splats.size() * splats.sh_per_splat());
        for (std::size_t i = 0; i < splats.size(); ++i) {
          const Quat q = splats.rotations[i];
          const Vec3 sigma = splats.sigmas[i];
          ASSERT_TRUE(is_finite(splats.means[i]) && is_finite(sigma) && is_finite(splats.dc[i])) << file;
          ASSERT_GE(std::min({sigma.x, sigma.y, sigma.z, splats.opacities[i]}), 0) << file;
          ASSERT_NEAR(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z, 1, 1e-4) << file;
        }
      } catch (const Error& error) {
        ASSERT_EQ(error.kind(), kBad) << error.what();
        ASSERT_FALSE(error.file().empty()) << error.what();
      }
      write_file(file, whole);
    }
  }
}

TEST_F(SplatRead, LyingCountsAreRefused) {
  const Splats splats = random_splats(40, 1, 6);
  const std::string hundred_million("\x00\xe1\xf5\x05", 4);
  EXPECT_TRUE(refused(replaced(encode_ply(splats), "vertex 40", "vertex 4000000000000"), "4,000,000,000,000"));
  EXPECT_TRUE(refused(encode_spz(splats, 3).replace(8, 4, hundred_million), "count is wrong"));
  EXPECT_TRUE(refused(gzip(encode_spz(splats, 3).replace(8, 4, hundred_million)), "wrong count"));
  EXPECT_TRUE(refused(encode_spz(splats, 4).replace(8, 4, hundred_million), "does not fit the count"));
  EXPECT_TRUE(refused(encode_spz(splats, 4).replace(8, 4, "\xff\xff\xff\xff"), "the limit is"));
  EXPECT_TRUE(refused(encode_ksplat(splats, 1).replace(16, 4, hundred_million), "sections hold 40", "a.ksplat"));
  Files sog = encode_sog(splats, 2);
  sog["meta.json"] = replaced(sog["meta.json"], "\"count\":40", "\"count\":100000000");
  EXPECT_TRUE(refused(zip(sog, false), "too few for the count"));
  Files streamed = streamed_sog(splats);
  streamed["lod-meta.json"] = replaced(streamed["lod-meta.json"], "\"count\":30", "\"count\":31");
  write_files(folder_.path(), streamed);
  EXPECT_TRUE(throws(kBad, "counts more splats", [&] { read_splats({folder_.path()}); }));
}

TEST_F(SplatRead, BombsAreRefused) {
  const Splats splats = random_splats(40, 1, 7);
  const std::string zeros(70 << 20, '\0');
  EXPECT_TRUE(refused(gzip(encode_spz(splats, 3) + zeros), "bomb"));
  EXPECT_TRUE(refused(zip({{"meta.json", zeros}}, true), "bomb"));
  Files sog = encode_sog(splats, 2);
  sog["q"].replace(21, 4, "\xfe\xbf\xff\x1f");  // 16,383 pixels square
  EXPECT_TRUE(refused(zip(sog, false), "bomb"));
}

TEST_F(SplatRead, ADamagedZipMemberFailsItsChecksum) {
  std::string bytes = zip(encode_sog(random_splats(40, 1, 8), 2), false);
  bytes[bytes.find("VP8L") + 60] ^= 1;
  EXPECT_TRUE(refused(bytes, "checksum"));
}

TEST_F(SplatRead, OtherKindsOfFileAreNamed) {
  const std::string points =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\n";
  EXPECT_TRUE(refused(points + "end_header\n0 0 0\n", "too few neighbours"));
  EXPECT_TRUE(refused(points + "element face 1\nproperty list uchar int vertex_indices\nend_header\n", "is a mesh"));
  EXPECT_TRUE(refused("v 0 0 0\n", "is a mesh", "a.OBJ"));
  EXPECT_TRUE(refused("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS", "a.sog"));
  EXPECT_TRUE(refused("<!DOCTYPE html><title>404</title>", "web page", "a.ply"));
  EXPECT_TRUE(refused(std::string(64, 'a'), "not Gaussians", "a.splat"));
  EXPECT_TRUE(refused(gzip("some other kind of data"), "not SPZ"));
  EXPECT_TRUE(refused(zip({{"a.txt", "a"}}, false), "meta.json"));
  EXPECT_TRUE(refused(encode_ply({}), "holds no splats"));
  EXPECT_TRUE(refused(encode_spz(random_splats(1, 0, 1), 5), "version 5"));
  const std::string gltf = R"({"asset":{"version":"2.0"},"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}]})";
  EXPECT_TRUE(refused(gltf, "is a mesh"));
  EXPECT_TRUE(refused(replaced(gltf, "POSITION", "_SCALE"), "draft"));
  const std::string compressed =
      R"("extensions":{"KHR_gaussian_splatting":{"extensions":{"X_compression_spz":{}}}},"attr)";
  EXPECT_TRUE(refused(replaced(gltf, "\"attr", compressed), "X_compression_spz"));
  EXPECT_TRUE(throws(kBad, "folder without", [] { read_splats({TempDir().path()}); }));
}

TEST_F(SplatRead, NonFiniteSplatsAreSkippedAtEveryDetail) {
  Splats splats = random_splats(10, 1, 9);
  splats.means[0].y = splats.rotations[1].x = splats.opacities[2] = splats.dc[3].z = std::nanf("");
  splats.sigmas[4].x = splats.means[5].z = kInfinity;
  const SplatScene scene = read(encode_ply(splats));
  EXPECT_EQ(scene.skipped, 6);
  expect_close(scene.splats, part_of(splats, 6, 4));
  EXPECT_EQ(read_splats({folder_ / "scene"}).skipped, 6);
  EXPECT_TRUE(refused(encode_ply(part_of(splats, 0, 6)), "every splat"));
}

TEST_F(SplatRead, DiscsInfiniteLogitsAndByteColoursAreValid) {
  std::string text = "ply\nformat ascii 1.0\nelement vertex 2\n";
  for (const char* name : {"x", "y", "z", "opacity", "scale_0", "scale_1", "rot_0", "rot_1", "rot_2", "rot_3"}) {
    text += std::string("property float ") + name + "\n";
  }
  text += "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
  const Splats splats = read(text + "1 2 3 inf 0 0 0 0 2 0 255 0 0\n1 2 3 -inf 0 0 1 0 0 0 0 0 0\n").splats;
  EXPECT_EQ(splats.opacities, (std::vector<float>{1, 0}));
  EXPECT_EQ(splats.sigmas[0], (Vec3{1, 1, 0}));
  EXPECT_EQ(splats.rotations, (std::vector<Quat>{{0, 0, 1, 0}, {}}));
  EXPECT_FLOAT_EQ(splats.dc[0].x * kShDegree0, 0.5f);
}

TEST_F(SplatRead, GltfNodesMoveTurnStretchAndMirror) {
  const Splats stored = random_splats(50, 0, 10);
  const Splats placed =
      read(encode_glb(stored, R"("translation":[1,2,3],"rotation":[0.5,0.5,0.5,0.5],"scale":[2,-1,0.5],)")).splats;
  Random random(10);
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const Vec3 p = stored.means[i], d = random.direction();
    EXPECT_LT(length(placed.means[i] - Vec3{1 + p.z / 2, 2 + 2 * p.x, 3 - p.y}), 1e-5f);
    EXPECT_NEAR(spread(placed, i, d) / spread(stored, i, {2 * d.y, -d.z, d.x / 2}), 1, 1e-3);
  }
}

TEST_F(SplatRead, SeveralInputsFormOneScene) {
  const Splats plain = random_splats(3, 0, 11), shiny = random_splats(4, 2, 12);
  write_files(folder_.path(), {{"a", encode_ply(plain)}, {"b", encode_spz(shiny, 4)}});
  const SplatScene scene = read_splats({folder_ / "a", folder_ / "b", folder_ / "a"}, kEverything);
  EXPECT_EQ(scene.format, "mixed");
  expect_close(part_of(scene.splats, 3, 4), shiny);
  EXPECT_EQ(part_of(scene.splats, 0, 3).sh, std::vector<Vec3>(24));
  EXPECT_EQ(part_of(scene.splats, 7, 3).means, plain.means);
}

TEST_F(SplatRead, OneLevelIsRead) {
  const Splats splats = random_splats(40, 3, 13);
  for (const auto& [files, second] :
       {std::pair(streamed_sog(splats), 22), {encode_lcc(splats), 5}, {lcc2(splats), 4}}) {
    const TempDir folder;
    write_files(folder.path(), files);
    const Splats coarse = read_splats({folder.path()}, {.level = 1}).splats;
    ASSERT_EQ(coarse.size(), 2);
    EXPECT_LT(length(coarse.means[1] - splats.means[second]), 1e-3f);
    EXPECT_TRUE(throws(ErrorKind::kUsage, "levels 0 to 1", [&] { read_splats({folder.path()}, {.level = 2}); }));
  }
  read(encode_ply(splats));
  EXPECT_TRUE(throws(ErrorKind::kUsage, "only level 0", [&] { read_splats({folder_ / "scene"}, {.level = 1}); }));
}

TEST_F(SplatRead, ASceneThatListsItselfIsRefused) {
  EXPECT_TRUE(refused(replaced(streamed_sog(random_splats(40, 1, 1))["lod-meta.json"], "a/meta.json", "scene"),
                      "levels of its own"));
}

TEST_F(SplatRead, TheSchemasDescribeWhatIsRead) {
  const Splats splats = random_splats(40, 3, 14);
  const std::string sog = encode_sog(splats, 2)["meta.json"], streamed = streamed_sog(splats)["lod-meta.json"];
  const std::string lcc2_json = without_trailing_commas(lcc2(splats)["scene.lcc2"]);
  for (const auto& [schema, json, key] : {std::tuple("sog-meta", sog, "codebook"),
                                          {"sog-meta", encode_sog(splats, 1)["meta.json"], "maxs"},
                                          {"sog-lod-meta", streamed, "offset"},
                                          {"lcc", encode_lcc(splats)["scene.lcc"], "attributes"},
                                          {"lcc2", lcc2_json, "name"}}) {
    EXPECT_TRUE(fits_schema(schema, json));
    EXPECT_FALSE(fits_schema(schema, replaced(json, key, "other"))) << schema;
  }
}

TEST_F(SplatRead, CollisionLivesBesideTheScene) {
  fs::create_directories(folder_ / "Hall v1.2");
  EXPECT_EQ(collision_path_for("scans/Hall.v2.SOG"), "scans/Hall.v2.collision.ply");
  EXPECT_EQ(collision_path_for("scans/Hall/lod-meta.json"), "scans/Hall.collision.ply");
  for (const char* name : {"Hall v1.2", "Hall v1.2/", "Hall v1.2/.", "Hall v1.2/meta.json", "Hall v1.2/./meta.json"}) {
    EXPECT_EQ(collision_path_for(folder_ / name), folder_ / "Hall v1.2.collision.ply") << name;
  }
  EXPECT_EQ(collision_path_for("meta.json"), fs::current_path().string() + ".collision.ply");
}

}  // namespace
}  // namespace groundwork::test
