#include "groundwork/containers/primitive_reader.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/io.h"
#include "pieces/piece.h"

namespace groundwork::tiles {
namespace {

constexpr std::size_t kMostTriangles = 50'000'000, kMostNodes = 1 << 20;

// By the names that Unreal and Godot look for, and that `gscollide --engine` gives.
PieceNode::Use use_of(const std::string& name) {
  const std::string lower = to_lower(name.substr(0, name.find_last_not_of("0123456789. _") + 1));
  const auto ends = [&](const std::string& hint) { return lower.ends_with('-' + hint) || lower.ends_with('_' + hint); };
  for (const char* prefix : {"UCX_", "UBX_", "USP_", "UCP_"}) {
    if (name.starts_with(prefix)) return PieceNode::Use::kConvexCollision;
  }
  if (ends("convcolonly")) return PieceNode::Use::kConvexCollision;
  return ends("colonly") || ends("collision") || ends("collider") ? PieceNode::Use::kCollision : PieceNode::Use::kDrawn;
}

// Whether a surface keeps that attribute of glTF, and with how many components; 0 if not.
int components_of(GltfFile& gltf, const JsonValue& primitive, const std::string& name) {
  if (name == "COLOR_0")
    return gltf.json()["accessors"].at(primitive["attributes"][name].whole())["type"].string() == "VEC4" ? 4 : 3;
  return name == "NORMAL" ? 3 : name == "TANGENT" ? 4 : name.starts_with("TEXCOORD_") ? 2 : 0;
}

Surface read_primitive(GltfFile& gltf, const JsonValue& primitive) {
  Surface surface;
  const JsonValue attributes = primitive["attributes"];
  PrimitiveReader reader(gltf, primitive);
  surface.vertices = reader.positions();
  surface.triangles = reader.triangles(surface.vertices.size());
  for (const std::string& name : attributes.keys()) {
    if (const int components = components_of(gltf, primitive, name))
      surface.attributes[name] = {components, reader.floats(name, components)};
  }
  if (!std::ranges::all_of(surface.vertices, is_finite)) primitive.fail("a vertex is not finite");
  for (auto& [name, attribute] : surface.attributes) {
    if (attribute.values.size() != surface.vertices.size() * attribute.components)
      attributes.fail(quote(name) + " has another count than the positions");
    for (float& value : attribute.values) {
      if (!std::isfinite(value)) value = 0;
      if (name == "COLOR_0") value = std::clamp(value, 0.0f, 1.0f);
    }
  }
  return surface;
}

}  // namespace

Piece PieceReader::read_gltf(std::string_view bytes, const std::filesystem::path& path) {
  GltfFile gltf(bytes, path);
  Piece piece{piece_name(path), {}, to_z_up_metres({.up = {0, 1, 0}})};
  std::map<std::uint64_t, std::shared_ptr<const Material>> materials;
  std::map<std::uint64_t, std::shared_ptr<const Surfaces>> meshes;
  const auto mesh_at = [&](std::uint64_t index) {
    if (meshes.contains(index)) return meshes[index];
    Surfaces surfaces;
    for (const JsonValue& primitive : gltf.json()["meshes"].at(index).items_of("primitives")) {
      const std::uint64_t mode = primitive.whole_or("mode", 4);
      if (mode < 4 || mode > 6 || !primitive["attributes"].has("POSITION")) continue;
      Surfaces read{read_primitive(gltf, primitive)};
      read[0].material = plain_material();
      if (const auto material = primitive.find("material")) {
        auto& known = materials[material->whole()];
        if (!known) known = read_material(gltf, gltf.json()["materials"].at(material->whole()));
        read[0].material = known;
      }
      if (!read[0].triangles.empty()) merge_into(surfaces, read, piece.from_file);
    }
    return meshes[index] = std::make_shared<const Surfaces>(std::move(surfaces));
  };
  std::size_t triangles = 0;
  const auto add = [&](const std::string& name, std::uint64_t mesh, const Transform& to_world) {
    const PieceNode node{name, mesh_at(mesh), piece.from_file * to_world * piece.from_file.inverse(), use_of(name)};
    for (const Surface& surface : *node.surfaces) triangles += surface.triangles.size();
    if (triangles > kMostTriangles || piece.nodes.size() > kMostNodes)
      gltf.json().fail("draws over " + with_commas(kMostTriangles) + " triangles or a million nodes");
    if (!node.surfaces->empty() && std::abs(to_world.determinant()) > 0) piece.nodes.push_back(node);
  };
  if (gltf.json().items_of("nodes").empty()) {
    for (std::size_t mesh = 0; mesh < gltf.json().items_of("meshes").size(); ++mesh) add(piece.name, mesh, {});
  }
  for (const GltfNode& placed : gltf.placed_nodes()) {
    const JsonValue node = gltf.json()["nodes"].at(placed.index);
    if (!node.has("mesh")) continue;
    const std::string name =
        node.has("name") && node["name"].is_string() ? node["name"].string() : "node " + std::to_string(placed.index);
    // A skinned mesh ignores its node.
    for (const Transform& copy : gltf.copies_of(node, {}))
      add(name, node["mesh"].whole(), node.has("skin") ? Transform{} : placed.to_world * copy);
  }
  // A file of nothing but collision is there to be seen.
  if (std::ranges::count(piece.nodes, PieceNode::Use::kDrawn, &PieceNode::use) == 0) {
    for (PieceNode& node : piece.nodes) node.use = PieceNode::Use::kDrawn;
  }
  const Box box = piece.box();
  if (!box.empty() && !(std::max(length(box.min), length(box.max)) < 1e7f))
    gltf.json().fail("its coordinates are too large");
  files.insert(files.end(), gltf.buffer_files().begin(), gltf.buffer_files().end());
  return piece;
}

std::shared_ptr<const Piece> PieceReader::read(const std::filesystem::path& path) {
  if (pieces_.contains(path)) return pieces_[path];
  files.push_back(path);
  const InputFile input(path);
  if (is_gltf(input.bytes())) return pieces_[path] = std::make_shared<const Piece>(read_gltf(input.bytes(), path));
  MeshFile file = read_mesh(path);
  Piece piece{piece_name(path), {}, to_z_up_metres(file.frame.value_or(Frame{.up = {0, 1, 0}}))};
  const Surface surface{transformed(std::move(file.mesh), piece.from_file), {}, plain_material()};
  piece.nodes.push_back({piece.name, std::make_shared<const Surfaces>(1, surface)});
  return pieces_[path] = std::make_shared<const Piece>(std::move(piece));
}

}  // namespace groundwork::tiles
