#include "simplify/simplify.h"

#include "groundwork/core/groups.h"
#include "groundwork/geometry/grid.h"
#include "parallel.h"
#include "simplify/collapse.h"

namespace groundwork::collide {

void add_border_planes(const Mesh& mesh, std::span<const Rings::Edge> ring, std::uint32_t vertex, Vec3 normal,
                       float weight, VertexQuadric& quadric) {
  for (const Rings::Edge& edge : ring) {
    const auto starts = [&](const Rings::Edge& other) { return other.from == edge.to; };
    const auto ends = [&](const Rings::Edge& other) { return other.to == edge.from; };
    const auto hold = [&](std::uint32_t along) {
      const Vec3 side = mesh.vertices[along] - mesh.vertices[vertex];
      quadric.add(normalized(cross(side, normal)), 0, weight * dot(side, side));
    };
    if (std::none_of(ring.begin(), ring.end(), starts)) hold(edge.to);
    if (std::none_of(ring.begin(), ring.end(), ends)) hold(edge.from);
  }
}

void collapse_in_cubes(Simplifiable& surface, float cube_m, float shift_m, CostRange costs, const Envelope* envelope) {
  Mesh& mesh = surface.mesh;
  if (mesh.triangles.empty()) return;
  const Box box = bounds(mesh);
  // Cubes that lie far apart share a task, so that a wide and empty scene needs no more of them.
  constexpr Extent cubes{{32, 32, 32}};
  std::vector<std::uint32_t> cube_of(mesh.vertices.size()), local(mesh.vertices.size());
  parallel_each(cube_of.size(), [&](std::size_t v) {
    cube_of[v] = cubes.index(floor_int((mesh.vertices[v] - box.min + all_axes(shift_m)) / cube_m) & 31);
  });
  const Groups vertices(cubes.count(), [&](const auto& add) {
    for (std::uint32_t v = 0; v < cube_of.size(); ++v) add(cube_of[v], v);
  });
  const std::size_t crossing = cubes.count();
  const Groups triangles(crossing + 1, [&](const auto& add) {
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
      const auto [a, b, c] = mesh.triangles[t];
      add(cube_of[a] == cube_of[b] && cube_of[a] == cube_of[c] ? cube_of[a] : crossing, t);
    }
  });
  std::vector<Triangle> result;
  std::vector<bool> locked(cube_of.size());
  for (const std::uint32_t t : triangles[crossing]) {
    for (const std::uint32_t vertex : result.emplace_back(mesh.triangles[t])) locked[vertex] = true;
  }

  const std::vector<std::uint32_t> busy = vertices.keys_in_use();
  std::vector<std::vector<Triangle>> left(busy.size());
  parallel_tasks(busy.size(), [&](std::size_t task) {
    const std::span<const std::uint32_t> members = vertices[busy[task]];
    Simplifiable part;
    part.mesh.vertices.resize(members.size());
    part.quadrics.resize(members.size());
    std::vector<bool> part_locked(members.size());
    for (std::uint32_t i = 0; i < members.size(); ++i) {
      local[members[i]] = i;
      part.mesh.vertices[i] = mesh.vertices[members[i]];
      part.quadrics[i] = surface.quadrics[members[i]];
      if (!surface.planes.empty()) part.on_planes.push_back(surface.on_planes[members[i]]);
      part_locked[i] = locked[members[i]];
    }
    part.mesh.triangles.reserve(triangles[busy[task]].size());
    for (const std::uint32_t t : triangles[busy[task]]) {
      const auto [a, b, c] = mesh.triangles[t];
      part.mesh.triangles.push_back({local[a], local[b], local[c]});
    }
    collapse_edges(part, surface.planes, envelope, std::move(part_locked), costs);
    left[task] = part.mesh.triangles;
    for (Triangle& triangle : left[task]) {
      for (std::uint32_t& corner : triangle) {
        const std::uint32_t i = std::exchange(corner, members[corner]);
        mesh.vertices[corner] = part.mesh.vertices[i];
        surface.quadrics[corner] = part.quadrics[i];
        if (!surface.planes.empty()) surface.on_planes[corner] = part.on_planes[i];
      }
    }
  });
  for (const std::vector<Triangle>& part : left) result.insert(result.end(), part.begin(), part.end());
  mesh.triangles = std::move(result);
  surface.drop_unused_vertices();
}

Simplifiable simplified(Mesh mesh, const Rings& rings, std::span<const Vec3> normals, std::span<const Leeway> leeways,
                        float edge_m, std::span<const std::uint32_t> pins) {
  std::vector<VertexQuadric> quadrics(mesh.vertices.size());
  parallel_each(quadrics.size(), [&](std::size_t v) {
    VertexQuadric& quadric = quadrics[v];
    const float square_m2 = leeways[v].edge_m * leeways[v].edge_m;
    const float weight = 1 / (leeways[v].tolerance_m * leeways[v].tolerance_m + 1e-6f * square_m2);
    const Vec3 at = mesh.vertices[v];
    float twice_area = 0;
    for (const Rings::Edge& edge : rings[v])
      twice_area += length(cross(mesh.vertices[edge.from] - at, mesh.vertices[edge.to] - at));
    quadric.area = twice_area / (6 * square_m2) + 1e-6f;
    quadric.edge_m = leeways[v].edge_m;
    quadric.on_rim = leeways[v].on_rim;
    quadric.is_foggy = leeways[v].is_foggy;
    quadric.facing = normals[v] * quadric.area;
    quadric.add(normals[v], 0, weight * quadric.area);
    if (!pins.empty()) quadric.pin = pins[v];
    if (quadric.pin == 0 && rings.on_border(v))
      add_border_planes(mesh, rings[v], v, normals[v], weight * kBorderWeight / square_m2, quadric);
  });
  Simplifiable surface{std::move(mesh), std::move(quadrics)};
  const float cube_m = kCollapseCubeEdges * edge_m;
  collapse_in_cubes(surface, cube_m, 0, kTilePasses[0]);
  collapse_in_cubes(surface, 3 * cube_m, cube_m / 2, kTilePasses[1]);
  surface.mesh.vertices.shrink_to_fit();
  surface.quadrics.shrink_to_fit();
  return surface;
}

}  // namespace groundwork::collide
