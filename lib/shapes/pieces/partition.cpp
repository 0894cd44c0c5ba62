// Cuts the surface into too many pieces, joins the cheapest pairs, and then moves the borders while that pays.
// No single cut improves a pot or a ring, which is why cutting alone falls short.
#include "partition.h"

#include <queue>

#include "pieces.h"
#include "primitives.h"

namespace groundwork::shapes {
namespace {

using Id = Pieces::Id;
using Pair = Pieces::Pair;

constexpr std::size_t kMostLooseParts = 400, kMostPartsFromACut = 6;
// Counted, and not timed, so that the result repeats.
constexpr std::size_t kRefiningWork = 10'000'000, kRefiningWorkPerPiece = 300'000, kMostRefiningWork = 60'000'000;
constexpr float kWorthwhileGain = 0.02f;
constexpr float kTouching = 0.02f;
constexpr std::size_t kMostRecutPieces = 12;
constexpr int kRecutsPerJoin = 4;

class Partition {
 public:
  Partition(const Search& search, const PartitionGoal& goal, const Progress& progress)
      : search_(search), goal_(goal), progress_(progress), pieces_(search, goal) {}

  std::vector<Part> run(Patches surface) {
    Piece whole = pieces_.measured(std::move(surface));
    std::vector<Part> found;
    if (whole.fits || goal_.max_pieces == 1) {
      found.push_back(std::move(whole));
      return found;
    }
    add_parts(std::move(whole.patches), kMostLooseParts);
    cut_finely();
    report_progress(progress_, "join", 0.4f);
    join_while_possible();
    if (goal_.price > 0) return best_value();
    const std::size_t budget = std::min(kRefiningWork + pieces_.size() * kRefiningWorkPerPiece, kMostRefiningWork);
    while (!goal_.in_haste && work_ < budget && improve()) {
      report_progress(progress_, "refine",
                      0.5f + 0.3f * std::min(1.f, static_cast<float>(work_) / static_cast<float>(budget)));
      join_while_possible();
    }
    while (pieces_.size() > 0) found.push_back(pieces_.take(pieces_.all().begin()->first));
    return found;
  }

 private:
  void add_parts(Patches patches, std::size_t most) {
    const Wire wire(patches);
    std::vector<Patches> parts;
    if (wire.parts > most) {
      parts.push_back(std::move(patches));
    } else {
      parts = patches.grouped(wire.part_of_polygon, wire.parts);
    }
    for (Patches& part : parts) {
      Piece piece = pieces_.measured(std::move(part));
      if (piece.misfit.worst_bulge == kInfinity && open_passage(piece)) continue;
      const Id id = pieces_.add(std::move(piece));
      if (!pieces_[id].fits) worst_first_.emplace(pieces_[id].misfit.cost, id);
    }
  }

  // No single cut opens a hole, so the search would not find these. False if the piece can't be divided.
  bool open_passage(const Piece& piece) {
    const Mesh hull = solid_hull(piece.extremes, kNoHullLimits, 1e-4f).mesh;
    for (const Passage& passage : search_.sdf.passages()) {
      if (!passage.is_blocked_by(hull.vertices, hull.triangles)) continue;
      for (const Vec3 normal : {passage.side, cross(passage.direction, passage.side)}) {
        const float offset = dot(normal, passage.point), slack = passage.radius / 20;
        if (support_of(piece.extremes, normal) < offset + slack ||
            -support_of(piece.extremes, -normal) > offset - slack)
          continue;
        for (Patches& half : piece.patches.cut({normal, offset})) {
          if (half.size() > 0) add_parts(std::move(half), kMostPartsFromACut);
        }
        return true;
      }
    }
    return false;
  }

  // Joins all the way down to one piece, and keeps the stage that was worth its pieces best.
  std::vector<Part> best_value() {
    std::vector<Part> best;
    for (float least = kInfinity;; pieces_.join(pieces_.unions().begin()->pair)) {
      for (int recuts = 0; pieces_.size() <= kMostRecutPieces && recuts < kRecutsPerJoin && recut_worst_pair();)
        ++recuts;
      float cost = 0;
      for (const auto& [id, piece] : pieces_.all())
        cost += piece.misfit.worst_bulge <= goal_.loosest ? piece.misfit.cost + goal_.price : kInfinity;
      if (cost < least || best.empty()) {
        least = cost;
        best.clear();
        for (const auto& [id, piece] : pieces_.all()) best.push_back(piece);
      }
      if (pieces_.size() == 1) return best;
    }
  }

  void cut_finely() {
    const std::size_t most_cuts = (goal_.in_haste ? 6 : 2) * goal_.max_pieces + 16;
    for (std::size_t cuts = 0; cuts < most_cuts && !worst_first_.empty(); ++cuts) {
      report_progress(progress_, "cut", 0.1f + 0.3f * static_cast<float>(cuts) / static_cast<float>(most_cuts));
      const Id worst = worst_first_.top().second;
      worst_first_.pop();
      Split split =
          best_split(pieces_[worst].patches, goal_.in_haste ? SplitGoal::kHaste : SplitGoal::kHeadway, {}, search_);
      if (split.halves[1].size() == 0) continue;
      pieces_.take(worst);
      for (Patches& half : split.halves) add_parts(std::move(half), kMostPartsFromACut);
    }
  }

  // Down to the cap, and on as long as the tolerance is met.
  void join_while_possible() {
    while (pieces_.size() > goal_.max_pieces || pieces_.all_fit()) {
      const std::set<Pieces::Union>& unions = pieces_.unions();
      auto chosen = unions.begin();
      if (pieces_.all_fit())
        chosen = std::find_if(unions.begin(), unions.end(), [](const Pieces::Union& joined) { return joined.fits; });
      if (chosen == unions.end() && pieces_.size() <= goal_.max_pieces) return;
      pieces_.join((chosen == unions.end() ? unions.begin() : chosen)->pair);
    }
  }

  // False once nothing is left to try.
  bool improve() {
    const bool recut = recut_worst_pair();
    return trade() || recut;
  }

  std::optional<std::array<Piece, 2>> halves_of(const Patches& patches, std::span<const HullPlane> hints) {
    Split split = best_split(patches, SplitGoal::kBestFit, hints, search_);
    work_ += split.work + 100 * pieces_.size();
    if (split.halves[1].size() == 0) return std::nullopt;
    return std::array{pieces_.measured(std::move(split.halves[0])), pieces_.measured(std::move(split.halves[1]))};
  }

  std::optional<Pair> most_promising_pair() {
    std::optional<Pair> best;
    float most_promise = 0;
    for (const Pieces::Union& joined : pieces_.unions()) {
      const Piece &a = pieces_[joined.pair.first], &b = pieces_[joined.pair.second];
      const float cost = a.misfit.cost + b.misfit.cost,
                  promise = cost * cost / (cost + std::max(0.f, joined.added_cost));
      if (promise > most_promise && gap_between(a.box, b.box) < kTouching && !recut_.contains(joined.pair))
        most_promise = promise, best = joined.pair;
    }
    return best;
  }

  // Joins two neighbours and cuts them anew.
  bool recut_worst_pair() {
    const std::optional<Pair> pair = most_promising_pair();
    if (!pair) return false;
    recut_.insert(*pair);
    const Piece &a = pieces_[pair->first], &b = pieces_[pair->second];
    const Vec3 apart = normalized(b.box.centre() - a.box.centre());
    const float a_reach = support_of(a.extremes, apart), b_reach = -support_of(b.extremes, -apart);
    auto halves = halves_of(pieces_.patches_of(*pair), std::array{HullPlane{apart, (a_reach + b_reach) / 2}});
    if (!halves) return true;
    auto& [first, second] = *halves;
    if (first.misfit.cost + second.misfit.cost > (1 - kWorthwhileGain) * (a.misfit.cost + b.misfit.cost)) return true;
    if (pieces_.all_fit() && !(first.fits && second.fits)) return true;
    pieces_.take(pair->first);
    pieces_.take(pair->second);
    recut_.insert(add_both(*std::move(halves)));
    return true;
  }

  Pair add_both(std::array<Piece, 2> halves) {
    const Id first = pieces_.add(std::move(halves[0]));
    return {first, pieces_.add(std::move(halves[1]))};
  }

  // Splits a poor piece, if there is room or joining two others costs less than that gains.
  bool trade() {
    std::optional<Id> worst;
    for (const auto& [id, piece] : pieces_.all()) {
      if (!piece.fits && !traded_.contains(id) && (!worst || piece.misfit.cost > pieces_[*worst].misfit.cost))
        worst = id;
    }
    if (!worst) return false;
    traded_.insert(*worst);
    const float cost = pieces_[*worst].misfit.cost;
    auto halves = halves_of(pieces_[*worst].patches, {});
    if (!halves) return true;
    if (pieces_.size() >= goal_.max_pieces) {
      const float gain = (1 - kWorthwhileGain) * cost - (*halves)[0].misfit.cost - (*halves)[1].misfit.cost;
      const std::set<Pieces::Union>& unions = pieces_.unions();
      const auto other = std::find_if(unions.begin(), unions.end(), [&](const Pieces::Union& joined) {
        return joined.pair.first != *worst && joined.pair.second != *worst;
      });
      if (other == unions.end() || other->added_cost >= gain) return true;
      pieces_.join(other->pair);
    }
    pieces_.take(*worst);
    add_both(*std::move(halves));
    return true;
  }

  const Search& search_;
  const PartitionGoal& goal_;
  const Progress& progress_;
  Pieces pieces_;
  std::priority_queue<std::pair<float, Id>> worst_first_;  // while cutting finely
  std::set<Pair> recut_;
  std::set<Id> traded_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<Part> partition(Patches surface, const Search& search, const PartitionGoal& goal,
                            const Progress& progress) {
  return Partition(search, goal, progress).run(std::move(surface));
}

}  // namespace groundwork::shapes
