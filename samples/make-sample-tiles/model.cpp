#include "model.h"

#include <numbers>

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/core/files.h"
#include "groundwork/image/png.h"

namespace groundwork::samples {
namespace {

constexpr int kPaints = 16, kSwatchPx = 4;

std::string palette() {
  constexpr std::array<Rgba, kPaints> kColours{{{134, 186, 98},
                                                {86, 150, 78},
                                                {52, 116, 84},
                                                {140, 96, 62},
                                                {88, 92, 102},
                                                {196, 192, 182},
                                                {242, 238, 228},
                                                {238, 206, 150},
                                                {198, 88, 66},
                                                {84, 106, 140},
                                                {70, 96, 122},
                                                {104, 176, 214},
                                                {128, 130, 138},
                                                {176, 164, 146},
                                                {244, 196, 72},
                                                {56, 56, 62}}};
  Image image(kPaints * kSwatchPx, kSwatchPx);
  for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel)
    image.pixels[pixel] = kColours[pixel / kSwatchPx % kPaints];
  return encode_png(image);
}

Vec3 y_up(Vec3 v) { return {v.x, v.z, 0 - v.y}; }

}  // namespace

void Model::face(Paint paint, const std::vector<Vec3>& corners) {
  const Vec3 normal = normalized(cross(corners[1] - corners[0], corners.back() - corners[0]));
  if (normal == Vec3{}) return;
  Node& node = nodes_.back();
  const auto first = static_cast<std::uint32_t>(node.mesh.vertices.size());
  for (std::uint32_t i = 0; i < corners.size(); ++i) {
    node.mesh.vertices.push_back(y_up(corners[i] - node.origin));
    node.normals.push_back(y_up(normal));
    node.uvs.insert(node.uvs.end(), {(static_cast<int>(paint) + 0.5f) / kPaints, 0.5f});
    if (i >= 2 && corners[i] != corners[i - 1]) node.mesh.triangles.push_back({first, first + i - 1, first + i});
  }
}

void Model::prism(Paint paint, const std::vector<Vec3>& bottom, const std::vector<Vec3>& top) {
  face(paint, {bottom.rbegin(), bottom.rend()});
  face(paint, top);
  for (std::size_t i = 0; i < top.size(); ++i) {
    const std::size_t next = (i + 1) % top.size();
    face(paint, {bottom[i], bottom[next], top[next], top[i]});
  }
}

Model& Model::box(Paint paint, Vec3 low, Vec3 high) {
  const auto ring = [&](float z) {
    return std::vector<Vec3>{{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}};
  };
  prism(paint, ring(low.z), ring(high.z));
  return *this;
}

Model& Model::cone(Paint paint, Vec3 foot, float radius, float top_radius, float height, int sides) {
  std::vector<Vec3> bottom, top;
  for (int side = 0; side < sides; ++side) {
    const float angle = (2 * side + 1) * std::numbers::pi_v<float> / sides;
    bottom.push_back(foot + Vec3{std::cos(angle), std::sin(angle), 0} * radius);
    top.push_back(foot + Vec3{std::cos(angle) * top_radius, std::sin(angle) * top_radius, height});
  }
  prism(paint, bottom, top);
  return *this;
}

Model& Model::roof(Paint paint, Vec3 low, Vec3 high) {
  const auto gable = [&](float x) {
    return std::vector<Vec3>{{x, low.y, low.z}, {x, high.y, low.z}, {x, (low.y + high.y) / 2, high.z}};
  };
  prism(paint, gable(low.x), gable(high.x));
  return *this;
}

Model& Model::node(const std::string& name, Vec3 origin) {
  nodes_.push_back({name, origin});
  return *this;
}

void Model::write(const std::filesystem::path& path, bool holds_palette) const {
  GlbWriter glb;
  glb.append("images", holds_palette ? GltfJson{{"mimeType", "image/png"},
                                                {"bufferView", glb.add_view(palette(), GltfJson::object())}}
                                     : GltfJson{{"uri", "palette.png"}});
  glb.append("textures", {{"source", 0}});
  glb.append("materials",
             GltfJson::parse(
                 R"({"name":"palette","pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicFactor":0}})"));
  GltfJson scene;
  for (const Node& node : nodes_) {
    GltfJson primitive = glb.make_primitive(node.mesh.vertices, node.mesh.triangles);
    primitive["attributes"]["NORMAL"] = glb.add_attribute("NORMAL", bytes_of(node.normals), 3);
    primitive["attributes"]["TEXCOORD_0"] = glb.add_attribute("TEXCOORD_0", bytes_of(node.uvs), 2);
    primitive["material"] = 0;
    const Vec3 at = y_up(node.origin);
    scene["nodes"].push_back(
        glb.append("nodes", {{"name", node.name.empty() ? path.stem().string() : node.name},
                             {"translation", {at.x, at.y, at.z}},
                             {"mesh", glb.append("meshes", {{"primitives", GltfJson::array({primitive})}})}}));
  }
  glb.document()["scene"] = glb.append("scenes", scene);
  write_file(path, glb.finish());
}

void write_palette(const std::filesystem::path& folder) { write_file(folder / "palette.png", palette()); }

}  // namespace groundwork::samples
