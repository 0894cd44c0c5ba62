#include "dialects.h"
#include "groundwork/core/error.h"
#include "names.h"

namespace groundwork {
using namespace exporting;

Json exporting::shape_node(const Shape& shape, const std::string& name) {
  Json node{{"name", name}};
  if (!shape.bone.empty()) node["extras"]["bone"] = shape.bone;
  return node;
}

ExportedBody body_to_glb(const Body& body, const DrawnModel& drawn, PhysicsDialect dialect, HullLimits limits) {
  validate(body);
  const Transform turn = to_y_up_metres({body.frame.up, 1});
  Body upright = body;
  for (Shape& shape : upright.shapes) shape.geometry = transformed(shape.geometry, turn);
  try {
    Stage stage(drawn, body.frame, plain_name(body));
    const bool by_name = dialect == PhysicsDialect::kGodot || dialect == PhysicsDialect::kUnreal;
    ExportedBody exported = by_name ? add_named_shapes(stage, upright, dialect, limits)
                                    : add_extension_shapes(stage, upright, body, turn, dialect);
    exported.bytes = stage.finish();
    return exported;
  } catch (const Json::exception& fault) {
    throw invalid_gltf(fault, drawn.file);
  }
}

}  // namespace groundwork
