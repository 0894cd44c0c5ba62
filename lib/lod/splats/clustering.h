#pragma once

#include <vector>

#include "splats/cluster.h"

namespace groundwork::lod {

// Merges pairs of neighbours in rounds, the cheapest of the whole scene first.
class Clustering {
 public:
  // `input` is not empty, and outlives this.
  explicit Clustering(const Splats& input);

  std::size_t count() const { return count_; }
  // One round. It leaves at least `fewest`, and makes no splat whose members lie further than `largest_error` from it,
  // as a root mean square. Returns the number of merges, which only that limit can bring to 0.
  std::size_t merge_some(std::size_t fewest, float largest_error = kInfinity);

  // Splats that were never merged are as they came.
  Splats splats() const;
  // The distance within which nine in ten of the input's splats stayed.
  float error() const;

 private:
  using Batch = std::vector<Cluster>;  // of neighbours; one thread's work

  void join_small_batches();
  void merge(Cluster& into, Cluster& other);

  const Splats& input_;
  float unit_;
  std::size_t count_;
  std::uint32_t round_ = 0;
  std::vector<Batch> batches_;
  std::vector<Vec3> harmonics_;
};

}  // namespace groundwork::lod
