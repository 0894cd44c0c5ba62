// Any two rooms can be laid floor on floor and wall on wall, so a pose is judged by what is not a plane.
#pragma once

#include "cloud.h"
#include "groundwork/align/align.h"

namespace groundwork::align {

struct JudgedCloud {
  explicit JudgedCloud(Cloud from);

  Cloud cloud;
  NeighbourGrid surroundings;  // reaches kNearVoxels
  std::vector<float> detail;   // for each point: 0 in a plane, and up to 1 where its surroundings are anything else
};

// From at most `points` of each cloud. All but the lock, which takes longer.
Fit measure_fit(const JudgedCloud& moving, const JudgedCloud& fixed, const Transform& pose, std::size_t points);

// Higher for a pose that is more likely the true one.
float merit_of(const Fit& fit);

}  // namespace groundwork::align
