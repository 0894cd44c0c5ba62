#include "simplify/collapse_candidates.h"

#include "tuning.h"
#include "wide.h"

namespace groundwork::collide {

GROUNDWORK_WIDE void plan_collapses(const Vec3* positions, const Quadric* quadrics, std::uint32_t vertex,
                                    std::span<const std::uint32_t> others, CollapseCandidate* candidates) {
  const Vec3 here = positions[vertex];
  const Quadric own = quadrics[vertex];
  for (std::size_t first = 0; first < others.size(); first += kCandidateLanes, candidates += kCandidateLanes) {
    // Columns, so that the compiler works on all lanes at once. Spare lanes repeat the last.
    using Lanes = std::array<float, kCandidateLanes>;
    const auto column = [&](const auto& value_of) {
      Lanes values;
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < kCandidateLanes; ++lane) {
        const std::uint32_t other = others[std::min(first + lane, others.size() - 1)];
        values[lane] = value_of(positions[other], quadrics[other]);
      }
      return values;
    };
    const auto part = [&](float Quadric::*member) {
      return column([member](const Vec3&, const Quadric& q) { return q.*member; });
    };
    const auto slope = [&](int axis) {
      return column([axis](const Vec3&, const Quadric& q) { return q.slope[axis]; });
    };
    const auto place = [&](int axis) { return column([axis](const Vec3& at, const Quadric&) { return at[axis]; }); };
    const Lanes xx = part(&Quadric::xx), xy = part(&Quadric::xy), xz = part(&Quadric::xz), yy = part(&Quadric::yy),
                yz = part(&Quadric::yz), zz = part(&Quadric::zz), errors = part(&Quadric::error),
                areas = part(&Quadric::area), slope_x = slope(0), slope_y = slope(1), slope_z = slope(2), x = place(0),
                y = place(1), z = place(2);
    Lanes to_x, to_y, to_z, costs;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kCandidateLanes; ++i) {
      const Vec3 there{x[i], y[i], z[i]}, edge = there - here, middle = here + edge * 0.5f;
      Quadric joint = own, other{xx[i],     xy[i],    xz[i], yy[i], yz[i], zz[i], {slope_x[i], slope_y[i], slope_z[i]},
                                 errors[i], areas[i], {}};
      joint.move_by(middle - here);
      other.move_by(middle - there);
      joint.add(other);
      const Vec3 offset = joint.best_offset(kCollapsePull), to = middle + offset;
      const float error = joint.error_at(offset);
      to_x[i] = to.x, to_y[i] = to.y, to_z[i] = to.z;
      // Where there is no error, short edges go first, which keeps triangles stout.
      costs[i] =
          ((error > 0 ? error : 0) + 1e-6f * joint.weight() * dot(edge, edge)) / std::sqrt(joint.area * kPatchEdges2);
    }
    for (std::size_t i = 0; i < kCandidateLanes; ++i) candidates[i] = {{to_x[i], to_y[i], to_z[i]}, costs[i]};
  }
}

}  // namespace groundwork::collide
