#include "navigation/floors.h"

#include <map>

#include "collect.h"
#include "groundwork/core/quantile.h"
#include "navigation/plots.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

using Flags = std::vector<std::uint8_t>;  // by span, so that threads may set different ones

std::vector<std::uint8_t> count_splats(const Spans& spans, const Evidence& evidence) {
  std::vector<std::uint8_t> counts(spans.size());
  const float cell_m = spans.cell_m(), per_metre = 1 / cell_m;
  const SpanIds under = parallel_collect<std::uint32_t>(evidence.means.size(), [&](std::size_t splat, SpanIds& found) {
    const Vec3 mean = evidence.means[splat];
    const std::uint32_t i = spans.nearest(nearest_int(mean * per_metre), mean.z, kSameLevelCells * cell_m);
    if (i != kNoSpan) found.push_back(i);
  });
  for (const std::uint32_t i : under) counts[i] += counts[i] < UINT8_MAX;
  return counts;
}

// The standable spans of the plots that are dense with splats, for this scan.
Flags find_detailed(const Plots& plots, const std::vector<std::uint8_t>& counts, const Evidence& evidence,
                    FloorStandard& standard) {
  std::vector<float> cells(plots.count()), splats(plots.count());
  plots.for_each([&](std::uint32_t i) {
    ++cells[plots.plot_of(i)];
    splats[plots.plot_of(i)] += counts[i] * evidence.stride;
  });
  const auto density = [&](std::size_t plot) {
    return cells[plot] < kSmallestPlotCells ? 0 : splats[plot] / cells[plot];
  };
  std::vector<Weighted> densities;
  for (std::size_t plot = 0; plot < plots.count(); ++plot) {
    if (density(plot) > 0) densities.push_back({density(plot), splats[plot]});
  }
  if (!evidence.standard)
    standard.splats_per_cell =
        std::min(kAmpleSplatsPerCell, kDetailedShareOfMedian * weighted_quantile(std::move(densities), 0.5f));
  const float enough = standard.splats_per_cell;
  Flags detailed(counts.size());
  plots.for_each([&](std::uint32_t i) { detailed[i] = density(plots.plot_of(i)) > enough; });
  return detailed;
}

// Breadth first from `front`, for `steps` cells, giving `footing` to the spans that may(from, to) be entered.
// Every third step also goes round corners, which makes the front an octagon.
template <typename May>
void grow(const Spans& spans, SpanIds front, int steps, Footing footing, const May& may, Floors& floors) {
  const auto step_from = [&](const SpanIds& from) {
    SpanIds next = parallel_collect<std::uint32_t>(from.size(), [&](std::size_t i, SpanIds& found) {
      for (const std::uint32_t to : spans[from[i]].beside) {
        if (to != kNoSpan && floors.footing[to] < footing && may(from[i], to)) found.push_back(to);
      }
    });
    std::erase_if(next, [&](std::uint32_t to) { return std::exchange(floors.footing[to], footing) == footing; });
    return next;
  };
  for (int step = 0; step < steps && !front.empty(); ++step) {
    front = step_from(front);
    if (step % 3 != 2) continue;
    const SpanIds corners = step_from(front);
    front.insert(front.end(), corners.begin(), corners.end());
  }
}

// Judges each candidate: a group of standable spans that steps join.
class Chooser {
 public:
  Chooser(const Spans& spans, const BitGrid& solid, const Evidence& evidence)
      : spans_(spans),
        solid_(solid),
        ceiling_m_(evidence.ceiling_m),
        standard_(evidence.standard.value_or(FloorStandard{})),
        splats_(count_splats(spans, evidence)),
        plots_(spans, [&](std::uint32_t i) { return spans[i].standable; }),
        detailed_(find_detailed(plots_, splats_, evidence, standard_)),
        candidates_(plots_.floor_count()),
        indoor_floor_m_(ceiling_m_ < kInfinity ? usual_roofed_height_m() : kInfinity) {
    std::vector<Candidate> by_plot(plots_.count());
    plots_.for_each([&](std::uint32_t i) { tally(i, by_plot[plots_.plot_of(i)]); });
    for (std::uint32_t plot = 0; plot < by_plot.size(); ++plot)
      candidates_[plots_.floor_of_plot(plot)].add(by_plot[plot]);
    for (const Vec3 viewpoint : evidence.viewpoints) visit_below(viewpoint);
  }

  void choose_by_detail() {
    std::uint32_t& most_detailed = standard_.detailed_cells;
    for (const Candidate& candidate : candidates_) {
      if (!candidate.is_roof()) most_detailed = std::max(most_detailed, candidate.detailed);
    }
    for (Candidate& c : candidates_) {
      const bool is_scanned_ground =
          c.is_ground() && c.cells >= kSmallestOtherGroundCells && c.detailed > kScannedAllOverShare * c.cells;
      c.chosen =
          c.is_visited || (c.detailed >= kSmallestFloorCells && !c.is_roof() &&
                           (c.detailed > kPartly * most_detailed || c.smooth > kMostly * c.cells || is_scanned_ground));
    }
    if (ceiling_m_ < kInfinity) choose_cramped_room();
    choose_behind_doors();
  }

  // The floor under `start`, or failing that the closest one within a stride.
  void choose_at(Vec3 start) {
    std::uint32_t best = kNoSpan;
    float best_distance = kFarthestStartCells * spans_.cell_m();
    for (std::uint32_t i = 0; i < spans_.size(); ++i) {
      if (!spans_[i].standable || candidate_of(i).cells < kSmallestFloorCells) continue;
      Vec3 apart = start - spans_.position(i);
      apart.z -= std::clamp(apart.z, 0.f, spans_[i].headroom_m) * (1 - kStartHeightWeight);
      if (length(apart) >= best_distance) continue;
      best_distance = length(apart);
      best = i;
    }
    if (best == kNoSpan) return;
    candidate_of(best).chosen = true;
    detailed_[best] = true;
  }

  Floors floors() {
    Floors floors{std::vector<Footing>(spans_.size(), Footing::kNone), Flags(spans_.size())};
    floors.standard = standard_;
    floors.splats = std::move(splats_);
    plots_.for_each([&](std::uint32_t i) {
      if (const Candidate& c = candidate_of(i); c.chosen) {
        floors.footing[i] = detailed_[i] ? Footing::kClose : Footing::kDistant;
      } else {
        floors.other_ground[i] = c.cells >= kSmallestOtherGroundCells && c.is_ground() && !c.is_roof();
      }
    });
    SpanIds close = parallel_select(spans_.size(), [&](auto i) { return floors.footing[i] == Footing::kClose; });
    SpanIds standing = parallel_select(spans_.size(), [&](auto i) { return floors.stands(i); });
    const float cell_m = spans_.cell_m();
    const auto stands = [&](std::uint32_t, std::uint32_t to) { return floors.stands(to); };
    const auto is_level = [&](std::uint32_t from, std::uint32_t to) {
      return std::abs(spans_[to].height_m - spans_[from].height_m) < cell_m / 2;
    };
    grow(spans_, std::move(close), kCloseCells, Footing::kClose, stands, floors);
    grow(spans_, std::move(standing), kFringeCells, Footing::kFringe, is_level, floors);
    floors.close_area_m2 = std::count(floors.footing.begin(), floors.footing.end(), Footing::kClose) * cell_m * cell_m;
    return floors;
  }

 private:
  struct Candidate {
    std::uint32_t cells = 0, detailed = 0;
    std::uint32_t smooth = 0;  // as a built floor is, and the top of a bush is not
    std::uint32_t lids = 0;  // detailed, with the sky above and another detailed floor, or an interior's ceiling, below
    std::uint32_t aloft = 0;  // detailed, with the sky above, and as high over an interior's floor as a ceiling may be
    std::uint32_t rim = 0, railed = 0;
    bool is_visited = false, chosen = false;

    void add(const Candidate& part) {
      cells += part.cells;
      detailed += part.detailed;
      smooth += part.smooth;
      lids += part.lids;
      aloft += part.aloft;
      rim += part.rim;
      railed += part.railed;
    }
    bool is_ground() const { return smooth * kRoughestGround >= cells; }
    // From above, a ceiling looks like a floor. A terrace differs by its railing. The haze over a ceiling spreads wide.
    bool is_roof() const {
      return (lids > (is_ground() ? kPartly : kPartly / 2) * detailed || aloft > kNearlyAll * detailed) &&
             railed < kMostly * rim;
    }
  };

  Candidate& candidate_of(std::uint32_t span) { return candidates_[plots_.floor_of(span)]; }
  bool ends_at(std::uint32_t i, int heading) const { return !plots_.holds(spans_[i].beside[heading]); }
  bool is_under_sky(std::uint32_t i) const { return spans_[i].headroom_m >= kOpenSkyCells * spans_.cell_m(); }

  // Of the detailed floors that have something above them; infinite if none has.
  float usual_roofed_height_m() const {
    std::vector<float> heights_m;
    for (std::uint32_t i = 0; i < spans_.size(); ++i) {
      if (detailed_[i] && !is_under_sky(i)) heights_m.push_back(spans_[i].height_m);
    }
    return heights_m.empty() ? kInfinity : quantile(std::move(heights_m), 0.5f);
  }

  // The floor under a camera that was carried is one that the scanner walked on, however few its splats.
  void visit_below(Vec3 viewpoint) {
    for (auto [i, end] = spans_.column(nearest_int(viewpoint / spans_.cell_m())); i < end; ++i) {
      const float above_m = viewpoint.z - spans_[i].height_m;
      if (!spans_[i].standable || above_m < kLowestCarriedM ||
          above_m > std::min(kHighestCarriedM, spans_[i].headroom_m) || candidate_of(i).cells < kSmallestFloorCells)
        continue;
      candidate_of(i).is_visited = true;
      detailed_[i] = true;
    }
  }

  void tally(std::uint32_t i, Candidate& candidate) const {
    const Span& here = spans_[i];
    ++candidate.cells;
    float bend_m = 0;
    for (int heading = 0; heading < 2; ++heading) {
      bend_m += std::abs(spans_[here.beside[heading]].height_m + spans_[here.beside[heading + 2]].height_m -
                         2 * here.height_m);
    }
    candidate.smooth += bend_m < kSmoothBendCells * spans_.cell_m();
    if (!detailed_[i]) return;
    ++candidate.detailed;
    for (int heading = 0; heading < 4; ++heading) {
      if (!ends_at(i, heading)) continue;
      ++candidate.rim;
      const Coord beyond = here.cell + kHeadings[heading] * kRailingOutCells;
      candidate.railed += solid_.any(beyond + Coord{-1, -1, kRailingLowCells}, beyond + Coord{1, 1, kRailingHighCells});
    }
    if (!is_under_sky(i)) return;
    candidate.aloft += here.height_m > indoor_floor_m_ + kLowestCeilingM;
    if (here.height_m > ceiling_m_ - kSameLevelCells * spans_.cell_m()) {
      ++candidate.lids;
      return;
    }
    for (std::uint32_t below = spans_.column(here.cell).first; below < i; ++below) {
      if (!detailed_[below] || plots_.floor_of(below) == plots_.floor_of(i)) continue;
      ++candidate.lids;
      return;
    }
  }

  // In a toilet or a narrow hall there may be standing room for just one.
  void choose_cramped_room() {
    Candidate* largest = nullptr;
    for (Candidate& candidate : candidates_) {
      if (candidate.chosen) return;
      if (!candidate.is_roof() && (largest == nullptr || candidate.cells > largest->cells)) largest = &candidate;
    }
    if (largest == nullptr) return;
    largest->chosen = true;
    plots_.for_each([&](std::uint32_t i) { detailed_[i] |= &candidate_of(i) == largest; });
  }

  // A floor that goes on at the same level behind a closed door, a pane or a railing belongs to the place too, even if
  // it was only seen through them.
  void choose_behind_doors() {
    const SpanIds behind = parallel_collect<std::uint32_t>(spans_.size(), [&](std::uint32_t i, SpanIds& found) {
      if (!detailed_[i] || !candidate_of(i).chosen) return;
      for (int heading = 0; heading < 4; ++heading) {
        for (int apart = 2; apart <= kThickestDoorCells && ends_at(i, heading); ++apart) {
          const Coord cell = spans_[i].cell + kHeadings[heading] * apart;
          const std::uint32_t other = spans_.nearest(cell, spans_[i].height_m, kSameLevelCells * spans_.cell_m());
          if (other == kNoSpan || !spans_[other].standable) continue;
          if (!candidate_of(other).chosen) found.push_back(other);
          break;
        }
      }
    });
    std::map<std::uint32_t, SpanIds> doorsteps;  // by candidate
    for (const std::uint32_t step : behind) doorsteps[plots_.floor_of(step)].push_back(step);
    for (const auto& [group, steps] : doorsteps) {
      Candidate& candidate = candidates_[group];
      if (steps.size() < kNarrowestDoorCells || candidate.cells < kSmallestFloorCells || !candidate.is_ground() ||
          candidate.is_roof())
        continue;
      candidate.chosen = true;
      for (const std::uint32_t step : steps) detailed_[step] = true;
    }
  }

  const Spans& spans_;
  const BitGrid& solid_;
  float ceiling_m_;
  FloorStandard standard_;
  std::vector<std::uint8_t> splats_;
  Plots plots_;
  Flags detailed_;
  std::vector<Candidate> candidates_;
  float indoor_floor_m_;
};

}  // namespace

Floors choose_floors(const Spans& spans, const BitGrid& solid, const Evidence& evidence, std::optional<Vec3> start) {
  Chooser chooser(spans, solid, evidence);
  if (start) {
    chooser.choose_at(*start);
  } else {
    chooser.choose_by_detail();
  }
  return chooser.floors();
}

}  // namespace groundwork::collide
