#include "simplify/fog.h"

#include "groundwork/geometry/plane_fit.h"
#include "groundwork/geometry/plane_grower.h"
#include "simplify/faces.h"
#include "simplify/handles.h"
#include "surface/rings.h"

namespace groundwork::collide {
namespace {

struct FoggyWalls {
  std::vector<Plane> planes;
  std::vector<std::uint32_t> of_triangle;  // or kNoRegion
};

class WallFinder {
 public:
  explicit WallFinder(const Simplifiable& surface)
      : surface_(surface), faces_(faces_of(surface)), grower_(faces_.size()), is_tried_(faces_.size()) {}

  FoggyWalls run() {
    std::vector<std::uint32_t> seeds;
    for (std::uint32_t t = 0; t < faces_.size(); ++t) {
      if (is_foggy(t) && is_wall_or_ceiling(faces_[t].normal, kCosUpright)) seeds.push_back(t);
    }
    std::ranges::stable_sort(seeds, std::greater(), [&](std::uint32_t t) { return faces_[t].area_m2; });
    std::vector<Plane> walls;
    for (const std::uint32_t seed : seeds) {
      const std::optional<Plane> wall = is_tried_[seed] ? std::nullopt : grow(seed);
      if (!wall) continue;
      grower_.claim(walls.size());
      walls.push_back(*wall);
    }
    return {std::move(walls), grower_.region_of()};
  }

 private:
  bool is_foggy(std::uint32_t t) const {
    return std::ranges::count_if(surface_.mesh.triangles[t], [&](auto v) { return surface_.quadrics[v].is_foggy; }) > 1;
  }
  static bool is_wall_or_ceiling(Vec3 normal, float sine) {
    return std::abs(normal.z) < sine || (normal.z < 0 && std::hypot(normal.x, normal.y) < sine);
  }
  static Vec3 squared(Vec3 n) { return normalized(std::abs(n.z) > kCosGround ? Vec3{0, 0, n.z} : Vec3{n.x, n.y, 0}); }

  Vec3 middle_of(std::uint32_t t) const {
    const auto [a, b, c] = surface_.mesh.triangles[t];
    return (surface_.mesh.vertices[a] + surface_.mesh.vertices[b] + surface_.mesh.vertices[c]) / 3;
  }

  FittedPlane fit(std::span<const std::uint32_t> members, const Plane& old, float outlier_m) const {
    PlaneFit points;
    for (const std::uint32_t t : members) {
      // Crisp patches, such as a poster or a socket, know best where the wall is.
      const float weight = faces_[t].area_m2 * std::max(0.f, dot(faces_[t].normal, old.normal)) / faces_[t].tolerance_m;
      for (const std::uint32_t v : surface_.mesh.triangles[t]) {
        const float off = old.height_of(surface_.mesh.vertices[v]) / outlier_m;
        points.add(surface_.mesh.vertices[v], 1e-12 + weight / (1 + off * off));
      }
    }
    FittedPlane plane = points.plane();
    if (dot(plane.normal, old.normal) < 0) plane.normal = -plane.normal;
    return plane;
  }

  std::optional<Plane> grow(std::uint32_t seed) {
    const auto neighbours = [&](std::uint32_t t, const auto& visit) { faces_[t].for_each_beside(visit); };
    const auto fits = [&](std::uint32_t t, const Plane& plane) {
      return std::abs(plane.height_of(middle_of(t))) < kDeepestFogM &&
             dot(faces_[t].normal, plane.normal) > kCosUpright;
    };
    const auto refit = [&](std::span<const std::uint32_t> members, const Plane& old) -> Plane {
      const FittedPlane plane = fit(members, old, kDeepestFogM);
      return {plane.point, squared(plane.normal)};
    };
    const Plane last = grower_.grow(seed, {middle_of(seed), squared(faces_[seed].normal)}, 16, neighbours, fits, refit);
    const std::span<const std::uint32_t> members = grower_.members();
    float area_m2 = 0, foggy_m2 = 0;
    for (const std::uint32_t t : members) {
      is_tried_[t] = true;
      area_m2 += faces_[t].area_m2;
      foggy_m2 += is_foggy(t) ? faces_[t].area_m2 : 0;
    }
    if (area_m2 < kSmallestFogM2 || foggy_m2 < kLeastFoggyShare * area_m2) return std::nullopt;
    FittedPlane plane = fit(members, last, kDeepestFogM);
    for (int round = 0; round < 24; ++round) plane = fit(members, {plane.point, squared(plane.normal)}, kFogCoreM);
    if (!is_wall_or_ceiling(plane.normal, kFogSine) || std::sqrt(12 * plane.variances.y) < kNarrowestFogM)
      return std::nullopt;
    return Plane{plane.point, squared(plane.normal)};
  }

  const Simplifiable& surface_;
  std::vector<Face> faces_;
  PlaneGrower grower_;
  std::vector<bool> is_tried_;
};

// By vertex: the nearest wall of its triangles, or the one whose overhangs and hollows lead to it.
std::vector<std::uint32_t> walls_of_vertices(const Mesh& mesh, const Rings& rings, const FoggyWalls& walls) {
  std::vector<std::uint32_t> wall_of(mesh.vertices.size(), kNoRegion), front;
  const auto off_m = [&](std::uint32_t v, std::uint32_t wall) {
    return wall == kNoRegion ? kFarthestFogM : std::abs(walls.planes[wall].height_of(mesh.vertices[v]));
  };
  const auto offer = [&](std::uint32_t v, std::uint32_t wall) {
    if (off_m(v, wall) >= off_m(v, wall_of[v])) return;
    wall_of[v] = wall;
    front.push_back(v);
  };
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    for (const std::uint32_t v : mesh.triangles[t]) offer(v, walls.of_triangle[t]);
  }
  for (int ring = 0; ring < kFarthestFogRings; ++ring) {
    for (const std::uint32_t v : std::exchange(front, {})) {
      for (const Rings::Edge& edge : rings[v]) offer(edge.from, wall_of[v]);
    }
  }
  return wall_of;
}

// Those vertices of walls that lie no further off than the haze around them excuses. Neighbours vote, so that what is
// left standing is a few whole things, and no rash of spikes.
std::vector<std::uint32_t> fog_of(const Simplifiable& surface, const Rings& rings, std::span<const Plane> walls,
                                  std::span<const std::uint32_t> wall_of, const FogRule& rule) {
  std::vector<std::uint32_t> members;
  std::vector<float> doubts(wall_of.size()), says(wall_of.size());
  for (std::uint32_t v = 0; v < wall_of.size(); ++v) {
    if (wall_of[v] == kNoRegion) continue;
    const float height = walls[wall_of[v]].height_of(surface.mesh.vertices[v]) / surface.quadrics[v].tolerance_m();
    doubts[v] = std::min(kMostFogVotes, height > 0 ? height / rule.bulge_tolerances : -height / rule.pit_tolerances);
    // The other side of a wall is no pit in this one.
    const float facing = dot(normalized(surface.quadrics[v].facing), walls[wall_of[v]].normal);
    if (height < 0 && facing < -kCosLevel) doubts[v] = kMostFogVotes;
    // A floor stands out of every wall, which tells nothing of the fog beside it.
    const bool abuts = std::abs(facing) < kCosUpright && !surface.quadrics[v].is_foggy;
    says[v] = surface.quadrics[v].area * (abuts ? kAbuttingFogSay : 1);
    members.push_back(v);
  }
  for (int round = 0; round < kFogVoteRounds; ++round) {
    const std::vector<float> old = doubts;
    for (const std::uint32_t v : members) {
      float weight = surface.quadrics[v].area, sum = weight * old[v];
      for (const Rings::Edge& edge : rings[v]) {
        if (wall_of[edge.from] == kNoRegion) continue;
        sum += says[edge.from] * old[edge.from];
        weight += says[edge.from];
      }
      doubts[v] = sum / weight;
    }
  }
  std::erase_if(members, [&](std::uint32_t v) { return doubts[v] > 1; });
  return members;
}

}  // namespace

std::size_t clear_fog(Simplifiable& surface, const FogRule& rule) {
  const FoggyWalls walls = WallFinder(surface).run();
  if (walls.planes.empty()) return 0;
  const Rings rings(surface.mesh);
  const std::vector<std::uint32_t> wall_of = walls_of_vertices(surface.mesh, rings, walls);
  const std::vector<std::uint32_t> fog = fog_of(surface, rings, walls.planes, wall_of, rule);
  std::vector<Vec3>& at = surface.mesh.vertices;
  std::vector<bool> is_fog(at.size());
  for (const std::uint32_t v : fog) is_fog[v] = true;
  std::vector<std::pair<std::uint32_t, PlaneSet>> inner;
  for (const std::uint32_t v : fog) {
    // Where two walls meet, the vertices of one of them make the crease.
    PlaneSet set{{wall_of[v]}, 1};
    bool is_inner = !rings.on_border(v);
    for (const Rings::Edge& edge : rings[v]) {
      // The two sides of a wall meet in its doors, whose outline must stay.
      is_inner = is_inner && is_fog[edge.from] &&
                 dot(walls.planes[wall_of[v]].normal, walls.planes[wall_of[edge.from]].normal) > -kCosGround;
      if (!is_fog[edge.from] || wall_of[edge.from] > wall_of[v]) continue;
      const PlaneSet both = joined(set, {{wall_of[edge.from]}, 1}).value_or(set);
      const std::optional<Vec3> way = least_on(both, walls.planes, at[v]);
      if (way && length(*way) < kFarthestFogM) set = both;
    }
    at[v] += least_on(set, walls.planes, at[v]).value_or(Vec3{});
    if (is_inner) inner.emplace_back(v, set);
  }
  // Each goes to the middle of its neighbours, which unfolds overhangs and shrinks hollows to nothing.
  for (int round = 0; round < kFogRelaxRounds; ++round) {
    for (const auto& [v, set] : inner) {
      Vec3 middle;
      for (const Rings::Edge& edge : rings[v]) middle += at[edge.from] / rings[v].size();
      at[v] = middle + least_on(set, walls.planes, middle).value_or(Vec3{});
    }
  }
  for (const std::uint32_t v : fog) {
    surface.quadrics[v].lay_flat(walls.planes[wall_of[v]].normal);
    surface.quadrics[v].is_pressed = true;
  }
  // A tunnel can't be unfolded, and would be left as triangles that lie on each other.
  for (int round = 0; round < kFogCutRounds; ++round) cut_handles(surface);
  return walls.planes.size();
}

}  // namespace groundwork::collide
