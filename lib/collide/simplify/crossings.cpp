#include "simplify/crossings.h"

#include <bit>
#include <numeric>
#include <span>

#include "groundwork/core/components.h"
#include "parallel.h"

namespace groundwork::collide {
namespace {

// Differences of floats are exact in doubles, which leaves the signs below certain but for triangles that just touch.
struct Point {
  double x, y, z;

  Point operator-(Point o) const { return {x - o.x, y - o.y, z - o.z}; }
  double dot(Point o) const { return x * o.x + y * o.y + z * o.z; }
  Point cross(Point o) const { return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x}; }
};
using Corners = std::array<Point, 3>;

Corners corners_from(Vec3 origin, const PlacedTriangle& triangle) {
  const auto from = [&](Vec3 p) { return Point{p.x, p.y, p.z} - Point{origin.x, origin.y, origin.z}; };
  return {from(triangle.corners[0]), from(triangle.corners[1]), from(triangle.corners[2])};
}

// Over the plane of `b`. A corner that both have is at 0.
std::array<double, 3> heights_of(const Corners& a, const Corners& b, Point normal, int shared) {
  const auto height = [&](int i) { return i == shared ? 0 : normal.dot(a[i] - b[0]); };
  return {height(0), height(1), height(2)};
}

bool straddles(const std::array<double, 3>& h) {
  return std::min({h[0], h[1], h[2]}) < 0 && std::max({h[0], h[1], h[2]}) > 0;
}

// Where a triangle meets the other's plane, measured along the line that both planes share.
std::pair<double, double> stretch_of(const Corners& corners, const std::array<double, 3>& heights, Point line) {
  double low = kInfinity, high = -kInfinity;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    if (heights[i] != 0 && heights[i] * heights[j] >= 0) continue;
    const double from = line.dot(corners[i]);
    const double at =
        heights[i] == 0 ? from : from + (line.dot(corners[j]) - from) * heights[i] / (heights[i] - heights[j]);
    low = std::min(low, at), high = std::max(high, at);
  }
  return {low, high};
}

// Halves along the longest side, at whole nodes of the tree.
void sort_in_space(std::span<std::pair<Vec3, std::uint32_t>> items) {
  if (items.size() <= 4) return;
  Box box;
  for (const auto& item : items) box.grow(item.first);
  const Vec3 size = box.size();
  const int axis = size.x == largest(size) ? 0 : size.y == largest(size) ? 1 : 2;
  const std::size_t half = std::bit_ceil(items.size()) / 2;
  std::nth_element(items.begin(), items.begin() + half, items.end(),
                   [axis](const auto& a, const auto& b) { return a.first[axis] < b.first[axis]; });
  if (items.size() > 1 << 13) {
    side_by_side([&] { sort_in_space(items.first(half)); }, [&] { sort_in_space(items.subspan(half)); });
  } else {
    sort_in_space(items.first(half));
    sort_in_space(items.subspan(half));
  }
}

}  // namespace

float exact_crossing_length(const PlacedTriangle& a, const PlacedTriangle& b) {
  int shared = 0, in_a = -1, in_b = -1;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      if (a.vertices[i] == b.vertices[j]) ++shared, in_a = i, in_b = j;
    }
  }
  if (shared > 1) return 0;
  const Vec3 origin = a.corners[std::max(in_a, 0)];
  const Corners p = corners_from(origin, a), q = corners_from(origin, b);
  const Point normal_b = (q[1] - q[0]).cross(q[2] - q[0]);
  const std::array<double, 3> heights_a = heights_of(p, q, normal_b, in_a);
  if (!straddles(heights_a)) return 0;
  const Point normal_a = (p[1] - p[0]).cross(p[2] - p[0]);
  const std::array<double, 3> heights_b = heights_of(q, p, normal_a, in_b);
  if (!straddles(heights_b)) return 0;
  const Point line = normal_a.cross(normal_b);
  const auto [low_a, high_a] = stretch_of(p, heights_a, line);
  const auto [low_b, high_b] = stretch_of(q, heights_b, line);
  const double both = std::min(high_a, high_b) - std::max(low_a, low_b);
  return both > 0 ? static_cast<float>(both / std::sqrt(line.dot(line))) + 1e-9f : 0;
}

TriangleTree::TriangleTree(const Mesh& mesh) : order_(mesh.triangles.size()), place_(order_.size()) {
  std::vector<std::pair<Vec3, std::uint32_t>> items(order_.size());
  parallel_each(items.size(), [&](std::uint32_t t) { items[t] = {placed(mesh, mesh.triangles[t]).box().centre(), t}; });
  sort_in_space(items);
  levels_.emplace_back(items.size());
  parallel_each(items.size(), [&](std::uint32_t i) {
    place_[order_[i] = items[i].second] = i;
    levels_[0][i] = placed(mesh, mesh.triangles[order_[i]]).box();
  });
  while (levels_.back().size() > kChildren) {
    std::vector<Box> parents((levels_.back().size() + kChildren - 1) / kChildren);
    for (std::size_t i = 0; i < levels_.back().size(); ++i) {
      parents[i / kChildren].grow(levels_.back()[i].min);
      parents[i / kChildren].grow(levels_.back()[i].max);
    }
    levels_.push_back(std::move(parents));
  }
}

void TriangleTree::grow(std::uint32_t triangle, const Box& box) {
  std::size_t i = place_[triangle];
  for (std::vector<Box>& boxes : levels_) {
    boxes[i].grow(box.min);
    boxes[i].grow(box.max);
    i /= kChildren;
  }
}

}  // namespace groundwork::collide
