#pragma once

#include <utility>

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// As remove_unused_vertices(), for a mesh with more to each vertex than its position. The order stays.
template <typename... Values>
void drop_unused_vertices(Mesh& mesh, std::vector<Values>&... values) {
  std::vector<std::uint32_t> numbers(mesh.vertices.size());
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) numbers[vertex] = 1;
  }
  std::uint32_t count = 0;
  for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
    if (std::exchange(numbers[vertex], count) == 0) continue;
    mesh.vertices[count] = mesh.vertices[vertex];
    ((values[count] = values[vertex]), ...);
    ++count;
  }
  mesh.vertices.resize(count);
  (values.resize(count), ...);
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = numbers[vertex];
  }
}

}  // namespace groundwork::collide
