#include "groundwork/containers/json.h"
#include "groundwork/mesh/obj_groups.h"
#include "names.h"

namespace groundwork {

ExportedBody body_to_obj(const Body& body, HullLimits limits, Origin origin) {
  validate(body);
  Transform to_stored;
  for (int axis = 0; axis < 3; ++axis) to_stored.rows[axis][axis] = 1 / body.frame.metres_per_unit;
  std::vector<ObjGroup> groups;
  for (const Shape& shape : body.shapes) {
    groups.push_back({exporting::unreal_shape_name(body, groups.size()),
                      shape.bone.empty() ? "" : "bone " + json_string(shape.bone),
                      transformed(mesh_of(shape.geometry, limits), to_stored)});
  }
  return {obj_of_groups(groups, body.frame, origin), exporting::properties_without(body, {}), {}};
}

}  // namespace groundwork
