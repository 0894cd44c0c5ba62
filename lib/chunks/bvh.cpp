#include "bvh.h"

#include "groundwork/geometry/boxes.h"
#include "groundwork/mesh/repair.h"
#include "tolerance.h"

namespace groundwork {
namespace chunks {
namespace {

// The vendor's limits, which its readers may count on.
constexpr std::size_t kMostLeafTriangles = 20;
constexpr int kVendorDepth = 25;

struct Item {
  Vec3 centre;
  std::uint32_t triangle;
};

Box add_leaf(std::span<const Item> items, std::span<const Corners> triangles, Chunk& chunk) {
  Mesh& mesh = chunk.mesh;
  BvhNode leaf{
      {}, static_cast<std::uint32_t>(mesh.triangles.size()), static_cast<std::uint16_t>(items.size()), BvhNode::kLeaf};
  for (const Item& item : items) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.triangles.push_back({first, first + 1, first + 2});
    for (const Vec3 corner : triangles[item.triangle]) {
      mesh.vertices.push_back(corner);
      leaf.box.grow(corner);
    }
  }
  chunk.bvh.push_back(leaf);
  return leaf.box;
}

Box add_node(std::span<Item> items, int depth, std::span<const Corners> triangles, Chunk& chunk) {
  if (items.size() <= kMostLeafTriangles) return add_leaf(items, triangles, chunk);
  Box centres;
  for (const Item& item : items) centres.grow(item.centre);
  const Vec3 size = centres.size();
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const float middle = centres.centre()[axis];
  std::size_t left = 0;
  for (Item& item : items) {  // a partition without a branch to mispredict
    const bool goes_left = item.centre[axis] < middle;
    std::swap(item, items[left]);
    left += goes_left;
  }
  const std::size_t room = kMostLeafTriangles << std::max(kVendorDepth - depth - 1, 0);
  if (left == 0 || left == items.size() || std::max(left, items.size() - left) > room) {
    std::stable_sort(items.begin(), items.end(), [axis](Item a, Item b) { return a.centre[axis] < b.centre[axis]; });
    left = items.size() / 2;
  }

  const std::size_t index = chunk.bvh.size();
  chunk.bvh.emplace_back();
  const Box left_box = add_node(items.first(left), depth + 1, triangles, chunk);
  const auto link = static_cast<std::uint32_t>(chunk.bvh.size() * BvhNode::kWords);
  const Box box = joined(left_box, add_node(items.subspan(left), depth + 1, triangles, chunk));
  chunk.bvh[index] = {box, link, static_cast<std::uint16_t>(axis), 0};
  return box;
}

}  // namespace

Box box_of_leaf(const Mesh& mesh, const BvhNode& leaf) {
  Box box;
  for (std::size_t i = 0; i < leaf.count_or_axis; ++i) {
    for (const Vec3 corner : corners_of(mesh, leaf.link + i)) box.grow(corner);
  }
  return box;
}

Chunk chunk_of(GridCell cell, std::span<const Corners> triangles) {
  Chunk chunk{cell, {}, {}};
  if (triangles.empty()) return chunk;
  std::vector<Item> items(triangles.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) items[i] = {box_of(triangles[i]).centre(), i};
  chunk.mesh.vertices.reserve(3 * items.size());
  chunk.mesh.triangles.reserve(items.size());
  add_node(items, 1, triangles, chunk);
  weld_vertices(chunk.mesh);
  chunk.mesh.vertices.shrink_to_fit();
  chunk.bvh.shrink_to_fit();
  return chunk;
}

BvhCheck check_bvh(const Chunk& chunk) {
  struct Expected {
    std::uint64_t link;
    std::size_t parent;
    int depth;
  };
  std::vector<Expected> pending{{0, 0, 1}};
  std::vector<bool> held(chunk.mesh.triangles.size());
  BvhCheck check;
  for (std::size_t index = 0; index < chunk.bvh.size(); ++index) {
    const BvhNode& node = chunk.bvh[index];
    const auto fault = [index](const char* what) { return BvhCheck{"BVH node " + std::to_string(index) + what}; };
    if (pending.empty() || pending.back().link != index * BvhNode::kWords) {
      return fault(" is not where its parent's link points: the BVH has a cycle or a broken link");
    }
    const Expected expected = pending.back();
    pending.pop_back();
    check.depth = std::max(check.depth, expected.depth);
    if (!is_finite(node.box.min) || !is_finite(node.box.max)) return fault(" has a box that is not finite");
    if (!holds(chunk.bvh[expected.parent].box, node.box, kBoxSlackM)) return fault(" leaves its parent's box");
    if (!node.is_leaf()) {
      pending.push_back({node.link, index, expected.depth + 1});
      pending.push_back({(index + 1) * BvhNode::kWords, index, expected.depth + 1});
      continue;
    }
    const std::size_t end = std::size_t{node.link} + node.count_or_axis;
    if (node.count_or_axis == 0 || end > held.size()) return fault(" lists no triangles, or some that don't exist");
    for (std::size_t triangle = node.link; triangle < end; ++triangle) {
      if (held[triangle]) return fault(" lists a triangle of another leaf");
      held[triangle] = true;
    }
    if (!holds(node.box, box_of_leaf(chunk.mesh, node), kBoxSlackM)) return fault(" does not contain its triangles");
  }
  if (!pending.empty()) return {"a BVH link points past the last node"};
  if (std::find(held.begin(), held.end(), false) != held.end()) return {"the BVH leaves out a triangle"};
  return check;
}

}  // namespace chunks

Chunk make_chunk(GridCell cell, const Mesh& mesh) {
  std::vector<Corners> triangles(mesh.triangles.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) triangles[i] = corners_of(mesh, i);
  return chunks::chunk_of(cell, triangles);
}

}  // namespace groundwork
