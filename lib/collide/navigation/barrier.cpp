#include "navigation/barrier.h"

#include <map>

#include "tuning.h"

namespace groundwork::collide {
namespace {

// One cell's side, between two corners of the grid, with the floor on its left.
struct Side {
  Coord from, to;
  float height_m;
  bool used = false;
};

// The sides of the floors that are neither walls nor ways down to more floor.
std::vector<Side> open_sides(const Place& place, const Agent& agent) {
  const Spans& spans = place.spans;
  const int knee = ceil_int(agent.step_height_m / spans.cell_m()) + 1;
  const int chest = std::max(knee, floor_int(kChestHeights * agent.height_m / spans.cell_m()));
  const auto is_floor = [&](std::uint32_t i) { return place.floors.footing[i] != Footing::kNone; };
  std::vector<bool> entered(spans.size());
  std::vector<std::pair<std::uint32_t, int>> queue;  // with the cells left to go off the floors
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    if (!place.floors.stands(i)) continue;
    entered[i] = true;
    queue.emplace_back(i, kStrayCells);
  }
  std::vector<Side> sides;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [at, left] = queue[next];
    const Span& here = spans[at];
    for (int heading = 0; heading < 4; ++heading) {
      const Coord step = kHeadings[heading], cell = here.cell + step;
      std::uint32_t landing = here.beside[heading];
      if (landing == kNoSpan || !entered[landing]) {
        if (place.solid.any(cell + Coord{0, 0, landing == kNoSpan ? 0 : knee}, cell + Coord{0, 0, chest})) continue;
      }
      for (auto [i, end] = spans.column(cell); here.beside[heading] == kNoSpan && i < end; ++i) {
        const float drop_m = here.height_m - spans[i].height_m;
        if (drop_m > 0 && (is_floor(i) || drop_m < agent.height_m / 2)) landing = i;
      }
      if (landing != kNoSpan && entered[landing]) continue;
      if (landing != kNoSpan && left > 0) {
        entered[landing] = true;
        queue.emplace_back(landing, left - 1);
        continue;
      }
      // Corner (i, j) lies half a cell below cell (i, j) in both x and y.
      const Coord along{-step.y, step.x, 0}, middle = Coord{here.cell.x, here.cell.y, 0} * 2 + step + Coord{1, 1, 0};
      sides.push_back({(middle - along) >> 1, (middle + along) >> 1, here.height_m});
    }
  }
  return sides;
}

// Douglas-Peucker: appends the points of `line` after its first that keep it within `tolerance_m`.
void append_straightened(std::span<const Vec3> line, float tolerance_m, std::vector<Vec3>& result) {
  const Vec3 along = line.back() - line.front();
  std::size_t farthest = 0;
  float most_m = tolerance_m;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    const float share = std::clamp(dot(line[i] - line.front(), along) / std::max(dot(along, along), 1e-9f), 0.f, 1.f);
    Vec3 off = line[i] - line.front() - along * share;
    off.z /= 2;
    if (length(off) <= most_m) continue;
    most_m = length(off);
    farthest = i;
  }
  if (farthest == 0) return result.push_back(line.back());
  append_straightened(line.first(farthest + 1), tolerance_m, result);
  append_straightened(line.subspan(farthest), tolerance_m, result);
}

}  // namespace

Mesh barrier_around(const Place& place, const Agent& agent) {
  const float cell_m = place.spans.cell_m();
  std::vector<Side> sides = open_sides(place, agent);
  std::multimap<std::pair<int, int>, Side*> starting_at;
  for (Side& side : sides) starting_at.emplace(std::pair(side.from.x, side.from.y), &side);
  const auto after = [&](const Side& side) -> Side* {
    for (auto [it, end] = starting_at.equal_range({side.to.x, side.to.y}); it != end; ++it) {
      if (!it->second->used && std::abs(it->second->height_m - side.height_m) < kFenceStepCells * cell_m)
        return it->second;
    }
    return nullptr;
  };
  const auto point = [&](Coord corner, float height_m) {
    return Vec3{(corner.x - 0.5f) * cell_m, (corner.y - 0.5f) * cell_m, height_m};
  };

  Mesh fence;
  for (Side& first : sides) {
    if (first.used) continue;
    std::vector<Vec3> line{point(first.from, first.height_m)}, posts = line;
    for (Side* side = &first; side != nullptr; side = after(*side)) {
      side->used = true;
      line.push_back(point(side->to, side->height_m));
    }
    // A hole too small to fall into needs no fence.
    if (length(line.back() - line.front()) < cell_m && (line.size() - 1) * cell_m < 4 * agent.radius_m) continue;
    append_straightened(line, cell_m, posts);
    for (std::size_t i = 0; i < posts.size(); ++i) {
      const auto low = static_cast<std::uint32_t>(fence.vertices.size());
      fence.vertices.push_back(posts[i] - Vec3{0, 0, kFenceBelowCells * cell_m});
      fence.vertices.push_back(posts[i] + Vec3{0, 0, kFenceHeights * agent.height_m});
      if (i > 0) fence.triangles.insert(fence.triangles.end(), {{low - 2, low - 1, low + 1}, {low - 2, low + 1, low}});
    }
  }
  return fence;
}

}  // namespace groundwork::collide
