#pragma once

#include <span>

#include "field/gaussian.h"
#include "groundwork/core/agent.h"
#include "navigation/survey_field.h"

namespace groundwork::collide {

inline constexpr std::uint32_t kNoSpan = ~0u;
using SpanIds = std::vector<std::uint32_t>;
// Opposite headings are two apart.
inline constexpr std::array<Coord, 4> kHeadings{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};

// The top of something solid, in one column of the survey's grid.
struct Span {
  Coord cell;                                                               // the empty cell above it
  float height_m = 0;                                                       // of the visible surface
  float headroom_m = 0;                                                     // infinite under the open sky
  std::array<std::uint32_t, 4> beside{kNoSpan, kNoSpan, kNoSpan, kNoSpan};  // within a step, by heading
  bool standable = false;  // the agent fits, and the slope is gentle enough
};

// Every span of a scene, column by column and upward in each.
class Spans {
 public:
  Spans(const SurveyField& field, const Agent& agent);

  float cell_m() const { return cell_m_; }
  std::size_t size() const { return all_.size(); }
  const Span& operator[](std::size_t i) const { return all_[i]; }
  Vec3 position(std::size_t i) const { return {all_[i].cell.x * cell_m_, all_[i].cell.y * cell_m_, all_[i].height_m}; }

  // The columns of one x are a row, whose spans follow each other. Rows past the last start where all end.
  int rows() const { return columns_.x; }
  std::uint32_t row_start(int x) const { return starts_[columns_.index({std::min(x, rows()), 0, 0})]; }
  // The first span of a column and the one after its last; equal outside the grid.
  std::pair<std::uint32_t, std::uint32_t> column(Coord cell) const {
    if (!columns_.contains({cell.x, cell.y, 0})) return {0, 0};
    const std::size_t index = columns_.index({cell.x, cell.y, 0});
    return {starts_[index], starts_[index + 1]};
  }
  // The column's span that is closest to that height, if any is within `within_m`.
  std::uint32_t nearest(Coord cell, float height_m, float within_m) const {
    std::uint32_t best = kNoSpan;
    for (auto [i, end] = column(cell); i < end; ++i) {
      const float apart = std::abs(all_[i].height_m - height_m);
      if (apart > within_m) continue;
      within_m = apart;
      best = i;
    }
    return best;
  }

 private:
  void link(const Agent& agent);
  void mark_standable(const Agent& agent);

  float cell_m_;
  Extent columns_;
  ZeroedVector<std::uint32_t> starts_;
  ZeroedVector<Span> all_;
};

}  // namespace groundwork::collide
