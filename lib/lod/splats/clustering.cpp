#include "splats/clustering.h"

#include <tbb/parallel_for.h>

#include <bit>

#include "groundwork/splat/order.h"
#include "splats/body.h"
#include "splats/pairs.h"

namespace groundwork::lod {
namespace {

constexpr std::size_t kBatchSize = 4096;
// Of the pairs found in a round. The others wait for better partners.
constexpr double kShareMerged = 0.45;

// Orders by cost, and ties by the pair's place in the round.
std::uint64_t rank_of(const Pair& pair, std::size_t place) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(pair.cost)} << 32 | place;
}

template <typename List>
std::vector<std::size_t> starts_of(const std::vector<List>& lists) {
  std::vector<std::size_t> starts{0};
  for (const List& list : lists) starts.push_back(starts.back() + list.size());
  return starts;
}

}  // namespace

Clustering::Clustering(const Splats& input)
    : input_(input),
      unit_(std::exp2(std::round(std::log2(typical_sigma(input))))),
      count_(input.size()),
      batches_((count_ + kBatchSize - 1) / kBatchSize),
      harmonics_(input.sh) {
  const std::vector<std::uint32_t> order = morton_order(input.means);
  // Splats crowd where the cameras were, and viewers go where the cameras went. So a sky, for all its area, counts
  // little.
  std::vector<Vec3> viewers;
  for_sample(input, 128, [&](std::size_t i) { viewers.push_back(cluster_of(input, order[i], unit_).mean); });
  const float nearest = std::clamp(0.05f * length(body_of(input).size() / unit_), 1.f, 1e8f),
              squared = nearest * nearest;
  const auto prominence_at = [&](Vec3 point) {
    float sum = 0;
    for (const Vec3 viewer : viewers) sum += squared / (squared + dot(point - viewer, point - viewer));
    return sum;
  };
  tbb::parallel_for(std::size_t{0}, batches_.size(), [&](std::size_t index) {
    Batch& batch = batches_[index];
    batch.resize(std::min(kBatchSize, count_ - index * kBatchSize));
    float prominence = 0;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      batch[i] = cluster_of(input, order[index * kBatchSize + i], unit_);
      if (i % 16 == 0) prominence = prominence_at(batch[i].mean);
      batch[i].prominence = prominence;
    }
  });
}

void Clustering::join_small_batches() {
  std::vector<Batch> joined;
  for (Batch& batch : batches_) {
    if (joined.empty() || joined.back().size() + batch.size() > kBatchSize) {
      joined.push_back(std::move(batch));
    } else {
      joined.back().insert(joined.back().end(), batch.begin(), batch.end());
    }
  }
  batches_ = std::move(joined);
}

void Clustering::merge(Cluster& into, Cluster& other) {
  into = merged(into, other);
  other.members = 0;
  const std::size_t per_splat = input_.sh_per_splat();
  for (std::size_t k = 0; k < per_splat; ++k) {
    Vec3& coefficient = harmonics_[into.splat * per_splat + k];
    coefficient += (harmonics_[other.splat * per_splat + k] - coefficient) * (other.mass / into.mass);
  }
}

std::size_t Clustering::merge_some(std::size_t fewest, float largest_error) {
  join_small_batches();
  std::vector<std::vector<Pair>> pairs(batches_.size());
  tbb::parallel_for(std::size_t{0}, batches_.size(), [&](std::size_t index) {
    const Batch& batch = batches_[index];
    pairs[index] = find_pairs(batch, round_);
    if (largest_error == kInfinity) return;
    std::erase_if(pairs[index], [&](const Pair& pair) {
      return unit_ * std::sqrt(merged(batch[pair.first], batch[pair.second]).moved_squared) > largest_error;
    });
  });
  ++round_;

  const std::vector<std::size_t> starts = starts_of(pairs);
  std::vector<std::uint64_t> ranks;
  ranks.reserve(starts.back());
  for (const std::vector<Pair>& list : pairs) {
    for (const Pair& pair : list) ranks.push_back(rank_of(pair, ranks.size()));
  }
  const std::size_t merges =
      std::min(count_ - fewest, static_cast<std::size_t>(std::ceil(kShareMerged * static_cast<double>(ranks.size()))));
  if (merges == 0) return 0;
  std::nth_element(ranks.begin(), ranks.begin() + static_cast<std::ptrdiff_t>(merges - 1), ranks.end());

  tbb::parallel_for(std::size_t{0}, batches_.size(), [&](std::size_t index) {
    Batch& batch = batches_[index];
    std::size_t place = starts[index];
    for (const Pair& pair : pairs[index]) {
      if (rank_of(pair, place++) <= ranks[merges - 1]) merge(batch[pair.first], batch[pair.second]);
    }
    std::erase_if(batch, [](const Cluster& cluster) { return cluster.members == 0; });
  });
  count_ -= merges;
  return merges;
}

Splats Clustering::splats() const {
  const std::size_t per_splat = input_.sh_per_splat();
  Splats splats{std::vector<Vec3>(count_),
                std::vector<Vec3>(count_),
                std::vector<Quat>(count_),
                std::vector<float>(count_),
                std::vector<Vec3>(input_.dc.empty() ? 0 : count_),
                input_.sh_degree,
                std::vector<Vec3>(count_ * per_splat)};
  const std::vector<std::size_t> starts = starts_of(batches_);
  tbb::parallel_for(std::size_t{0}, batches_.size(), [&](std::size_t index) {
    std::size_t i = starts[index];
    for (const Cluster& cluster : batches_[index]) {
      if (cluster.members > 1) {
        store(cluster, unit_, splats, i);
      } else {
        splats.means[i] = input_.means[cluster.splat];
        splats.sigmas[i] = input_.sigmas[cluster.splat];
        splats.rotations[i] = input_.rotations[cluster.splat];
        splats.opacities[i] = input_.opacities[cluster.splat];
        if (!splats.dc.empty()) splats.dc[i] = cluster.dc;
      }
      std::copy_n(harmonics_.data() + cluster.splat * per_splat, per_splat, splats.sh.data() + i * per_splat);
      ++i;
    }
  });
  return splats;
}

float Clustering::error() const {
  std::vector<float> moved;
  const std::size_t stride = input_.size() / 65536 + 1;
  std::size_t passed = 0;
  for (const Batch& batch : batches_) {
    for (const Cluster& cluster : batch) {
      for (passed += cluster.members; passed >= stride; passed -= stride) moved.push_back(cluster.moved_squared);
    }
  }
  return unit_ * std::sqrt(quantile(std::move(moved), 0.9f));
}

}  // namespace groundwork::lod
