#include "navigation/visibility.h"

#include "collect.h"
#include "navigation/sight.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Whoever jumps down onto ground that they can see must not fall through its shadows.
void add_shadowed_ground(const Place& place, BitGrid& seen) {
  const Spans& spans = place.spans;
  std::vector<std::uint8_t> left = place.floors.other_ground;
  SpanIds front = parallel_select(spans.size(), [&](std::uint32_t i) { return left[i] && seen.at(spans[i].cell); });
  for (int step = 0; step < kShadowCells; ++step) {
    for (const std::uint32_t i : std::exchange(front, {})) {
      for (const std::uint32_t next : spans[i].beside) {
        if (!left[next]) continue;
        left[next] = false;
        front.push_back(next);
        for_cells(seen.cells(), spans[next].cell, spans[next].cell + Coord{0, 0, 2},
                  [&](Coord cell) { seen.set(cell); });
      }
    }
  }
}

// The cells that someone takes up who stands on any of the floors.
BitGrid body_cells(const Place& place, const Agent& agent) {
  const Spans& spans = place.spans;
  BitGrid bodies(place.solid.cells());
  const int height_cells = ceil_int(agent.height_m / spans.cell_m());
  parallel_ranges(spans.rows(), 4, [&](std::size_t begin, std::size_t end) {
    for_range(spans.row_start(begin), spans.row_start(end), [&](std::uint32_t i) {
      if (!place.floors.stands(i)) return;
      const auto [x, y, z] = spans[i].cell;
      bodies.fill(x, y, z, std::min(z + height_cells, place.solid.next(x, y, z, true)));
    });
  });
  return bodies;
}

// From someone who stands on at least that footing.
DistanceGrid distances_from(Footing least, const Place& place, Vec3 size_m, const Agent& agent) {
  DistanceGrid grid(size_m, kDistanceGridCells * place.spans.cell_m());
  for (std::uint32_t i = 0; i < place.spans.size(); ++i) {
    if (place.floors.footing[i] < least) continue;
    for (const float height_m : {0.f, agent.height_m / 2, agent.height_m})
      grid.add(place.spans.position(i) + Vec3{0, 0, height_m});
  }
  grid.measure();
  return grid;
}

}  // namespace

Visibility::Visibility(const Place& place, Vec3 size_m, const Agent& agent) {
  const auto measure = [&] {
    side_by_side([&] { from_close_ = distances_from(Footing::kClose, place, size_m, agent); },
                 [&] { from_any_ = distances_from(Footing::kDistant, place, size_m, agent); });
  };
  const auto look = [&] {
    std::vector<BitGrid> by_directions = cells_in_sight(place.solid, body_cells(place, agent), kPlainSightLines);
    glimpsed_ = std::move(by_directions.front());
    seen_ = std::move(by_directions.back());
    side_by_side([&] { add_shadowed_ground(place, seen_); }, [&] { add_shadowed_ground(place, glimpsed_); });
    spread(place.solid, kBetweenLinesCells, seen_);
    open_to_surfaces(place.dense, seen_);
    open_to_surfaces(place.dense, glimpsed_);
  };
  side_by_side(measure, look);
}

}  // namespace groundwork::collide
