// Low-polygon models whose colours come from one palette texture, as those of most free kits do.
#pragma once

#include <filesystem>
#include <string>

#include "groundwork/mesh/mesh.h"

namespace groundwork::samples {

enum class Paint {
  kGrass,
  kLeaves,
  kPines,
  kWood,
  kRoad,
  kKerb,
  kWhite,
  kCream,
  kRed,
  kSlate,
  kGlass,
  kWater,
  kStone,
  kFlags,
  kYellow,
  kIron
};

// In Z-up metres.
class Model {
 public:
  Model& box(Paint paint, Vec3 low, Vec3 high);
  // Upright, from a regular polygon around `foot` to one of `top_radius`.
  Model& cone(Paint paint, Vec3 foot, float radius, float top_radius, float height, int sides = 8);
  // Its ridge runs along x.
  Model& roof(Paint paint, Vec3 low, Vec3 high);
  // What follows is a node of its own, whose origin is that point.
  Model& node(const std::string& name, Vec3 origin);

  // Refers to the palette beside it, or else holds it.
  void write(const std::filesystem::path& path, bool holds_palette) const;

 private:
  struct Node {
    std::string name;
    Vec3 origin;
    Mesh mesh{};  // Y-up, about the origin
    std::vector<Vec3> normals{};
    std::vector<float> uvs{};
  };

  // Convex, and anticlockwise from outside.
  void face(Paint paint, const std::vector<Vec3>& corners);
  void prism(Paint paint, const std::vector<Vec3>& bottom, const std::vector<Vec3>& top);

  std::vector<Node> nodes_{{}};
};

void write_palette(const std::filesystem::path& folder);

}  // namespace groundwork::samples
