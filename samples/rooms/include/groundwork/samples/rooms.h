// The sample scene: a living room and a tall hall, +z up, in metres, with the floor at z = 0.
#pragma once

#include <cstdint>
#include <vector>

#include "groundwork/mesh/mesh.h"
#include "groundwork/splat/splats.h"

namespace groundwork::samples {

// Points lie on the surface that one would stand on, unless they say otherwise.
struct RoomsLandmarks {
  Vec3 living_room, hall;  // clear floor in each
  Vec3 door;               // the middle of the threshold; one walks through along x
  float door_width_m = 0, door_height_m = 0;
  Vec3 stair_foot, stair_top;  // the floor before the first step, and the landing after the last
  Vec3 ramp_foot, ramp_middle, ramp_top;
  Vec3 table_top;
  Box thin_wall;               // thin along x, free-standing
  Vec3 window;                 // the middle of the opening, which looks along -y at the sky dome
  Box interior;                // around both rooms
  std::vector<Vec3> floaters;  // in mid-air
};

struct Rooms {
  Splats splats;  // with base colours
  Mesh truth;     // every surface that can be seen from inside, facing free space; open only at the window
  RoomsLandmarks landmarks;
};

// About 150,000 splats. `coarseness` multiplies their size: 2 gives under a third as many, for quick tests.
// The seed moves the splats, but not the truth or the landmarks.
Rooms make_rooms(std::uint64_t seed = 1, float coarseness = 1);

}  // namespace groundwork::samples
