// Cuts the surface into too many pieces, joins the cheapest pairs, and then moves the borders while that pays.
// No single cut improves a pot or a ring, which is why cutting alone falls short.
#include "partition.h"

#include <tbb/parallel_for.h>

#include <map>
#include <set>

#include "misfit.h"
#include "primitives.h"

namespace groundwork::shapes {
namespace {

constexpr float kSlack = 2e-4f;
constexpr std::size_t kMostLooseParts = 400;
constexpr std::size_t kNeighbours = 10;
constexpr std::size_t kRefiningWork = 10'000'000, kRefiningWorkPerPiece = 300'000;

using Id = std::uint32_t;  // never reused, so what is known of a piece stays true
using Pair = std::pair<Id, Id>;

struct Piece {
  Patches patches;
  std::vector<Vec3> extremes;
  Box box;
  Misfit misfit;
  bool fits = false;
};

float gap_between(const Box& a, const Box& b) { return length(max(max(a.min - b.max, b.min - a.max), {})); }

class Partition {
 public:
  Partition(const Search& search, const PartitionGoal& goal, const Progress& progress)
      : search_(search), goal_(goal), progress_(progress) {}

  std::vector<std::vector<Vec3>> run() {
    Piece whole = piece_of(Patches(search_.mesh));
    if (whole.fits || goal_.max_pieces == 1) return {whole.extremes};
    add_parts(std::move(whole.patches), kMostLooseParts);
    cut_finely();
    report_progress(progress_, "join", 0.4f);
    join_while_possible();
    while (work_ < kRefiningWork + pieces_.size() * kRefiningWorkPerPiece && improve()) {
      report_progress(progress_, "refine", 0.5f);
      join_while_possible();
    }
    std::vector<std::vector<Vec3>> found;
    for (auto& [id, piece] : pieces_) found.push_back(std::move(piece.extremes));
    return found;
  }

 private:
  struct Union {
    float added_cost;
    bool fits;
  };

  std::pair<Misfit, bool> judge(std::span<const Vec3> points) const {
    const Misfit misfit = misfit_of_hull(points, search_.max_vertices, kSlack, search_.clearance, Care::kThorough);
    if (misfit.worst() <= goal_.tolerance) return {misfit, true};
    return {misfit, goal_.primitives && misfit.worst_bulge <= goal_.tolerance &&
                        primitive_within(goal_.tolerance, points, kSlack, search_.clearance)};
  }

  Piece piece_of(Patches patches) const {
    Piece piece{std::move(patches), {}, {}, {}, false};
    piece.extremes = extreme_points(piece.patches.corners(), kSlack);
    for (const Vec3 point : piece.extremes) piece.box.grow(point);
    std::tie(piece.misfit, piece.fits) = judge(piece.extremes);
    return piece;
  }

  Id add(Piece piece) { return pieces_.emplace(next_id_++, std::move(piece)).first->first; }
  Piece take(Id id) { return std::move(pieces_.extract(id).mapped()); }

  void add_parts(Patches patches, std::size_t most) {
    const Wire wire(patches);
    if (wire.parts > most) return static_cast<void>(add(piece_of(std::move(patches))));
    for (Patches& part : patches.grouped(wire.part_of_polygon, wire.parts)) add(piece_of(std::move(part)));
  }

  void cut_finely() {
    const std::size_t most_cuts = 2 * goal_.max_pieces + 16;
    std::set<Id> uncuttable;
    for (std::size_t cuts = 0; cuts < most_cuts; ++cuts) {
      report_progress(progress_, "cut", 0.1f + 0.3f * static_cast<float>(cuts) / static_cast<float>(most_cuts));
      const auto need = [&](const auto& entry) {
        return entry.second.fits || uncuttable.contains(entry.first) ? -1 : entry.second.misfit.cost;
      };
      const auto worst = std::max_element(pieces_.begin(), pieces_.end(),
                                          [&](const auto& a, const auto& b) { return need(a) < need(b); });
      if (need(*worst) < 0) return;
      Split split = best_split(worst->second.patches, SplitGoal::kHeadway, {}, search_);
      if (split.halves[1].size() == 0) {
        uncuttable.insert(worst->first);
        continue;
      }
      pieces_.erase(worst);
      for (Patches& half : split.halves) add_parts(std::move(half), 6);
    }
  }

  // Each piece with those nearest to it.
  std::vector<Pair> near_pairs() const {
    std::vector<Pair> pairs;
    std::vector<std::pair<float, Id>> others;
    for (const auto& [id, piece] : pieces_) {
      others.clear();
      for (const auto& [other_id, other] : pieces_) {
        const float apart = gap_between(piece.box, other.box) + 0.1f * length(piece.box.centre() - other.box.centre());
        if (other_id != id) others.emplace_back(apart, other_id);
      }
      const auto last = others.begin() + std::min(kNeighbours, others.size());
      std::nth_element(others.begin(), last, others.end());
      for (auto other = others.begin(); other != last; ++other) pairs.emplace_back(std::minmax(id, other->second));
    }
    std::sort(pairs.begin(), pairs.end());
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
  }

  // The near pairs, those first whose joining costs least.
  std::vector<std::pair<Pair, Union>> cheapest_unions() {
    const std::vector<Pair> pairs = near_pairs();
    std::vector<std::pair<Pair, Union>> found(pairs.size());
    tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
      if (const auto known = unions_.find(pairs[i]); known != unions_.end())
        return static_cast<void>(found[i] = *known);
      const Piece &a = pieces_.at(pairs[i].first), &b = pieces_.at(pairs[i].second);
      std::vector<Vec3> points = a.extremes;
      points.insert(points.end(), b.extremes.begin(), b.extremes.end());
      const auto [misfit, fits] = judge(points);
      found[i] = {pairs[i], {misfit.cost - a.misfit.cost - b.misfit.cost, fits}};
    });
    unions_ = {found.begin(), found.end()};
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& a, const auto& b) { return a.second.added_cost < b.second.added_cost; });
    return found;
  }

  Patches patches_of(Pair pair) const {
    return Patches::joined(pieces_.at(pair.first).patches, pieces_.at(pair.second).patches, search_.mesh);
  }
  bool exists(Pair pair) const { return pieces_.contains(pair.first) && pieces_.contains(pair.second); }
  void remove(Pair pair) { pieces_.erase(pair.first), pieces_.erase(pair.second); }
  void join(Pair pair) {
    add(piece_of(patches_of(pair)));
    remove(pair);
  }
  bool all_fit() const {
    return std::all_of(pieces_.begin(), pieces_.end(), [](const auto& entry) { return entry.second.fits; });
  }

  // Down to the cap, and on as long as the tolerance is met.
  void join_while_possible() {
    for (std::size_t before = 0; before != pieces_.size();) {
      before = pieces_.size();
      const bool over = before > goal_.max_pieces;
      if (!over && !all_fit()) return;
      std::size_t joins_left = 1 + before / 64;  // finding the pairs again after each would be quadratic
      for (const auto& [pair, joined] : cheapest_unions()) {
        if (!exists(pair) || !(joined.fits || pieces_.size() > goal_.max_pieces)) continue;
        join(pair);
        if (--joins_left == 0) break;
      }
    }
  }

  std::optional<std::array<Piece, 2>> halves_of(const Patches& patches, std::span<const HullPlane> hints) {
    Split split = best_split(patches, SplitGoal::kBestFit, hints, search_);
    work_ += split.work + 1000;
    if (split.halves[1].size() == 0) return std::nullopt;
    return std::array{piece_of(std::move(split.halves[0])), piece_of(std::move(split.halves[1]))};
  }

  // False once nothing is left to try.
  bool improve() {
    const bool recut = recut_worst_pair();
    return trade() || recut;
  }

  // Joins two neighbours and cuts them anew. False once every pair has been tried.
  bool recut_worst_pair() {
    std::optional<Pair> best;
    float most_promise = 0;
    for (const auto& [pair, joined] : cheapest_unions()) {
      const Piece &a = pieces_.at(pair.first), &b = pieces_.at(pair.second);
      const float cost = a.misfit.cost + b.misfit.cost;
      const float promise = cost * cost / (cost + std::max(0.f, joined.added_cost));
      if (promise > most_promise && gap_between(a.box, b.box) < 0.02f && !recut_.contains(pair))
        most_promise = promise, best = pair;
    }
    if (!best) return false;
    recut_.insert(*best);
    const Piece &a = pieces_.at(best->first), &b = pieces_.at(best->second);
    const Vec3 apart = normalized(b.box.centre() - a.box.centre());
    float a_reach = -kInfinity, b_reach = kInfinity;
    for (const Vec3 point : a.extremes) a_reach = std::max(a_reach, dot(point, apart));
    for (const Vec3 point : b.extremes) b_reach = std::min(b_reach, dot(point, apart));
    auto halves = halves_of(patches_of(*best), std::array{HullPlane{apart, (a_reach + b_reach) / 2}});
    if (!halves) return true;
    auto& [first, second] = *halves;
    if (first.misfit.cost + second.misfit.cost > 0.98f * (a.misfit.cost + b.misfit.cost) ||
        (a.fits && b.fits && !(first.fits && second.fits) && all_fit()))
      return true;
    remove(*best);
    recut_.emplace(next_id_, next_id_ + 1);
    for (Piece& half : *halves) add(std::move(half));
    return true;
  }

  // Splits a poor piece, if joining two others costs less than that gains.
  bool trade() {
    if (all_fit()) return false;
    std::optional<Id> worst;
    for (const auto& [id, piece] : pieces_) {
      if (!piece.fits && !traded_.contains(id) && (!worst || piece.misfit.cost > pieces_.at(*worst).misfit.cost))
        worst = id;
    }
    if (!worst) return false;
    traded_.insert(*worst);
    const bool has_room = pieces_.size() < goal_.max_pieces;
    if (!has_room &&
        (pieces_.size() < 2 || cheapest_unions().front().second.added_cost > pieces_.at(*worst).misfit.cost))
      return true;
    auto halves = halves_of(pieces_.at(*worst).patches, {});
    if (!halves) return true;
    Piece whole = take(*worst);
    const float gain = whole.misfit.cost - (*halves)[0].misfit.cost - (*halves)[1].misfit.cost;
    const Pair added{next_id_, next_id_ + 1};
    for (Piece& half : *halves) add(std::move(half));
    if (has_room) return true;
    if (const auto [pair, joined] = cheapest_unions().front();
        pair != added && joined.added_cost < gain - 0.02f * whole.misfit.cost) {
      join(pair);
    } else {
      remove(added);
      pieces_.emplace(*worst, std::move(whole));
    }
    return true;
  }

  const Search& search_;
  const PartitionGoal& goal_;
  const Progress& progress_;
  std::map<Id, Piece> pieces_;
  Id next_id_ = 0;
  std::map<Pair, Union> unions_;
  std::set<Pair> recut_;
  std::set<Id> traded_;
  std::size_t work_ = 0;
};

}  // namespace

std::vector<std::vector<Vec3>> partition(const Search& search, const PartitionGoal& goal, const Progress& progress) {
  return Partition(search, goal, progress).run();
}

}  // namespace groundwork::shapes
