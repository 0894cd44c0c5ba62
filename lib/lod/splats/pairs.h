#pragma once

#include <span>
#include <vector>

#include "splats/cluster.h"

namespace groundwork::lod {

struct Pair {
  float cost;  // finite and not negative: an estimate of the squared error that merging adds to a picture
  std::uint32_t first, second;
};

// Pairs of neighbours that are cheap to merge, none sharing a cluster; at least one if there are two clusters.
// Each `round` looks along another curve through space, and so finds neighbours that the others missed.
std::vector<Pair> find_pairs(std::span<const Cluster> clusters, std::uint32_t round);

}  // namespace groundwork::lod
