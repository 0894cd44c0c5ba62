// A model file of a kit, with its materials. All coordinates are Z-up metres.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "groundwork/image/image.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork {
class GltfFile;
class JsonValue;
}  // namespace groundwork

namespace groundwork::tiles {

// Files that hold the same bytes share one.
struct Picture {
  std::string bytes;  // PNG or JPEG
  std::string name;
  std::filesystem::path file;
  mutable std::optional<Image> decoded = {};

  // Decodes it when first asked. Throws kBadInput.
  const Image& image() const;
};

struct Texture {
  std::shared_ptr<const Picture> picture;
  std::string sampler;  // as glTF's JSON, or empty
};

// Equal materials of different files are one.
struct Material {
  std::string json;  // as in glTF, where each texture's index is one into `textures`
  std::vector<Texture> textures{};
  // What a picture needs.
  Vec3 colour{1, 1, 1};  // sRGB
  std::shared_ptr<const Picture> base{};
  std::string coordinates = "TEXCOORD_0";
  std::array<float, 2> offset{0, 0}, scale{1, 1};
  float alpha_cutoff = 0;
};

struct Attribute {
  int components = 0;
  std::vector<float> values;
};

// The triangles of one material.
struct Surface : Mesh {
  std::map<std::string, Attribute> attributes;  // by glTF's names, without the positions
  std::shared_ptr<const Material> material;     // never null
};
using Surfaces = std::vector<Surface>;

struct PieceNode {
  enum class Use { kDrawn, kConvexCollision, kCollision };

  std::string name;
  std::shared_ptr<const Surfaces> surfaces;  // nodes of the same mesh share them
  Transform to_piece{};
  Use use = Use::kDrawn;
};

struct Piece {
  std::string name;
  std::vector<PieceNode> nodes;
  Transform from_file{};  // from the file's stored coordinates

  // The triangles that are drawn.
  Mesh mesh() const;
  Box box() const { return bounds(mesh()); }
};

// Moves `from` by `transform`, and adds it to the surface of `to` that has the same material and attributes.
void merge_into(Surfaces& to, const Surfaces& from, const Transform& transform);
// All that is drawn, with one surface for each material.
Surfaces merged(const Piece& piece, const Transform& transform = {});

// The material of voxels, and of files that have none.
std::shared_ptr<const Material> plain_material();

// The file's name without extensions such as ".gltf.glb".
std::string piece_name(const std::filesystem::path& path);

// Reads each file once.
class PieceReader {
 public:
  // A glTF without meshes is an empty piece, such as air. A file that doesn't tell its frame is Y-up metres. Throws
  // kBadInput.
  std::shared_ptr<const Piece> read(const std::filesystem::path& path);

  std::vector<std::filesystem::path> files;  // all that was looked for
  std::vector<std::string> warnings;

 private:
  Piece read_gltf(std::string_view bytes, const std::filesystem::path& path);
  std::shared_ptr<const Material> read_material(GltfFile& gltf, const JsonValue& json);
  std::optional<Texture> read_texture(GltfFile& gltf, const JsonValue& json);

  std::map<std::filesystem::path, std::shared_ptr<const Piece>> pieces_;
  std::map<std::string, std::shared_ptr<const Picture>> pictures_;    // by hash
  std::map<std::string, std::shared_ptr<const Material>> materials_;  // likewise
};

}  // namespace groundwork::tiles
