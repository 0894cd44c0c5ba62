#include "groundwork/mesh/edits.h"

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/json.h"
#include "groundwork/core/error.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/io.h"
#include "groundwork/mesh/local_edits.h"
#include "groundwork/mesh/repair.h"

namespace groundwork {
namespace {

constexpr int kVersion = 1;

// A shape that would be wrong as a flag is bad input in a file.
template <typename Shape>
Shape validated(Shape shape, const JsonValue& json) {
  try {
    validate(shape);
  } catch (const Error& error) {
    json.fail(error.cause());
  }
  return shape;
}

Origin read_point(const JsonValue& json) {
  const std::vector<double> xyz = json.numbers(3);
  return {xyz[0], xyz[1], xyz[2]};
}

Quat read_rotation(const JsonValue& owner) {
  const auto degrees = owner.find("rotation_degrees"), xyzw = owner.find("rotation_xyzw");
  if (degrees && xyzw) owner.fail("give rotation_degrees or rotation_xyzw, not both");
  return xyzw ? xyzw->quat_xyzw() : degrees ? rotation_from_degrees(degrees->vec3()) : Quat{};
}

// The one member of an entry that says what shape it is.
std::string shape_key(const JsonValue& entry) {
  std::vector<std::string> keys = entry.keys();
  std::erase_if(keys, [](const std::string& key) { return key == "name" || key == "keep"; });
  if (keys.size() != 1) entry.fail("an entry needs exactly one shape, and has " + std::to_string(keys.size()));
  return keys.front();
}

Volume read_volume(const JsonValue& entry, Origin origin) {
  const std::string kind = shape_key(entry);
  const JsonValue shape = entry[kind];
  const auto point = [&](const char* key) { return origin.local(read_point(shape[key])); };
  if (kind == "box") {
    shape.allow_only({"centre", "size", "rotation_degrees", "rotation_xyzw"});
    return validated(BoxVolume{point("centre"), shape["size"].vec3(), read_rotation(shape)}, shape);
  }
  if (kind == "sphere") {
    shape.allow_only({"centre", "radius"});
    return validated(SphereVolume{point("centre"), static_cast<float>(shape["radius"].number())}, shape);
  }
  shape.allow_only({"from", "to", "radius"});
  return validated(CylinderVolume{point("from"), point("to"), static_cast<float>(shape["radius"].number())}, shape);
}

void read_clip(const JsonValue& entry, Clips& clips, Origin origin) {
  entry.allow_only({"name", "keep", "box", "sphere", "cylinder", "section"});
  if (shape_key(entry) == "section") {
    entry.allow_only({"name", "section"});
    const JsonValue plane = entry["section"];
    plane.allow_only({"point", "normal"});
    clips.sections.push_back(
        validated(SectionPlane{origin.local(read_point(plane["point"])), plane["normal"].vec3()}, plane));
    return;
  }
  const JsonValue keep = entry["keep"];
  if (keep.string() != "inside" && keep.string() != "outside")
    keep.fail("expected inside or outside, not " + quote(keep.string()));
  (keep.string() == "inside" ? clips.keep : clips.remove).push_back(read_volume(entry, origin));
}

Transform read_proxy_placement(const JsonValue& entry) {
  Vec3 scale{1, 1, 1};
  if (const auto given = entry.find("scale")) {
    scale = given->is_number() ? scale * static_cast<float>(given->number()) : given->vec3();
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) given->fail("a scale cannot be 0");
  }
  return translation_by(entry.has("position") ? read_point(entry["position"]) : Origin{}) *
         make_transform({}, read_rotation(entry), scale);
}

void read_proxy(const JsonValue& entry, Edits& edits, Origin origin) {
  entry.allow_only({"name", "file", "position", "rotation_degrees", "rotation_xyzw", "scale"});
  const Transform placement = read_proxy_placement(entry);
  std::string name = entry["file"].string();
  std::replace(name.begin(), name.end(), '\\', '/');
  MeshFile proxy;
  try {
    proxy = read_local_mesh(entry.file().parent_path() / name);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    entry["file"].fail(error.what());
  }
  Mesh mesh = transformed(std::move(proxy.mesh), translation_by(-origin) * placement * translation_by(proxy.origin));
  for (const Vec3 vertex : mesh.vertices) {
    if (!is_finite(vertex)) entry.fail("the placed mesh is too large");
  }
  weld_vertices(mesh);
  edits.additions.proxies.push_back(std::move(mesh));
  edits.files.insert(edits.files.end(), proxy.files.begin(), proxy.files.end());
}

void add_local_edits(const JsonValue& json, Edits& edits, Origin origin) {
  if (json["version"].whole() != kVersion)
    json["version"].fail("this release reads version " + std::to_string(kVersion));
  json.allow_only({"$schema", "version", "clips", "blockers", "proxies"});
  for (const JsonValue& entry : json.items_of("clips")) read_clip(entry, edits.clips, origin);
  for (const JsonValue& entry : json.items_of("blockers")) {
    entry.allow_only({"name", "box", "sphere", "cylinder"});
    edits.additions.blockers.push_back(read_volume(entry, origin));
  }
  for (const JsonValue& entry : json.items_of("proxies")) read_proxy(entry, edits, origin);
}

}  // namespace

void read_local_edits(const std::filesystem::path& path, Edits& edits, Origin origin) {
  const JsonValue json = JsonValue::read(path);
  edits.files.push_back(path);
  add_local_edits(json, edits, origin);
}

void read_edits(const std::filesystem::path& path, Edits& edits) { read_local_edits(path, edits, {}); }

void add_edits(const JsonValue& json, Edits& edits) { add_local_edits(json, edits, {}); }

void move_edits(Edits& edits, Origin by) {
  if (by.is_zero()) return;
  const auto move = [shift = translation_by(by)](Vec3& point) { point = shift.point(point); };
  for (auto* volumes : {&edits.clips.keep, &edits.clips.remove, &edits.additions.blockers}) {
    for (Volume& volume : *volumes) {
      if (auto* box = std::get_if<BoxVolume>(&volume)) move(box->centre);
      if (auto* sphere = std::get_if<SphereVolume>(&volume)) move(sphere->centre);
      if (auto* cylinder = std::get_if<CylinderVolume>(&volume)) {
        move(cylinder->from);
        move(cylinder->to);
      }
    }
  }
  for (SectionPlane& plane : edits.clips.sections) move(plane.point);
  for (Mesh& proxy : edits.additions.proxies) std::ranges::for_each(proxy.vertices, move);
}

Mesh surface_of(const Additions& additions) {
  Mesh mesh;
  for (const Volume& blocker : additions.blockers) append(mesh, surface_of(blocker));
  for (const Mesh& proxy : additions.proxies) append(mesh, proxy);
  remove_degenerate_triangles(mesh);
  remove_unused_vertices(mesh);
  return mesh;
}

bool leaves_standing_room(const Edits& edits, Vec3 feet, Vec3 waist) {
  const std::vector<Volume>& blockers = edits.additions.blockers;
  return keeps(edits.clips, feet) && std::none_of(blockers.begin(), blockers.end(),
                                                  [&](const Volume& blocker) { return contains(blocker, waist); });
}

Mesh edited(Mesh mesh, const Edits& edits, double metres_per_unit) {
  mesh = clipped(std::move(mesh), edits.clips, metres_per_unit);
  append(mesh, surface_of(edits.additions));
  return mesh;
}

std::string fingerprint(const Edits& edits) {
  Hasher hasher;
  // Shapes are floats without padding, and each kind has its own size.
  for (const auto* volumes : {&edits.clips.keep, &edits.clips.remove, &edits.additions.blockers}) {
    for (const Volume& volume : *volumes)
      std::visit([&](const auto& shape) { hasher.add(bytes_of_one(shape)); }, volume);
    hasher.add("");
  }
  hasher.add(bytes_of(edits.clips.sections));
  for (const Mesh& proxy : edits.additions.proxies) {
    hasher.add(bytes_of(proxy.vertices)).add(bytes_of(proxy.triangles));
  }
  return hasher.hex();
}

}  // namespace groundwork
