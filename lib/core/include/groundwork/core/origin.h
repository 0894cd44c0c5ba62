// Survey data lies millions of metres from zero, where floats are 25 cm apart. It is read in double precision, and kept
// as floats about a local origin: a stored position is the local one plus the origin.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// A point in double precision.
struct Origin {
  double x = 0, y = 0, z = 0;

  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr bool is_zero() const { return x == 0 && y == 0 && z == 0; }

  constexpr Vec3 local(Origin stored) const {
    return {static_cast<float>(stored.x - x), static_cast<float>(stored.y - y), static_cast<float>(stored.z - z)};
  }
  constexpr Origin stored(Vec3 local) const { return {x + local.x, y + local.y, z + local.z}; }

  friend constexpr bool operator==(const Origin&, const Origin&) = default;
};

constexpr Origin operator-(Origin a, Origin b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Origin operator-(Origin a) { return Origin{} - a; }

// A round point among `count` points, of which it asks for a sample. It is 0 along each axis on which floats hold them
// to half a millimetre, or on which they spread too widely for an origin to help.
Origin origin_for(std::size_t count, const std::function<Origin(std::size_t)>& point_at, double metres_per_unit = 1);

// From local coordinates to stored ones.
Transform translation_by(Origin origin);

Origin transformed(Origin point, const Transform& transform);

// "500000, 4000000, 0".
std::string to_text(Origin origin);

}  // namespace groundwork
