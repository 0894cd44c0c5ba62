// Balls and crates on a mesh, in Bullet.
#pragma once

#include <memory>

#include "groundwork/mesh/mesh.h"

namespace groundwork::test {

enum class Prop { kBall, kCrate };

// The worst that happened in one sixtieth of a second, to a prop that set out at 2 m/s.
struct Ride {
  float hop_m_s = 0;  // upward speed gained
  float swerve_degrees = 0;
  float slowing = 0;  // as a share of its speed
  Vec3 end;           // of its centre; the ride ends at the first kick

  // On a smooth floor, even one that slopes, these are all close to 0.
  bool is_kicked() const { return hop_m_s > 0.2f || swerve_degrees > 3 || slowing > 0.15f; }
};

// A mesh in Z-up metres, with its inner edges smoothed as games do it.
class RollingWorld {
 public:
  explicit RollingWorld(const Mesh& mesh);
  ~RollingWorld();

  // How far, up to 3 m, a prop could go from the floor under a point before it met furniture, a step or an edge.
  float clear_run_m(Vec3 over, Vec3 heading, float highest_bump_m) const;
  // From the floor under a point.
  Ride ride(Prop prop, Vec3 over, Vec3 heading, float distance_m);

 private:
  struct Bullet;
  std::unique_ptr<Bullet> bullet_;
};

}  // namespace groundwork::test
