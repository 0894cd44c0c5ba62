#pragma once

#include "groundwork/body_export/export.h"

namespace groundwork::exporting {

// The body's name in ASCII letters, digits and underscores.
std::string plain_name(const Body& body);
// Such as "cart_wheel", of which Godot's importer would make a vehicle's wheel.
bool means_something_to_godot(std::string_view name);
// "<name>_00", and so on.
std::string numbered(const std::string& name, std::size_t number);
// "<plain name>_00", and so on; or "<plain name>_shape_00", if Godot would misread that.
std::string shape_name(const Body& body, std::size_t shape);
// Of the mesh that Unreal draws, and of a shape that it takes for that mesh's collision.
std::string unreal_mesh_name(const Body& body);
std::string unreal_shape_name(const Body& body, std::size_t shape);

// The keys of the properties that were set, but for those in `carried`.
std::vector<std::string> properties_without(const Body& body, const std::vector<std::string_view>& carried);

}  // namespace groundwork::exporting
