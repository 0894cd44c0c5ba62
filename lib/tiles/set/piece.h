#pragma once

#include <filesystem>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/io.h"

namespace groundwork::tiles {

struct Piece {
  Mesh mesh;  // Z-up metres
  Transform from_file;
};

// A glTF without meshes is an empty piece, such as air. A file that doesn't tell its frame is Y-up metres.
inline Piece read_piece(const std::filesystem::path& path) {
  const InputFile input(path);
  if (is_gltf(input.bytes()) && GltfFile(input.bytes(), path).primitives().empty()) return {};
  MeshFile file = read_mesh(path);
  const Transform from_file = to_z_up_metres(file.frame.value_or(Frame{.up = {0, 1, 0}}));
  return {transformed(std::move(file.mesh), from_file), from_file};
}

}  // namespace groundwork::tiles
