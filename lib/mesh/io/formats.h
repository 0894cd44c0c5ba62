#pragma once

#include <span>

#include "groundwork/core/files.h"
#include "io/header.h"

// Each format's reader and writer. Readers check indices; read_mesh checks the rest.
namespace groundwork::mesh_io {

Mesh read_ply(const InputFile& file);
std::string ply_bytes(const Mesh& mesh, const HeaderLines& header);

bool is_obj(std::string_view bytes);
HeaderLines obj_header_lines(std::string_view bytes);
Mesh read_obj(const InputFile& file);
std::string obj_bytes(const Mesh& mesh, const HeaderLines& header);

HeaderLines gltf_header_lines(const InputFile& file);
// Adds the buffers' files to `files`.
Mesh read_gltf(const InputFile& file, std::vector<std::filesystem::path>& files);
// The first is the mesh itself; the others are its stand-ins.
std::string glb_bytes(const std::vector<NamedMesh>& meshes, const std::optional<Spawn>& spawn,
                      const HeaderLines& header);

// Empty if the data is damaged.
std::optional<Mesh> decode_draco(std::string_view bytes, std::uint32_t position_attribute);

// Adds a polygon of the mesh's vertices, convex or not, as triangles. One of under three corners adds nothing.
void add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners);

inline const std::string kSplatsAreNoMesh =
    "holds Gaussian splats, not a mesh; `gscollide generate` makes a collision mesh from them";
inline const std::string kPointsAreNoMesh = "is a point cloud, not a mesh: it has no faces";

}  // namespace groundwork::mesh_io
