#include "navigation/plots.h"

#include "groundwork/core/groups.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// Whether a step from that cell, to the next x or y, leaves its square.
bool leaves_square(Coord cell, int heading) { return ((heading == 0 ? cell.x : cell.y) + 1) % kPlotSideCells == 0; }

// Numbers the sets in the order of their lowest members, and returns how many there are.
std::uint32_t number_sets(DisjointSets& sets, std::vector<std::uint32_t>& set_of) {
  std::uint32_t count = 0;
  for (std::uint32_t i = 0; i < set_of.size(); ++i) set_of[i] = sets.find(i) == i ? count++ : set_of[sets.find(i)];
  return count;
}

}  // namespace

Plots::Plots(const Spans& spans, const std::function<bool(std::uint32_t)>& is_member)
    : strips_((spans.rows() + kPlotSideCells - 1) / kPlotSideCells), numbers_(spans.size()) {
  std::vector<std::uint32_t> firsts(strips_.size() + 1);
  parallel_tasks(strips_.size(), [&](std::size_t strip) {
    firsts[strip + 1] = number_strip(spans, static_cast<int>(strip), is_member);
  });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  parallel_tasks(strips_.size(), [&](std::size_t strip) {
    for (const std::uint32_t span : strips_[strip]) numbers_[span] += firsts[strip];
  });
  floors_.resize(firsts.back());
  join_plots(spans);
}

// Numbers its plots from 1, and returns how many it has.
std::uint32_t Plots::number_strip(const Spans& spans, int strip, const std::function<bool(std::uint32_t)>& is_member) {
  SpanIds members;
  const std::uint32_t end = spans.row_start((strip + 1) * kPlotSideCells);
  for (std::uint32_t span = spans.row_start(strip * kPlotSideCells); span < end; ++span) {
    if (!is_member(span)) continue;
    members.push_back(span);
    numbers_[span] = members.size();
  }
  DisjointSets sets(members.size());
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    const Span& here = spans[members[i]];
    for (int heading = 0; heading < 2; ++heading) {
      const std::uint32_t other = here.beside[heading];
      if (other != kNoSpan && !leaves_square(here.cell, heading) && holds(other)) sets.join(i, numbers_[other] - 1);
    }
  }
  std::vector<std::uint32_t> plots(members.size());
  const std::uint32_t count = number_sets(sets, plots);
  for (std::uint32_t i = 0; i < members.size(); ++i) numbers_[members[i]] = plots[i] + 1;
  strips_[strip] = std::move(members);
  return count;
}

void Plots::join_plots(const Spans& spans) {
  using Pair = std::array<std::uint32_t, 2>;
  std::vector<std::vector<Pair>> touching(strips_.size());
  parallel_tasks(strips_.size(), [&](std::size_t strip) {
    for (const std::uint32_t span : strips_[strip]) {
      for (int heading = 0; heading < 2; ++heading) {
        const std::uint32_t other = spans[span].beside[heading];
        if (leaves_square(spans[span].cell, heading) && other != kNoSpan && holds(other))
          touching[strip].push_back({plot_of(span), plot_of(other)});
      }
    }
  });
  DisjointSets sets(floors_.size());
  for (const std::vector<Pair>& pairs : touching) {
    for (const Pair& pair : pairs) sets.join(pair[0], pair[1]);
  }
  floor_count_ = number_sets(sets, floors_);
}

}  // namespace groundwork::collide
