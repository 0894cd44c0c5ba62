#include "groundwork/geometry/distance_grid.h"

namespace groundwork {

DistanceGrid::DistanceGrid(Vec3 size_m, float cell_m)
    : cell_m_(cell_m), cells_(extent_covering(size_m, cell_m)), distances_m_(cells_.count(), kInfinity) {}

// A chamfer transform: one pass forward and one back, each looking at the 13 neighbours that it has already passed.
void DistanceGrid::measure() {
  constexpr Extent kAround{{3, 3, 3}};
  for (const int sign : {1, -1}) {
    const auto in_turn = [sign](int i, int count) { return sign > 0 ? i : count - 1 - i; };
    for (int i = 0; i < cells_.x * cells_.y; ++i) {
      const Coord foot{in_turn(i / cells_.y, cells_.x), in_turn(i % cells_.y, cells_.y), 0};
      float* column = &distances_m_[cells_.index(foot)];
      for (int passed = 0; passed < 12; ++passed) {
        const Coord offset = (kAround.at(passed) - Coord{1, 1, 1}) * sign, other = foot + Coord{offset.x, offset.y, 0};
        if (!cells_.contains(other)) continue;
        const float* beside = &distances_m_[cells_.index(other)];
        const float apart_m = length(to_vec3(offset)) * cell_m_;
        for (int z = std::max(0, -offset.z); z < std::min(cells_.z, cells_.z - offset.z); ++z) {
          column[z] = std::min(column[z], beside[z + offset.z] + apart_m);
        }
      }
      for (int k = 1; k < cells_.z; ++k) {
        const int z = in_turn(k, cells_.z);
        column[z] = std::min(column[z], column[z - sign] + cell_m_);
      }
    }
  }
}

}  // namespace groundwork
