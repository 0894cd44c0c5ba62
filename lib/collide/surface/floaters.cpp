#include "surface/floaters.h"
#include "groundwork/core/components.h"
#include "groundwork/core/groups.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Whether any solid cell lies on the shell three cells out from the box.
bool has_neighbours(const Box& box, const BitGrid& solid, float cell_m) {
  const Coord low = nearest_int(box.min / cell_m) - Coord{2, 2, 2},
              high = nearest_int(box.max / cell_m) + Coord{2, 2, 2};
  return solid.any(low, {low.x, high.y, high.z}) || solid.any({high.x, low.y, low.z}, high) ||
         solid.any(low, {high.x, low.y, high.z}) || solid.any({low.x, high.y, low.z}, high) ||
         solid.any(low, {high.x, high.y, low.z}) || solid.any({low.x, low.y, high.z}, high);
}

}  // namespace

std::vector<bool> find_floaters(const Parts& parts, std::span<const Gaussian> gaussians, const BitGrid& solid,
                                float cell_m) {
  std::vector<bool> floats(parts.all.size());
  std::vector<std::uint32_t> islands;
  for (std::uint32_t i = 0; i < parts.all.size(); ++i) {
    const Parts::Part& part = parts.all[i];
    const Vec3 size = part.box.size();
    floats[i] = part.area_m2 < kLargestSpeckM2;
    if (!floats[i] && largest(size) < kLargestFloaterM && !has_neighbours(part.box, solid, cell_m)) {
      islands.push_back(i);
    }
  }
  if (islands.empty()) return floats;

  const float square_m = 16 * cell_m;
  const Extent squares{{solid.cells().x / 16, solid.cells().y / 16, 1}};
  const auto square_of = [&](Vec3 point) { return squares.clamp(floor_int(point * (1 / square_m))); };
  const Groups islands_over(squares.count(), [&](const auto& add) {
    for (const std::uint32_t i : islands) {
      for_cells(squares, square_of(parts.all[i].box.min), square_of(parts.all[i].box.max),
                [&](Coord square) { add(squares.index(square), i); });
    }
  });
  std::vector<int> splats(parts.all.size());
  for (const Gaussian& gaussian : gaussians) {
    for (const std::uint32_t i : islands_over[squares.index(square_of(gaussian.mean))]) {
      splats[i] += parts.all[i].box.contains(gaussian.mean);
    }
  }
  for (const std::uint32_t i : islands) floats[i] = splats[i] <= kMostFloaterSplats;
  return floats;
}

}  // namespace groundwork::collide
