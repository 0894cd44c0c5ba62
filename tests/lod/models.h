#pragma once

#include <filesystem>
#include <string>

namespace groundwork::test {

// A bumpy, textured tube in two primitives, with normals, colours, a skin, a morph target, animations of both, and an
// extension that nobody knows; and a small rigid ball, drawn by two nodes. Its ends are open, at y = 0 and y = 2.
// On the tube, texture coordinate v is y / 2, the morph target adds y / 10 to x, and joint 1 takes over above y = 1.
std::filesystem::path write_rigged_model(const std::filesystem::path& folder, const std::string& name = "rig.gltf");

}  // namespace groundwork::test
