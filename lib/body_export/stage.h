#pragma once

#include <map>

#include "groundwork/body_export/export.h"
#include "groundwork/containers/glb_writer.h"

namespace groundwork::exporting {

using Json = GltfJson;

Json json_of(Vec3 v);
Json json_of(Quat q);

// Where a node goes, in Y-up metres.
struct Pose {
  Vec3 position;
  Quat rotation;
};

// A .glb whose drawn model hangs under one node for the body, turned to Y-up metres. Shapes are added to it.
class Stage {
 public:
  Stage(const DrawnModel& drawn, const Frame& frame, const std::string& name);

  Json& document() { return writer_.document(); }
  Json& node(std::size_t index) { return document()["nodes"][index]; }
  std::size_t body_node() const { return body_node_; }
  // Those that draw a mesh of the model.
  const std::vector<std::size_t>& drawing_nodes() const { return drawing_nodes_; }
  // Empty if the model has no such joint or drawing node, or scales it unevenly.
  std::optional<std::size_t> bone_node(const std::string& name) const;

  std::size_t add_mesh(const Mesh& mesh, const std::string& name);
  // Under the body's node, a bone's, or one that was added without a pose.
  std::size_t add_node(Json node, std::size_t parent, const Pose& pose = {});
  // Adds an item to a list of an extension, unless it is there. Returns its index.
  std::size_t add_to_extension(const char* extension, const char* list, const Json& item);
  void use_extension(const char* extension);

  std::string finish() { return writer_.finish(); }

 private:
  Json open(const DrawnModel& drawn, const Transform& turn);
  void drop_old_physics();
  void drop_old_collision();

  GlbWriter writer_;
  std::size_t body_node_ = 0;
  std::vector<std::size_t> drawing_nodes_;
  std::map<std::string, std::size_t> bones_;
  std::map<std::size_t, Transform> bone_to_world_;
  std::map<std::string, std::size_t> extension_items_;
};

}  // namespace groundwork::exporting
