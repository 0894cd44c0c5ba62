#include "kit/doors.h"

#include "pieces/dressing.h"
#include "pieces/paint.h"

namespace groundwork::tiles {

std::optional<Draft::Members> find_doorway(const Surveyed& wall, int axis, float floor_m, float top_m) {
  // A person is about half as tall as a wall, and may step over a sill.
  constexpr int kSamples = 12;
  const float height_m = top_m - floor_m, width_m = 0.18f * height_m, sill_m = floor_m + 0.06f * height_m;
  const auto is_open = [&](const Piece& piece) {
    const Mesh mesh = piece.mesh();
    bool is_blocked = false;
    for (const Triangle& triangle : mesh.triangles) {
      const auto corner = [&](int i) {
        const Vec3 p = mesh.vertices[triangle[i]];
        return Vec3{(p - wall.centre)[axis] / width_m + 0.5f, (p.z - sill_m) / (0.42f * height_m), 0} * kSamples;
      };
      for_each_pixel(corner(0), corner(1), corner(2), kSamples, kSamples,
                     [&](int, int, float, Vec3) { is_blocked = true; });
    }
    return !is_blocked;
  };
  if (is_open(*wall.piece)) return Draft::Members{};
  constexpr std::size_t kMostNodes = 32;
  for (const PieceNode& leaf : wall.piece->nodes.size() <= kMostNodes ? wall.piece->nodes : std::vector<PieceNode>{}) {
    const auto is_leaf = [&](const PieceNode& node) { return node.name == leaf.name; };
    Piece frame = *wall.piece, swung = frame;
    std::erase_if(frame.nodes, is_leaf);
    const Box box = frame.box();
    if (box.size()[axis] < 0.97f * wall.box.size()[axis] || box.max.z < top_m - 0.1f * height_m || !is_open(frame))
      continue;
    for (PieceNode& node : swung.nodes) {
      if (is_leaf(node)) swing(node, 90);
    }
    if (is_open(swung)) return Draft::Members{{"swing", json_object({{leaf.name, "90"}})}};
    return Draft::Members{{"without", json_list({json_string(leaf.name)})}};
  }
  return std::nullopt;
}

}  // namespace groundwork::tiles
