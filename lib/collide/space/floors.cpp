#include "space/floors.h"

#include <map>

#include "statistics.h"

namespace groundwork::collide {
namespace {

// Sizes are in cells of about 10 cm.
constexpr int kPlotSideLog2 = 4;
constexpr int kSmallestPlot = 40;
constexpr int kSmallestFloor = 60;
constexpr int kSmallestOtherGround = 1000;
constexpr float kAmpleSplatsPerCell = 0.4f;  // a floor this dense was seen from close by, whatever else the scan holds
constexpr int kCloseCells = 45;              // how far past the detail a floor still gets full resolution
constexpr int kFringeCells = 12;
constexpr int kThickestDoor = 14;  // from the last standing place before it to the first behind it
constexpr int kNarrowestDoor = 4;

using Ids = std::vector<std::uint32_t>;
constexpr std::uint32_t kNoGroup = ~0u;

// Standable footholds that steps join.
struct Grouping {
  Ids group_of;  // kNoGroup for the others
  std::uint32_t count = 0;
};

// A group stays within a square of 2^side_log2 cells.
Grouping join_standable(const Footholds& footholds, int side_log2) {
  DisjointSets sets(footholds.size());
  for (std::uint32_t i = 0; i < footholds.size(); ++i) {
    if (!footholds[i].standable) continue;
    for (int heading = 0; heading < 2; ++heading) {
      const std::uint32_t other = footholds[i].beside[heading];
      if (other == kNoFoothold || !footholds[other].standable) continue;
      const Int3 a = footholds[i].cell >> side_log2, b = footholds[other].cell >> side_log2;
      if (a.x == b.x && a.y == b.y) sets.join(i, other);
    }
  }
  Grouping groups{Ids(footholds.size(), kNoGroup)};
  for (std::uint32_t i = 0; i < footholds.size(); ++i) {
    if (footholds[i].standable) groups.group_of[i] = sets.find(i) == i ? groups.count++ : groups.group_of[sets.find(i)];
  }
  return groups;
}

// The standable footholds of the plots that are dense with splats, for this scan.
std::vector<bool> find_detailed(const Footholds& footholds, const Evidence& evidence, FloorStandard& standard) {
  const std::span<const Gaussian> gaussians = evidence.gaussians;
  const Grouping plots = join_standable(footholds, kPlotSideLog2);
  std::vector<float> cells(plots.count), splats(plots.count);
  for (const std::uint32_t plot : plots.group_of) {
    if (plot != kNoGroup) ++cells[plot];
  }
  const float cell_m = footholds.cell_m(), per_metre = 1 / cell_m;
  const std::size_t stride = evidence.thinned_by > 0 ? 1 : gaussians.size() / 400'000 + 1;
  const std::size_t splats_each = std::max(stride, evidence.thinned_by);
  for (std::size_t k = 0; k < gaussians.size(); k += stride) {
    const Vec3 mean = gaussians[k].mean;
    const std::uint32_t i = footholds.nearest(nearest_int(mean * per_metre), mean.z, 2 * cell_m);
    if (i != kNoFoothold && plots.group_of[i] != kNoGroup) splats[plots.group_of[i]] += splats_each;
  }
  const auto density = [&](std::size_t plot) { return cells[plot] < kSmallestPlot ? 0 : splats[plot] / cells[plot]; };
  std::vector<Weighted> densities;
  for (std::size_t plot = 0; plot < plots.count; ++plot) {
    if (density(plot) > 0) densities.push_back({density(plot), splats[plot]});
  }
  if (!evidence.standard)
    standard.splats_per_cell = std::min(kAmpleSplatsPerCell, weighted_quantile(std::move(densities), 0.5f) / 8);
  const float enough = standard.splats_per_cell;
  std::vector<bool> detailed(footholds.size());
  for (std::size_t i = 0; i < footholds.size(); ++i) {
    detailed[i] = plots.group_of[i] != kNoGroup && density(plots.group_of[i]) > enough;
  }
  return detailed;
}

// Breadth first from `front`, for `steps` cells, giving `footing` to the footholds that may(from, to) be entered.
// Every other step also goes round corners, which makes the front an octagon.
template <typename May>
void grow(const Footholds& footholds, Ids front, int steps, Footing footing, const May& may, Floors& floors) {
  for (int step = 0; step < steps && !front.empty(); ++step) {
    Ids next;
    const auto enter = [&](std::uint32_t from, int heading) {
      const std::uint32_t to = footholds[from].beside[heading];
      if (to == kNoFoothold || floors.footing[to] >= footing || !may(from, to)) return kNoFoothold;
      floors.footing[to] = footing;
      next.push_back(to);
      return to;
    };
    for (const std::uint32_t from : front) {
      for (int heading = 0; heading < 4; ++heading) enter(from, heading);
    }
    for (std::size_t i = 0, reached = next.size(); step % 3 == 2 && i < reached; ++i) {
      for (int heading = 0; heading < 4; ++heading) enter(next[i], heading);
    }
    front = std::move(next);
  }
}

// Judges each candidate: a group of standable footholds that steps join.
class Chooser {
 public:
  Chooser(const Footholds& footholds, const BitGrid& solid, const Evidence& evidence)
      : footholds_(footholds),
        solid_(solid),
        standard_(evidence.standard.value_or(FloorStandard{})),
        detailed_(find_detailed(footholds, evidence, standard_)),
        groups_(join_standable(footholds, 30)),
        candidates_(groups_.count) {
    for (std::uint32_t i = 0; i < footholds.size(); ++i) {
      if (footholds[i].standable) tally(i);
    }
  }

  void choose_by_detail() {
    std::uint32_t& most_detailed = standard_.detailed_cells;
    for (const Candidate& candidate : candidates_) {
      if (!candidate.is_roof()) most_detailed = std::max(most_detailed, candidate.detailed);
    }
    for (Candidate& c : candidates_) {
      c.chosen =
          c.detailed >= kSmallestFloor && !c.is_roof() && (c.detailed > most_detailed / 4 || 2 * c.smooth > c.cells);
    }
    choose_behind_doors();
  }

  // The floor under `start`, or failing that the closest one within a stride.
  void choose_at(Vec3 start) {
    std::uint32_t best = kNoFoothold;
    float best_distance = 15 * footholds_.cell_m();
    for (std::uint32_t i = 0; i < footholds_.size(); ++i) {
      if (!footholds_[i].standable || candidate_of(i).cells < kSmallestFloor) continue;
      Vec3 apart = start - footholds_.position(i);
      apart.z -= std::clamp(apart.z, 0.f, footholds_[i].headroom_m) * 0.9f;
      if (length(apart) >= best_distance) continue;
      best_distance = length(apart);
      best = i;
    }
    if (best == kNoFoothold) return;
    candidate_of(best).chosen = true;
    detailed_[best] = true;
  }

  Floors floors() {
    Floors floors{std::vector<Footing>(footholds_.size(), Footing::kNone), std::vector<bool>(footholds_.size())};
    floors.standard = standard_;
    Ids close, standing;
    for (std::uint32_t i = 0; i < footholds_.size(); ++i) {
      if (!footholds_[i].standable) continue;
      if (const Candidate& c = candidate_of(i); !c.chosen) {
        floors.other_ground[i] = c.cells >= kSmallestOtherGround && 3 * c.smooth >= c.cells && !c.is_roof();
        continue;
      }
      standing.push_back(i);
      floors.footing[i] = detailed_[i] ? Footing::kClose : Footing::kDistant;
      if (detailed_[i]) close.push_back(i);
    }
    const float cell_m = footholds_.cell_m();
    const auto stands = [&](std::uint32_t, std::uint32_t to) { return floors.stands(to); };
    const auto is_level = [&](std::uint32_t from, std::uint32_t to) {
      return std::abs(footholds_[to].height_m - footholds_[from].height_m) < cell_m / 2;
    };
    grow(footholds_, std::move(close), kCloseCells, Footing::kClose, stands, floors);
    grow(footholds_, std::move(standing), kFringeCells, Footing::kFringe, is_level, floors);
    floors.close_area_m2 = std::count(floors.footing.begin(), floors.footing.end(), Footing::kClose) * cell_m * cell_m;
    return floors;
  }

 private:
  struct Candidate {
    std::uint32_t cells = 0, detailed = 0;
    std::uint32_t smooth = 0;  // as a built floor is, and the top of a bush is not
    std::uint32_t lids = 0;    // detailed, with the sky above and another detailed floor below
    std::uint32_t rim = 0, railed = 0;
    bool chosen = false;

    // From above, a ceiling looks like a floor. A terrace differs by its railing.
    bool is_roof() const { return 4 * lids > detailed && 2 * railed < rim; }
  };

  Candidate& candidate_of(std::uint32_t foothold) { return candidates_[groups_.group_of[foothold]]; }
  bool ends_at(std::uint32_t i, int heading) const { return !footholds_[footholds_[i].beside[heading]].standable; }

  void tally(std::uint32_t i) {
    const Foothold& here = footholds_[i];
    Candidate& candidate = candidate_of(i);
    ++candidate.cells;
    float bend_m = 0;
    for (int heading = 0; heading < 2; ++heading) {
      bend_m += std::abs(footholds_[here.beside[heading]].height_m + footholds_[here.beside[heading + 2]].height_m -
                         2 * here.height_m);
    }
    candidate.smooth += bend_m < 0.3f * footholds_.cell_m();
    if (!detailed_[i]) return;
    ++candidate.detailed;
    for (int heading = 0; heading < 4; ++heading) {
      if (!ends_at(i, heading)) continue;
      ++candidate.rim;
      const Int3 beyond = here.cell + kHeadings[heading] * 3;
      candidate.railed += solid_.any(beyond + Int3{-1, -1, 7}, beyond + Int3{1, 1, 10});
    }
    if (here.headroom_m < 40 * footholds_.cell_m()) return;
    for (std::uint32_t below = footholds_.column(here.cell).first; below < i; ++below) {
      if (!detailed_[below] || groups_.group_of[below] == groups_.group_of[i]) continue;
      ++candidate.lids;
      return;
    }
  }

  // A floor that goes on at the same level behind a closed door, a pane or a railing belongs to the place too, even if
  // it was only seen through them.
  void choose_behind_doors() {
    std::map<std::uint32_t, Ids> doorsteps;  // by candidate
    for (std::uint32_t i = 0; i < footholds_.size(); ++i) {
      if (!detailed_[i] || !candidate_of(i).chosen) continue;
      for (int heading = 0; heading < 4; ++heading) {
        for (int apart = 2; apart <= kThickestDoor && ends_at(i, heading); ++apart) {
          const Int3 cell = footholds_[i].cell + kHeadings[heading] * apart;
          const std::uint32_t other = footholds_.nearest(cell, footholds_[i].height_m, 2 * footholds_.cell_m());
          if (other == kNoFoothold || !footholds_[other].standable) continue;
          if (!candidate_of(other).chosen) doorsteps[groups_.group_of[other]].push_back(other);
          break;
        }
      }
    }
    for (const auto& [group, steps] : doorsteps) {
      Candidate& candidate = candidates_[group];
      if (steps.size() < kNarrowestDoor || candidate.cells < kSmallestFloor || 3 * candidate.smooth < candidate.cells)
        continue;
      candidate.chosen = true;
      for (const std::uint32_t step : steps) detailed_[step] = true;
    }
  }

  const Footholds& footholds_;
  const BitGrid& solid_;
  FloorStandard standard_;
  std::vector<bool> detailed_;
  Grouping groups_;
  std::vector<Candidate> candidates_;
};

}  // namespace

Floors choose_floors(const Footholds& footholds, const BitGrid& solid, const Evidence& evidence,
                     std::optional<Vec3> start) {
  Chooser chooser(footholds, solid, evidence);
  if (start) {
    chooser.choose_at(*start);
  } else {
    chooser.choose_by_detail();
  }
  return chooser.floors();
}

}  // namespace groundwork::collide
