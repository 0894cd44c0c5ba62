#include "navigation/spans.h"

#include <numbers>
#include <numeric>

#include "navigation/bit_rows.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// A thin sheet is blurred over the cells around it, and lies at their centre of mass.
float surface_height_cells(const SurveyField& field, Coord above) {
  float mass = 0, moment = 0;
  for (int depth = 0; depth <= kSheetCells && mass < kOpaqueSheetDepth; ++depth) {
    const float density = field.at(above - Coord{0, 0, depth});
    mass += density;
    moment += density * depth;
  }
  return above.z - moment / mass;
}

// Of one word of a column: the lowest cells of the gaps that have something under them, and are two cells high or more.
Word gap_starts(const BitGrid& solid, const Word* column, int word) {
  const Word below = column[word] << 1 | (word > 0 ? column[word - 1] >> 63 : 0);
  const Word above = column[word] >> 1 | (word + 1 < solid.column_words() ? column[word + 1] << 63 : 0);
  const Word in_grid = ~Word{0} >> std::max(0, 64 * (word + 1) - solid.cells().z);
  return below & ~column[word] & ~above & in_grid;
}

// Calls visit(word, its gap_starts) for the words of a column that may have any.
template <typename Visit>
void for_each_word(const BitGrid& solid, int x, int y, const Visit& visit) {
  const Word* column = solid.column(x, y);
  Word carry = 0;
  for (int word = 0; word < solid.column_words(); ++word) {
    if ((column[word] | carry) != 0) visit(word, gap_starts(solid, column, word));
    carry = column[word] >> 63;
  }
}

}  // namespace

Spans::Spans(const SurveyField& field, const Agent& agent)
    : cell_m_(field.cell_m()),
      columns_{{field.solid.cells().x, field.solid.cells().y, 1}},
      starts_(columns_.count() + 1) {
  const BitGrid& solid = field.solid;
  const auto for_each_row = [&](const auto& work) {
    parallel_ranges(columns_.x, 4, [&](std::size_t begin, std::size_t end) { for_range(begin, end, work); });
  };
  std::vector<std::uint32_t> firsts(columns_.x + 1);
  for_each_row([&](int x) {
    std::uint32_t count = 0;
    for (int y = 0; y < columns_.y; ++y)
      for_each_word(solid, x, y, [&](int, Word starts) { count += std::popcount(starts); });
    firsts[x + 1] = count;
  });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  all_.resize(starts_.back() = firsts.back());
  for_each_row([&](int x) {
    std::uint32_t next = firsts[x];
    for (int y = 0; y < columns_.y; ++y) {
      starts_[columns_.index({x, y, 0})] = next;
      for_each_word(solid, x, y, [&](int word, Word starts) {
        for (; starts != 0; starts &= starts - 1) {
          const Coord cell{x, y, 64 * word + std::countr_zero(starts)};
          const int end = solid.next(x, y, cell.z, true);
          const float height_m = surface_height_cells(field, cell) * cell_m_;
          all_[next++] = {.cell = cell,
                          .height_m = height_m,
                          .headroom_m = end == solid.cells().z ? kInfinity : (end + 1) * cell_m_ - height_m};
        }
      });
    }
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
    all_[i].standable = slope(0) * slope(0) + slope(1) * slope(1) <= rise_per_cell_m * rise_per_cell_m;
  });
}

}  // namespace groundwork::collide
