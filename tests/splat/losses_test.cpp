// What a file says besides its splats is carried through, or told.
#include "encoders.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/splat/write.h"
#include "support/schema.h"
#include "support/support.h"

namespace groundwork::test {
namespace {
using Sentences = std::vector<std::string>;

testing::AssertionResult only_tells(const Sentences& sentences, const std::string& part) {
  if (sentences.size() == 1 && sentences[0].find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(sentences);
}

std::string with_json(const std::string& glb, const std::string& old, const std::string& with) {
  const GlbChunks chunks = split_glb(glb, "a.glb");
  std::string json(chunks.json);
  return join_glb({json.replace(json.find(old), old.size(), with), chunks.binary});
}

class SplatLosses : public testing::Test {
 protected:
  SplatScene read(const std::string& bytes, const std::string& name = "scene") {
    write_file(folder_ / name, bytes);
    facts_ = splat_facts({folder_ / name});
    return read_splats({folder_ / name}, {SplatDetail::kHarmonics});
  }

  TempDir folder_;
  Splats splats_ = random_splats(20, 1, 1);
  SplatFacts facts_;
};

TEST_F(SplatLosses, NegativeGltfScalesAreLogarithms) {
  read(encode_glb(splats_));
  EXPECT_EQ(facts_.warnings, Sentences{});
  Splats stored = splats_;
  stored.sigmas.assign(20, {std::log(0.02f), std::log(0.5f), std::log(2.f)});
  EXPECT_LT(length(read(encode_glb(stored)).splats.sigmas.at(7) - Vec3{0.02f, 0.5f, 2}), 1e-5f);
  EXPECT_TRUE(only_tells(facts_.warnings, "logarithms"));
}

TEST_F(SplatLosses, GltfIndicesChooseTheSplats) {
  const auto listing = [&](const std::string& base64) {
    std::string glb = with_json(encode_glb(splats_), R"("mode":0)", R"("mode":0,"indices":8)");
    glb = with_json(glb, R"(],"bufferViews")",
                    R"(,{"bufferView":1,"componentType":5121,"count":3,"type":"SCALAR"}],"bufferViews")");
    glb = with_json(glb, R"(],"buffers")", R"(,{"buffer":1,"byteLength":3}],"buffers")");
    const std::string length = R"("byteLength":)" + std::to_string(20 * 23 * 4);
    return with_json(glb, length + "}]}",
                     length + R"(},{"byteLength":3,"uri":"data:application/octet-stream;base64,)" + base64 + "\"}]}");
  };
  EXPECT_EQ(read(listing("AQIF")).splats.means, (std::vector{splats_.means[1], splats_.means[2], splats_.means[5]}));
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "index 20", [&] { read(listing("AQIU")); }));
}

TEST_F(SplatLosses, LinearGltfColoursBecomeSrgb) {
  const auto in_space = [&](const std::string& name) {
    return read(with_json(encode_glb(splats_), "splatting\":{}", R"(splatting":{"colorSpace":")" + name + "\"}"));
  };
  splats_.dc[0] = Vec3{0.214f - 0.5f, -0.5f, 0.5f} / kShDegree0;
  EXPECT_LT(length(in_space("lin_rec709_display").splats.dc[0] * kShDegree0 - Vec3{0, -0.5f, 0.5f}), 1e-3f);
  EXPECT_TRUE(only_tells(facts_.warnings, "converted to sRGB"));
  EXPECT_EQ(in_space("srgb_rec709_display").splats.dc, splats_.dc);
  EXPECT_EQ(facts_.warnings, Sentences{});
  EXPECT_EQ(in_space("aces").splats.dc, splats_.dc);
  EXPECT_TRUE(only_tells(facts_.warnings, "unknown"));
}

TEST_F(SplatLosses, RowsOfZerosAreSkippedAndCounted) {
  for (const auto& [name, whole, row_bytes] : {std::tuple("a.ply", encode_ply(random_splats(20, 0, 2)), 17 * 4),
                                               {"a.splat", encode_dot_splat(splats_), 32},
                                               {"b.ply", encode_compressed_ply(random_splats(20, 0, 2)), 16}}) {
    std::string bytes = whole;
    std::fill_n(bytes.rbegin(), 6 * row_bytes, '\0');
    const SplatScene scene = read(bytes, name);
    EXPECT_EQ(scene.splats.size(), 14) << name;
    EXPECT_EQ(scene.skipped, 6) << name;
  }
}

TEST_F(SplatLosses, SparksMergedSplatsAreNoPartOfTheScene) {
  splats_.opacities.assign(20, 0.4f);
  std::string bytes = encode_spz(splats_, 3);
  bytes[14] = '\x80';
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "truncated", [&] { read(bytes); }));
  for (int i = 0; i < 20; ++i) bytes += bytes_of_one(static_cast<std::uint16_t>(i < 3 ? 6 : 0));
  bytes.append(80, '\0');
  for (const std::string& file : {bytes, gzip(bytes)}) {
    const Splats leaves = read(file).splats;
    ASSERT_EQ(leaves.size(), 17);
    EXPECT_LT(length(leaves.means[0] - splats_.means[3]), 1e-3f);
    EXPECT_NEAR(leaves.opacities[0], 0.8f, 0.01f);
  }
}

TEST_F(SplatLosses, TheEarlierLcc2IsRead) {
  const std::string manifest = R"({"total_splats":26,"lod_3dgs_info":[6,20],"lod_level":2,"root":{
      "files":["/data/3dgs/fine","/data/3dgs/coarse.sog"],"child_num":1,"child":{
      "0":{"data":{"3dgs":{"name":1}},"child":{"0":{"data":{"3dgs":{"name":0,"start":0,"count":20}}}}}}}})";
  write_splat_sog(folder_ / "data/3dgs/fine.sog", splats_);
  write_splat_sog(folder_ / "data/3dgs/coarse.sog", random_splats(6, 0, 2));
  EXPECT_EQ(read(manifest, "meta.lcc2").splats.size(), 20);
  EXPECT_EQ(read_splats({folder_.path()}, {.level = 1}).splats.size(), 6);
  EXPECT_TRUE(fits_schema("lcc2", manifest));
}

TEST_F(SplatLosses, MarksAreWrittenAgain) {
  for (const SplatMode mode : {SplatMode::kPlain, SplatMode::kAntialiased, SplatMode::k2dgs}) {
    for (const std::string name : {"a.ply", "a.sog", "a.spz"}) {
      const Sentences losses = write_splats(folder_ / name, splats_, {mode});
      if (mode == SplatMode::k2dgs && name == "a.spz") {
        EXPECT_TRUE(only_tells(losses, "2DGS"));
        continue;
      }
      EXPECT_EQ(losses, Sentences{}) << name;
      EXPECT_EQ(splat_facts({folder_ / name}).mode, mode) << name;
    }
    write_streamed_sog(folder_ / "lod-meta.json", {splats_}, {}, {mode});
    EXPECT_EQ(splat_facts({folder_ / "lod-meta.json"}).mode, mode);
  }
}

TEST_F(SplatLosses, ADiscKeepsItsTwoLongAxes) {
  Splats discs = splats_;
  flatten_to_discs(discs);
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Vec3 sigma = splats_.sigmas[i];
    const int thin = sigma.x < std::min(sigma.y, sigma.z) ? 0 : sigma.y < sigma.z ? 1 : 2;
    EXPECT_EQ(discs.sigmas[i], (Vec3{sigma[(thin + 1) % 3], sigma[(thin + 2) % 3], 0}));
    for (int k = 0; k < 3; ++k) {
      const Vec3 before = rotated_axes(splats_.rotations[i])[(thin + 1 + k) % 3];
      EXPECT_LT(length(rotated_axes(discs.rotations[i])[k] - before), 1e-5f);
    }
  }
}

TEST_F(SplatLosses, SpzTellsWhatItCannotHold) {
  const auto losses_with = [&](const std::function<void(Splats&)>& change) {
    Splats changed = splats_;
    change(changed);
    return write_splats(folder_ / "a.spz", changed);
  };
  EXPECT_TRUE(only_tells(losses_with([](Splats& s) { s.sigmas[1].y = 500; }), "scales above"));
  EXPECT_TRUE(only_tells(losses_with([](Splats& s) { s.sigmas[1] = {1e-5f, 1e-5f, 1e-5f}; }), "scales below"));
  EXPECT_TRUE(only_tells(losses_with([](Splats& s) { s.means[1].x = 3e6f; }), "positions"));
  EXPECT_TRUE(only_tells(losses_with([](Splats& s) { s.dc[1].z = -4; }), "colours"));
  EXPECT_TRUE(only_tells(losses_with([](Splats& s) { s.sh[1].z = 2; }), "harmonics"));
  EXPECT_TRUE(only_tells(losses_with([](Splats& s) { s.opacities[1] = 2; }), "opacity"));
  EXPECT_EQ(losses_with([](Splats& s) { s.sigmas[1].z = 0; }), Sentences{});
}

TEST_F(SplatLosses, SpzTwoHasTheSameSplats) {
  write_splats(folder_ / "a.spz", splats_, {.spz_version = 2});
  const Splats back = read_splats({folder_ / "a.spz"}, {SplatDetail::kHarmonics}).splats;
  const Splats expected = read(encode_spz(splats_, 2)).splats;
  EXPECT_EQ(back.means, expected.means);
  EXPECT_EQ(back.rotations, expected.rotations);
  EXPECT_TRUE(only_tells(write_splats(folder_ / "a.spz", random_splats(3, 4, 1), {.spz_version = 2}), "degree 4"));
  EXPECT_TRUE(
      throws(ErrorKind::kUsage, "2 or 3", [&] { write_splats(folder_ / "a.spz", splats_, {.spz_version = 1}); }));
}

}  // namespace
}  // namespace groundwork::test
