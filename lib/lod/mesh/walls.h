#pragma once

#include "groundwork/core/groups.h"
#include "mesh/surface.h"

namespace groundwork::lod {

// A corner of a face: three times the face's number, plus the corner's.
using Corner = std::uint32_t;

// A roughly rectangular gap in a wall: a hole, as for a window, or a notch in one of its sides, as for a door.
struct Opening {
  std::vector<Corner> rim;        // of the wall's faces
  std::vector<Triangle> filling;  // of those corners; it faces as the wall does
  Box box;                        // in the wall's frame
  bool is_notch = false;
};

// A large flat region with openings.
struct Wall {
  std::uint32_t region = 0;
  Transform to_wall;  // x and y run along its edges, and z points out of it
  std::vector<Opening> openings;
};

// A region is a set of neighbouring faces of one primitive, in one plane and of one colour. It is named after its
// first.
struct Regions {
  explicit Regions(const Surface& surface);

  Groups fans;  // by point: its faces
  std::vector<std::uint32_t> of_face;
  Groups faces;  // by region
};

// The largest come first.
std::vector<Wall> find_walls(const Surface& surface, const Regions& regions);

// Of a box in a wall's frame.
inline float area_of(const Box& box) { return box.size().x * box.size().y; }

// `start` is in the wall's frame.
inline Ray ray_at_wall(const Transform& from_wall, Vec3 start, float reach) {
  return {from_wall.point(start), from_wall.vector({0, 0, -1}), reach};
}

inline std::uint32_t point_at(const Surface& surface, Corner corner) {
  return surface.faces[corner / 3].points()[corner % 3];
}

}  // namespace groundwork::lod
