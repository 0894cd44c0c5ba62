#pragma once

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// A mesh's connected pieces.
struct Parts {
  struct Part {
    std::size_t triangles = 0;
    double area_m2 = 0;
    double volume_m3 = 0;  // of a closed part; negative for the wall of a cavity
    Box box;
  };

  std::vector<std::uint32_t> of_vertex;
  std::vector<Part> all;
};

Parts find_parts(const Mesh& mesh);

// Removes parts, smallest first, while more than `most` triangles are left. Spares any part with over a hundredth of
// the area. Vertices stay.
void drop_smallest_parts(Mesh& mesh, std::size_t most);

}  // namespace groundwork::collide
