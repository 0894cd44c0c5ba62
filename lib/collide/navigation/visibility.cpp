#include "navigation/visibility.h"

#include "navigation/sight.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Whoever jumps down onto ground that they can see must not fall through its shadows.
void add_shadowed_ground(const Place& place, BitGrid& seen) {
  const Spans& spans = place.spans;
  std::vector<bool> left = place.floors.other_ground;
  std::vector<std::uint32_t> front;
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    if (left[i] && seen.at(spans[i].cell)) front.push_back(i);
  }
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

}  // namespace

Visibility::Visibility(const Place& place, Vec3 size_m, const Agent& agent)
    : from_close_(size_m, kDistanceGridCells * place.spans.cell_m()), from_any_(from_close_) {
  const BitGrid& solid = place.solid;
  BitGrid bodies(solid.cells());
  const int body_cells = ceil_int(agent.height_m / place.spans.cell_m());
  for (std::uint32_t i = 0; i < place.spans.size(); ++i) {
    if (!place.floors.stands(i)) continue;
    const Coord feet = place.spans[i].cell;
    const int top = std::min(feet.z + body_cells, solid.next(feet.x, feet.y, feet.z, true));
    for (int z = feet.z; z < top; ++z) bodies.set({feet.x, feet.y, z});
    for (const float height_m : {0.f, agent.height_m / 2, agent.height_m}) {
      const Vec3 point = place.spans.position(i) + Vec3{0, 0, height_m};
      from_any_.add(point);
      if (place.floors.footing[i] == Footing::kClose) from_close_.add(point);
    }
  }
  parallel_tasks(2, [&](std::size_t task) { (task == 0 ? from_close_ : from_any_).measure(); });
  std::vector<BitGrid> by_directions = cells_in_sight(solid, std::exchange(bodies, {}), kPlainSightLines);
  glimpsed_ = std::move(by_directions.front());
  seen_ = std::move(by_directions.back());
  add_shadowed_ground(place, seen_);
  add_shadowed_ground(place, glimpsed_);
  spread(solid, kBetweenLinesCells, seen_);
  open_to_surfaces(place.dense, seen_);
  open_to_surfaces(place.dense, glimpsed_);
}

}  // namespace groundwork::collide
