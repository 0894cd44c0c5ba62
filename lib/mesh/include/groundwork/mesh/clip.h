#pragma once

#include <variant>
#include <vector>

#include "groundwork/mesh/mesh.h"

// Positions and lengths here are in the coordinates and unit of the mesh that they are applied to.
namespace groundwork {

struct BoxVolume {
  Vec3 centre;
  Vec3 size;  // whole extents, along the box's own axes
  Quat rotation;
};

struct SphereVolume {
  Vec3 centre;
  float radius = 0;
};

struct CylinderVolume {
  Vec3 from, to;  // the centres of its ends
  float radius = 0;
};

using Volume = std::variant<BoxVolume, SphereVolume, CylinderVolume>;

// What lies on the side that the normal points to is removed.
struct SectionPlane {
  Vec3 point;
  Vec3 normal;
};

// A point stays if it is in any `keep` volume (or there are none), in no `remove` volume, and behind every section.
struct Clips {
  std::vector<Volume> keep, remove;
  std::vector<SectionPlane> sections;

  bool empty() const { return keep.empty() && remove.empty() && sections.empty(); }
};

// A cut along a sphere or cylinder strays from it by at most this, and by at most 1/400 of the radius.
inline constexpr double kClipToleranceM = 0.0005;

// These throw kUsage for a size, radius, axis or normal that is not above zero, and for what is not finite.
void validate(const Volume& volume);
void validate(const SectionPlane& plane);

// Cuts triangles where they cross a boundary, and leaves the cuts open. Neighbours share their cut vertices, so no
// crack or T-junction appears. The result is welded, has no degenerate triangles, and may be empty. A triangle that
// lies in a flat boundary stays. Without clips the mesh comes back as it was.
Mesh clipped(Mesh mesh, const Clips& clips, double metres_per_unit = 1);

bool contains(const Volume& volume, Vec3 point);
// Whether the clips would leave a point.
bool keeps(const Clips& clips, Vec3 point);

// The volume's closed surface, facing outward. A curved one lies inside the true surface, by under 1 % of the radius.
Mesh surface_of(const Volume& volume);

// Turns about the fixed X, then Y, then Z axis.
Quat rotation_from_degrees(Vec3 degrees);

}  // namespace groundwork
