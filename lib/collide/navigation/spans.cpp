#include "navigation/spans.h"

#include <numbers>

#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// A thin sheet is blurred over the cells around it, and lies at their centre of mass.
float surface_height_cells(const DensityField& field, Coord above) {
  float mass = 0, moment = 0;
  for (int depth = 0; depth <= kSheetCells && mass < kOpaqueSheetDepth; ++depth) {
    const float density = field.at(above - Coord{0, 0, depth});
    mass += density;
    moment += density * depth;
  }
  return above.z - moment / mass;
}

}  // namespace

Spans::Spans(const DensityField& field, const BitGrid& solid, const Agent& agent)
    : cell_m_(field.voxel_m()), columns_{{solid.cells().x, solid.cells().y, 1}}, starts_(columns_.count() + 1, 0) {
  const int top = solid.cells().z;
  // Visits the gaps of a row that are two cells high or more and have something under them.
  const auto for_each_gap = [&](std::size_t row, const auto& visit) {
    const int x = static_cast<int>(row);
    for (int y = 0; y < columns_.y; ++y) {
      for (int z = solid.next(x, y, solid.next(x, y, 0, true), false); z < top;) {
        const int end = solid.next(x, y, z, true);
        if (end - z >= 2 || end == top) visit(Coord{x, y, z}, end);
        z = solid.next(x, y, end, false);
      }
    }
  };
  parallel_tasks(columns_.x, [&](std::size_t x) {
    for_each_gap(x, [&](Coord cell, int) { ++starts_[columns_.index({cell.x, cell.y, 0}) + 1]; });
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  all_.resize(starts_.back());
  parallel_tasks(columns_.x, [&](std::size_t x) {
    std::uint32_t next = starts_[x * columns_.y];
    for_each_gap(x, [&](Coord cell, int end) {
      const float height_m = surface_height_cells(field, cell) * cell_m_;
      all_[next++] = {
          .cell = cell, .height_m = height_m, .headroom_m = end == top ? kInfinity : (end + 1) * cell_m_ - height_m};
    });
  });
  link(agent);
  mark_standable(agent);
}

void Spans::link(const Agent& agent) {
  const float step_m = std::max(agent.step_height_m, cell_m_);
  parallel_each(all_.size(), [&](std::size_t i) {
    for (int heading = 0; heading < 4; ++heading) {
      all_[i].beside[heading] = nearest(all_[i].cell + kHeadings[heading], all_[i].height_m, step_m);
    }
  });
}

void Spans::mark_standable(const Agent& agent) {
  const int radius_cells = std::max(1, static_cast<int>(agent.radius_m / cell_m_ - kBlurCells));
  const int slope_cells = std::max(radius_cells, kSlopeCells);
  const float rise_per_cell_m = std::tan(agent.max_slope_degrees * std::numbers::pi_v<float> / 180) * cell_m_;
  parallel_each(all_.size(), [&](std::size_t i) {
    if (all_[i].headroom_m < agent.height_m) return;
    std::array<float, 4> rise_m{};
    std::array<int, 4> run{};
    for (int heading = 0; heading < 4; ++heading) {
      std::uint32_t at = i;
      for (; run[heading] < slope_cells; ++run[heading]) {
        const std::uint32_t next = all_[at].beside[heading];
        if (next == kNoSpan || all_[next].headroom_m < agent.height_m) break;
        at = next;
      }
      if (run[heading] < radius_cells) return;
      rise_m[heading] = all_[at].height_m - all_[i].height_m;
    }
    const auto slope = [&](int heading) {
      const float rise =
          std::max(0.f, std::abs(rise_m[heading] - rise_m[heading + 2]) - kRoughnessSteps * agent.step_height_m);
      return rise / (run[heading] + run[heading + 2]);
    };
    all_[i].standable = std::hypot(slope(0), slope(1)) <= rise_per_cell_m;
  });
}

}  // namespace groundwork::collide
