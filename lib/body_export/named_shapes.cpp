// Godot and Unreal take meshes with certain names as collision.
#include "dialects.h"
#include "names.h"

namespace groundwork::exporting {

ExportedBody add_named_shapes(Stage& stage, const Body& body, PhysicsDialect dialect, HullLimits limits) {
  ExportedBody result{{}, properties_without(body, {}), {}};
  const bool unreal = dialect == PhysicsDialect::kUnreal;
  if (unreal && !stage.drawing_nodes().empty()) {
    Json& first = stage.node(stage.drawing_nodes().front());
    first["name"] = stage.document()["meshes"][first["mesh"].get<std::size_t>()]["name"] = unreal_mesh_name(body);
    if (stage.drawing_nodes().size() > 1) {
      result.notes.push_back("The shapes are named for " + unreal_mesh_name(body) +
                             ", the first of several meshes: import with Combine Static Meshes.");
    }
  }
  bool loses_bones = false;
  for (std::size_t i = 0; i < body.shapes.size(); ++i) {
    const Shape& shape = body.shapes[i];
    const bool is_mesh = std::holds_alternative<MeshShape>(shape.geometry);
    if (unreal && is_mesh) {
      result.no_place_for.emplace_back("triangles");
      result.notes.emplace_back("In Unreal, set Collision Complexity to \"Use Complex Collision As Simple\".");
      continue;
    }
    const std::string name =
        unreal ? unreal_shape_name(body, i) : shape_name(body, i) + (is_mesh ? "-colonly" : "-convcolonly");
    const std::optional<std::size_t> bone = unreal ? std::nullopt : stage.bone_node(shape.bone);
    loses_bones |= !bone && !shape.bone.empty();
    Json node = shape_node(shape, name);
    node["mesh"] = stage.add_mesh(mesh_of(shape.geometry, limits), name);
    stage.add_node(std::move(node), bone.value_or(stage.body_node()));
  }
  if (loses_bones) result.no_place_for.emplace_back("bones");
  return result;
}

}  // namespace groundwork::exporting
