#include "simplify/tangle.h"

#include "groundwork/core/components.h"
#include "groundwork/core/lists.h"
#include "groundwork/geometry/boxes.h"
#include "parallel.h"

namespace groundwork::collide {

Tangle::Tangle(Simplifiable& tangled)
    : surface(tangled),
      mesh(tangled.mesh),
      fans(mesh),
      tree(mesh),
      rounding_m(kRoundingShare * largest(bounds(mesh).size())) {}

std::span<std::uint32_t> Tangle::gather(const Box& box, std::uint32_t but_at, Scratch& scratch) const {
  const std::span<std::uint32_t> found = tree.near(widened(box, rounding_m), scratch.found);
  std::size_t count = 0;
  for (const std::uint32_t t : found) {
    const Triangle& corners = mesh.triangles[t];
    found[count] = t;
    count += static_cast<int>(!Fans::is_gone(corners)) & static_cast<int>(corners[0] != but_at) &
             static_cast<int>(corners[1] != but_at) & static_cast<int>(corners[2] != but_at);
  }
  scratch.near.keep_first(0);
  for (const std::uint32_t t : found.first(count)) scratch.near.add(placed(mesh, mesh.triangles[t]));
  return found.first(count);
}

std::span<const std::uint32_t> Tangle::crossed_by(std::uint32_t t, Scratch& scratch) const {
  if (Fans::is_gone(mesh.triangles[t])) return {};
  const PlacedTriangle triangle = placed(mesh, mesh.triangles[t]);
  const std::span<std::uint32_t> near = gather(triangle.box(), kNoVertex, scratch);
  std::size_t count = 0;
  for (const TriangleBatch::Crossing& crossing : scratch.near.crossings(triangle, rounding_m))
    near[count++] = near[crossing.member];
  return near.first(count);
}

void Tangle::keep_crossing(std::vector<std::uint32_t>& triangles) const {
  constexpr std::uint32_t kClear = ~0u;
  sort_uniquely(triangles);
  parallel_ranges(triangles.size(), 256, [&](std::size_t begin, std::size_t end) {
    Scratch scratch;
    for (std::size_t i = begin; i < end; ++i)
      triangles[i] = crossed_by(triangles[i], scratch).empty() ? kClear : triangles[i];
  });
  std::erase(triangles, kClear);
}

}  // namespace groundwork::collide
