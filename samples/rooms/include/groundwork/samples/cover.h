// Parts for splat scenes whose true surface is known.
#pragma once

#include "groundwork/core/random.h"
#include "groundwork/mesh/mesh.h"
#include "groundwork/splat/splats.h"

namespace groundwork::samples {

// How splats lie on a surface. With the defaults, it stops about 98 % of the light.
struct Coating {
  float spacing_m = 0.05f;     // between neighbours; a splat's sigma along the surface is about 0.75 of it
  float thickness_m = 0.002f;  // sigma across the surface
  float opacity = 0.85f;
  float noise_m = 0.003f;  // how far a splat may lie off the surface
  float variety = 0.25f;   // sizes differ by up to this share, and opacities by half of it
  Vec3 colour{0.7f, 0.7f, 0.7f};
};

// `u` and `v` are its sides, at right angles. It faces cross(u, v).
struct Quad {
  Vec3 corner, u, v;
};

// The six faces, facing outwards, or inwards for a room.
enum class Facing { kOutwards, kInwards };
std::array<Quad, 6> faces_of(const Box& box, Facing facing = Facing::kOutwards);

Mesh mesh_of(const Quad& quad);
Mesh mesh_of(const Box& box, Facing facing = Facing::kOutwards);

// `colour` is RGB from 0 to 1.
void add_splat(Splats& splats, Vec3 mean, Vec3 sigma, Quat rotation, float opacity, Vec3 colour);

// These add splats whose third axis is the surface's normal. Along the edges of quads and boxes they get narrower, as
// in a trained scene; on a mesh they overhang the edges by about their spacing.
void cover(Splats& splats, const Quad& quad, const Coating& coating, Random& random);
void cover(Splats& splats, const Box& box, const Coating& coating, Random& random);
void cover(Splats& splats, const Mesh& mesh, const Coating& coating, Random& random);

// Huge soft splats on a sphere: sky above its centre in +z, and fields below.
void add_sky_dome(Splats& splats, Vec3 centre, float radius_m, Random& random);

// Turns and scales a scene about the origin, to try other frames. Harmonics are left as they are.
Splats turned(Splats splats, Quat rotation, float scale = 1);

}  // namespace groundwork::samples
