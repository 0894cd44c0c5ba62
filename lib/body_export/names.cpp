#include "names.h"

#include "groundwork/core/names.h"
#include "groundwork/mesh/engine.h"
#include "groundwork/model/placing.h"
#include "groundwork/physics/files.h"

namespace groundwork {
namespace {
constexpr std::array<std::string_view, 4> kDialects{"khr", "omi", "godot", "unreal"};
}

PhysicsDialect parse_physics_dialect(std::string_view name) { return parse_name<PhysicsDialect>(kDialects, name); }

std::string_view name_of(PhysicsDialect dialect) { return kDialects[static_cast<int>(dialect)]; }

namespace exporting {

std::string unreal_mesh_name(const Body& body) { return collision_name(Engine::kUnreal, body.name); }

std::string plain_name(const Body& body) { return unreal_mesh_name(body).substr(std::string_view("SM_").size()); }

bool means_something_to_godot(std::string_view name) {
  return is_helper_name(name) || has_godot_hint(name, {"col", "convcol", "occ", "rigid", "vehicle", "wheel", "noimp"});
}

std::string numbered(const std::string& name, std::size_t number) {
  return name + (number < 10 ? "_0" : "_") + std::to_string(number);
}

std::string shape_name(const Body& body, std::size_t shape) {
  const std::string name = plain_name(body);
  return numbered(means_something_to_godot(name) ? name + "_shape" : name, shape);
}

std::string unreal_shape_name(const Body& body, std::size_t shape) {
  constexpr std::array<const char*, std::variant_size_v<ShapeGeometry>> kPrefixes{"UBX_SM_", "USP_SM_", "UCP_SM_",
                                                                                  "UCX_SM_", ""};
  return kPrefixes[body.shapes[shape].geometry.index()] + numbered(plain_name(body), shape);
}

std::vector<std::string> properties_without(const Body& body, const std::vector<std::string_view>& carried) {
  std::vector<std::string> keys = changed_properties(body.properties);
  std::erase_if(
      keys, [&](const std::string& key) { return std::find(carried.begin(), carried.end(), key) != carried.end(); });
  return keys;
}

}  // namespace exporting
}  // namespace groundwork
