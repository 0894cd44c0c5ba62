#include "surface/compact.h"

#include "parallel.h"

namespace groundwork::collide {
namespace {

// A vertex, and those of its neighbours that are nearest to the same voxel.
struct Cluster {
  std::uint32_t first;
  std::uint8_t voxel;       // enough to tell the corners of one cube apart
  std::uint8_t direction;   // a bit for the way from the voxel to the vertex: three forward, and three back
  std::uint8_t directions;  // those of all
};

constexpr std::uint8_t kBothWays = 0b001001;

}  // namespace

void compact_cubes(MarchedMesh& marched, const std::vector<std::uint8_t>& held) {
  Mesh& mesh = marched.mesh;
  std::vector<Cluster> clusters(mesh.vertices.size());
  parallel_each(clusters.size(), [&](std::uint32_t v) {
    const LatticeEdge& edge = marched.edges[v];
    const int parities = (edge.voxel[0] & 1) | (edge.voxel[1] & 1) << 1 | (edge.voxel[2] & 1) << 2;
    const std::uint8_t direction = held[v] != 0 ? kBothWays : 1 << (edge.axis + 3 * edge.is_nearer_next);
    clusters[v] = {v, static_cast<std::uint8_t>((parities ^ edge.is_nearer_next << edge.axis) | edge.grade << 3),
                   direction, direction};
  });
  for (const Triangle& triangle : mesh.triangles) {
    for (int side = 0; side < 3; ++side) {
      const std::uint32_t to = triangle[(side + 1) % 3];
      Cluster& cluster = clusters[triangle[side]];
      // A mask, since no branch could be predicted.
      const std::uint32_t same = -static_cast<std::uint32_t>(cluster.voxel == clusters[to].voxel);
      cluster.directions |= clusters[to].direction & same;
      cluster.first = std::min(cluster.first, to | ~same);
    }
  }

  // From here on, `first` is the vertex's new number.
  std::vector<std::uint8_t> sizes(clusters.size());
  std::uint32_t count = 0;
  for (std::uint32_t v = 0; v < clusters.size(); ++v) {
    Cluster& cluster = clusters[v];
    const int directions = cluster.directions;
    if (cluster.first != v && directions == clusters[cluster.first].directions && (directions & directions >> 3) == 0) {
      cluster.first = clusters[cluster.first].first;
      mesh.vertices[cluster.first] += (mesh.vertices[v] - mesh.vertices[cluster.first]) / ++sizes[cluster.first];
      marched.edges[cluster.first].touches_matter |= marched.edges[v].touches_matter;
    } else {
      mesh.vertices[count] = mesh.vertices[v];
      marched.edges[count] = marched.edges[v];
      sizes[count] = 1;
      cluster.first = count++;
    }
  }
  mesh.vertices.resize(count);
  marched.edges.resize(count);
  std::size_t kept = 0;
  for (const Triangle triangle : mesh.triangles) {
    const std::uint32_t a = clusters[triangle[0]].first, b = clusters[triangle[1]].first,
                        c = clusters[triangle[2]].first;
    mesh.triangles[kept] = {a, b, c};
    kept += static_cast<int>(a != b) & static_cast<int>(b != c) & static_cast<int>(c != a);
  }
  mesh.triangles.resize(kept);
}

}  // namespace groundwork::collide
