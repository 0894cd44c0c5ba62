// A pose is a Transform that turns, moves and scales evenly.
#pragma once

#include <span>

#include "groundwork/align/align.h"

namespace groundwork::align {

// The least-squares pose, by Umeyama's method. Empty if the pairs lie on one line.
std::optional<Transform> pose_through(std::span<const PointPair> pairs, bool finds_scale);

// The root mean square of the distances between where two poses put a sample of the points.
float distance_between(const Transform& a, const Transform& b, std::span<const Vec3> points);

// A linear least-squares problem for a small change of pose, about a centre.
class PoseStep {
 public:
  PoseStep(Vec3 centre, float radius, bool finds_scale) : centre_(centre), radius_(radius), finds_scale_(finds_scale) {}

  // Asks that dot(direction, the motion of `point`) be `gap`, after `facing` times a change of the standoff is added to
  // it.
  void add(Vec3 point, Vec3 direction, float gap, float weight, float facing = 0);

  // What nothing holds stays as it is. `gain` lengthens the step.
  struct Solution {
    Transform motion;
    float standoff;
  };
  Solution solved(double gain) const;
  // The change that is held least, sized to move points by about `distance`.
  Transform loosest(double distance) const;

 private:
  static constexpr int kUnknowns = 8;  // translation, rotation and scale as motions at the radius, and standoff
  using Change = std::array<double, kUnknowns>;
  Transform pose_of(const Change& change) const;

  Vec3 centre_;
  float radius_;
  bool finds_scale_;
  std::array<Change, kUnknowns> products_{};
  Change pulls_{};
};

}  // namespace groundwork::align
