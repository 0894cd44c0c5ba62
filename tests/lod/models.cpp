#include "models.h"

#include <nlohmann/json.hpp>

#include <numbers>

#include "groundwork/core/files.h"
#include "groundwork/image/png.h"

namespace groundwork::test {
namespace {
using Json = nlohmann::json;
constexpr float kPi = std::numbers::pi_v<float>;

struct Document {
  Json json;
  std::string binary;

  template <typename Number>
  std::size_t add(const std::vector<Number>& numbers, const std::string& type, int components,
                  bool with_range = false) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", numbers.size() * sizeof(Number)}});
    binary.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
    Json accessor{{"bufferView", json["bufferViews"].size() - 1},
                  {"type", type},
                  {"count", numbers.size() / components},
                  {"componentType", std::is_same_v<Number, float> ? 5126
                                    : sizeof(Number) == 2         ? 5123
                                                                  : 5125}};
    for (int i = 0; with_range && i < components; ++i) {
      Number low = numbers[i], high = low;
      for (std::size_t at = i; at < numbers.size(); at += components) {
        low = std::min(low, numbers[at]);
        high = std::max(high, numbers[at]);
      }
      accessor["min"].push_back(low);
      accessor["max"].push_back(high);
    }
    json["accessors"].push_back(accessor);
    return json["accessors"].size() - 1;
  }

  // A surface of revolution about Y, from `from` to `to` along it.
  Json revolve(float from, float to, bool ball) {
    constexpr std::uint32_t kAround = 32, kAlong = 16;
    std::vector<float> positions, normals, uv, colours, weights, morph;
    std::vector<std::uint16_t> joints;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= kAlong; ++row) {
      for (std::uint32_t column = 0; column <= kAround; ++column) {
        const float t = from + (to - from) * row / kAlong, angle = 2 * kPi * (column % kAround) / kAround;
        const float y = ball ? -0.2f * std::cos(kPi * t) : 2 * t, upper = std::clamp(2 * y - 1.5f, 0.f, 1.f);
        const float radius = ball ? 0.2f * std::sin(kPi * t) : 0.4f + 0.08f * std::sin(9 * t);
        positions.insert(positions.end(), {radius * std::cos(angle), y, -radius * std::sin(angle)});
        normals.insert(normals.end(), {std::cos(angle), 0, -std::sin(angle)});
        uv.insert(uv.end(), {static_cast<float>(column) / kAround, t});
        colours.insert(colours.end(), {t, 0.5f, 1 - t});
        weights.insert(weights.end(), {1 - upper, upper, 0, 0});
        joints.insert(joints.end(), {0, static_cast<std::uint16_t>(upper > 0), 0, 0});
        morph.insert(morph.end(), {y / 10, 0, 0});
        const std::uint32_t at = row * (kAround + 1) + column, above = at + kAround + 1;
        if (row < kAlong && column < kAround)
          indices.insert(indices.end(), {at, at + 1, above + 1, at, above + 1, above});
      }
    }
    Json primitive{{"indices", add(indices, "SCALAR", 1)}, {"material", from > 0 ? 1 : 0}};
    primitive["attributes"] = {{"POSITION", add(positions, "VEC3", 3, true)},
                               {"NORMAL", add(normals, "VEC3", 3)},
                               {"TEXCOORD_0", add(uv, "VEC2", 2)},
                               {"COLOR_0", add(colours, "VEC3", 3)}};
    if (ball) return primitive;
    primitive["attributes"].update({{"JOINTS_0", add(joints, "VEC4", 4)}, {"WEIGHTS_0", add(weights, "VEC4", 4)}});
    primitive["targets"] = Json::array({{{"POSITION", add(morph, "VEC3", 3, true)}}});
    return primitive;
  }
};

}  // namespace

std::filesystem::path write_rigged_model(const std::filesystem::path& folder, const std::string& name) {
  Document document{Json::parse(R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1, 3, 4]}], "extensionsUsed": ["ACME_secret"],
    "nodes": [{"name": "Tube \"x\"", "mesh": 0, "skin": 0, "extensions": {"ACME_secret": {"answer": 42}}},
              {"name": "Hip", "children": [2]}, {"name": "Chest"},
              {"name": "Left", "mesh": 1, "translation": [-1, 1, 0]}, {"name": "Right", "mesh": 1, "translation": [1, 1, 0]}],
    "skins": [{"joints": [1, 2]}], "images": [{"uri": "skin%20tone.png"}], "textures": [{"source": 0}],
    "materials": [{"name": "Lower", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}, {"name": "Upper"}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}},
                                 {"sampler": 1, "target": {"node": 2, "path": "translation"}}]}]})"),
                    {}};
  const Json lower = document.revolve(0, 0.5f, false), upper = document.revolve(0.5f, 1, false),
             ball = document.revolve(0, 1, true);
  const std::size_t times = document.add<float>({0, 1}, "SCALAR", 1, true),
                    slide = document.add<float>({0, 0, 0, 1, 0, 0}, "VEC3", 3);
  document.json["meshes"] = {{{"primitives", {lower, upper}}}, {{"primitives", Json::array({ball})}}};
  document.json["animations"][0]["samplers"] = {
      {{"input", times}, {"output", document.add<float>({0, 1}, "SCALAR", 1)}}, {{"input", times}, {"output", slide}}};
  std::vector<float> identities(32);
  for (int i = 0; i < 32; ++i) identities[i] = i % 16 % 5 == 0 ? 1 : 0;
  document.json["skins"][0]["inverseBindMatrices"] = document.add(identities, "MAT4", 16);
  document.json["buffers"] = Json::array({{{"uri", "rig.bin"}, {"byteLength", document.binary.size()}}});
  write_file(folder / "rig.bin", document.binary);
  write_png(folder / "skin tone.png", Image(2, 2, {200, 120, 40}));
  write_file(folder / name, document.json.dump());
  return folder / name;
}

}  // namespace groundwork::test
