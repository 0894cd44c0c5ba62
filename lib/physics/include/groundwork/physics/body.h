// A rigid body: its shapes, and how it behaves. Positions and vectors are in metres, along the axes of its model.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/convex/shape.h"
#include "groundwork/core/frame.h"
#include "groundwork/physics/channels.h"

namespace groundwork {

inline constexpr float kStandardGravity = 9.81f;  // m/s²

enum class Mobility { kStatic, kStationary, kMovable };
std::string_view name_of(Mobility mobility);

// What is absent comes from the body's material, and then from the defaults.
struct PhysicsMaterial {
  static constexpr float kDefaultFriction = 0.6f, kDefaultRestitution = 0;

  std::optional<float> friction, restitution, density_kg_m3;

  friend bool operator==(const PhysicsMaterial&, const PhysicsMaterial&) = default;
};

struct Gravity {
  enum class Kind { kOff, kWorld, kVector, kPoint, kBox };

  Kind kind = Kind::kWorld;
  Vec3 vector_m_s2;                        // for kVector
  Vec3 centre_m;                           // for kPoint and kBox
  Vec3 size_m;                             // for kBox, which lies along the axes
  float strength_m_s2 = kStandardGravity;  // for kPoint and kBox, at any distance

  friend bool operator==(const Gravity&, const Gravity&) = default;
};

// In m/s². A box pulls towards the nearest point of its faces, from inside and from outside.
Vec3 acceleration_at(const Gravity& gravity, Vec3 position, Vec3 up);

struct BodyProperties {
  std::optional<Mobility> mobility;  // if absent, movable for a simulated body, else static
  bool simulate = false;
  bool start_kinematic = false;
  bool start_awake = true;
  bool weld_to_parent = false;

  std::optional<float> mass_kg;  // if absent, from the densities; without any, 1
  Vec3 centre_of_mass_offset_m;
  Vec3 inertia_scale{1, 1, 1};
  PhysicsMaterial material;
  std::map<std::string, PhysicsMaterial> shape_materials;  // by a shape's index, from "0", or by its bone

  Gravity gravity;
  float linear_damping = 0.05f, angular_damping = 0.05f;  // per second: speed falls as exp(-damping * time)
  float max_angular_velocity_deg_s = 3600;
  float sleep_threshold = 0.005f, stabilisation_threshold = 0.001f;  // kinetic energy over mass, in J/kg
  float wake_counter_s = 0.4f;                                       // under the sleep threshold, before it sleeps
  int position_iterations = 8, velocity_iterations = 1;
  std::optional<int> dominance_group;  // 1 to 10
  bool ccd = false;
  bool step_up = true;  // characters may step onto it
  bool always_create_physics_state = false;
  bool contact_events = false, overlap_events = false, sleep_events = false;

  CollisionChoice collision;

  friend bool operator==(const BodyProperties&, const BodyProperties&) = default;
};

Mobility mobility_of(const BodyProperties& properties);

// Without a preset, a simulated body is a PhysicsActor, another movable one BlockAllDynamic, and the rest BlockAll.
std::string_view default_preset(const BodyProperties& properties);
CollisionFilter filter_of(const BodyProperties& properties);

struct Body {
  std::string name;
  Frame frame;  // of its model's file; the shapes are in metres all the same
  BodyProperties properties;
  std::vector<Shape> shapes;
};

// With friction and restitution set.
PhysicsMaterial material_of(const Body& body, std::size_t shape);

// These throw kUsage, with the property's key as the position, for a value out of range or at odds with another.
void validate(const BodyProperties& properties);
void validate(const Body& body);

}  // namespace groundwork
