#include "simplify/collapse_candidates.h"

#include "tuning.h"
#include "wide.h"

namespace groundwork::collide {

GROUNDWORK_WIDE void plan_collapses(const Vec3* positions, const VertexQuadric* quadrics, std::uint32_t vertex,
                                    std::span<const std::uint32_t> others, CollapseCandidate* candidates) {
  const Vec3 here = positions[vertex];
  const Quadric<float> own = quadrics[vertex];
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
    const auto part = [&](float VertexQuadric::*member) {
      return column([member](const Vec3&, const VertexQuadric& q) { return q.*member; });
    };
    const auto place = [&](int axis) {
      return column([axis](const Vec3& at, const VertexQuadric&) { return at[axis]; });
    };
    using Q = VertexQuadric;
    const Lanes xx = part(&Q::xx), xy = part(&Q::xy), xz = part(&Q::xz), yy = part(&Q::yy), yz = part(&Q::yz),
                zz = part(&Q::zz);
    const Lanes qx = part(&Q::x), qy = part(&Q::y), qz = part(&Q::z), constants = part(&Q::constant);
    const Lanes x = place(0), y = place(1), z = place(2);
    Lanes to_x, to_y, to_z, costs;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kCandidateLanes; ++i) {
      const Vec3 there{x[i], y[i], z[i]}, edge = there - here, middle = here + edge * 0.5f;
      Quadric<float> joint = own, other{xx[i], xy[i], xz[i], yy[i], yz[i], zz[i], qx[i], qy[i], qz[i], constants[i]};
      joint.move_by(middle - here);
      other.move_by(middle - there);
      joint += other;
      const Vec3 offset = joint.least(kCollapsePull), to = middle + offset;
      to_x[i] = to.x, to_y[i] = to.y, to_z[i] = to.z;
      // Where there is no error, short edges go first, which keeps triangles stout.
      costs[i] = (joint.at(offset) + 1e-6f * joint.weight() * dot(edge, edge)) / kPatchEdges2;
    }
    for (std::size_t i = 0; i < kCandidateLanes; ++i) candidates[i] = {{to_x[i], to_y[i], to_z[i]}, costs[i]};
  }
}

}  // namespace groundwork::collide
