#include "simplify/stitch.h"

#include "groundwork/core/groups.h"

#include <map>
#include <utility>

#include "tuning.h"

namespace groundwork::collide {
namespace {

using Flags = std::vector<bool>;

// Returns which vertices lay on a seam.
Flags weld(Unstitched& unstitched) {
  Simplifiable& surface = unstitched.surface;
  std::vector<std::pair<SeamName, std::uint32_t>> named;
  Flags on_seam(surface.quadrics.size());
  for (std::uint32_t v = 0; v < on_seam.size(); ++v) {
    const std::uint32_t pin = surface.quadrics[v].pin;
    surface.quadrics[v].pin = 0;
    on_seam[v] = pin != 0;
    if (pin != 0) named.emplace_back(unstitched.names[pin - 1], v);
  }
  std::sort(named.begin(), named.end());

  DisjointSets same(on_seam.size());
  for (std::size_t i = 1; i < named.size(); ++i) {
    if (named[i].first != named[i - 1].first) continue;
    const std::uint32_t kept = same.find(named[i - 1].second), other = named[i].second;
    same.join(kept, other);
    const Vec3 half_way = (surface.mesh.vertices[other] - surface.mesh.vertices[kept]) * 0.5f;
    // The planes move along, as the sides' difference is no error of the surface.
    surface.mesh.vertices[kept] += half_way;
    surface.quadrics[kept].merge(surface.quadrics[other]);
  }
  for (Triangle& triangle : surface.mesh.triangles) {
    for (std::uint32_t& v : triangle) v = same.find(v);
  }
  return on_seam;
}

// The edges among `near` vertices that only one triangle has, as a triangle on their other side would run.
std::multimap<std::uint32_t, std::uint32_t> open_edges(const Mesh& mesh, const Flags& near) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (const Triangle& triangle : mesh.triangles) {
    for (int side = 0; side < 3; ++side) {
      const std::uint32_t from = triangle[side], to = triangle[(side + 1) % 3];
      if (near[from] && near[to]) edges.emplace_back(from, to);
    }
  }
  std::sort(edges.begin(), edges.end());
  std::multimap<std::uint32_t, std::uint32_t> open;
  for (const auto& [from, to] : edges) {
    if (!std::binary_search(edges.begin(), edges.end(), std::pair(to, from))) open.emplace(to, from);
  }
  return open;
}

void fill_loop(std::span<const std::uint32_t> loop, Simplifiable& surface) {
  Mesh& mesh = surface.mesh;
  Vec3 offset;
  for (const std::uint32_t v : loop) offset += mesh.vertices[v] - mesh.vertices[loop[0]];
  const auto middle = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.push_back(mesh.vertices[loop[0]] + offset / loop.size());
  surface.quadrics.push_back(surface.quadrics[loop[0]]);
  for (std::size_t i = 0; i < loop.size(); ++i)
    mesh.triangles.push_back({loop[i], loop[(i + 1) % loop.size()], middle});
}

// Fills the short loops of open edges that lie in a seam. Longer ones are where the surface ends.
void close_slits(Simplifiable& surface, const Flags& on_seam) {
  std::multimap<std::uint32_t, std::uint32_t> open = open_edges(surface.mesh, on_seam);
  while (!open.empty()) {
    std::vector<std::uint32_t> path{open.begin()->first};
    for (auto edge = open.begin(); edge != open.end(); edge = open.find(path.back())) {
      const std::uint32_t next = edge->second;
      open.erase(edge);
      const auto recent = path.end() - std::min(path.size(), kLongestSlitEdges),
                 again = std::find(recent, path.end(), next);
      if (again == path.end()) {
        path.push_back(next);
        continue;
      }
      fill_loop({again, path.end()}, surface);
      path.erase(again + 1, path.end());
    }
  }
}

}  // namespace

void Unstitched::append(Unstitched other) {
  for (VertexQuadric& quadric : other.surface.quadrics) {
    if (quadric.pin != 0) quadric.pin += names.size();
  }
  surface.append(other.surface);
  names.insert(names.end(), other.names.begin(), other.names.end());
}

Simplifiable stitched(Unstitched unstitched) {
  if (!unstitched.names.empty()) close_slits(unstitched.surface, weld(unstitched));
  return std::move(unstitched.surface);
}

}  // namespace groundwork::collide
