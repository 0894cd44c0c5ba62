#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "groundwork/model/model.h"

namespace groundwork::test {

// A bumpy, textured tube in two primitives, with normals, colours, a skin, a morph target, animations of both, and an
// extension that nobody knows; and a small rigid ball, drawn by two nodes. Its ends are open, at y = 0 and y = 2.
// On the tube, texture coordinate v is y / 2, the morph target adds y / 10 to x, and joint 1 takes over above y = 1.
std::filesystem::path write_rigged_model(const std::filesystem::path& folder, const std::string& name = "rig.gltf");

// A .gltf whose nodes, "Thing" unless `more` has others, draw the one primitive with material 0. `more` is merged into
// the document. If there is a `texture`, it is the base colour.
std::filesystem::path write_model(const std::filesystem::path& path, const Primitive& primitive,
                                  const nlohmann::json& more = nlohmann::json::object(), const Image& texture = {});

// A straight tube up to y = 2, whose upper half an animation turns by a right angle about the point 0, 1, 0.
std::filesystem::path write_arm(const std::filesystem::path& path);

// The surface that `at` gives over the unit square, facing along the cross product of its two directions.
Primitive sheet(std::uint32_t columns, std::uint32_t rows, const std::function<Vec3(float, float)>& at);

void add_attribute(Primitive& primitive, const std::string& name, const std::function<std::vector<float>(Vec3)>& of);

}  // namespace groundwork::test
