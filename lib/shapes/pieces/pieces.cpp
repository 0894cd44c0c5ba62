#include "pieces.h"

#include <tbb/parallel_for.h>

#include "groundwork/core/lists.h"
#include "primitives.h"

namespace groundwork::shapes {
namespace {

constexpr float kSlack = 2e-4f;
constexpr std::size_t kNeighbours = 12;

}  // namespace

float gap_between(const Box& a, const Box& b) { return length(max(max(a.min - b.max, b.min - a.max), {})); }

std::pair<Misfit, bool> Pieces::judge(std::span<const Vec3> points) const {
  const Misfit misfit =
      misfit_of_hull(points, search_.max_vertices, kSlack, search_.sdf, goal_.in_haste ? Care::kFair : Care::kThorough);
  if (misfit.worst() <= goal_.tolerance) return {misfit, true};
  return {misfit, goal_.primitives && misfit.worst_bulge <= goal_.tolerance &&
                      primitive_within(goal_.tolerance, points, kSlack, search_.sdf)};
}

Piece Pieces::measured(Patches patches) const {
  Piece piece{{std::move(patches), {}}, {}, {}, false};
  piece.extremes = extreme_points(piece.patches.corners(), kSlack);
  piece.box = box_around(piece.extremes);
  std::tie(piece.misfit, piece.fits) = judge(piece.extremes);
  return piece;
}

Pieces::Id Pieces::add(Piece piece) {
  misfits_ += !piece.fits;
  boxes_.emplace_back(next_id_, piece.box);
  pieces_.emplace(next_id_, std::move(piece));
  return next_id_++;
}

Piece Pieces::take(Id id) {
  for (const Union& stale : unions_of_[id]) unions_.erase(stale);
  unions_of_.erase(id);
  boxes_.erase(
      std::partition_point(boxes_.begin(), boxes_.end(), [id](const auto& entry) { return entry.first < id; }));
  Piece piece = std::move(pieces_.extract(id).mapped());
  misfits_ -= !piece.fits;
  return piece;
}

Patches Pieces::patches_of(Pair pair) const {
  return Patches::joined(pieces_.at(pair.first).patches, pieces_.at(pair.second).patches, search_.mesh);
}

void Pieces::join(Pair pair) {
  add(measured(patches_of(pair)));
  take(pair.first);
  take(pair.second);
}

std::vector<Pieces::Pair> Pieces::new_pairs() {
  std::vector<Pair> pairs;
  std::vector<std::pair<float, Id>> nearest;
  for (auto entry = pieces_.lower_bound(unions_.empty() ? 0 : first_unpaired_); entry != pieces_.end(); ++entry) {
    const Box& box = entry->second.box;
    nearest.clear();
    for (const auto& [id, other] : boxes_) {
      const float farthest = nearest.size() < kNeighbours ? kInfinity : nearest.back().first;
      if (other.min.x - box.max.x > farthest || box.min.x - other.max.x > farthest || id == entry->first) continue;
      const std::pair found{gap_between(box, other) + 0.1f * length(box.centre() - other.centre()), id};
      if (found.first > farthest) continue;
      nearest.insert(std::upper_bound(nearest.begin(), nearest.end(), found), found);
      if (nearest.size() > kNeighbours) nearest.pop_back();
    }
    for (const auto& [apart, id] : nearest) pairs.emplace_back(std::minmax(entry->first, id));
  }
  first_unpaired_ = next_id_;
  sort_uniquely(pairs);
  return pairs;
}

const std::set<Pieces::Union>& Pieces::unions() {
  const std::vector<Pair> pairs = new_pairs();
  std::vector<Union> found(pairs.size());
  tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
    const Piece &a = pieces_.at(pairs[i].first), &b = pieces_.at(pairs[i].second);
    std::vector<Vec3> points = a.extremes;
    points.insert(points.end(), b.extremes.begin(), b.extremes.end());
    const auto [misfit, fits] = judge(points);
    found[i] = {misfit.cost - a.misfit.cost - b.misfit.cost, pairs[i], fits};
  });
  for (const Union& joined : found) {
    unions_.insert(joined);
    for (const Id id : {joined.pair.first, joined.pair.second}) unions_of_[id].push_back(joined);
  }
  return unions_;
}

}  // namespace groundwork::shapes
