#include "simplify/fog.h"

#include <numeric>

#include "groundwork/core/groups.h"
#include "groundwork/geometry/plane_grower.h"
#include "groundwork/geometry/point_index.h"
#include "simplify/foggy_walls.h"
#include "simplify/handles.h"
#include "simplify/pad_fit.h"
#include "simplify/press.h"
#include "surface/parts.h"
#include "surface/rings.h"

namespace groundwork::collide {
namespace {

// Tells fog from the things in it.
class FogJudge {
 public:
  FogJudge(const Simplifiable& surface, const FoggyWalls& walls)
      : surface_(surface),
        at_(surface.mesh.vertices),
        walls_(walls.planes),
        rings_(surface.mesh),
        wall_of_(at_.size(), kNoRegion) {
    // A vertex has the nearest wall of its triangles, or the one whose overhangs and hollows lead to it.
    std::vector<std::uint32_t> front;
    const auto off_m = [&](std::uint32_t v, std::uint32_t wall) {
      if (wall == kNoRegion) return kFarthestFogM;
      // Where a wall is bent, one side of it may be nearer to the plane of the other.
      const float height_m = std::abs(walls_[wall].height_of(at_[v]));
      return facing_of(v, wall) < kCosFogFold ? std::midpoint(height_m, kFarthestFogM) : height_m;
    };
    const auto offer = [&](std::uint32_t v, std::uint32_t wall) {
      if (off_m(v, wall) >= off_m(v, wall_of_[v])) return;
      wall_of_[v] = wall;
      front.push_back(v);
    };
    for (std::size_t t = 0; t < surface.mesh.triangles.size(); ++t) {
      for (const std::uint32_t v : surface.mesh.triangles[t]) offer(v, walls.of_triangle[t]);
    }
    for (int ring = 0; ring < kFarthestFogRings; ++ring) {
      for (const std::uint32_t v : std::exchange(front, {})) {
        for (const Rings::Edge& edge : rings_[v]) offer(edge.from, wall_of_[v]);
      }
    }
  }

  // By vertex: its wall, if it lies no further off that or its `pads` than the haze around it excuses; else kNoRegion.
  // Neighbours vote, so that what is left standing is a few whole things, and no rash of spikes.
  std::vector<std::uint32_t> walls_of_fog(float bulge_tolerances, std::span<const std::vector<Pad>> pads) const {
    std::vector<std::uint32_t> members;
    std::vector<float> doubts(at_.size()), says(at_.size());
    for (std::uint32_t v = 0; v < at_.size(); ++v) {
      if (wall_of_[v] == kNoRegion) continue;
      members.push_back(v);
      doubts[v] = std::min(kMostFogVotes, doubt_of(v, bulge_tolerances, pads[wall_of_[v]]));
      // A floor stands out of every wall, which tells nothing of the fog beside it.
      const bool abuts = std::abs(facing_of(v, wall_of_[v])) < kCosUpright && !surface_.quadrics[v].is_foggy;
      says[v] = surface_.quadrics[v].area * (abuts ? kAbuttingFogSay : 1);
    }
    const std::vector<float> own_doubts = doubts;
    for (int round = 0; round < kFogVoteRounds; ++round) {
      const std::vector<float> old = doubts;
      for (const std::uint32_t v : members) {
        float weight = surface_.quadrics[v].area, sum = weight * old[v];
        for (const Rings::Edge& edge : rings_[v]) {
          sum += says[edge.from] * old[edge.from];
          weight += says[edge.from];
        }
        doubts[v] = sum / weight;
      }
    }
    std::vector<std::uint32_t> wall_of = wall_of_;
    for (const std::uint32_t v : members) {
      // The leg of a chair would be outvoted by the floor around it, the brink of a stairwell by the ceiling below, and
      // the floor of an alcove by its walls.
      const bool is_sure = is_on_floor(v) ? own_doubts[v] > kSureFloorVotes
                                          : (is_behind(v) || is_ground_behind(v)) && !surface_.quadrics[v].is_foggy;
      if (doubts[v] > 1 || is_sure) wall_of[v] = kNoRegion;
    }
    return wall_of;
  }

 private:
  bool is_on_floor(std::uint32_t v) const { return walls_[wall_of_[v]].normal.z > 0; }
  float facing_of(std::uint32_t v, std::uint32_t wall) const {
    return dot(normalized(surface_.quadrics[v].facing), walls_[wall].normal);
  }

  // On the other side of its wall.
  bool is_behind(std::uint32_t v) const {
    return walls_[wall_of_[v]].height_of(at_[v]) < 0 && facing_of(v, wall_of_[v]) < -kCosLevel;
  }

  bool is_ground_behind(std::uint32_t v) const {
    return walls_[wall_of_[v]].height_of(at_[v]) < -kDeepestBareFogM &&
           normalized(surface_.quadrics[v].facing).z > kCosLevel;
  }

  // Over 1 for a thing.
  float doubt_of(std::uint32_t v, float bulge_tolerances, std::span<const Pad> pads) const {
    const Plane& wall = walls_[wall_of_[v]];
    const float height_m = wall.height_of(at_[v]), tolerance_m = surface_.quadrics[v].tolerance_m();
    if (is_behind(v)) return kInfinity;
    if (is_on_floor(v)) return std::abs(height_m) / (kWidestBand * tolerance_m);
    if (height_m < 0)
      return -height_m / ((wall.normal.z < 0 ? kDeepestCeilingPitTolerances : kDeepestFogPitTolerances) * tolerance_m);
    float covered_m = 0;
    for (const Pad& pad : pads) covered_m += pad.height_m(at_[v]);
    return std::max(0.f, height_m - covered_m) / (bulge_tolerances * tolerance_m);
  }

  const Simplifiable& surface_;
  std::span<const Vec3> at_;
  std::span<const Plane> walls_;
  Rings rings_;
  std::vector<std::uint32_t> wall_of_;
};

// Under a tight tolerance, most of a wall's fog counts as things, and stays as it is.
bool is_mostly_pressed(const Mesh& mesh, const FoggyWalls& walls, std::uint32_t wall,
                       std::span<const std::uint32_t> wall_of) {
  float all = 0, pressed = 0;
  for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
    if (walls.of_triangle[t] != wall) continue;
    const float area = length(area_normal(mesh, mesh.triangles[t]));
    all += area;
    if (std::ranges::none_of(mesh.triangles[t], [&](auto v) { return wall_of[v] == kNoRegion; })) pressed += area;
  }
  return pressed > kMostly * all;
}

// Small islands that float where the fog was are more of it.
void drop_wisps(Simplifiable& surface) {
  std::vector<Vec3> fog;
  for (std::size_t v = 0; v < surface.quadrics.size(); ++v) {
    if (surface.quadrics[v].is_pressed && surface.quadrics[v].facing.z <= 0) fog.push_back(surface.mesh.vertices[v]);
  }
  const PointIndex index(fog, kFarthestFogM);
  const Parts parts = find_parts(surface.mesh);
  std::vector<bool> is_wisp;
  for (const Parts::Part& part : parts.all)
    is_wisp.push_back(part.area_m2 < kLargestWispM2 && index.nearest(part.box.centre()));
  std::erase_if(surface.mesh.triangles,
                [&](const Triangle& triangle) { return is_wisp[parts.of_vertex[triangle[0]]]; });
  surface.drop_unused_vertices();
}

}  // namespace

FogFigures clear_fog(Simplifiable& surface, Fog fog) {
  const FoggyWalls walls = find_foggy_walls(surface);
  FogFigures figures;
  figures.walls = std::ranges::count_if(walls.planes, [](const Plane& wall) { return wall.normal.z <= 0; });
  if (walls.planes.empty() || fog == Fog::kKeep) return figures;

  const FogJudge judge(surface, walls);
  std::vector<std::vector<Pad>> pads(walls.planes.size());
  std::vector<std::uint32_t> wall_of = judge.walls_of_fog(kHighestFogBankTolerances, pads);
  if (fog == Fog::kPad) {
    const Groups banks(pads.size(), [&](const auto& add) {
      for (std::uint32_t t = 0; t < surface.mesh.triangles.size(); ++t) {
        const auto [a, b, c] = surface.mesh.triangles[t];
        if (wall_of[a] != kNoRegion && wall_of[a] == wall_of[b] && wall_of[a] == wall_of[c]) add(wall_of[a], t);
      }
    });
    for (std::size_t i = 0; i < pads.size(); ++i) {
      if (walls.planes[i].normal.z == 0) pads[i] = fit_pads(walls.planes[i], surface.mesh, banks[i]);
      figures.pads += pads[i].size();
    }
    wall_of = judge.walls_of_fog(kHighestFogTolerances, pads);
  }
  for (std::uint32_t i = 0; i < walls.planes.size(); ++i)
    figures.flattened_walls += walls.planes[i].normal.z <= 0 && is_mostly_pressed(surface.mesh, walls, i, wall_of);
  std::vector<std::vector<std::uint32_t>> inner = press(surface, walls.planes, std::move(wall_of));
  for (std::size_t i = 0; i < pads.size(); ++i) {
    for (const Pad& pad : pads[i]) pad.emboss(surface, inner[i]);
  }
  // A tunnel can't be unfolded, and would be left as triangles that lie on each other.
  for (int round = 0; round < kFogCutRounds; ++round) cut_handles(surface);
  drop_wisps(surface);
  return figures;
}

}  // namespace groundwork::collide
