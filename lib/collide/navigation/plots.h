#pragma once

#include <functional>

#include "navigation/spans.h"
#include "parallel.h"

namespace groundwork::collide {

// Groups some of the spans by the steps that join them. A plot is such a group within one square of the grid, and a
// floor is the plots that join. Both are numbered in the order of their first spans.
class Plots {
 public:
  Plots(const Spans& spans, const std::function<bool(std::uint32_t span)>& is_member);

  std::uint32_t count() const { return floors_.size(); }
  std::uint32_t floor_count() const { return floor_count_; }
  bool holds(std::uint32_t span) const { return numbers_[span] != 0; }
  // For spans that it holds.
  std::uint32_t plot_of(std::uint32_t span) const { return numbers_[span] - 1; }
  std::uint32_t floor_of(std::uint32_t span) const { return floors_[plot_of(span)]; }
  std::uint32_t floor_of_plot(std::uint32_t plot) const { return floors_[plot]; }

  // Visits the members on all threads, but those of one plot on one.
  template <typename Visit>
  void for_each(const Visit& visit) const {
    parallel_tasks(strips_.size(), [&](std::size_t strip) {
      for (const std::uint32_t span : strips_[strip]) visit(span);
    });
  }

 private:
  std::uint32_t number_strip(const Spans& spans, int strip, const std::function<bool(std::uint32_t)>& is_member);
  void join_plots(const Spans& spans);

  std::vector<SpanIds> strips_;          // the members in each row of squares
  ZeroedVector<std::uint32_t> numbers_;  // by span: its plot, counted from 1
  std::vector<std::uint32_t> floors_;    // by plot
  std::uint32_t floor_count_ = 0;
};

}  // namespace groundwork::collide
