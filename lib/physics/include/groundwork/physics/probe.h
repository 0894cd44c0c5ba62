// Collision as hair and cloth solvers see it: the simple shapes nearby, out of which spheres and capsules are pushed.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "groundwork/physics/body.h"

namespace groundwork {

struct PlacedBody {
  const Body* body = nullptr;  // valid, and unchanged while it is gathered
  Transform placement;         // may turn, move and scale evenly
};

// What a hull acts as.
enum class HullMode { kPlanes, kBox, kSphere, kNone };

// Where the ground comes from: a ray down from the centre, which also meets triangle meshes; `ground_hit`; or nowhere.
enum class GroundMode { kRay, kSupplied, kAbsent };

struct GroundHit {
  Vec3 point, normal;
};

struct GatherSettings {
  float radius_m = 2;  // also the length of the ray, and half the side of the ground
  float interval_s = 0.2f;
  std::vector<std::string> object_types{"WorldStatic", "WorldDynamic"};
  std::string channel = "Pawn";  // the probes' own: only bodies that block it in queries are gathered
  HullMode hulls = HullMode::kPlanes;
  std::size_t max_planes = 64;  // a hull of more acts as its box
  Vec3 up{0, 0, 1};
  GroundMode ground = GroundMode::kRay;
  GroundHit ground_hit;
  float ground_thickness_m = 0.1f;
};

struct GatheredShape {
  std::size_t body = 0, shape = 0;  // indices
  ShapeGeometry geometry;           // as it acts, in the world
};

// A sphere if the ends are equal, and else a capsule.
struct Probe {
  Vec3 from, to;
  float radius = 0;  // above 0
};

struct PushedProbe {
  Probe probe;
  bool touched = false;
  bool is_free = true;  // false if no way out was found within the radius
};

// Any number of probes may share one, on any number of threads between updates.
class Gathering {
 public:
  // Throws kUsage for settings out of range.
  explicit Gathering(GatherSettings settings = {});
  Gathering(Gathering&&) noexcept;
  Gathering& operator=(Gathering&&) noexcept;
  ~Gathering();

  // Call it every step. It gathers anew the first time, once the interval has passed, and if `world` holds other
  // bodies; between those, the shapes follow their placements. Returns whether it gathered.
  bool update(std::span<const PlacedBody> world, Vec3 centre, double time_s);
  // Gathers now, such as after a teleport.
  void gather(std::span<const PlacedBody> world, Vec3 centre, double time_s);
  // For a solver that knows its ground, or that it has none.
  void set_ground(std::optional<GroundHit> hit);

  const std::vector<GatheredShape>& shapes() const;
  // A thin box, whose top holds the hit.
  const std::optional<BoxShape>& ground() const;

  // The distance to the nearest shape; negative if the probe is inside one.
  float clearance(const Probe& probe) const;
  // Moves the probe out, without turning it. These throw kUsage for one that is not finite, or has no radius.
  PushedProbe push_out(const Probe& probe) const;
  // Moves it by `motion`, sliding along what it meets, so that it can't pass through a thin wall.
  PushedProbe sweep(const Probe& probe, Vec3 motion) const;

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace groundwork
