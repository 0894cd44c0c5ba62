#pragma once

#include "stage.h"

// Each adds a body that is in Y-up metres to the stage, and returns what the export has to say, without its bytes.
namespace groundwork::exporting {

ExportedBody add_named_shapes(Stage& stage, const Body& body, PhysicsDialect dialect, HullLimits limits);
// `turn` took the body to Y-up; its properties are still along its own axes, as in `original`.
ExportedBody add_extension_shapes(Stage& stage, const Body& body, const Body& original, const Transform& turn,
                                  PhysicsDialect dialect);

// With the shape's bone in its extras.
Json shape_node(const Shape& shape, const std::string& name);

}  // namespace groundwork::exporting
