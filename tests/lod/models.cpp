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

  void add_mesh(const Primitive& primitive) {
    std::vector<float> positions;
    std::vector<std::uint32_t> indices;
    for (const Vec3 v : primitive.vertices) positions.insert(positions.end(), {v.x, v.y, v.z});
    for (const Triangle& triangle : primitive.triangles)
      indices.insert(indices.end(), triangle.begin(), triangle.end());
    Json attributes{{"POSITION", add(positions, "VEC3", 3, true)}};
    for (const auto& [name, target, components, values] : primitive.attributes) {
      attributes[name] = name == "JOINTS_0" ? add(std::vector<std::uint16_t>(values.begin(), values.end()), "VEC4", 4)
                                            : add(values, "VEC" + std::to_string(components), components);
    }
    const Json entry{{"attributes", attributes}, {"indices", add(indices, "SCALAR", 1)}, {"material", 0}};
    json["meshes"].push_back({{"primitives", Json::array({entry})}});
  }

  std::filesystem::path write(const std::filesystem::path& path) {
    const std::string name = path.stem().string() + ".bin";
    json["buffers"] = Json::array({{{"uri", name}, {"byteLength", binary.size()}}});
    write_file(path.parent_path() / name, binary);
    write_file(path, json.dump());
    return path;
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

Document plain_document() {
  return {Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"name": "Thing", "mesh": 0}], "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}]})"),
          {}};
}

}  // namespace

Primitive sheet(std::uint32_t columns, std::uint32_t rows, const std::function<Vec3(float, float)>& at) {
  Primitive primitive;
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const std::uint32_t here = row * (columns + 1) + column, above = here + columns + 1;
      primitive.vertices.push_back(at(static_cast<float>(column) / columns, static_cast<float>(row) / rows));
      if (row < rows && column < columns)
        primitive.triangles.insert(primitive.triangles.end(), {{here, here + 1, above + 1}, {here, above + 1, above}});
    }
  }
  return primitive;
}

void add_attribute(Primitive& primitive, const std::string& name, const std::function<std::vector<float>(Vec3)>& of) {
  VertexAttribute attribute{name, -1, static_cast<int>(of(primitive.vertices[0]).size()), {}};
  for (const Vec3 vertex : primitive.vertices) {
    for (const float value : of(vertex)) attribute.values.push_back(value);
  }
  primitive.attributes.push_back(attribute);
}

std::filesystem::path write_model(const std::filesystem::path& path, const Primitive& primitive, const Json& more,
                                  const Image& texture) {
  Document document = plain_document();
  document.add_mesh(primitive);
  document.json.update(more);
  if (texture.width > 0) {
    const std::string name = path.stem().string() + ".png";
    write_png(path.parent_path() / name, texture);
    document.json["images"][0]["uri"] = name;
    document.json["textures"][0]["source"] = 0;
    document.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
  }
  return document.write(path);
}

std::filesystem::path write_arm(const std::filesystem::path& path) {
  Primitive tube = sheet(16, 40, [](float u, float v) {
    const float angle = u == 1 ? 0 : 2 * kPi * u;
    return Vec3{0.15f * std::cos(angle), 2 * v, -0.15f * std::sin(angle)};
  });
  const auto upper = [](Vec3 at) { return std::clamp(2.5f * at.y - 2, 0.f, 1.f); };
  add_attribute(tube, "JOINTS_0", [&](Vec3 at) { return std::vector<float>{0, upper(at) > 0 ? 1.f : 0.f, 0, 0}; });
  add_attribute(tube, "WEIGHTS_0", [&](Vec3 at) { return std::vector<float>{1 - upper(at), upper(at), 0, 0}; });
  Document document = plain_document();
  document.add_mesh(tube);
  document.json.update(Json::parse(R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 2]}],
    "nodes": [{"name": "Arm", "mesh": 0, "skin": 0}, {"children": [2]}, {"translation": [0, 1, 0]}],
    "animations": [{"channels": [{"sampler": 0, "target": {"node": 2, "path": "rotation"}}]}]})"));
  std::vector<float> binds(32);
  for (int i = 0; i < 32; ++i) binds[i] = i % 16 % 5 == 0 ? 1 : 0;
  binds[29] = -1;
  document.json["skins"][0]["inverseBindMatrices"] = document.add(binds, "MAT4", 16);
  const float half = std::sqrt(0.5f);
  document.json["animations"][0]["samplers"][0] = {
      {"input", document.add<float>({0, 1}, "SCALAR", 1, true)},
      {"output", document.add<float>({0, 0, 0, 1, 0, 0, half, half}, "VEC4", 4)}};
  return document.write(path);
}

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
  write_png(folder / "skin tone.png", Image(2, 2, {200, 120, 40}));
  return document.write(folder / name);
}

}  // namespace groundwork::test
