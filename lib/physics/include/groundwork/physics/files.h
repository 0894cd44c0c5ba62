// Body files (<Name>.body.json) hold properties. Physics files (<Name>.physics.json) hold a whole body.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/physics/body.h"

namespace groundwork {

// Sets the properties that the text of a body file names, and leaves the rest. `simulate` makes the body movable, and
// another mobility ends its simulation; one text can't ask for both. `file` is for messages. Throws kBadInput.
void apply_body_json(std::string_view json, const std::filesystem::path& file, BodyProperties& properties);

// Those of a body file or a physics file. Throws kBadInput.
BodyProperties read_body_properties(const std::filesystem::path& path);

// The keys of the properties that differ from their defaults, with those of a material as "material.friction".
std::vector<std::string> changed_properties(const BodyProperties& properties);

// With the mass properties, and each hull as vertices and as planes. Throws kUsage for a body that is not valid.
std::string to_physics_json(const Body& body);

// Throws kBadInput.
Body read_physics_file(const std::filesystem::path& path);

}  // namespace groundwork
