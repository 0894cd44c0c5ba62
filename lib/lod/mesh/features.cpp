#include "groundwork/core/random.h"
#include "mesh/surface.h"

namespace groundwork::lod {
namespace {

// How much an error in each counts, beside one in shape. A texture that slides shows less than an outline that moves.
constexpr float kTextureWeight = 0.25f;
constexpr float kColourLength = 0.02f;  // from black to white, as a share of the model's size
constexpr float kSkinLength = 0.02f;    // from one joint to another

// How long a unit of texture coordinates is on the surface, on average, by primitive.
std::vector<float> texture_lengths(const Geometry& geometry, const Surface& surface) {
  std::vector<double> areas(geometry.size()), texture_areas(geometry.size());
  for (const Face& face : surface.faces) {
    const VertexAttribute* uv = geometry[face.primitive].find("TEXCOORD_0");
    if (uv == nullptr) continue;
    const auto [a, b, c] = surface.corners_of(face.points());
    const auto at = [&](int i) { return uv->of(geometry[face.primitive].triangles[face.triangle][i]); };
    areas[face.primitive] += length(cross(b - a, c - a));
    texture_areas[face.primitive] +=
        std::abs((at(1)[0] - at(0)[0]) * (at(2)[1] - at(0)[1]) - (at(1)[1] - at(0)[1]) * (at(2)[0] - at(0)[0]));
  }
  std::vector<float> lengths(geometry.size());
  // A palette texture has next to no area, and would count for everything.
  for (std::size_t p = 0; p < lengths.size(); ++p)
    lengths[p] = texture_areas[p] > 0 ? std::min(4.0, std::sqrt(areas[p] / texture_areas[p])) : 1;
  return lengths;
}

// Any number of joints or targets fit in three numbers: each gets a random direction, or a random sign.
Vec3 skin_feature(const Primitive& primitive, std::size_t vertex) {
  const VertexAttribute *joints = primitive.find("JOINTS_0"), *weights = primitive.find("WEIGHTS_0");
  Vec3 sum;
  for (int i = 0; i < 4 && joints != nullptr && weights != nullptr; ++i) {
    sum += Random(static_cast<std::int64_t>(std::clamp(joints->of(vertex)[i], 0.f, 65535.f))).direction() *
           weights->of(vertex)[i];
  }
  return sum * kSkinLength;
}

Vec3 morph_feature(const Primitive& primitive, std::size_t vertex) {
  Vec3 sum;
  for (const VertexAttribute& attribute : primitive.attributes) {
    if (attribute.name != "POSITION") continue;
    const float* offset = attribute.of(vertex);
    sum += Vec3{offset[0], offset[1], offset[2]} * Random(attribute.target).uniform(0.3f, 1) *
           (attribute.target % 2 == 0 ? 1 : -1);
  }
  return sum;
}

}  // namespace

void add_features(const Model& model, Surface& surface) {
  const Geometry& geometry = model.geometry();
  const auto any_has = [&](const char* name, int target = -1) {
    return std::any_of(geometry.begin(), geometry.end(),
                       [&](const Primitive& p) { return p.find(name, target) != nullptr; });
  };
  const bool textured = any_has("TEXCOORD_0"), coloured = any_has("COLOR_0"), skinned = any_has("JOINTS_0"),
             morphed = any_has("POSITION", 0);
  surface.feature_count = 2 * textured + 3 * (coloured + skinned + morphed);
  if (surface.feature_count == 0) return;
  surface.features.resize(surface.counts[kWedge] * surface.feature_count);
  const std::vector<float> lengths = texture_lengths(geometry, surface);
  std::vector<bool> done(surface.counts[kWedge]);
  for (const Face& face : surface.faces) {
    const Primitive& primitive = geometry[face.primitive];
    for (int corner = 0; corner < 3; ++corner) {
      const std::size_t wedge = face.corners[kWedge][corner], vertex = primitive.triangles[face.triangle][corner];
      if (done[wedge]) continue;
      done[wedge] = true;
      float* out = &surface.features[wedge * surface.feature_count];
      const auto put_attribute = [&](const char* name, int count, float scale) {
        const VertexAttribute* attribute = primitive.find(name);
        for (int i = 0; i < count; ++i) *out++ = attribute != nullptr ? attribute->of(vertex)[i] * scale : 0;
      };
      const auto put = [&](Vec3 v) { out = std::copy_n(std::array{v.x, v.y, v.z}.begin(), 3, out); };
      if (textured) put_attribute("TEXCOORD_0", 2, kTextureWeight * lengths[face.primitive]);
      if (coloured) put_attribute("COLOR_0", 3, kColourLength);
      if (skinned) put(skin_feature(primitive, vertex));
      if (morphed) put(surface.to_surface[face.primitive].vector(morph_feature(primitive, vertex)));
    }
  }
}

}  // namespace groundwork::lod
