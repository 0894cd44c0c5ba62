#pragma once

#include "capsule_world.h"

namespace groundwork::walking {

// A kinematic character controller. It knows the triangles that it touches, and nothing of the navigation mesh.
class Character {
 public:
  // How far it walks in a tick, in radii.
  static constexpr float kStrideRadii = 0.4f;

  // Drops it from just above `ground`.
  Character(const CapsuleWorld& world, const Agent& agent, Vec3 ground);

  // Tries a level `stride`: slides along walls, steps up and down, and without support falls instead.
  void tick(Vec3 stride);

  Vec3 foot() const { return state_.foot; }
  bool is_supported() const { return state_.supported; }

 private:
  struct State {
    Vec3 foot;
    // The height of the last contact that was level enough to stand on. Steps are measured from here, so that the
    // capsule's round end doesn't carry it over higher ones, nor up a steep slope.
    float ground_y = 0;
    bool supported = false;
  };

  Vec3 slide(Vec3 foot, Vec3 motion, bool stay_level) const;
  std::optional<State> try_stride(Vec3 stride, float lift) const;
  State resting_on(const Contact& contact, Vec3 foot) const;
  void fall();

  const CapsuleWorld& world_;
  float stride_m_, step_m_, level_cosine_;
  State state_;
  float fall_speed_ = 0;
};

}  // namespace groundwork::walking
