#include "groundwork/containers/gltf.h"
#include "groundwork/containers/json.h"
#include "groundwork/containers/ply.h"
#include "groundwork/core/files.h"
#include "groundwork/core/random.h"
#include "support/support.h"

namespace groundwork::test {
namespace {

using namespace std::string_literals;

template <typename Scalar>
std::string bytes_of(std::initializer_list<Scalar> values, bool big_endian = false) {
  std::string all;
  for (const Scalar& value : values) {
    std::string one(reinterpret_cast<const char*>(&value), sizeof value);
    if (big_endian) std::reverse(one.begin(), one.end());
    all += one;
  }
  return all;
}

// A list element comes first, so that reaching the second means walking it.
std::string sample_ply(const std::string& format, const std::string& newline) {
  std::string bytes;
  for (const std::string& line : {"ply"s, "format " + format + " 1.0", "comment  two words "s, "element face 2"s,
                                  "property list uint8 short ids"s, "property char mark"s, "element vertex 2"s,
                                  "property float64 x"s, "property uint big"s, "end_header"s}) {
    bytes += line + newline;
  }
  if (format == "ascii")
    return bytes + "2 7 -8 -1" + newline + "0 5" + newline + "+1.5 4000000001" + newline + "-2e3 9";
  const bool big = format == "binary_big_endian";
  return bytes + "\2" + bytes_of<std::int16_t>({7, -8}, big) + "\xff\0\5"s + bytes_of({1.5}, big) +
         bytes_of({4000000001u}, big) + bytes_of({-2e3}, big) + bytes_of({9u}, big);
}

TEST(Ply, EveryEncodingAndLineEndGivesTheSameValues) {
  for (const std::string format : {"ascii", "binary_little_endian", "binary_big_endian"}) {
    for (const std::string newline : {"\n", "\r\n", "\r"}) {
      const std::string bytes = (newline == "\r\n" ? "\xef\xbb\xbf" : "") + sample_ply(format, newline);
      const PlyHeader header = read_ply_header(bytes, "a.ply");
      EXPECT_EQ(header.comments, std::vector<std::string>{"two words"});
      const PlyTable faces(bytes, header, "face", "a.ply", "ids");
      EXPECT_EQ(faces.list_lengths(), (std::vector<std::uint32_t>{2, 0}));
      EXPECT_EQ(faces.list_values()[1], -8);
      EXPECT_EQ(faces.column("mark")[0], -1);
      EXPECT_EQ(faces.column("mark")[1], 5);
      const PlyTable vertices(bytes, header, "vertex", "a.ply");
      std::array<float, 2> x{};
      vertices.column("x").read(0, 2, x.data());
      EXPECT_EQ(x, (std::array{1.5f, -2000.0f}));
      EXPECT_EQ(vertices.column("big")[0], 4000000001.0);
      EXPECT_TRUE(throws(ErrorKind::kBadInput, "no property 'y'", [&] { vertices.column("y"); }));
    }
  }
}

void read_vertices(const std::string& bytes) { PlyTable(bytes, read_ply_header(bytes, "a.ply"), "vertex", "a.ply"); }

TEST(Ply, EveryTruncationIsRefused) {
  for (const std::string format : {"ascii", "binary_big_endian"}) {
    const std::string whole = sample_ply(format, "\n");
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_TRUE(throws(ErrorKind::kBadInput, "a.ply", [&] { read_vertices(whole.substr(0, size)); })) << size;
    }
  }
}

TEST(Ply, ALyingCountIsRefusedBeforeAllocating) {
  for (const std::string count : {"18446744073709551615", "4611686018427387904", "-1", "1e9"}) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, "count", [&] {
      read_vertices("ply\nformat ascii 1.0\nelement vertex " + count + "\nproperty float x\nend_header\n1 2 3\n");
    }));
  }
}

TEST(Json, PlainFaultsGetPlainWords) {
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "a.json: is empty", [] { JsonValue::parse("\xef\xbb\xbf\r\n", "a.json"); }));
  EXPECT_TRUE(
      throws(ErrorKind::kBadInput, "a whole number from 0, not", [] { JsonValue::parse("\"1\"", "a.json").whole(); }));
}

TEST(Json, ErrorsNameTheFileAndTheKey) {
  const JsonValue json = JsonValue::parse("\xef\xbb\xbf{\"a\": [{\"r\": \"x\"}, 3.0, 2.5], \"n\": null}", "e.json");
  EXPECT_EQ(json["a"].at(1).whole(), 3u);
  EXPECT_FALSE(json.has("n"));
  const auto refuses = [](const std::string& part, const std::function<void()>& action) {
    EXPECT_TRUE(throws(ErrorKind::kBadInput, part, action));
  };
  refuses("e.json: a[0].r: expected a number, not the string 'x'", [&] { json["a"].at(0)["r"].number(); });
  refuses("a[2]: expected a whole number", [&] { json["a"].at(2).whole(); });
  refuses("'b' is missing", [&] { json["b"]; });
  refuses("unknown key 'n'", [&] { json.allow_only({"a"}); });
  refuses("line 2", [] { JsonValue::parse("{\n,}", "e.json"); });
  refuses("too deeply", [] { JsonValue::parse(std::string(100000, '['), "e.json"); });
}

TEST(Json, ReadsUtf16AndWritesAnyText) {
  EXPECT_EQ(JsonValue::parse("\xff\xfe\"\0\xe9\0\"\0"s, "").string(), "é");
  const std::string text = "a \"b\" \\ \n" + std::string(300, '[');
  EXPECT_EQ(JsonValue::parse(json_string(text), "").string(), text);
}

std::string sample_gltf(const std::string& buffer) {
  return R"({"asset": {"version": "2.0"}, "buffers": [)" + buffer + R"(],
    "bufferViews": [{"buffer": 0, "byteLength": 8, "byteStride": 4}, {"buffer": 0, "byteOffset": 8, "byteLength": 4}],
    "accessors": [{"bufferView": 0, "componentType": 5120, "normalized": true, "count": 2, "type": "VEC3"},
      {"componentType": 5121, "count": 2, "type": "VEC3", "sparse": {"count": 1,
       "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 1}}}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "SPARSE": 1}}]}],
    "nodes": [{"mesh": 0, "scale": [2, 2, 2]}, {"children": [0], "matrix": [0,1,0,0, -1,0,0,0, 0,0,1,0, 5,0,0,1]}]})";
}
const std::string kBuffer = "\x7f\x80\0\x33\0\0\x7f\x33\1\4\5\6"s;

TEST(Gltf, ResolvesNodesAndAccessorsFromEveryKindOfBuffer) {
  const TempDir folder;
  write_file(folder / "a b.bin", kBuffer);
  for (const std::string& bytes :
       {join_glb({sample_gltf("{}"), kBuffer}), sample_gltf(R"({"uri": "a%20b.bin"})"),
        sample_gltf(R"({"uri": "data:application/octet-stream;base64,f4AAMwAAfzMBBAUG"})")}) {
    ASSERT_TRUE(is_gltf(bytes));
    GltfFile gltf(bytes, folder / "a.gltf");
    const std::vector<GltfPrimitive> primitives = gltf.primitives();
    ASSERT_EQ(primitives.size(), 1u);
    EXPECT_EQ(primitives[0].to_world.point({1, 0, 0}), (Vec3{5, 2, 0}));
    EXPECT_EQ(gltf.floats(primitives[0].json["attributes"]["POSITION"], 3), (std::vector<float>{1, -1, 0, 0, 0, 1}));
    EXPECT_EQ(gltf.floats(primitives[0].json["attributes"]["SPARSE"], 3), (std::vector<float>{0, 0, 0, 4, 5, 6}));
  }
}

TEST(Gltf, ACycleOfNodesIsRefused) {
  const std::string json = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}]})";
  EXPECT_TRUE(throws(ErrorKind::kBadInput, "own ancestor", [&] { GltfFile(json, "a.gltf").primitives(); }));
}

TEST(Gltf, DamageIsReadOrRefusedAsBadInput) {
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = join_glb({sample_gltf("{}"), kBuffer});
    std::size_t at = random.below(bytes.size());
    if (round % 2 == 0) at = std::min(bytes.find_first_of("0123456789", at), bytes.size() - 1);
    bytes[at] = static_cast<char>('0' + random.below(10));
    try {
      GltfFile gltf(bytes, "a.glb");
      for (const GltfPrimitive& primitive : gltf.primitives()) {
        for (const char* name : {"POSITION", "SPARSE"}) gltf.floats(primitive.json["attributes"][name], 3);
      }
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::kBadInput);
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace groundwork::test
