#include "simplify/simplify.h"

#include "groundwork/core/groups.h"
#include "groundwork/geometry/grid.h"
#include "parallel.h"
#include "simplify/collapse.h"
#include "surface/parts.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Holds a border in place, with a plane that stands on each border edge.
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

void drop_unused_vertices(Simplifiable& surface) {
  std::vector<bool> used(surface.quadrics.size());
  for (const Triangle& triangle : surface.mesh.triangles) {
    for (const std::uint32_t vertex : triangle) used[vertex] = true;
  }
  std::vector<VertexQuadric> kept;
  kept.reserve(std::count(used.begin(), used.end(), true));
  for (std::size_t vertex = 0; vertex < used.size(); ++vertex) {
    if (used[vertex]) kept.push_back(surface.quadrics[vertex]);
  }
  surface.quadrics = std::move(kept);
  remove_unused_vertices(surface.mesh);
}

// Simplifies each cube of a grid by itself. Triangles that cross between cubes stay as they are.
void collapse_in_cubes(Simplifiable& surface, float cube_m, float shift_m, const CollapseLimits& limits) {
  Mesh& mesh = surface.mesh;
  if (mesh.triangles.empty()) return;
  const Box box = bounds(mesh);
  const Extent cubes = extent_covering(box.size() + all_axes(shift_m), cube_m);
  std::vector<std::uint32_t> cube_of(mesh.vertices.size()), local(mesh.vertices.size());
  parallel_each(cube_of.size(), [&](std::size_t v) {
    cube_of[v] = cubes.index(cubes.clamp(floor_int((mesh.vertices[v] - box.min + all_axes(shift_m)) / cube_m)));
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
      part_locked[i] = locked[members[i]];
    }
    part.mesh.triangles.reserve(triangles[busy[task]].size());
    for (const std::uint32_t t : triangles[busy[task]]) {
      const auto [a, b, c] = mesh.triangles[t];
      part.mesh.triangles.push_back({local[a], local[b], local[c]});
    }
    collapse_edges(part, part_locked, limits);
    left[task] = part.mesh.triangles;
    for (Triangle& triangle : left[task]) {
      for (std::uint32_t& corner : triangle) {
        const std::uint32_t i = std::exchange(corner, members[corner]);
        mesh.vertices[corner] = part.mesh.vertices[i];
        surface.quadrics[corner] = part.quadrics[i];
      }
    }
  });
  for (const std::vector<Triangle>& part : left) result.insert(result.end(), part.begin(), part.end());
  mesh.triangles = std::move(result);
  drop_unused_vertices(surface);
}

void collapse_whole(Simplifiable& surface, const CollapseLimits& limits) {
  collapse_edges(surface, std::vector<bool>(surface.quadrics.size()), limits);
  drop_unused_vertices(surface);
}

}  // namespace

void Simplifiable::append(const Simplifiable& other) {
  groundwork::append(mesh, other.mesh);
  quadrics.insert(quadrics.end(), other.quadrics.begin(), other.quadrics.end());
}

Simplifiable simplified(Mesh mesh, const Rings& rings, std::span<const Vec3> normals,
                        std::span<const float> tolerances_m, float edge_m, std::span<const std::uint32_t> regions,
                        std::span<const std::uint32_t> pins) {
  std::vector<VertexQuadric> quadrics(mesh.vertices.size());
  parallel_each(quadrics.size(), [&](std::size_t v) {
    VertexQuadric& quadric = quadrics[v];
    const float weight = 1 / (tolerances_m[v] * tolerances_m[v] + 1e-6f * edge_m * edge_m);
    const Vec3 at = mesh.vertices[v];
    float twice_area = 0;
    for (const Rings::Edge& edge : rings[v])
      twice_area += length(cross(mesh.vertices[edge.from] - at, mesh.vertices[edge.to] - at));
    quadric.area = twice_area / (6 * edge_m * edge_m) + 1e-6f;
    if (!regions.empty()) quadric.region = regions[v];
    quadric.facing = normals[v] * quadric.area;
    quadric.add(normals[v], 0, weight * quadric.area);
    if (!pins.empty()) quadric.pin = pins[v];
    if (quadric.pin == 0 && rings.on_border(v))
      add_border_planes(mesh, rings[v], v, normals[v], weight * kBorderWeight / (edge_m * edge_m), quadric);
  });
  Simplifiable surface{std::move(mesh), std::move(quadrics)};
  const float cube_m = kCollapseCubeEdges * edge_m, rim_m = kWidestRimEdges * edge_m;
  collapse_in_cubes(surface, cube_m, 0, {kCollapsePasses[0], 0, rim_m});
  collapse_in_cubes(surface, 3 * cube_m, cube_m / 2, {kCollapsePasses[1], 0, rim_m});
  collapse_whole(surface, {kCollapsePasses[2], 0, rim_m});
  // A best fit is behind the true surface as often as before it. Being behind is the worse fault: rays slip past
  // edges, and the two sides of a thin thing cross. So each vertex comes forward by its own error.
  for (std::size_t v = 0; v < surface.quadrics.size(); ++v) {
    const VertexQuadric& quadric = surface.quadrics[v];
    const float error_m = std::sqrt(quadric.constant / quadric.weight());
    const Vec3 forward = normalized(quadric.facing) * (kForwardErrors * error_m);
    surface.move(v, forward);
  }
  return surface;
}

void simplify_unlocked(Simplifiable& surface, const std::vector<bool>& locked, float edge_m) {
  collapse_edges(surface, locked, {{kCollapsePasses[0].first, 1}, 0, kWidestRimEdges * edge_m});
  drop_unused_vertices(surface);
}

float simplify_to_count(Simplifiable& surface, std::size_t most, float slack) {
  constexpr float kHopelessCost = 1e9f;
  const auto over = [&] { return surface.mesh.triangles.size() > most; };
  float cost = slack * slack;
  while (over() && cost < kHopelessCost) {
    const std::size_t before = surface.mesh.triangles.size();
    cost *= kBudgetCostRise;
    collapse_whole(surface, {{cost, cost}, most});
    // Collapses keep every handle and island. Once those are most of what is left, the smallest islands have to go.
    if (over() && surface.mesh.triangles.size() * 100 > before * 97) {
      drop_smallest_parts(surface.mesh, std::max(most, before * 9 / 10));
    }
  }
  if (over()) {
    std::vector<Triangle>& triangles = surface.mesh.triangles;
    std::stable_sort(triangles.begin(), triangles.end(), [&](const Triangle& a, const Triangle& b) {
      return length(area_normal(surface.mesh, a)) > length(area_normal(surface.mesh, b));
    });
    triangles.resize(most);
  }
  drop_unused_vertices(surface);
  return std::sqrt(cost);
}

}  // namespace groundwork::collide
