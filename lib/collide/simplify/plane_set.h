#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "groundwork/geometry/plane.h"
#include "groundwork/geometry/quadric.h"

namespace groundwork::collide {

// The planes that a vertex must stay on: one within a wall, two on a crease, and three at a corner.
struct PlaneSet {
  std::array<std::uint32_t, 3> numbers{};
  std::uint32_t count = 0;

  const std::uint32_t* begin() const { return numbers.data(); }
  const std::uint32_t* end() const { return numbers.data() + count; }
  bool has(std::uint32_t plane) const { return std::find(begin(), end(), plane) != end(); }
};

// Nothing if there would be more than three.
std::optional<PlaneSet> joined(PlaneSet a, const PlaneSet& b);

// The plane of a triangle with these corners, if it has one.
std::optional<std::uint32_t> shared_plane(const PlaneSet& a, const PlaneSet& b, const PlaneSet& c);

// The way from `origin` to the point of all the set's planes where a quadric about that origin is least, or to the
// nearest of such points. Nothing if the planes are too nearly parallel to meet in a certain place.
std::optional<Vec3> least_on(const PlaneSet& set, std::span<const Plane> planes, Vec3 origin,
                             const Quadric<float>& quadric = {});

}  // namespace groundwork::collide
