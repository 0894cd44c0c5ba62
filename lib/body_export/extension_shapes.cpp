// KHR_physics_rigid_bodies and OMI_physics_body, which differ little.
#include "dialects.h"
#include "groundwork/core/text.h"
#include "groundwork/physics/mass.h"
#include "names.h"

namespace groundwork::exporting {
namespace {

constexpr const char *kKhrBodies = "KHR_physics_rigid_bodies", *kKhrShapes = "KHR_implicit_shapes";
constexpr const char *kOmiBodies = "OMI_physics_body", *kOmiShapes = "OMI_physics_shape";

struct Collider {
  Json geometry;  // KHR's `geometry`, or the like with OMI's `shape`
  Pose pose;
};

// Of a round shape, whose own axis is y.
Pose pose_along(Vec3 from, Vec3 to) {
  const Vec3 axis = normalized(to - from), side = perpendicular(axis);
  return {from / 2 + to / 2, quat_from_axes({side, axis, cross(side, axis)})};
}

class ColliderMaker {
 public:
  ColliderMaker(Stage& stage, bool omi, std::string name) : stage_(stage), omi_(omi), name_(std::move(name)) {}

  std::vector<Collider> operator()(const BoxShape& box) {
    return {{implicit("box", {{"size", json_of(box.size)}}), {box.centre, box.rotation}}};
  }
  std::vector<Collider> operator()(const SphereShape& sphere) { return {ball(sphere.centre, sphere.radius)}; }
  std::vector<Collider> operator()(const CapsuleShape& capsule) {
    const Pose pose = pose_along(capsule.from, capsule.to);
    Json sizes{
        {"height", length(capsule.to - capsule.from)}, {"radiusTop", capsule.radius}, {"radiusBottom", capsule.radius}};
    if (!omi_) return {{implicit("capsule", sizes), pose}};
    // Godot and the specification disagree on a capsule's height, but not on these.
    sizes["radius"] = capsule.radius;
    return {{implicit("cylinder", sizes), pose}, ball(capsule.from, capsule.radius), ball(capsule.to, capsule.radius)};
  }
  std::vector<Collider> operator()(const HullShape& hull) {
    if (!hull.cylinder) return {{of_mesh(hull.mesh, true), {}}};
    const auto& [from, to, radius] = *hull.cylinder;
    Json sizes{{"height", length(to - from)}, {"radiusTop", radius}, {"radiusBottom", radius}};
    if (omi_) sizes["radius"] = radius;
    return {{implicit("cylinder", sizes), pose_along(from, to)}};
  }
  std::vector<Collider> operator()(const MeshShape& shape) { return {{of_mesh(shape.mesh, false), {}}}; }

 private:
  Json implicit(const char* type, const Json& sizes) {
    return {
        {"shape", stage_.add_to_extension(omi_ ? kOmiShapes : kKhrShapes, "shapes", {{"type", type}, {type, sizes}})}};
  }
  Collider ball(Vec3 centre, float radius) { return {implicit("sphere", {{"radius", radius}}), {centre, {}}}; }
  Json of_mesh(const Mesh& mesh, bool convex) {
    const std::size_t index = stage_.add_mesh(mesh, name_);
    return omi_ ? implicit(convex ? "convex" : "trimesh", {{"mesh", index}})
                : Json{{"mesh", index}, {"convexHull", convex}};
  }

  Stage& stage_;
  bool omi_;
  std::string name_;
};

// A file has colliders, which block in physics, and triggers, which overlap; each with a list of what it passes by.
struct Role {
  const char* key = nullptr;  // none for a body without collision
  Json filter;
  bool is_exact = true;
};

Role role_of(const BodyProperties& properties) {
  const CollisionFilter filter = filter_of(properties);
  if (filter.enabled == CollisionEnabled::kNone) return {};
  const bool blocks = has_physics(filter.enabled);
  Role role{blocks ? "collider" : "trigger",
            {{"collisionSystems", Json::array({filter.object_type.name})}},
            filter.enabled != CollisionEnabled::kPhysics};
  for (const Channel& channel : channels_of(properties.collision)) {
    const Response response = filter.response_to(channel);
    if (channel.is_trace) {
      role.is_exact &= response == Response::kBlock;
      continue;
    }
    if (response == Response::kIgnore || (blocks && response == Response::kOverlap)) {
      role.filter["notCollideWithSystems"].push_back(channel.name);
    }
    role.is_exact &= response != (blocks ? Response::kOverlap : Response::kBlock);
  }
  return role;
}

// The multiple of the world's gravity that it is, if any.
std::optional<float> gravity_factor(const Body& body) {
  const Gravity& gravity = body.properties.gravity;
  if (gravity.kind == Gravity::Kind::kPoint || gravity.kind == Gravity::Kind::kBox) return std::nullopt;
  const Vec3 pull = acceleration_at(gravity, {}, body.frame.up);
  if (length(cross(pull, body.frame.up)) > 1e-4f * length(pull)) return std::nullopt;
  return gravity.kind == Gravity::Kind::kWorld ? 1 : 0 - dot(pull, body.frame.up) / kStandardGravity;
}

Json motion_of(const Body& body, const Transform& turn, bool omi) {
  const bool is_kinematic = !body.properties.simulate || body.properties.start_kinematic;
  const MassProperties mass = mass_properties(body);
  // Godot takes the moments along the node's axes, so each goes to the axis that it is nearest to.
  std::array<Vec3, 3> axes = rotated_axes(mass.principal_axes);
  std::array<double, 3> moments = mass.principal_inertia_kg_m2;
  for (Vec3& axis : axes) axis = turn.vector(axis);
  for (int i = 0; i < 2; ++i) {
    for (int j = i + 1; j < 3; ++j) {
      if (std::abs(axes[j][i]) <= std::abs(axes[i][i])) continue;
      std::swap(axes[i], axes[j]);
      std::swap(moments[i], moments[j]);
    }
    if (axes[i][i] < 0) axes[i] = -axes[i];
  }
  Json motion{{"mass", mass.mass_kg},
              {"centerOfMass", json_of(turn.point(mass.centre_m))},
              {"inertiaDiagonal", moments},
              {"inertiaOrientation", json_of(quat_from_axes({axes[0], axes[1], cross(axes[0], axes[1])}))}};
  if (omi) motion["type"] = is_kinematic ? "kinematic" : "dynamic";
  if (!omi && is_kinematic) motion["isKinematic"] = true;
  if (const auto factor = gravity_factor(body); factor && *factor != 1) motion["gravityFactor"] = *factor;
  return motion;
}

Json material_json(const PhysicsMaterial& material) {
  return {{"staticFriction", *material.friction},
          {"dynamicFriction", *material.friction},
          {"restitution", *material.restitution}};
}

std::vector<std::string> lost_properties(const Body& body, const Role& role, bool moves) {
  std::vector<std::string_view> carried{"simulate", "material.friction", "material.restitution"};
  const auto& materials = body.properties.shape_materials;
  const auto has_density = [](const auto& entry) { return entry.second.density_kg_m3.has_value(); };
  if (moves || std::none_of(materials.begin(), materials.end(), has_density)) carried.emplace_back("shape_materials");
  if (mobility_of(body.properties) != Mobility::kStationary) carried.emplace_back("mobility");
  if (role.is_exact) carried.emplace_back("collision");
  if (moves && gravity_factor(body)) carried.emplace_back("gravity");
  if (moves) {
    carried.insert(carried.end(), {"start_kinematic", "mass_kg", "centre_of_mass_offset_m", "inertia_scale",
                                   "material.density_kg_m3"});
  }
  return properties_without(body, carried);
}

}  // namespace

ExportedBody add_extension_shapes(Stage& stage, const Body& body, const Body& original, const Transform& turn,
                                  PhysicsDialect dialect) {
  const bool omi = dialect == PhysicsDialect::kOmi;
  const char* extension = omi ? kOmiBodies : kKhrBodies;
  const Role role = role_of(body.properties);
  const bool moves = mobility_of(body.properties) == Mobility::kMovable;
  ExportedBody result{{}, lost_properties(original, role, moves), {}};
  if (omi && role.key != nullptr) result.notes.emplace_back("Godot ignores the materials and the collision filter.");
  if (const auto factor = gravity_factor(original); omi && moves && factor && *factor != 1) {
    result.warnings.push_back(
        "Godot ignores gravityFactor, so there the body falls as any other does; set the Gravity Scale of its "
        "RigidBody3D to " +
        to_fixed(*factor, 3));
  }
  if (role.key == nullptr) result.notes.emplace_back("Collision is not enabled, so the file has no colliders.");
  bool loses_bones = false, has_own_colliders = false;
  for (std::size_t i = 0; i < body.shapes.size() && role.key != nullptr; ++i) {
    const Shape& shape = body.shapes[i];
    const std::string name = shape_name(body, i);
    // A shape that follows a bone is a kinematic body of its own, so it can't be part of a simulated one.
    std::size_t parent = stage.body_node();
    if (const auto bone = stage.bone_node(shape.bone); bone && !body.properties.simulate) {
      Json follower = shape_node(shape, name + "_body");
      follower["extensions"][extension]["motion"] = omi ? Json{{"type", "kinematic"}} : Json{{"isKinematic", true}};
      parent = stage.add_node(std::move(follower), *bone);
    } else {
      loses_bones |= !shape.bone.empty();
      has_own_colliders = true;
    }
    const std::vector<Collider> colliders = std::visit(ColliderMaker(stage, omi, name), shape.geometry);
    for (std::size_t part = 0; part < colliders.size(); ++part) {
      Json node = shape_node(shape, part == 0 ? name : name + "_cap" + std::to_string(part));
      Json& use = node["extensions"][extension][role.key];
      (omi ? use : use["geometry"]) = colliders[part].geometry;
      use["collisionFilter"] = stage.add_to_extension(extension, "collisionFilters", role.filter);
      if (role.key == std::string_view("collider")) {
        use["physicsMaterial"] =
            stage.add_to_extension(extension, "physicsMaterials", material_json(material_of(body, i)));
      }
      stage.add_node(std::move(node), parent, colliders[part].pose);
    }
  }
  if (moves || (omi && has_own_colliders)) {
    stage.use_extension(extension);
    stage.node(stage.body_node())["extensions"][extension]["motion"] =
        moves ? motion_of(original, turn, omi) : Json{{"type", "static"}};
  }
  if (loses_bones) result.no_place_for.emplace_back("bones");
  return result;
}

}  // namespace groundwork::exporting
