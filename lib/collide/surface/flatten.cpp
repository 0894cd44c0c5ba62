#include "surface/flatten.h"

#include <utility>

#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

class RegionGrower {
 public:
  RegionGrower(const Mesh& mesh, const Rings& rings, const std::vector<Vec3>& normals, float band_m)
      : positions_(mesh.vertices),
        rings_(rings),
        normals_(normals),
        band_m_(band_m),
        region_of_(normals.size(), kNoRegion),
        visited_in_(normals.size(), 0) {}

  // Wide regions get to go first, so that a small one can't take a slanted strip out of them.
  void find(std::size_t fewest_vertices) {
    std::vector<bool> tried(region_of_.size());
    for (std::uint32_t seed = 0; seed < region_of_.size(); seed += 7) {
      if (tried[seed] || region_of_[seed] != kNoRegion || !is_calm(seed)) continue;
      Plane plane = grow(seed, {positions_[seed], normals_[seed]}, band_m_);
      if (members_.size() >= fewest_vertices && spread_m_ > kCurvedSpreadBands * band_m_) {
        plane = grow(seed, {positions_[seed], normals_[seed]}, kCurvedBands * band_m_);
      }
      for (const std::uint32_t v : members_) tried[v] = true;
      if (members_.size() < fewest_vertices) continue;
      for (const std::uint32_t v : members_) region_of_[v] = planes_.size();
      planes_.push_back(plane);
    }
  }

  std::uint32_t region_of(std::size_t vertex) const { return region_of_[vertex]; }
  const Plane& plane_of(std::size_t vertex) const { return planes_[region_of_[vertex]]; }
  FlatRegions take() { return {std::move(region_of_), std::move(planes_)}; }

 private:
  bool is_calm(std::uint32_t v) const {
    const auto agrees = [&](const Rings::Edge& edge) { return dot(normals_[v], normals_[edge.from]) > kCosCalm; };
    return std::all_of(rings_[v].begin(), rings_[v].end(), agrees);
  }

  Plane refit(const Plane& old) {
    PlaneFit points;
    for (std::size_t i = 0; i < members_.size(); i += members_.size() / 2000 + 1) points.add(positions_[members_[i]]);
    const FittedPlane fit = points.plane();
    spread_m_ = std::sqrt(fit.variances.z);
    return {fit.point, dot(fit.normal, old.normal) < 0 ? -fit.normal : fit.normal};
  }

  // Breadth first, fitting the plane afresh whenever the region has doubled. Those turned away get another try then.
  Plane grow(std::uint32_t seed, Plane plane, float band_m) {
    members_.assign(1, seed);
    refused_.clear();
    visited_in_[seed] = ++visit_;
    const auto offer = [&](std::uint32_t v) {
      const bool fits =
          std::abs(plane.height_of(positions_[v])) < band_m && dot(normals_[v], plane.normal) > kCosInRegion;
      (fits ? members_ : refused_).push_back(v);
    };
    for (std::size_t next = 0, fitted = 12; next < members_.size(); ++next) {
      for (const Rings::Edge& edge : rings_[members_[next]]) {
        if (std::exchange(visited_in_[edge.from], visit_) != visit_ && region_of_[edge.from] == kNoRegion)
          offer(edge.from);
      }
      const bool stalled = next + 1 == members_.size();
      if (members_.size() < (stalled ? fitted + fitted / 16 : 2 * fitted)) continue;
      fitted = members_.size();
      plane = refit(plane);
      for (const std::uint32_t v : std::exchange(refused_, {})) offer(v);
    }
    return plane;
  }

  const std::vector<Vec3>& positions_;
  const Rings& rings_;
  const std::vector<Vec3>& normals_;
  float band_m_;
  float spread_m_ = 0;  // of the members about their last plane
  std::vector<std::uint32_t> region_of_, visited_in_, members_, refused_;
  std::vector<Plane> planes_;
  std::uint32_t visit_ = 0;
};

}  // namespace

FlatRegions flatten(Mesh& mesh, const Rings& rings, std::vector<Vec3>& normals, float band_m, float edge_m) {
  RegionGrower regions(mesh, rings, normals, band_m);
  for (const float area_m2 : {kWideRegionM2, kSmallestRegionM2})
    regions.find(std::max(kFewestRegionVertices, area_m2 / (edge_m * edge_m)));

  // Where a region ends, the move onto its plane fades out over a few edges, or there would be a step.
  const std::size_t count = normals.size();
  std::vector<Vec3> moves(count);
  std::vector<std::uint8_t> blends(count), wider(count);
  parallel_each(count, [&](std::size_t v) {
    for (const Rings::Edge& edge : rings[v]) blends[v] |= regions.region_of(edge.from) != regions.region_of(v);
    if (regions.region_of(v) == kNoRegion) return;
    moves[v] = regions.plane_of(v).normal * -regions.plane_of(v).height_of(mesh.vertices[v]);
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
    if (regions.region_of(v) != kNoRegion) normals[v] = regions.plane_of(v).normal;
  });
  return regions.take();
}

void lay_flat(Simplifiable& surface, std::span<const Plane> planes, float band_m) {
  const std::vector<Vec3>& positions = surface.mesh.vertices;
  std::vector<Quadric> pulls(positions.size());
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
      for (const std::uint32_t v : triangle)
        pulls[v].add_plane(plane.normal, twice_area, plane.height_of(positions[v]));
      break;
    }
  }
  for (std::size_t v = 0; v < positions.size(); ++v) surface.move(v, pulls[v].best_offset(kLayFlatPull));
}

}  // namespace groundwork::collide
