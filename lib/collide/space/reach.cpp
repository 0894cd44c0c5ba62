#include "space/reach.h"

#include "parallel.h"
#include "space/sight.h"

namespace groundwork::collide {

Reach::Reach(const Place& place, Vec3 size_m, const SurveySettings& settings)
    : from_close_(size_m, 8 * place.footholds.cell_m()), from_any_(from_close_) {
  const Agent& agent = settings.agent;
  const BitGrid& solid = place.solid;
  BitGrid bodies(solid.cells());
  const int body_cells = ceil_int(agent.height_m / place.footholds.cell_m());
  for (std::uint32_t i = 0; i < place.footholds.size(); ++i) {
    if (!place.floors.stands(i)) continue;
    const Int3 feet = place.footholds[i].cell;
    const int top = std::min(feet.z + body_cells, solid.next(feet.x, feet.y, feet.z, true));
    for (int z = feet.z; z < top; ++z) bodies.set({feet.x, feet.y, z});
    for (const float height_m : {0.f, agent.height_m / 2, agent.height_m}) {
      const Vec3 point = place.footholds.position(i) + Vec3{0, 0, height_m};
      from_any_.add(point);
      if (place.floors.footing[i] == Footing::kClose) from_close_.add(point);
    }
  }
  parallel_tasks(2, [&](std::size_t task) { (task == 0 ? from_close_ : from_any_).measure(); });
  std::vector<BitGrid> by_directions = cells_in_sight(solid, bodies, 3);
  glimpsed_ = std::move(by_directions.front());
  seen_ = std::move(by_directions.back());
  // The grid's 26 directions miss what shows only in between them.
  spread(solid, 2, seen_);
  dilate(seen_);
  dilate(glimpsed_);
}

}  // namespace groundwork::collide
