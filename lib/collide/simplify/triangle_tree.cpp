#include "simplify/triangle_tree.h"

#include <bit>
#include <utility>

#include "groundwork/core/components.h"
#include "groundwork/geometry/boxes.h"
#include "parallel.h"
#include "simplify/crossings.h"

namespace groundwork::collide {
namespace {

// Halves along the longest side, at whole nodes of the tree.
void sort_in_space(std::span<std::pair<Vec3, std::uint32_t>> items, std::size_t leaf_size) {
  if (items.size() <= leaf_size) return;
  Box box;
  for (const auto& item : items) box.grow(item.first);
  const Vec3 size = box.size();
  const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
  const std::size_t half = std::bit_ceil(items.size()) / 2;
  std::nth_element(items.begin(), items.begin() + half, items.end(),
                   [axis](const auto& a, const auto& b) { return a.first[axis] < b.first[axis]; });
  if (items.size() > 1 << 13) {
    side_by_side([&] { sort_in_space(items.first(half), leaf_size); },
                 [&] { sort_in_space(items.subspan(half), leaf_size); });
  } else {
    sort_in_space(items.first(half), leaf_size);
    sort_in_space(items.subspan(half), leaf_size);
  }
}

}  // namespace

TriangleTree::Node::Node() {
  for (auto& column : min) column.fill(kInfinity);
  for (auto& column : max) column.fill(-kInfinity);
}

void TriangleTree::Node::grow(std::size_t child, const Box& box) {
  for (int axis = 0; axis < 3; ++axis) {
    min[axis][child] = std::min(min[axis][child], box.min[axis]);
    max[axis][child] = std::max(max[axis][child], box.max[axis]);
  }
}

Box TriangleTree::Node::box() const {
  using std::ranges::max_element, std::ranges::min_element;
  return {{*min_element(min[0]), *min_element(min[1]), *min_element(min[2])},
          {*max_element(max[0]), *max_element(max[1]), *max_element(max[2])}};
}

TriangleTree::TriangleTree(const Mesh& mesh) : order_(mesh.triangles.size()), place_(order_.size()) {
  std::vector<std::pair<Vec3, std::uint32_t>> items(order_.size());
  parallel_each(items.size(), [&](std::uint32_t t) { items[t] = {placed(mesh, mesh.triangles[t]).box().centre(), t}; });
  sort_in_space(items, kChildren);
  levels_.emplace_back(items.size() / kChildren + 1);
  parallel_each(items.size(), [&](std::uint32_t i) {
    place_[order_[i] = items[i].second] = i;
    levels_[0][i / kChildren].grow(i % kChildren, placed(mesh, mesh.triangles[order_[i]]).box());
  });
  add_upper_levels();
}

void TriangleTree::add_upper_levels() {
  while (levels_.back().size() > 1) {
    std::vector<Node> parents((levels_.back().size() + kChildren - 1) / kChildren);
    for (std::size_t i = 0; i < levels_.back().size(); ++i)
      parents[i / kChildren].grow(i % kChildren, levels_.back()[i].box());
    levels_.push_back(std::move(parents));
  }
}

void TriangleTree::add(const Box& box) {
  const auto triangle = static_cast<std::uint32_t>(order_.size());
  order_.push_back(triangle);
  place_.push_back(triangle);
  std::size_t i = triangle;
  for (std::vector<Node>& nodes : levels_) nodes.resize(std::max(nodes.size(), (i /= kChildren) + 1));
  add_upper_levels();
  grow(triangle, box);
}

void TriangleTree::grow(std::uint32_t triangle, const Box& box) {
  std::size_t i = place_[triangle];
  for (std::vector<Node>& nodes : levels_) {
    nodes[i / kChildren].grow(i % kChildren, box);
    i /= kChildren;
  }
}

// Level by level, since the branches of a descent could not be predicted.
std::span<std::uint32_t> TriangleTree::near(const Box& box, std::vector<std::uint32_t>& room) const {
  std::size_t first = 0, end = 1;
  for (std::size_t level = levels_.size(); level-- > 0;) {
    room.resize(std::max(room.size(), end + (end - first) * kChildren));
    room[0] = 0;
    std::uint32_t* found = room.data() + end;
    for (const std::uint32_t number : std::span(room).subspan(first, end - first)) {
      const auto& [min, max] = levels_[level][number];
      std::array<std::uint32_t, kChildren> meets;
#pragma GCC unroll 1
      for (std::size_t i = 0; i < kChildren; ++i) {
        meets[i] = static_cast<int>(min[0][i] <= box.max.x) & static_cast<int>(max[0][i] >= box.min.x) &
                   static_cast<int>(min[1][i] <= box.max.y) & static_cast<int>(max[1][i] >= box.min.y) &
                   static_cast<int>(min[2][i] <= box.max.z) & static_cast<int>(max[2][i] >= box.min.z);
      }
      for (std::size_t i = 0; i < kChildren; ++i) {
        *found = number * kChildren + i;
        found += meets[i];
      }
    }
    first = std::exchange(end, found - room.data());
  }
  const std::span<std::uint32_t> triangles = std::span(room).subspan(first, end - first);
  for (std::uint32_t& place : triangles) place = order_[place];
  return triangles;
}

}  // namespace groundwork::collide
