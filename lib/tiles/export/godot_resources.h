// Meshes, materials and shapes, as the sections of a Godot 4 text scene.
#pragma once

#include "export/colliders.h"

namespace groundwork::tiles {

// Takes Z-up metres, and gives what refers to each resource, such as SubResource("3").
class GodotResources {
 public:
  // `textures` are the pictures' files, by paths from the scene.
  explicit GodotResources(const std::vector<std::pair<const Picture*, std::string>>& textures);

  std::string add(const std::string& type, const std::string& properties);
  std::string add_mesh(const Surfaces& surfaces);
  std::string add_shape(const Collider& collider, const Transform& transform);
  const std::string& text() const { return text_; }

 private:
  std::string material_of(const Surface& surface);

  std::string text_;
  int count_ = 0;
  std::map<const Picture*, std::string> textures_;
  std::map<std::pair<std::shared_ptr<const Material>, bool>, std::string>
      materials_;  // and whether vertices have colours
};

// Such as Vector3(1, 2, 3).
std::string godot_value(const std::string& type, const std::vector<float>& numbers);
std::string godot_transform(const Transform& z_up);

}  // namespace groundwork::tiles
