#include "groundwork/mesh/repair.h"

#include <bit>

#include "edge_key.h"
#include "groundwork/mesh/vec3d.h"

namespace groundwork {
namespace {

std::uint64_t position_hash(Vec3 p) {
  // Adding zero makes -0 the same as 0.
  const auto bits = [](float value) -> std::uint64_t { return std::bit_cast<std::uint32_t>(value + 0.0f); };
  const std::uint64_t mixed = (bits(p.x) << 32 | bits(p.y)) * 0x9e3779b97f4a7c15 + bits(p.z) * 0xc2b2ae3d27d4eb4f;
  return (mixed ^ mixed >> 32) * 0xd6e8feb86659fd93 >> 32;
}

std::size_t count_duplicates(std::vector<Triangle> triangles) {
  for (Triangle& triangle : triangles) std::sort(triangle.begin(), triangle.end());
  std::sort(triangles.begin(), triangles.end());
  return triangles.end() - std::unique(triangles.begin(), triangles.end());
}

}  // namespace

void weld_vertices(Mesh& mesh) {
  constexpr std::uint32_t kFree = UINT32_MAX;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * mesh.vertices.size() + 1), kFree), new_index(mesh.vertices.size());
  const std::size_t mask = slots.size() - 1;
  std::uint32_t kept = 0;
  for (std::size_t vertex = 0; vertex < new_index.size(); ++vertex) {
    const Vec3 position = mesh.vertices[vertex];
    std::size_t slot = position_hash(position) & mask;
    while (slots[slot] != kFree && mesh.vertices[slots[slot]] != position) slot = (slot + 1) & mask;
    if (slots[slot] == kFree) {
      mesh.vertices[kept] = position;
      slots[slot] = kept++;
    }
    new_index[vertex] = slots[slot];
  }
  mesh.vertices.resize(kept);
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = new_index[vertex];
  }
}

bool is_degenerate(const Mesh& mesh, const Triangle& triangle) {
  const Vec3d a = mesh.vertices[triangle[0]], b = mesh.vertices[triangle[1]], c = mesh.vertices[triangle[2]];
  return area_normal(mesh, triangle) == Vec3{} || length(cross(b - a, c - a)) == 0;
}

std::size_t remove_degenerate_triangles(Mesh& mesh) {
  return std::erase_if(mesh.triangles, [&mesh](const Triangle& triangle) { return is_degenerate(mesh, triangle); });
}

MeshDefects count_defects(Mesh mesh) {
  weld_vertices(mesh);
  MeshDefects defects;
  std::vector<std::pair<std::uint64_t, bool>> edges;  // and whether it runs from the lower index to the higher
  edges.reserve(3 * mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) {
    defects.degenerate_triangles += is_degenerate(mesh, triangle);
    if (repeats_a_vertex(triangle)) continue;
    for (int side = 0; side < 3; ++side) {
      const std::uint32_t from = triangle[side], to = triangle[(side + 1) % 3];
      edges.emplace_back(edge_key(from, to), from < to);
    }
  }
  std::sort(edges.begin(), edges.end());
  for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
    while (end < edges.size() && edges[end].first == edges[first].first) ++end;
    defects.boundary_edges += end - first == 1;
    defects.flipped_edges += end - first == 2 && edges[first].second == edges[first + 1].second;
    defects.non_manifold_edges += end - first > 2;
  }
  defects.duplicate_triangles = count_duplicates(std::move(mesh.triangles));
  return defects;
}

}  // namespace groundwork
