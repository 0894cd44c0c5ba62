#include "groundwork/model/placing.h"

#include "groundwork/core/text.h"

namespace groundwork {

Transform placement_of(const Primitive& primitive, std::size_t vertex, const Instance& instance) {
  if (instance.joints.empty()) return instance.to_world;
  Transform sum{{}};
  double total = 0;
  for (int set = 0;; ++set) {
    const VertexAttribute* indices = primitive.find("JOINTS_" + std::to_string(set));
    const VertexAttribute* weights = primitive.find("WEIGHTS_" + std::to_string(set));
    if (indices == nullptr || weights == nullptr) break;
    for (int i = 0; i < 4; ++i) {
      const double weight = weights->of(vertex)[i];
      if (weight <= 0) continue;
      const Transform& joint = instance.joints[static_cast<std::size_t>(indices->of(vertex)[i])];
      for (int entry = 0; entry < 12; ++entry)
        sum.rows[entry / 4][entry % 4] += weight * joint.rows[entry / 4][entry % 4];
      total += weight;
    }
  }
  if (total == 0) return instance.joints.front();
  for (int entry = 0; entry < 12; ++entry) sum.rows[entry / 4][entry % 4] /= total;
  return sum;
}

Mesh posed(const Geometry& geometry, const std::vector<Instance>& instances) {
  Mesh whole;
  for (const Instance& instance : instances) {
    const Primitive& primitive = geometry.at(instance.primitive);
    const std::size_t first = whole.vertices.size();
    append(whole, primitive);
    for (std::size_t v = 0; v < primitive.vertices.size(); ++v)
      whole.vertices[first + v] = placement_of(primitive, v, instance).point(primitive.vertices[v]);
  }
  return whole;
}

bool has_godot_hint(std::string_view name, std::initializer_list<std::string> hints) {
  // Godot passes over what Blender adds to a name that is taken, such as ".001".
  const std::string lower = to_lower(name.substr(0, name.find_last_not_of("0123456789. _") + 1));
  return std::any_of(hints.begin(), hints.end(), [&](const std::string& hint) {
    return lower.ends_with('-' + hint) || lower.ends_with('_' + hint) || lower.find('$' + hint) != std::string::npos;
  });
}

bool is_collision_name(std::string_view name) {
  return name.starts_with("UCX_") || name.starts_with("UBX_") || name.starts_with("USP_") || name.starts_with("UCP_") ||
         has_godot_hint(name, {"colonly", "convcolonly"});
}

bool is_helper_name(std::string_view name) {
  return is_collision_name(name) || name.starts_with("SOCKET_") || has_godot_hint(name, {"navmesh", "occonly"});
}

}  // namespace groundwork
