#include "surface/flatten.h"

#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Wide regions get to go first, so that a small one can't take a slanted strip out of them.
FlatRegions find_regions(const std::vector<Vec3>& positions, const Rings& rings, const std::vector<Vec3>& normals,
                         float band_m, float edge_m) {
  PlaneGrower grower(positions.size());
  float spread_m = 0;  // of the members about their last plane
  const auto neighbours = [&](std::uint32_t v, const auto& visit) {
    for (const Rings::Edge& edge : rings[v]) visit(edge.from);
  };
  const auto refit = [&](std::span<const std::uint32_t> members, const Plane& old) {
    PlaneFit points;
    for (std::size_t i = 0; i < members.size(); i += members.size() / 2000 + 1) points.add(positions[members[i]]);
    const FittedPlane fit = points.plane();
    spread_m = std::sqrt(fit.variances.z);
    return Plane{fit.point, dot(fit.normal, old.normal) < 0 ? -fit.normal : fit.normal};
  };
  const auto grow = [&](std::uint32_t seed, float within_m) {
    const auto fits = [&](std::uint32_t v, const Plane& plane) {
      return std::abs(plane.height_of(positions[v])) < within_m && dot(normals[v], plane.normal) > kCosInRegion;
    };
    return grower.grow(seed, {positions[seed], normals[seed]}, 12, neighbours, fits, refit);
  };
  const auto is_calm = [&](std::uint32_t v) {
    const auto agrees = [&](const Rings::Edge& edge) { return dot(normals[v], normals[edge.from]) > kCosCalm; };
    return std::all_of(rings[v].begin(), rings[v].end(), agrees);
  };

  std::vector<Plane> planes;
  for (const float area_m2 : {kWideRegionM2, kSmallestRegionM2}) {
    const auto fewest = static_cast<std::size_t>(std::max(kFewestRegionVertices, area_m2 / (edge_m * edge_m)));
    std::vector<bool> tried(positions.size());
    for (std::uint32_t seed = 0; seed < positions.size(); seed += 7) {
      if (tried[seed] || grower.region_of()[seed] != kNoRegion || !is_calm(seed)) continue;
      Plane plane = grow(seed, band_m);
      if (grower.members().size() >= fewest && spread_m > kCurvedSpreadBands * band_m)
        plane = grow(seed, kCurvedBands * band_m);
      for (const std::uint32_t v : grower.members()) tried[v] = true;
      if (grower.members().size() < fewest) continue;
      grower.claim(planes.size());
      planes.push_back(plane);
    }
  }
  return {grower.region_of(), std::move(planes)};
}

}  // namespace

FlatRegions flatten(Mesh& mesh, const Rings& rings, std::vector<Vec3>& normals, float band_m, float edge_m) {
  FlatRegions regions = find_regions(mesh.vertices, rings, normals, band_m, edge_m);
  const auto plane_of = [&](std::size_t v) { return regions.planes[regions.of_vertex[v]]; };

  // Where a region ends, the move onto its plane fades out over a few edges, or there would be a step.
  const std::size_t count = normals.size();
  std::vector<Vec3> moves(count);
  std::vector<std::uint8_t> blends(count), wider(count);
  parallel_each(count, [&](std::size_t v) {
    for (const Rings::Edge& edge : rings[v]) blends[v] |= regions.of_vertex[edge.from] != regions.of_vertex[v];
    if (regions.of_vertex[v] == kNoRegion) return;
    moves[v] = plane_of(v).normal * -plane_of(v).height_of(mesh.vertices[v]);
  });
  for (int ring = 1; ring < kBlendRings; ++ring) {
    parallel_each(count, [&](std::size_t v) {
      wider[v] = blends[v];
      for (const Rings::Edge& edge : rings[v]) wider[v] |= blends[edge.from];
    });
    blends.swap(wider);
  }
  std::vector<Vec3> next = moves;
  for (int round = 0; round < 2 * kBlendRings; ++round) {
    parallel_each(count, [&](std::size_t v) {
      if (blends[v] == 0) return;
      Vec3 sum = moves[v];
      for (const Rings::Edge& edge : rings[v]) sum += moves[edge.from];
      next[v] = sum / (rings[v].size() + 1.f);
    });
    moves.swap(next);
  }
  parallel_each(count, [&](std::size_t v) {
    mesh.vertices[v] += moves[v];
    if (regions.of_vertex[v] != kNoRegion) normals[v] = plane_of(v).normal;
  });
  return regions;
}

void lay_flat(Simplifiable& surface, std::span<const Plane> planes, float band_m) {
  const std::vector<Vec3>& positions = surface.mesh.vertices;
  std::vector<Quadric<float>> pulls(positions.size());
  for (const Triangle& triangle : surface.mesh.triangles) {
    const Vec3 normal = area_normal(surface.mesh, triangle);
    const float twice_area = length(normal);
    const auto side = [&](int i) { return length(positions[triangle[i]] - positions[triangle[(i + 1) % 3]]); };
    const bool wide = twice_area > kWideTriangleBands2 * band_m * band_m;
    if (!wide && std::max({side(0), side(1), side(2)}) < kLongTriangleBands * band_m) continue;
    for (const std::uint32_t corner : triangle) {
      if (surface.quadrics[corner].region == kNoRegion) continue;
      const Plane& plane = planes[surface.quadrics[corner].region];
      const auto is_close = [&](std::uint32_t v) {
        return std::abs(plane.height_of(positions[v])) < kHangingBands * band_m;
      };
      if (dot(normal, plane.normal) < (wide ? kCosWideTriangle : kCosSameAxis) * twice_area ||
          !std::all_of(triangle.begin(), triangle.end(), is_close))
        continue;
      for (const std::uint32_t v : triangle) pulls[v].add(plane.normal, plane.height_of(positions[v]), twice_area);
      break;
    }
  }
  for (std::size_t v = 0; v < positions.size(); ++v) surface.move(v, pulls[v].least(kLayFlatPull));
}

}  // namespace groundwork::collide
