#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/chunks/lci.h"
#include "groundwork/mesh/io.h"

// From what a user names to the collision that belongs to it.
namespace groundwork {

struct CollisionSource {
  enum class Kind {
    kNone,         // a scene without valid collision
    kUngenerated,  // splats whose .collision.ply, files[0], does not exist yet
    kLci,
    kMesh,
    kSceneMeshes,  // data/mesh/*.ply
  };
  Kind kind = Kind::kNone;
  std::vector<std::filesystem::path> files;
  std::vector<std::string> notes;  // on what was passed over
  std::string why_none;            // for kNone and kUngenerated
  // Files that would be taken if they were there, and folders whose every mesh is.
  std::vector<std::filesystem::path> looked_for = {};

  bool found() const { return kind != Kind::kNone && kind != Kind::kUngenerated; }
};

// An .lci or a mesh is its own collision. For a folder, .lcc or .lcc2 it is collision.lci, or else data/mesh/*.ply,
// in any case; collision.bin, which comes between them, only gets a note. For other splats it is their
// .collision.ply. Throws kBadInput if `path` can't be read.
CollisionSource find_collision(const std::filesystem::path& path);

// All of a source that was found, as stored. An .lci and a scene's meshes have the frame Z-up, metres.
MeshFile read_collision(const CollisionSource& source);
// The same, but a single mesh comes as from read_local_mesh.
MeshFile read_local_collision(const CollisionSource& source, const MeshReadSettings& settings = {});

struct OpenCollision {
  LciFile file;
  Transform from_source;  // from a mesh's stored coordinates to the chunks'
};

// Opens a source that was found. A mesh is split in memory, on this thread; without a frame it is Z-up, in metres.
OpenCollision open_collision(const CollisionSource& source, float cell_m = kDefaultCellM);

// The .lcc or .lcc2 that `path` is, or that this folder holds. Throws kBadInput for a folder with several.
std::optional<std::filesystem::path> find_lcc_scene(const std::filesystem::path& path);

struct SceneGrid {
  ChunkGrid grid;
  // In order; absent without an index.bin. The vendor's web reader ignores chunks in other cells.
  std::optional<std::vector<GridCell>> splat_cells;
  std::filesystem::path file;
};

// The grid of an .lcc, or of the one in a folder. Empty for an .lcc2, which has none. Throws kBadInput otherwise.
std::optional<SceneGrid> read_scene_grid(const std::filesystem::path& scene);

}  // namespace groundwork
