#pragma once

#include <optional>
#include <string>
#include <vector>

namespace groundwork {

struct Bone {
  std::string name;                   // its node's; or unique_node_name, if that is empty or another node's too
  std::optional<std::size_t> parent;  // the nearest bone above it
};

struct Skeleton {
  std::vector<Bone> bones;  // of all the drawn skins; none for a model without
  // For each vertex of Model::posed, the bone that moves it most. A rigid part belongs to the bone that it hangs from.
  std::vector<std::optional<std::size_t>> bone_of_vertex;
};

inline std::string unique_node_name(std::string name, std::size_t node) {
  return name.append(1, '#').append(std::to_string(node));
}

}  // namespace groundwork
