#pragma once

#include <nlohmann/json.hpp>

#include "groundwork/containers/json.h"
#include "groundwork/physics/body.h"

namespace groundwork::physics {

using Json = nlohmann::ordered_json;

// The shortest number that reads back as the same float.
Json json_of(float value);
Json json_of(Vec3 v);
Json json_of(const PhysicsMaterial& material);
// All but the shapes' materials.
Json json_of(const BodyProperties& properties);

float float_of(const JsonValue& value);
void check_version(const JsonValue& document);
void read_material(const JsonValue& json, PhysicsMaterial& material);
// Leaves validation to the caller.
void read_properties(const JsonValue& json, BodyProperties& properties);

}  // namespace groundwork::physics
