#include "surface/cull.h"

#include "groundwork/core/groups.h"
#include "surface/vertex_data.h"

namespace groundwork::collide {

void keep_around(MarchedMesh& marched, std::vector<std::uint8_t> marked, int rings, std::size_t largest_gap_vertices) {
  Mesh& mesh = marched.mesh;
  std::vector<Triangle> open;
  for (const auto& [a, b, c] : mesh.triangles) {
    if ((marked[a] & marked[b] & marked[c]) == 0) open.push_back({a, b, c});
  }
  for (int ring = 1; ring <= rings; ++ring) {
    const auto was_marked = [&](std::uint32_t v) { return marked[v] != 0 && marked[v] <= ring; };
    std::erase_if(open, [&](const Triangle& triangle) {
      if (std::none_of(triangle.begin(), triangle.end(), was_marked)) return false;
      for (const std::uint32_t v : triangle) marked[v] = marked[v] != 0 ? marked[v] : ring + 1;
      return true;
    });
  }

  DisjointSets gaps(marked.size());
  for (const auto& [a, b, c] : open) {
    if (marked[a] == 0 && marked[b] == 0) gaps.join(a, b);
    if (marked[b] == 0 && marked[c] == 0) gaps.join(b, c);
    if (marked[c] == 0 && marked[a] == 0) gaps.join(c, a);
  }
  std::vector<std::uint32_t> sizes(marked.size());
  std::vector<bool> borders_kept(marked.size());
  for (std::uint32_t v = 0; v < marked.size(); ++v) {
    if (marked[v] == 0) sizes[gaps.find(v)] += 1 << marched.edges[v].grade;
  }
  for (const Triangle& triangle : open) {
    if ((marked[triangle[0]] | marked[triangle[1]] | marked[triangle[2]]) == 0) continue;
    for (const std::uint32_t v : triangle) borders_kept[gaps.find(v)] = true;
  }
  for (std::uint32_t v = 0; v < marked.size(); ++v) {
    if (marked[v] == 0 && borders_kept[gaps.find(v)] && sizes[gaps.find(v)] <= largest_gap_vertices) marked[v] = 1;
  }

  std::erase_if(mesh.triangles,
                [&](const Triangle& t) { return marked[t[0]] == 0 || marked[t[1]] == 0 || marked[t[2]] == 0; });
  drop_unused_vertices(mesh, marched.edges);
}

}  // namespace groundwork::collide
