#include "groundwork/samples/terrain.h"

#include "groundwork/core/random.h"

namespace groundwork::samples {

float terrain_height(float x, float y) {
  return 1.5f * std::sin(x / 23) * std::cos(y / 31) + 0.5f * std::sin((x + y) / 9);
}

Mesh make_terrain(float side_m, int quads_across) {
  const auto quads = static_cast<std::uint32_t>(quads_across);
  Random random(1);
  const auto place = [&](std::uint32_t index) {
    const float jitter = index == 0 || index == quads ? 0 : random.uniform(-0.2f, 0.2f);
    return (static_cast<float>(index) + jitter) / static_cast<float>(quads) * side_m;
  };
  Mesh mesh;
  for (std::uint32_t row = 0; row <= quads; ++row) {
    for (std::uint32_t column = 0; column <= quads; ++column) {
      const float x = place(column), y = place(row);
      mesh.vertices.push_back({x, y, terrain_height(x, y)});
      if (row == quads || column == quads) continue;
      const std::uint32_t corner = row * (quads + 1) + column, above = corner + quads + 1;
      mesh.triangles.push_back({corner, corner + 1, above + 1});
      mesh.triangles.push_back({corner, above + 1, above});
    }
  }
  return mesh;
}

}  // namespace groundwork::samples
