#include "finish/nosings.h"

#include "finish/raster.h"
#include "groundwork/geometry/plane_fit.h"
#include "groundwork/geometry/point_index.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// One cell's share of a nosing.
struct EdgePoint {
  Vec3 position, downstairs;
  float rise_m;
};

// How far the ground drops in one direction before it is level again; 0 if it rises or takes too long.
float drop_from(const Columns<SolidSpan>& spans, Coord cell, float height_m, Coord way) {
  for (int cells = 1; cells <= kWidestRiserCells; ++cells) {
    const SolidSpan* below = nullptr;
    for (const SolidSpan& span : spans[cell + way * cells]) {
      if (span.bottom_m <= height_m + kStairNoiseM) below = &span;
    }
    if (below == nullptr || below->top_m > height_m + kStairNoiseM) return 0;
    if (below->top == Facing::kUp) return height_m - below->top_m;
  }
  return 0;
}

std::vector<EdgePoint> edge_points(const Raster& raster, std::size_t tile, const Agent& agent) {
  const Columns<SolidSpan> spans = raster.spans(tile);
  std::vector<EdgePoint> points;
  for_cells(kRasterTile, {}, kRasterTile, [&](Coord at) {
    const Coord cell = raster.first_cell(tile) + at;
    const std::span<const SolidSpan> column = spans[cell];
    for (std::size_t i = 0; i < column.size(); ++i) {
      const float height_m = column[i].top_m;
      const bool is_covered = i + 1 < column.size() && column[i + 1].bottom_m < height_m + kNearlyAll * agent.height_m;
      if (column[i].top != Facing::kUp || is_covered) continue;
      for (const Coord way : kRasterWays) {
        const float rise_m = drop_from(spans, cell, height_m, way);
        if (rise_m < kLowestRiserM || rise_m > kHighestRiserM) continue;
        const Vec3 middle = (to_vec3(cell) + Vec3{0.5f, 0.5f, 0}) * raster.cell_m();
        points.push_back({{middle.x, middle.y, height_m - kRasterLayerM / 2}, to_vec3(way), rise_m});
      }
    }
  });
  return points;
}

// Joins edge points into straight lines, so that an edge that turns a corner gives two.
class LineGrower {
 public:
  explicit LineGrower(std::vector<EdgePoint> points)
      : points_(std::move(points)), index_(positions_of(points_), kNosingGapM), visits_(points_.size()) {}

  std::vector<Nosing> nosings() {
    std::vector<Nosing> found;
    for (std::uint32_t seed = 0; seed < points_.size(); ++seed) {
      if (visits_[seed] == kTaken) continue;
      // The directions of the points about the seed add up to the normal of their edge.
      std::vector<std::uint32_t> members = gather(seed, [&](const EdgePoint& point) {
        return length(point.position - points_[seed].position) < kNarrowestStairM / 2;
      });
      Nosing line;
      for (std::size_t before = 0, round = 0; round == 0 || members.size() > before; ++round) {
        before = round == 0 ? 0 : members.size();
        line = fitted(members);
        members = gather(seed, [&](const EdgePoint& point) {
          const Vec3 offset = point.position - line.left;
          return length(cross(offset, normalized(line.right - line.left))) < kNosingBandM &&
                 dot(point.downstairs, line.upstairs()) < kPartly;
        });
      }
      line = fitted(members);
      const Vec3 across = line.right - line.left;
      if (length(across) < kNarrowestStairM || std::abs(across.z) > kSteepestNosing * length(across)) continue;
      for (const std::uint32_t member : members) visits_[member] = kTaken;
      found.push_back(line);
    }
    return found;
  }

 private:
  static constexpr std::uint32_t kTaken = ~0u;

  static std::vector<Vec3> positions_of(const std::vector<EdgePoint>& points) {
    std::vector<Vec3> positions;
    positions.reserve(points.size());
    for (const EdgePoint& point : points) positions.push_back(point.position);
    return positions;
  }

  // The seed, and the points that fit and are joined to it at its level.
  template <typename Fits>
  std::vector<std::uint32_t> gather(std::uint32_t seed, const Fits& fits) {
    std::vector<std::uint32_t> members{seed};
    visits_[seed] = ++visit_;
    for (std::size_t next = 0; next < members.size(); ++next) {
      const Vec3 from = points_[members[next]].position;
      index_.for_each_near(from, [&](std::uint32_t i) {
        if (visits_[i] >= visit_ || std::abs(points_[i].position.z - from.z) > kStairNoiseM || !fits(points_[i]))
          return;
        visits_[i] = visit_;
        members.push_back(i);
      });
    }
    return members;
  }

  Nosing fitted(const std::vector<std::uint32_t>& members) const {
    PlaneFit fit;
    Vec3 downstairs;
    float rise_m = 0;
    for (const std::uint32_t i : members) {
      fit.add(points_[i].position);
      downstairs += points_[i].downstairs;
      rise_m += points_[i].rise_m / members.size();
    }
    const FittedPlane plane = fit.plane();
    const Vec3 rightward = cross(downstairs, plane.longest).z > 0 ? plane.longest : -plane.longest;
    float left_m = -kStairCellM / 2, right_m = kStairCellM / 2;
    for (const std::uint32_t i : members) {
      left_m = std::min(left_m, dot(points_[i].position - plane.point, rightward));
      right_m = std::max(right_m, dot(points_[i].position - plane.point, rightward));
    }
    return {plane.point + rightward * left_m, plane.point + rightward * right_m, rise_m};
  }

  std::vector<EdgePoint> points_;
  PointIndex index_;
  std::vector<std::uint32_t> visits_;  // by point: the last gathering that took it
  std::uint32_t visit_ = 0;
};

}  // namespace

std::vector<Nosing> find_nosings(const Mesh& mesh, std::span<const Vec3> standing_places, const Agent& agent) {
  if (standing_places.empty()) return {};
  Box area;
  for (const Vec3 place : standing_places) area.grow(place);
  const Raster raster(mesh, widened(area, 2 * kStairReachM), kStairCellM, kWidestRiserCells);
  std::vector<bool> is_near(raster.tiles());
  for (const Vec3 place : standing_places) {
    for (const float x : {-kStairReachM, kStairReachM}) {
      for (const float y : {-kStairReachM, kStairReachM})
        is_near[raster.tile_of(raster.cell_of(place + Vec3{x, y, 0}))] = true;
    }
  }
  std::vector<std::vector<EdgePoint>> by_tile(raster.tiles());
  parallel_tasks(raster.tiles(), [&](std::size_t tile) {
    if (is_near[tile]) by_tile[tile] = edge_points(raster, tile, agent);
  });
  std::vector<EdgePoint> points;
  for (const std::vector<EdgePoint>& more : by_tile) points.insert(points.end(), more.begin(), more.end());
  return LineGrower(std::move(points)).nosings();
}

}  // namespace groundwork::collide
