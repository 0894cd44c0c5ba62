#pragma once

#include <span>
#include <vector>

#include "groundwork/convex/shape.h"
#include "groundwork/mesh/corners.h"

namespace groundwork::shapes {

// Part of a mesh's surface, as convex polygons that each lie in one of its triangles.
class Patches {
 public:
  Patches() = default;
  explicit Patches(const Mesh& mesh);

  std::size_t size() const { return sources_.size(); }
  std::span<const Vec3> polygon(std::size_t i) const { return {&corners_[starts_[i]], starts_[i + 1] - starts_[i]}; }
  const std::vector<Vec3>& corners() const { return corners_; }

  Mesh triangles() const;

  // Below the plane, and above it.
  std::array<Patches, 2> cut(const HullPlane& plane) const;
  // Without what is below all of the planes. A polygon that doesn't face as the first does, to within `least_cosine`,
  // goes whole or stays whole.
  Patches outside(std::span<const HullPlane> planes, float least_cosine) const;
  // `group_of` has a number below `groups` for each polygon.
  std::vector<Patches> grouped(std::span<const std::uint32_t> group_of, std::size_t groups) const;
  // Makes triangles of `mesh` whole again where it can, so that repeated cuts don't grind them to dust.
  static Patches joined(const Patches& a, const Patches& b, const Mesh& mesh);

 private:
  void add(std::uint32_t source, std::span<const Vec3> polygon);

  std::vector<std::uint32_t> sources_;  // rising
  std::vector<std::uint32_t> starts_{0};
  std::vector<Vec3> corners_;
};

// The normal, with a length of twice the area.
Vec3 area_normal(std::span<const Vec3> polygon);

// The distinct corners and edges of some patches.
struct Wire {
  explicit Wire(const Patches& patches);

  std::vector<Vec3> points;
  std::vector<std::array<std::uint32_t, 2>> edges;
  // Patches that share corners form a part.
  std::vector<std::uint32_t> part_of_point, part_of_polygon;
  std::size_t parts = 0;
};

}  // namespace groundwork::shapes
