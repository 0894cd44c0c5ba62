#include <tbb/parallel_for.h>

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/core/components.h"
#include "groundwork/image/draw.h"
#include "groundwork/image/png.h"
#include "groundwork/lod/mesh_chain.h"
#include "mesh/look.h"
#include "mesh/samples.h"

namespace groundwork {
namespace {

constexpr int kSides = 6, kColumns = 3, kMarginPixels = 4;

// One side of a card. `right` and `up` reach from its centre to its edges.
struct Side {
  Vec3 normal, right, up;
};

Side side_of(int number, const Box& box) {
  Vec3 normal;
  normal[number / 2] = number % 2 == 0 ? 1 : -1;
  const Vec3 up = normal.y == 0 ? Vec3{0, 1, 0} : Vec3{0, 0, -normal.y}, right = cross(up, normal);
  // A flat model still gets cards with an area.
  const auto reach = [&](Vec3 way) {
    return way * (std::max(std::abs(dot(way, box.size())), 1e-3f * largest(box.size())) / 2);
  };
  return {normal, reach(right), reach(up)};
}

// Holes take the mean colour, so that filtering draws no dark fringe.
Image picture_of(const lod::LookTracer& look, const Side& side, float size, int pixels) {
  Image image(pixels, pixels);
  const float inner = static_cast<float>(pixels) / 2 - kMarginPixels;
  tbb::parallel_for(0, pixels, [&](int y) {
    for (int x = 0; x < pixels; ++x) {
      Vec3 sum;
      float seen = 0;
      for (int i = 0; i < 4; ++i) {
        const auto at = [&](int pixel, int half) {
          return static_cast<float>(4 * pixel + 1 + 2 * half - 2 * pixels) / 4 / inner;
        };
        const Vec3 point = (side.right * at(x, i & 1) - side.up * at(y, i >> 1)) / size;
        const std::optional<lod::Sight> sight = look.look({point + side.normal, -side.normal});
        if (sight) sum += sight->colour, ++seen;
      }
      image.at(x, y) = draw::to_rgba(sum / std::max(seen, 1.f));
      image.at(x, y).a = static_cast<std::uint8_t>(255 * seen / 4);
    }
  });
  Vec3 sum;
  float count = 1e-6f;
  for (const Rgba pixel : image.pixels) {
    if (pixel.a > 0)
      sum += Vec3{static_cast<float>(pixel.r), static_cast<float>(pixel.g), static_cast<float>(pixel.b)} / 255, ++count;
  }
  Rgba hole = draw::to_rgba(sum / count);
  hole.a = 0;
  std::ranges::replace_if(
      image.pixels, [](Rgba pixel) { return pixel.a == 0; }, hole);
  return image;
}

// How far from the centre most of what the side shows lies. The cards of a house then form a box, and a bush's cross.
float offset_of(const lod::LookTracer& look, const Side& side, float size) {
  constexpr int kRays = 24;
  const auto at = [](int ray) { return static_cast<float>(2 * ray + 1 - kRays) / kRays; };
  std::vector<float> offsets;
  for (int i = 0; i < kRays * kRays; ++i) {
    const Vec3 point = (side.right * at(i % kRays) + side.up * at(i / kRays)) / size;
    if (const auto sight = look.look({point + side.normal, -side.normal})) offsets.push_back((1 - sight->depth) * size);
  }
  std::ranges::sort(offsets);
  return offsets.empty() ? 0 : offsets[offsets.size() / 2];
}

}  // namespace

Model bake_impostor(const Model& model, int picture_pixels) {
  const Box box = bounds(model.posed(model.geometry()));
  const lod::Paints paints = model.base_colours();
  const lod::LookTracer look(model.geometry(), model.instances(), paints, lod::to_unit_size(box));
  Image atlas(kColumns * picture_pixels, kSides / kColumns * picture_pixels);
  Mesh cards;
  std::vector<Vec3> normals;
  std::vector<float> uvs;
  for (int number = 0; number < kSides; ++number) {
    const Side side = side_of(number, box);
    const Image picture = picture_of(look, side, length(box.size()), picture_pixels);
    const int left = number % kColumns * picture_pixels, top = number / kColumns * picture_pixels;
    for (int y = 0; y < picture_pixels; ++y) std::copy_n(&picture.at(0, y), picture_pixels, &atlas.at(left, top + y));
    const Vec3 centre = box.centre() + side.normal * offset_of(look, side, length(box.size()));
    const auto first = static_cast<std::uint32_t>(cards.vertices.size());
    cards.triangles.insert(cards.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    for (const auto& [x, y] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      cards.vertices.push_back(centre + side.right * static_cast<float>(x) + side.up * static_cast<float>(y));
      normals.push_back(side.normal);
      const int half = picture_pixels / 2, inner = half - kMarginPixels;
      uvs.push_back(static_cast<float>(left + half + x * inner) / static_cast<float>(atlas.width));
      uvs.push_back(static_cast<float>(top + half - y * inner) / static_cast<float>(atlas.height));
    }
  }

  GlbWriter writer;
  GltfJson primitive = writer.make_primitive(cards.vertices, cards.triangles);
  primitive["attributes"]["NORMAL"] = writer.add_attribute("NORMAL", bytes_of(normals), 3);
  primitive["attributes"]["TEXCOORD_0"] = writer.add_attribute("TEXCOORD_0", bytes_of(uvs), 2);
  writer.append("images",
                {{"mimeType", "image/png"}, {"bufferView", writer.add_view(encode_png(atlas), GltfJson::object())}});
  writer.append("textures", {{"source", 0}});
  primitive["material"] = writer.append(
      "materials", {{"name", "Impostor"},
                    {"alphaMode", "MASK"},
                    {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}}}});
  writer.append("meshes", {{"name", "Impostor"}, {"primitives", GltfJson::array({primitive})}});
  writer.append("nodes", {{"name", "Impostor"}, {"mesh", 0}});
  writer.append("scenes", {{"nodes", GltfJson::array({0})}});
  writer.document()["scene"] = 0;
  return Model::from_glb(writer.finish(), model.files().front());
}

}  // namespace groundwork
