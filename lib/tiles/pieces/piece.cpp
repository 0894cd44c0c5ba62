#include "pieces/piece.h"

#include "groundwork/core/paths.h"
#include "groundwork/image/decode.h"

namespace groundwork::tiles {
namespace {

bool has_same_attributes(const Surface& a, const Surface& b) {
  return std::ranges::equal(a.attributes, b.attributes, [](const auto& x, const auto& y) {
    return x.first == y.first && x.second.components == y.second.components;
  });
}

// Normals and tangents stay of unit length, as glTF asks.
void turn_directions(const std::string& name, std::vector<float>& values, std::size_t first,
                     const Transform& transform) {
  const bool is_tangent = name == "TANGENT";
  if (!is_tangent && name != "NORMAL") return;
  const float hand = transform.determinant() < 0 ? -1 : 1;
  const Vec3 x = transform.vector({1, 0, 0}), y = transform.vector({0, 1, 0}), z = transform.vector({0, 0, 1});
  for (std::size_t at = first; at < values.size(); at += is_tangent ? 4 : 3) {
    const Vec3 v{values[at], values[at + 1], values[at + 2]};
    Vec3 turned = normalized(is_tangent ? transform.vector(v)
                                        : (cross(y, z) * v.x + cross(z, x) * v.y + cross(x, y) * v.z) * hand);
    if (!(length(turned) > 0.5f)) turned = {0, 0, 1};
    for (int axis = 0; axis < 3; ++axis) values[at + axis] = turned[axis];
    if (is_tangent) values[at + 3] = values[at + 3] < 0 ? -hand : hand;
  }
}

}  // namespace

const Image& Picture::image() const {
  if (!decoded) decoded = decode_image(bytes, file);
  return *decoded;
}

Mesh Piece::mesh() const {
  Mesh whole;
  for (const PieceNode& node : nodes) {
    if (node.use != PieceNode::Use::kDrawn) continue;
    for (const Surface& surface : *node.surfaces) append(whole, transformed(surface, node.to_piece));
  }
  return whole;
}

void merge_into(Surfaces& to, const Surfaces& from, const Transform& transform) {
  for (const Surface& surface : from) {
    const auto found = std::ranges::find_if(to, [&](const Surface& other) {
      return other.material == surface.material && has_same_attributes(other, surface);
    });
    Surface& target = found == to.end() ? to.emplace_back() : *found;
    target.material = surface.material;
    append(target, transformed(surface, transform));
    for (const auto& [name, attribute] : surface.attributes) {
      Attribute& joined = target.attributes[name];
      const std::size_t first = joined.values.size();
      joined.components = attribute.components;
      joined.values.insert(joined.values.end(), attribute.values.begin(), attribute.values.end());
      turn_directions(name, joined.values, first, transform);
    }
  }
}

Surfaces merged(const Piece& piece, const Transform& transform) {
  Surfaces surfaces;
  for (const PieceNode& node : piece.nodes) {
    if (node.use == PieceNode::Use::kDrawn) merge_into(surfaces, *node.surfaces, transform * node.to_piece);
  }
  return surfaces;
}

std::shared_ptr<const Material> plain_material() {
  static const auto material =
      std::make_shared<const Material>(Material{R"({"name":"tiles","pbrMetallicRoughness":{"metallicFactor":0}})"});
  return material;
}

std::string piece_name(const std::filesystem::path& path) {
  const std::filesystem::path stem = path.stem();
  return (extension_of(stem) == ".gltf" ? stem.stem() : stem).string();
}

}  // namespace groundwork::tiles
