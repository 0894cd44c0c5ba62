// URDF and MJCF, the formats of robot simulators.
#include <pugixml.hpp>

#include <sstream>

#include "groundwork/core/error.h"
#include "groundwork/mesh/obj_groups.h"
#include "groundwork/physics/mass.h"
#include "names.h"

namespace groundwork {
namespace {
using namespace exporting;

std::string spaced(std::initializer_list<double> numbers) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(8);
  for (const double number : numbers) text << (text.tellp() > 0 ? " " : "") << number + 0.0;
  return text.str();
}
std::string text_of(double number) { return spaced({number}); }
std::string text_of(Vec3 v) { return spaced({v.x, v.y, v.z}); }

pugi::xml_node add(pugi::xml_node parent, const char* name,
                   std::initializer_list<std::pair<const char*, std::string>> attributes = {}) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes) node.append_attribute(key) = value.c_str();
  return node;
}

// What the two formats share: the body in Z-up metres, and its meshes as files.
class Robot {
 public:
  Robot(const Body& body, const Mesh& drawn, std::string stem) : stem_(std::move(stem)) {
    validate(body);
    const Transform turn = to_z_up_metres({body.frame.up, 1});
    for (const Shape& shape : body.shapes) shapes.push_back(transformed(shape.geometry, turn));
    const MassProperties mass = mass_properties(body);
    mass_kg = text_of(mass.mass_kg);
    centre = text_of(turn.point(mass.centre_m));
    const std::array<Vec3, 3> axes = rotated_axes(mass.principal_axes);
    for (int k = 0; k < 3; ++k) {
      const Vec3 axis = turn.vector(axes[k]);
      for (int i = 0; i < 9; ++i) inertia[i / 3][i % 3] += mass.principal_inertia_kg_m2[k] * axis[i / 3] * axis[i % 3];
    }
    if (!drawn.triangles.empty()) visual = add_file(stem_ + "_visual", transformed(drawn, to_z_up_metres(body.frame)));
    result_.no_place_for = properties_without(body, {"simulate", "mobility", "mass_kg", "centre_of_mass_offset_m",
                                                     "inertia_scale", "material.density_kg_m3", "material.friction"});
    if (std::ranges::any_of(body.shapes, [](const Shape& shape) { return !shape.bone.empty(); }))
      result_.no_place_for.emplace_back("bones");
  }

  // Returns the file's name.
  std::string add_file(std::size_t shape) { return add_file(numbered(stem_, shape), mesh_of(shapes[shape])); }

  ExportedBody finish() {
    std::ostringstream text;
    document.save(text, "  ");
    result_.bytes = text.str();
    return std::move(result_);
  }

  pugi::xml_document document;
  std::vector<ShapeGeometry> shapes;
  std::string mass_kg, centre, visual;
  Matrix3 inertia{};

 private:
  std::string add_file(const std::string& name, const Mesh& mesh) {
    result_.side_files[name + ".obj"] = obj_of_groups({{"shape", "", mesh}}, {{0, 0, 1}, 1});
    return name + ".obj";
  }

  std::string stem_;
  ExportedBody result_;
};

// Roll, pitch and yaw, about the fixed axes x, y and z.
std::string euler_angles(const std::array<Vec3, 3>& axes) {
  const auto& [x, y, z] = axes;
  // With x upright, only the sum of roll and yaw counts. Roll is found last, so that it makes up for any yaw.
  const double yaw = std::atan2(x.y, x.x), sine = std::sin(yaw), cosine = std::cos(yaw);
  return spaced(
      {std::atan2(sine * z.x - cosine * z.y, cosine * y.y - sine * y.x), std::atan2(-x.z, std::hypot(x.x, x.y)), yaw});
}

// Returns the node that takes its geometry.
pugi::xml_node add_collision(pugi::xml_node link, Vec3 centre, const std::array<Vec3, 3>& axes = rotated_axes({})) {
  const pugi::xml_node collision = add(link, "collision");
  add(collision, "origin", {{"xyz", text_of(centre)}, {"rpy", euler_angles(axes)}});
  return add(collision, "geometry");
}

void add_sphere(pugi::xml_node link, Vec3 centre, float radius) {
  add(add_collision(link, centre), "sphere", {{"radius", text_of(radius)}});
}

void add_cylinder(pugi::xml_node link, const CylinderShape& cylinder) {
  const auto& [from, to, radius] = cylinder;
  const Vec3 axis = normalized(to - from), side = perpendicular(axis);
  add(add_collision(link, from / 2 + to / 2, {side, cross(axis, side), axis}), "cylinder",
      {{"radius", text_of(radius)}, {"length", text_of(length(to - from))}});
}

void add_geom(pugi::xml_node geom, const char* type, Vec3 from, Vec3 to, float radius) {
  geom.append_attribute("type") = type;
  geom.append_attribute("fromto") = (text_of(from) + " " + text_of(to)).c_str();
  geom.append_attribute("size") = text_of(radius).c_str();
}

}  // namespace

ExportedBody body_to_urdf(const Body& body, const Mesh& drawn, const std::string& stem) {
  Robot robot(body, drawn, stem);
  const pugi::xml_node link =
      add(add(robot.document, "robot", {{"name", plain_name(body)}}), "link", {{"name", plain_name(body)}});
  add(add(link, "contact"), "lateral_friction",
      {{"value", text_of(body.properties.material.friction.value_or(PhysicsMaterial::kDefaultFriction))}});
  const pugi::xml_node inertial = add(link, "inertial");
  add(inertial, "origin", {{"xyz", robot.centre}, {"rpy", "0 0 0"}});
  add(inertial, "mass", {{"value", robot.mass_kg}});
  const auto moment = [&](int row, int column) { return text_of(robot.inertia[row][column]); };
  add(inertial, "inertia",
      {{"ixx", moment(0, 0)},
       {"ixy", moment(0, 1)},
       {"ixz", moment(0, 2)},
       {"iyy", moment(1, 1)},
       {"iyz", moment(1, 2)},
       {"izz", moment(2, 2)}});
  if (!robot.visual.empty()) add(add(add(link, "visual"), "geometry"), "mesh", {{"filename", robot.visual}});
  for (std::size_t i = 0; i < robot.shapes.size(); ++i) {
    const ShapeGeometry& shape = robot.shapes[i];
    if (const auto* box = std::get_if<BoxShape>(&shape)) {
      add(add_collision(link, box->centre, rotated_axes(box->rotation)), "box", {{"size", text_of(box->size)}});
    } else if (const auto* sphere = std::get_if<SphereShape>(&shape)) {
      add_sphere(link, sphere->centre, sphere->radius);
    } else if (const auto* capsule = std::get_if<CapsuleShape>(&shape)) {  // URDF has none
      add_cylinder(link, {capsule->from, capsule->to, capsule->radius});
      for (const Vec3 end : {capsule->from, capsule->to}) add_sphere(link, end, capsule->radius);
    } else if (const CylinderShape* cylinder = cylinder_of(shape)) {
      add_cylinder(link, *cylinder);
    } else {
      const pugi::xml_node geometry = add_collision(link, {});
      add(geometry, "mesh", {{"filename", robot.add_file(i)}});
      if (std::holds_alternative<MeshShape>(shape)) geometry.parent().append_attribute("concave") = "yes";
    }
  }
  return robot.finish();
}

ExportedBody body_to_mjcf(const Body& body, const Mesh& drawn, const std::string& stem) {
  Robot robot(body, drawn, stem);
  const pugi::xml_node root = add(robot.document, "mujoco", {{"model", plain_name(body)}}), assets = add(root, "asset");
  pugi::xml_node node = add(add(root, "worldbody"), "body", {{"name", plain_name(body)}});
  const bool moves = mobility_of(body.properties) == Mobility::kMovable;
  if (moves) add(node, "freejoint");
  const Matrix3& m = robot.inertia;
  add(node, "inertial",
      {{"pos", robot.centre},
       {"mass", robot.mass_kg},
       {"fullinertia", spaced({m[0][0], m[1][1], m[2][2], m[0][1], m[0][2], m[1][2]})}});
  const auto add_mesh = [&](const std::string& name, const std::string& file, pugi::xml_node geom) {
    add(assets, "mesh", {{"name", name}, {"file", file}});
    geom.append_attribute("type") = "mesh";
    geom.append_attribute("mesh") = name.c_str();
  };
  // By custom, group 2 is drawn and group 3 collides.
  if (!robot.visual.empty())
    add_mesh(plain_name(body) + "_visual", robot.visual,
             add(node, "geom", {{"group", "2"}, {"contype", "0"}, {"conaffinity", "0"}}));
  for (std::size_t i = 0; i < robot.shapes.size(); ++i) {
    const ShapeGeometry& shape = robot.shapes[i];
    const std::string name = numbered(plain_name(body), i);
    pugi::xml_node geom =
        add(node, "geom",
            {{"name", name}, {"group", "3"}, {"friction", text_of(material_of(body, i).friction.value_or(0))}});
    if (const auto* box = std::get_if<BoxShape>(&shape)) {
      const Quat& q = box->rotation;
      geom.append_attribute("type") = "box";
      geom.append_attribute("pos") = text_of(box->centre).c_str();
      geom.append_attribute("quat") = spaced({q.w, q.x, q.y, q.z}).c_str();
      geom.append_attribute("size") = text_of(box->size / 2).c_str();
    } else if (const auto* sphere = std::get_if<SphereShape>(&shape)) {
      geom.append_attribute("pos") = text_of(sphere->centre).c_str();
      geom.append_attribute("size") = text_of(sphere->radius).c_str();
    } else if (const auto* capsule = std::get_if<CapsuleShape>(&shape)) {
      add_geom(geom, "capsule", capsule->from, capsule->to, capsule->radius);
    } else if (const CylinderShape* cylinder = cylinder_of(shape)) {
      add_geom(geom, "cylinder", cylinder->from, cylinder->to, cylinder->radius);
    } else if (std::holds_alternative<HullShape>(shape)) {
      add_mesh(name, robot.add_file(i), geom);
    } else {
      throw Error(ErrorKind::kUsage, "MuJoCo collides with a mesh as its hull, so MJCF needs convex shapes");
    }
  }
  ExportedBody result = robot.finish();
  if (!moves)
    result.notes.emplace_back("The body is not simulated, so it has no free joint and is fixed to the world.");
  return result;
}

}  // namespace groundwork
