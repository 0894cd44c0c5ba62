// What an OBJ or STL file holds besides its triangles, for those who draw it.
#pragma once

#include "groundwork/mesh/io.h"

namespace groundwork {

struct SurfaceDetails {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // Indices into the lists below. They may be out of range, as kNone is.
  struct Corner {
    std::uint32_t texture_coordinates = kNone, normal = kNone;
  };
  // The triangles from `first` up to the next run's.
  struct Run {
    std::size_t first = 0;
    std::string object, group, material;
  };

  std::vector<Vec3> colours;  // by vertex, in sRGB and as stored; empty if there are none
  std::vector<std::array<float, 2>> texture_coordinates;
  std::vector<Vec3> normals;
  std::vector<std::array<Corner, 3>> corners;  // by triangle; empty for STL
  std::vector<Run> runs{{}};                   // a run may be empty
  std::vector<std::string> material_libraries;
  std::size_t lines_and_points = 0;

  // A run that starts at that triangle, with the names of the last one.
  Run& start_run(std::size_t triangle) {
    if (runs.back().first != triangle) runs.emplace_back(Run(runs.back())).first = triangle;
    return runs.back();
  }
};

// As read_local_mesh, but an STL is not welded. A PLY or glTF leaves `details` as they are.
MeshFile read_mesh_with_details(const std::filesystem::path& path, SurfaceDetails& details);

bool is_fbx(std::string_view bytes, const std::filesystem::path& path);

}  // namespace groundwork
