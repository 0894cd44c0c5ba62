#pragma once

#include <span>

#include "groundwork/core/files.h"
#include "groundwork/mesh/polygon.h"
#include "groundwork/mesh/surface_details.h"
#include "io/header.h"

// Each format's reader and writer. Readers check indices; read_mesh checks the rest.
namespace groundwork::mesh_io {

using PointAt = std::function<Origin(std::size_t)>;

// What the readers are given, and fill in.
struct Reading {
  const InputFile& file;
  const MeshReadSettings& settings;
  MeshFile& result;
  SurfaceDetails* details;  // null if they are not wanted

  void choose_origin(std::size_t count, const PointAt& point_at) const {
    const double unit_m = settings.metres_per_unit.value_or(result.frame.value_or(Frame{}).metres_per_unit);
    result.origin = settings.origin ? *settings.origin : origin_for(count, point_at, unit_m);
  }
  template <typename Point>
  void set_vertices(std::size_t count, const Point& point_at) const {
    choose_origin(count, point_at);
    result.mesh.vertices.resize(count);
    for (std::size_t i = 0; i < count; ++i) result.mesh.vertices[i] = result.origin.local(point_at(i));
  }
};

void read_ply(const Reading& reading);
std::string ply_bytes(const Mesh& mesh, Origin origin, const HeaderLines& header);

bool is_obj(std::string_view bytes);
HeaderLines obj_header_lines(std::string_view bytes);
void read_obj(const Reading& reading);
std::string obj_bytes(const Mesh& mesh, Origin origin, const HeaderLines& header);

bool is_stl(const InputFile& file);
void read_stl(const Reading& reading);

HeaderLines gltf_header_lines(const InputFile& file);
void read_gltf(const Reading& reading);
// The first is the mesh itself; the others are its stand-ins.
std::string glb_bytes(const std::vector<NamedMesh>& meshes, const std::optional<Spawn>& spawn, Origin origin,
                      const HeaderLines& header);

inline const std::string kSplatsAreNoMesh =
    "holds Gaussian splats, not a mesh; `gscollide generate` makes a collision mesh from them";
inline const std::string kEndsInZeros = "ends in rows of zeros, so it was cut short while it was written or copied";
inline const std::string kPointsAreNoMesh = "is a point cloud, not a mesh: it has no faces";

}  // namespace groundwork::mesh_io
