#pragma once

#include "common/command.h"
#include "groundwork/mesh/engine.h"
#include "groundwork/mesh/io.h"

// The steps of a command that writes a collision mesh, in their order.
namespace groundwork::cli {

// -o, --engine and --overwrite-edited.
struct MeshOutputFlags {
  std::filesystem::path path;
  std::optional<Engine> engine;
  bool overwrite_edited = false;
};

// `default_name` is for the help, such as "<Name>.collision.ply".
void add_mesh_output_flags(Command& command, MeshOutputFlags& flags, const std::string& default_name);

// -o, or else `fallback`, whose extension --engine changes to .glb. Throws kUsage for a format that cannot be written.
std::filesystem::path mesh_output_path(const MeshOutputFlags& flags, std::filesystem::path fallback);

// Throws kCheckFailed, unless --overwrite-edited was given, if `path` holds a file that is foreign or edited. A command
// that `writes_a_cache` keeps a derived file too, such as a clipped mesh. Returns the stamp, if a cache is there.
std::optional<CacheStamp> claim_mesh_output(const std::filesystem::path& path, const MeshOutputFlags& flags,
                                            bool writes_a_cache);

// write_mesh, with what --engine needs. The mesh's name comes from `path`.
Transform write_mesh_output(const std::filesystem::path& path, const Mesh& mesh, MeshWriteSettings settings,
                            const MeshOutputFlags& flags, Console& console);

// Adds "matrix" to `json`, and with --engine "engine" and "placement". Adds lines to `text`, each after a newline, on
// what to do in the engine. `from_scan` is from write_mesh_output, or for a cached file from matrix_to_write.
void report_placement(const Transform& from_scan, const MeshOutputFlags& flags, Json& json, std::string& text);

}  // namespace groundwork::cli
