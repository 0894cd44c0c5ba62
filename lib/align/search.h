// From no guess to a few poses that are right to a fraction of a voxel, each with how well it fits.
#pragma once

#include "fit.h"
#include "pose.h"

namespace groundwork::align {

struct Candidate {
  Transform pose;
  Fit fit;
  std::optional<PoseStep> hold = {};  // how the surfaces hold it
};

class Search {
 public:
  Search(const Surface& moving, const Surface& fixed, bool finds_scale);

  enum class Look {
    kUsual,
    kWider,   // for a scale at which one surface is several times as wide as the other
    kCloser,  // for a small overlap
  };

  // Rough poses, the likeliest first.
  std::vector<Transform> propose(Look look) const;
  // The best that ICP makes of a rough pose.
  Candidate settle(Transform pose, std::span<const PointPair> anchors = {}) const;
  Fit fit_at(const Transform& pose) const;
  // Empty unless ICP, if it is let, changes the scale of a rigid pose.
  std::optional<Fit> fit_at_other_size(const Transform& pose) const;
  // How well two halves of the noisier surface's points agree, at the voxels that the pose is judged by.
  float self_agreement(const Transform& pose) const;
  // The size of the voxels that a pose is judged by, in the fixed surface's unit.
  float voxel_at(const Transform& pose) const;
  bool is_same(const Transform& a, const Transform& b) const;

 private:
  std::array<Cloud, 2> clouds_at(const Transform& pose, float voxels = 1) const;
  Fit judged(std::array<Cloud, 2> clouds, const Transform& pose) const;

  const Surface &moving_, &fixed_;
  bool finds_scale_;
  std::array<Points, 2> samples_;             // of the sharpest points of both
  float moving_voxel_ = 0, fixed_voxel_ = 0;  // to search with
};

}  // namespace groundwork::align
