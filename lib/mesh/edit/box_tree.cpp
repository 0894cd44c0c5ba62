#include "edit/box_tree.h"

#include "groundwork/geometry/boxes.h"

namespace groundwork {

bool TriangleReach::may_touch(const Box& box) const {
  if (!overlap(box_, box)) return false;
  if (box.contains(corners_[0])) return true;
  const Box shared = intersection(box_, box);
  const Vec3d half = (Vec3d(shared.max) - Vec3d(shared.min)) * 0.5, centre = Vec3d(shared.min) + half;
  const auto lies_beyond = [&](Vec3d point, Vec3d outward) {
    const double radius = dot(half, {std::abs(outward.x), std::abs(outward.y), std::abs(outward.z)});
    return dot(centre - point, outward) > radius * (1 + 1e-6);
  };
  const std::array<Vec3d, 3> c{corners_[0], corners_[1], corners_[2]};
  const Vec3d normal = cross(c[1] - c[0], c[2] - c[0]);
  for (int side = 0; side < 3; ++side) {
    if (lies_beyond(c[side], cross(c[(side + 1) % 3] - c[side], normal))) return false;
  }
  return !lies_beyond(c[0], normal) && !lies_beyond(c[0], normal * -1);
}

BoxTree::BoxTree(const std::vector<Box>& boxes) {
  std::vector<std::uint32_t> items = indices_below(boxes.size());
  if (!items.empty()) add_node(boxes, items);
}

void BoxTree::add_node(const std::vector<Box>& boxes, std::span<std::uint32_t> items) {
  Box all, centres;
  for (const std::uint32_t item : items) {
    all = joined(all, boxes[item]);
    centres.grow(boxes[item].centre());
  }
  const std::size_t index = nodes_.size();
  nodes_.push_back({all, items.front(), 0});
  if (const std::size_t half = items.size() / 2; half > 0) {
    const Vec3 size = centres.size();
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    std::nth_element(items.begin(), items.begin() + half, items.end(), [&](std::uint32_t a, std::uint32_t b) {
      return boxes[a].centre()[axis] < boxes[b].centre()[axis];
    });
    add_node(boxes, items.first(half));
    add_node(boxes, items.subspan(half));
  }
  nodes_[index].end = nodes_.size();
}

}  // namespace groundwork
