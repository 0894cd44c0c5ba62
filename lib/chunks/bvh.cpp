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

}  // namespace

Box ChunkBuilder::add_leaf(std::span<const Item> items) {
  Mesh& mesh = chunk_.mesh;
  const auto first = static_cast<std::uint32_t>(items.data() - items_.data());
  Box box;
  for (std::uint32_t at = first; const Item& item : items) {
    const Corners& corners = triangles_[item.triangle];
    mesh.triangles[at] = {3 * at, 3 * at + 1, 3 * at + 2};
    std::ranges::copy(corners, &mesh.vertices[3 * at]);
    box = joined(box, box_of(corners));
    ++at;
  }
  chunk_.bvh.push_back({box, first, static_cast<std::uint16_t>(items.size()), BvhNode::kLeaf});
  return box;
}

Box ChunkBuilder::add_node(std::span<Item> items, int depth) {
  if (items.size() <= kMostLeafTriangles) return add_leaf(items);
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

  const std::size_t index = chunk_.bvh.size();
  chunk_.bvh.emplace_back();
  const Box left_box = add_node(items.first(left), depth + 1);
  const auto link = static_cast<std::uint32_t>(chunk_.bvh.size() * BvhNode::kWords);
  const Box box = joined(left_box, add_node(items.subspan(left), depth + 1));
  chunk_.bvh[index] = {box, link, static_cast<std::uint16_t>(axis), 0};
  return box;
}

Box box_of_leaf(const Mesh& mesh, const BvhNode& leaf) {
  Box box;
  for (std::size_t i = 0; i < leaf.count_or_axis; ++i) {
    for (const Vec3 corner : corners_of(mesh, leaf.link + i)) box.grow(corner);
  }
  return box;
}

Chunk ChunkBuilder::chunk_of(GridCell cell, std::span<const std::uint32_t> members) {
  if (members.empty()) return {cell, {}, {}};
  items_.resize(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) items_[i] = {box_of(triangles_[members[i]]).centre(), members[i]};
  chunk_.cell = cell;
  chunk_.mesh.vertices.resize(3 * members.size());
  chunk_.mesh.triangles.resize(members.size());
  chunk_.bvh.clear();
  add_node(items_, 1);
  weld_vertices(chunk_.mesh);
  return chunk_;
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
  return chunks::ChunkBuilder(triangles).chunk_of(cell, indices_below(triangles.size()));
}

}  // namespace groundwork
