#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/lists.h"
#include "groundwork/physics/files.h"
#include "groundwork/physics/mass.h"
#include "property_json.h"

namespace groundwork {
using namespace physics;
namespace {

constexpr float kFarthestM = 1e12f, kShortestM = 1e-12f;
constexpr std::size_t kMostHullVertices = 4096, kMostHullPlanes = 8192;

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json quat_json(Quat q) { return {json_of(q.x), json_of(q.y), json_of(q.z), json_of(q.w)}; }

Json vertices_json(const Mesh& mesh) {
  return mapped(mesh.vertices, [](Vec3 vertex) { return json_of(vertex); });
}

Json geometry_json(const BoxShape& box) {
  return {{"centre", json_of(box.centre)}, {"size", json_of(box.size)}, {"rotation_xyzw", quat_json(box.rotation)}};
}
Json geometry_json(const SphereShape& sphere) {
  return {{"centre", json_of(sphere.centre)}, {"radius", json_of(sphere.radius)}};
}
Json geometry_json(const CapsuleShape& capsule) {
  return {{"from", json_of(capsule.from)}, {"to", json_of(capsule.to)}, {"radius", json_of(capsule.radius)}};
}
Json geometry_json(const HullShape& hull) {
  Json planes = Json::array();
  for (const HullPlane& plane : hull.planes)
    planes.emplace_back(json_of(plane.normal)).push_back(json_of(plane.offset));
  Json json{{"vertices", vertices_json(hull.mesh)}, {"planes", planes}};
  if (const auto& round = hull.cylinder)
    json["cylinder"] = geometry_json(CapsuleShape{round->from, round->to, round->radius});
  return json;
}
Json geometry_json(const MeshShape& shape) {
  return {{"vertices", vertices_json(shape.mesh)}, {"triangles", shape.mesh.triangles}};
}

Json shape_json(const Body& body, std::size_t index) {
  const Shape& shape = body.shapes[index];
  Json json{{"type", kind_name(shape.geometry)}};
  if (!shape.bone.empty()) json["bone"] = shape.bone;
  const auto& materials = body.properties.shape_materials;
  if (materials.contains(std::to_string(index)) || materials.contains(shape.bone)) {
    json["material"] = json_of(material_of(body, index));
  }
  json.update(std::visit([](const auto& geometry) { return geometry_json(geometry); }, shape.geometry));
  return json;
}

Json mass_json(const MassProperties& mass) {
  return {{"mass_kg", mass.mass_kg},
          {"volume_m3", mass.volume_m3},
          {"centre_m", json_of(mass.centre_m)},
          {"inertia_kg_m2", mass.inertia_kg_m2},
          {"principal_inertia_kg_m2", mass.principal_inertia_kg_m2},
          {"principal_axes_xyzw", quat_json(mass.principal_axes)}};
}

Json filter_json(const CollisionFilter& filter) {
  Json json{{"enabled", name_of(filter.enabled)}, {"object_type", filter.object_type.name}};
  for (const auto& [channel, response] : filter.responses) json["responses"][channel] = name_of(response);
  return json;
}

// An object or an array with a line for each member.
std::string lines_of(const Json& json) {
  if (!json.is_structured()) return text_of(json);
  std::string text;
  for (const auto& [key, value] : json.items()) {
    text.append(text.empty() ? "\n    " : ",\n    ").append(json.is_object() ? text_of(key) + ": " : "");
    text += text_of(value);
  }
  return json.is_object() ? "{" + text + "\n  }" : "[" + text + "\n  ]";
}

Vec3 point_of(const JsonValue& json) {
  const Vec3 point = json.vec3();
  if (!(length(point) <= kFarthestM)) json.fail("it is too far from the origin");
  return point;
}

float length_of(const JsonValue& json) {
  const float value = float_of(json);
  if (!(value >= kShortestM && value <= kFarthestM)) json.fail("a length must be from 1e-12 to 1e12");
  return value;
}

std::vector<Vec3> vertices_of(const JsonValue& shape) { return mapped(shape["vertices"].items(), point_of); }

// Solvers use one form or the other, so the two must be the same solid.
void check_planes(const HullShape& hull, const JsonValue& planes) {
  const Box box = bounds(hull.mesh);
  const float slack = 2e-3f * length(box.size()) + 1e-5f * length(box.centre());
  const auto check = [&](Vec3 point) {
    float height = -kInfinity;
    for (const HullPlane& plane : hull.planes) height = std::max(height, dot(plane.normal, point) - plane.offset);
    if (std::abs(height) > slack)
      planes.fail("they don't bound the hull of the vertices; leave them out to derive them");
  };
  for (const Vec3 vertex : hull.mesh.vertices) check(vertex);
  for (const auto& [a, b, c] : hull.mesh.triangles) {
    check((hull.mesh.vertices[a] + hull.mesh.vertices[b] + hull.mesh.vertices[c]) / 3);
  }
}

HullShape hull_of(const JsonValue& json) {
  if (json["vertices"].size() > kMostHullVertices) json["vertices"].fail("a hull has at most 4,096");
  std::optional<HullShape> hull = make_hull(vertices_of(json));
  if (!hull) json["vertices"].fail("the hull has no volume");
  if (const auto planes = json.find("planes")) {
    if (planes->size() > kMostHullPlanes) planes->fail("a hull has at most 8,192");
    hull->planes.clear();
    for (const JsonValue& item : planes->items()) {
      item.numbers(4);
      const Vec3 normal{float_of(item.at(0)), float_of(item.at(1)), float_of(item.at(2))};
      if (!(std::abs(length(normal) - 1) < 1e-3f)) item.fail("the normal is not a unit vector");
      hull->planes.push_back({normal, float_of(item.at(3))});
    }
    check_planes(*hull, *planes);
  }
  if (const auto round = json.find("cylinder")) {
    round->allow_only({"from", "to", "radius"});
    hull->cylinder = {point_of((*round)["from"]), point_of((*round)["to"]), length_of((*round)["radius"])};
    if (length(hull->cylinder->to - hull->cylinder->from) < kShortestM) round->fail("its ends are the same");
  }
  return std::move(*hull);
}

MeshShape triangles_of(const JsonValue& json) {
  Mesh mesh{vertices_of(json), {}};
  if (mesh.vertices.empty()) json["vertices"].fail("there are none");
  for (const JsonValue& item : json["triangles"].items()) {
    item.numbers(3);
    Triangle& triangle = mesh.triangles.emplace_back();
    for (int corner = 0; corner < 3; ++corner) triangle[corner] = item.at(corner).whole(mesh.vertices.size() - 1);
  }
  if (!(surface_area(mesh) > 0)) json["triangles"].fail("they have no area");
  return {std::move(mesh)};
}

ShapeGeometry geometry_of(const JsonValue& json) {
  const std::string type = json["type"].string();
  if (type == "box") {
    json.allow_only({"type", "bone", "material", "centre", "size", "rotation_xyzw"});
    const JsonValue size = json["size"];
    size.numbers(3);
    return BoxShape{point_of(json["centre"]),
                    {length_of(size.at(0)), length_of(size.at(1)), length_of(size.at(2))},
                    json.has("rotation_xyzw") ? json["rotation_xyzw"].quat_xyzw() : Quat{}};
  }
  if (type == "sphere") {
    json.allow_only({"type", "bone", "material", "centre", "radius"});
    return SphereShape{point_of(json["centre"]), length_of(json["radius"])};
  }
  if (type == "capsule") {
    json.allow_only({"type", "bone", "material", "from", "to", "radius"});
    const CapsuleShape capsule{point_of(json["from"]), point_of(json["to"]), length_of(json["radius"])};
    if (length(capsule.to - capsule.from) < kShortestM) return SphereShape{capsule.from, capsule.radius};
    return capsule;
  }
  if (type == "hull") {
    json.allow_only({"type", "bone", "material", "vertices", "planes", "cylinder"});
    return hull_of(json);
  }
  if (type != "mesh") json["type"].fail("expected box, sphere, capsule, hull or mesh");
  json.allow_only({"type", "bone", "material", "vertices", "triangles"});
  return triangles_of(json);
}

Frame frame_of(const JsonValue& json) {
  json.allow_only({"up", "source_metres_per_unit"});
  Frame frame{normalized(point_of(json["up"])), 1};
  if (length(frame.up) < 0.5f) json["up"].fail("it is no direction");
  if (const auto unit = json.find("source_metres_per_unit")) {
    length_of(*unit);
    frame.metres_per_unit = unit->number();
  }
  return frame;
}

Body body_of(const JsonValue& json) {
  check_version(json);
  if (!json.has("shapes")) json.fail("has no \"shapes\", so it is not a physics file; `gscollide shapes` writes one");
  json.allow_only({"$schema", "version", "name", "frame", "body", "mass", "filter", "shapes"});
  Body body;
  if (const auto name = json.find("name")) body.name = name->string();
  body.frame = frame_of(json["frame"]);
  if (const auto properties = json.find("body")) read_properties(*properties, body.properties);
  for (const JsonValue& shape : json["shapes"].items()) {
    if (const auto material = shape.find("material")) {
      read_material(*material, body.properties.shape_materials[std::to_string(body.shapes.size())]);
    }
    body.shapes.push_back({geometry_of(shape), shape.has("bone") ? shape["bone"].string() : ""});
  }
  try {
    validate(body);
  } catch (const Error& error) {
    throw Error(ErrorKind::kBadInput, error.cause(), json.file(), error.position());
  }
  return body;
}

}  // namespace

std::string to_physics_json(const Body& body) {
  validate(body);
  Json shapes = Json::array();
  for (std::size_t i = 0; i < body.shapes.size(); ++i) shapes.push_back(shape_json(body, i));
  const Json document{
      {"version", 1},
      {"name", body.name},
      {"frame", {{"up", json_of(body.frame.up)}, {"source_metres_per_unit", body.frame.metres_per_unit}}},
      {"body", json_of(body.properties)},
      {"mass", mass_json(mass_properties(body))},
      {"filter", filter_json(filter_of(body.properties))},
      {"shapes", std::move(shapes)}};
  std::string text;
  for (const auto& [key, value] : document.items()) {
    text.append(text.empty() ? "{\n  " : ",\n  ").append(text_of(key)).append(": ").append(lines_of(value));
  }
  return text + "\n}\n";
}

Body read_physics_file(const std::filesystem::path& path) { return body_of(JsonValue::read(path)); }

BodyProperties read_body_properties(const std::filesystem::path& path) {
  const InputFile file(path);
  if (const JsonValue json = JsonValue::parse(file.bytes(), path); json.has("shapes")) return body_of(json).properties;
  BodyProperties properties;
  apply_body_json(file.bytes(), path, properties);
  return properties;
}

}  // namespace groundwork
