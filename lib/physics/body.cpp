#include "groundwork/physics/body.h"

#include <set>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

[[noreturn]] void refuse(const std::string& key, const std::string& cause) {
  throw Error(ErrorKind::kUsage, cause, {}, key);
}

void check(const std::string& key, std::optional<float> value, float lowest, float highest) {
  if (value && !(*value >= lowest && *value <= highest)) {
    refuse(key, "expected a number from " + to_text(lowest) + " to " + to_text(highest) + ", not " + to_text(*value));
  }
}

void check(const std::string& key, Vec3 value, float lowest, float highest) {
  for (int axis = 0; axis < 3; ++axis) check(key, value[axis], lowest, highest);
}

void check(const std::string& key, const PhysicsMaterial& material) {
  check(key + ".friction", material.friction, 0, 100);
  check(key + ".restitution", material.restitution, 0, 1);
  check(key + ".density_kg_m3", material.density_kg_m3, 1e-3f, 1e6f);
}

void check(const Gravity& gravity) {
  check("gravity.vector_m_s2", gravity.vector_m_s2, -1e4f, 1e4f);
  check("gravity.centre_m", gravity.centre_m, -1e9f, 1e9f);
  check("gravity.strength_m_s2", gravity.strength_m_s2, -1e4f, 1e4f);
  if (gravity.kind == Gravity::Kind::kBox) check("gravity.size_m", gravity.size_m, 1e-6f, 1e9f);
}

Vec3 towards_faces(Vec3 from_centre, Vec3 half_size) {
  const Vec3 gap = max(-half_size, min(half_size, from_centre)) - from_centre;
  if (length(gap) > 0) return normalized(gap);
  const auto depth = [&](int axis) { return half_size[axis] - std::abs(from_centre[axis]); };
  int nearest = 0;
  for (int axis = 1; axis < 3; ++axis) nearest = depth(axis) < depth(nearest) ? axis : nearest;
  Vec3 direction;
  direction[nearest] = from_centre[nearest] > 0 ? 1 : -1;
  return direction;
}

void fill_in(PhysicsMaterial& material, const PhysicsMaterial& from) {
  if (!material.friction) material.friction = from.friction;
  if (!material.restitution) material.restitution = from.restitution;
  if (!material.density_kg_m3) material.density_kg_m3 = from.density_kg_m3;
}

}  // namespace

std::string_view name_of(Mobility mobility) {
  return std::array{"static", "stationary", "movable"}[static_cast<int>(mobility)];
}

Vec3 acceleration_at(const Gravity& gravity, Vec3 position, Vec3 up) {
  switch (gravity.kind) {
    case Gravity::Kind::kWorld:
      return up * -kStandardGravity;
    case Gravity::Kind::kVector:
      return gravity.vector_m_s2;
    case Gravity::Kind::kPoint:
      return normalized(gravity.centre_m - position) * gravity.strength_m_s2;
    case Gravity::Kind::kBox:
      return towards_faces(position - gravity.centre_m, gravity.size_m / 2) * gravity.strength_m_s2;
    default:
      return {};
  }
}

Mobility mobility_of(const BodyProperties& properties) {
  return properties.mobility.value_or(properties.simulate ? Mobility::kMovable : Mobility::kStatic);
}

std::string_view default_preset(const BodyProperties& properties) {
  if (properties.simulate) return "PhysicsActor";
  return mobility_of(properties) == Mobility::kMovable ? "BlockAllDynamic" : "BlockAll";
}

CollisionFilter filter_of(const BodyProperties& properties) {
  return filter_of(properties.collision, default_preset(properties));
}

PhysicsMaterial material_of(const Body& body, std::size_t shape) {
  PhysicsMaterial material;
  for (const std::string& key : {std::to_string(shape), body.shapes.at(shape).bone}) {
    const auto found = body.properties.shape_materials.find(key);
    if (found != body.properties.shape_materials.end()) fill_in(material, found->second);
  }
  fill_in(material, body.properties.material);
  fill_in(material, {PhysicsMaterial::kDefaultFriction, PhysicsMaterial::kDefaultRestitution, {}});
  return material;
}

void validate(const BodyProperties& properties) {
  const BodyProperties& p = properties;
  if (p.simulate && mobility_of(p) != Mobility::kMovable) {
    refuse("simulate", "a " + std::string(name_of(mobility_of(p))) + " body never simulates; make it movable");
  }
  check("mass_kg", p.mass_kg, 1e-9f, 1e15f);
  check("centre_of_mass_offset_m", p.centre_of_mass_offset_m, -1e6f, 1e6f);
  check("inertia_scale", p.inertia_scale, 1e-6f, 1e6f);
  check("material", p.material);
  for (const auto& [shape, material] : p.shape_materials) check("shape_materials." + shape, material);
  check(p.gravity);
  check("linear_damping", p.linear_damping, 0, 1000);
  check("angular_damping", p.angular_damping, 0, 1000);
  check("max_angular_velocity_deg_s", p.max_angular_velocity_deg_s, 0, 1e6f);
  check("sleep_threshold", p.sleep_threshold, 0, 1000);
  check("stabilisation_threshold", p.stabilisation_threshold, 0, 1000);
  check("wake_counter_s", p.wake_counter_s, 0, 3600);
  check("position_iterations", p.position_iterations, 1, 255);
  check("velocity_iterations", p.velocity_iterations, 0, 255);
  check("dominance_group", p.dominance_group, 1, 10);
  filter_of(p);
}

void validate(const Body& body) {
  validate(body.properties);
  if (body.shapes.empty()) refuse("shapes", "a body needs a shape");
  std::set<std::string> names;
  for (std::size_t i = 0; i < body.shapes.size(); ++i) {
    names.insert(std::to_string(i));
    if (!body.shapes[i].bone.empty()) names.insert(body.shapes[i].bone);
    if (body.properties.simulate && std::holds_alternative<MeshShape>(body.shapes[i].geometry)) {
      refuse("simulate", "a simulated body needs convex shapes, not a triangle mesh");
    }
  }
  for (const auto& [shape, material] : body.properties.shape_materials) {
    if (names.contains(shape)) continue;
    refuse("shape_materials", quote(shape) + " is neither a shape's bone, nor an index from 0 to " +
                                  std::to_string(body.shapes.size() - 1));
  }
}

}  // namespace groundwork
