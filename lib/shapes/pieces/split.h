#pragma once

#include "distance_field.h"
#include "patches.h"

namespace groundwork::shapes {

// What the search for pieces works with. Its unit of length is the size of a prop.
struct Search {
  const Mesh& mesh;
  const SignedDistanceField& sdf;
  std::size_t max_vertices;
};

enum class SplitGoal {
  kHeadway,  // more splits will follow, so halves of like size are worth something
  kHaste,    // likewise, from a few trials
  kBestFit,
};

struct Split {
  std::array<Patches, 2> halves;  // one is empty if there is nothing to split
  std::size_t work = 0;           // about the points that were handled
};

// The plane, or the loose part, that leaves the two hulls that fit best. `hints` are planes worth trying.
Split best_split(const Patches& patches, SplitGoal goal, std::span<const HullPlane> hints, const Search& search);

}  // namespace groundwork::shapes
