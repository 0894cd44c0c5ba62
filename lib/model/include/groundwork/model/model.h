// A drawn model, with all that its file holds besides triangles. Whatever the format, it is kept as glTF.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/core/origin.h"
#include "groundwork/image/image.h"
#include "groundwork/mesh/mesh.h"
#include "groundwork/model/bones.h"

namespace groundwork {

struct VertexAttribute {
  std::string name;  // as in glTF: "NORMAL", "TEXCOORD_0", ...
  int target = -1;   // the morph target that it belongs to, if any
  int components = 0;
  std::vector<float> values;  // `components` for each vertex

  const float* of(std::size_t vertex) const { return &values[vertex * components]; }
  friend bool operator==(const VertexAttribute&, const VertexAttribute&) = default;
};

// The triangles of one material in one mesh.
struct Primitive : Mesh {
  std::vector<VertexAttribute> attributes;  // all but the positions

  // Null if there is none.
  const VertexAttribute* find(std::string_view name, int target = -1) const;
  friend bool operator==(const Primitive&, const Primitive&) = default;
};

// A model's primitives, or others that stand in for them one by one. A stand-in may be empty.
using Geometry = std::vector<Primitive>;

// One drawing of a primitive.
struct Instance {
  std::size_t primitive = 0;
  Transform to_world;             // for a skinned one, that of its first joint
  std::vector<Transform> joints;  // of a skinned one: from the bind pose to the stored pose
};

struct BaseColour {
  Vec3 factor{1, 1, 1};  // linear
  std::shared_ptr<const Image> texture;
  std::string texture_coordinates = "TEXCOORD_0";
  std::array<float, 2> texture_offset{0, 0}, texture_scale{1, 1};
  float alpha_cutoff = 0;  // fainter texels are holes; 0 for an opaque material, and a half for one that blends
  bool is_double_sided = false;
};

// How the levels of one file are linked.
enum class LodNodes { kMsftLod, kSiblings };

class Model {
 public:
  // Reads glTF and GLB (Draco and quantised too), OBJ, PLY, STL and FBX. Throws kBadInput for a damaged file, a
  // missing buffer, or one without triangles.
  // `level` picks one from a file that to_glb_with_msft_lod or to_glb_with_lod_nodes wrote, to be looked at.
  explicit Model(const std::filesystem::path& path, std::optional<std::size_t> level = {});
  // From the bytes of a .glb. `path` is for messages.
  static Model from_glb(std::string_view bytes, const std::filesystem::path& path);

  // As the constructor, but a PLY or OBJ whose header tells its up and unit is turned to Y-up metres.
  static Model upright(const std::filesystem::path& path);

  // Zero, unless the model lies so far out that floats would blur it. Instances and poses are then relative to this
  // point, and every .glb that it gives is moved back there.
  Origin origin() const;
  // The model in the same place, with its instances relative to another origin.
  Model about(Origin origin) const;
  // The model with the same instances, and moved so that their origin is there.
  Model moved_to(Origin origin) const;

  const Geometry& geometry() const;
  // Those of the default scene. A primitive that is not in it gets none, and nor does one that only a node for
  // collision or a socket holds, unless the scene has nothing else.
  const std::vector<Instance>& instances() const;
  // The same in a few poses of its animations, which differ most from the stored one and from each other. Only the
  // joints of skins move. Empty if there are none.
  const std::vector<std::vector<Instance>>& animated_instances() const;
  // All that was read.
  const std::vector<std::filesystem::path>& files() const;
  // Such as a missing texture, which is replaced by a plain one.
  const std::vector<std::string>& warnings() const;
  // By primitive. A texture that can't be decoded is left out.
  std::vector<BaseColour> base_colours() const;

  Skeleton skeleton() const;
  // By instance, the name of its node; or unique_node_name, if that is empty or another node's too.
  std::vector<std::string> instance_names() const;

  // The triangles of every instance in turn, in the world and in the stored pose.
  Mesh posed(const Geometry& geometry) const;
  std::size_t drawn_triangles(const Geometry& geometry) const;

  // These give a self-contained .glb, with all else as it was. A level that equals geometry() keeps its stored form.
  std::string to_glb(const Geometry& geometry) const;
  // Levels go from fine to coarse. `screen_heights` are the whole model's, down to which each level is drawn.
  std::string to_glb_with_msft_lod(const std::vector<Geometry>& levels,
                                   const std::vector<double>& screen_heights) const;
  // Each mesh becomes sibling nodes `<Name>_LOD0`, `<Name>_LOD1`, ..., from which Unity makes a LODGroup.
  std::string to_glb_with_lod_nodes(const std::vector<Geometry>& levels) const;

  // As those two, with models of their own as further levels. These are stored as they stand, without skins.
  std::string to_glb_with_levels(const std::vector<Geometry>& levels, const std::vector<Model>& further, LodNodes nodes,
                                 const std::vector<double>& screen_heights) const;

  struct Data;

 private:
  explicit Model(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

}  // namespace groundwork
