#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/core/frame.h"
#include "groundwork/core/origin.h"
#include "groundwork/mesh/mesh.h"
#include "groundwork/mesh/spawn.h"

namespace groundwork {

enum class MeshFormat { kPly, kObj, kGltf, kStl };

struct MeshFile {
  Mesh mesh;  // as stored, and not welded unless it is STL; polygons are cut into triangles
  MeshFormat format = MeshFormat::kPly;
  std::optional<Frame> frame;  // from our own header; Y-up metres for any glTF, and Z-up for STL
  Transform from_scan;         // from the scan's stored coordinates to this file's, if we turned or scaled them
  std::vector<std::filesystem::path> files;  // all that was read
  std::optional<Spawn> spawn = {};           // from our own header
  Origin origin = {};                        // of `mesh` and `spawn`, in the stored coordinates
};

// Reads PLY, OBJ, STL, .glb or .gltf, told apart by content. Throws kBadInput for a damaged file, a vertex that is not
// finite, a splat file, a point cloud, or a file without triangles.
MeshFile read_mesh(const std::filesystem::path& path);

struct MeshReadSettings {
  std::optional<Origin> origin = {};           // if absent, origin_for chooses it
  std::optional<double> metres_per_unit = {};  // for that choice; if absent, what the file says, or 1
};

// The same about a local origin, so that a mesh far from zero keeps its precision.
MeshFile read_local_mesh(const std::filesystem::path& path, const MeshReadSettings& settings = {});

// What makes a mesh file a cache. Both strings may hold any bytes, and should be short.
struct CacheStamp {
  std::string key;   // stands for all that the mesh was made from
  std::string note;  // whatever the writer wants to have back

  friend bool operator==(const CacheStamp&, const CacheStamp&) = default;
};

struct NamedMesh {
  std::string name;
  Mesh mesh;
};

struct MeshWriteSettings {
  std::optional<Frame> frame;  // of the mesh as given; a .glb needs it
  Transform from_scan;         // from the scan's stored coordinates to the mesh's as given
  std::optional<CacheStamp> stamp;
  std::string name = "collision";  // of the node and mesh in a .glb
  // More nodes for a .glb, which stand for the same surface in an engine. read_mesh leaves them out.
  std::vector<NamedMesh> stand_ins;
  // In the coordinates of the mesh as given. A .glb also gets a node named spawn, whose -Z is the heading.
  std::optional<Spawn> spawn = {};
  // Of the mesh as given. PLY and OBJ then get it added in double precision, and a .glb as its nodes' translation.
  // `from_scan` leads to the coordinates that include it.
  Origin origin = {};
};

// By the extension, in any case: .ply, .obj or .glb. Throws kUsage for any other.
MeshFormat mesh_format_to_write(const std::filesystem::path& path);

// The matrix that write_mesh would return.
Transform matrix_to_write(const std::filesystem::path& path, const MeshWriteSettings& settings);

// Writes binary PLY or OBJ as given, or a .glb in Y-up metres, atomically and over whatever is there. The header gets
// the frame, the stamp and a hash of the file. Returns the map from the scan's stored coordinates to the file's.
Transform write_mesh(const std::filesystem::path& path, const Mesh& mesh, const MeshWriteSettings& settings = {});

enum class MeshOrigin {
  kMissing,  // no file, or an empty one
  kForeign,  // not written by write_mesh
  kEdited,   // changed since, in more than an OBJ's line ends
  kDerived,  // as written, without a stamp: such as a clipped mesh, which no cache key can bring back
  kCache,    // as written, with a stamp
};

struct MeshOutputState {
  MeshOrigin origin = MeshOrigin::kMissing;
  CacheStamp stamp;  // for kCache
};

// What is at a path that is about to be written. A damaged file is kForeign or kEdited, and not an error.
MeshOutputState inspect_mesh_output(const std::filesystem::path& path);

}  // namespace groundwork
