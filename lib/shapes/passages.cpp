#include "passages.h"

#include <tbb/parallel_for.h>

#include <map>

#include "groundwork/core/groups.h"
#include "groundwork/core/lists.h"

namespace groundwork::shapes {
namespace {

constexpr int kPixels = 200;
constexpr float kPixel = 1.04f / kPixels;
constexpr float kRodShare = 0.45f;  // hulls of a round hole's quarters stay 0.7 of its radius from the middle
constexpr float kSlotRodShare = 0.68f;
constexpr std::size_t kMostPassages = 32;

float turn_about(Vec3 point, Vec3 a, Vec3 b) { return cross(a - point, b - point).z; }

bool covers(Vec3 point, Vec3 a, Vec3 b, Vec3 c) {
  const auto [least, most] = std::minmax({turn_about(point, a, b), turn_about(point, b, c), turn_about(point, c, a)});
  return (least >= 0) != (most <= 0);
}

Vec3 seen_along(const Passage& view, Vec3 point) {
  return {dot(point - view.point, view.side), dot(point - view.point, cross(view.direction, view.side)), 0};
}

Vec3 middle_of(int pixel) {
  const auto at = [](int index) { return (static_cast<float>(index) - kPixels / 2.f + 0.5f) * kPixel; };
  return {at(pixel % kPixels), at(pixel / kPixels), 0};
}

// Edges are drawn too, since a wall that is seen edge-on has no area.
std::vector<bool> shadow_of(const Mesh& mesh, const Passage& view) {
  std::vector<bool> shadow(std::size_t{kPixels} * kPixels);
  const auto index_of = [](float at) {
    return std::clamp(static_cast<int>(std::floor(at / kPixel)) + kPixels / 2, 1, kPixels - 2);
  };
  const std::vector<Vec3> flat = mapped(mesh.vertices, [&](Vec3 vertex) { return seen_along(view, vertex); });
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 a = flat[triangle[0]], b = flat[triangle[1]], c = flat[triangle[2]];
    for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
      const int steps = 1 + static_cast<int>(2 * length(to - from) / kPixel);
      for (int step = 0; step < steps; ++step) {
        const Vec3 at = from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps));
        shadow[index_of(at.y) * kPixels + index_of(at.x)] = true;
      }
    }
    const Vec3 low = min(a, min(b, c)), high = max(a, max(b, c));
    for (int y = index_of(low.y); y <= index_of(high.y); ++y) {
      for (int x = index_of(low.x); x <= index_of(high.x); ++x) {
        const int pixel = y * kPixels + x;
        if (!shadow[pixel] && covers(middle_of(pixel), a, b, c)) shadow[pixel] = true;
      }
    }
  }
  return shadow;
}

// With a line for the ground, if the view is level.
Mesh on_ground(Mesh mesh, Vec3 up, const Passage& view) {
  if (std::abs(dot(up, view.direction)) > 0.05f) return mesh;
  const Vec3 lowest = *std::ranges::min_element(mesh.vertices, {}, [up](Vec3 vertex) { return dot(vertex, up); });
  const Vec3 middle = up * dot(lowest, up), half = cross(up, view.direction) / 2;
  append(mesh, {{middle - half, middle, middle + half}, {{0, 1, 2}}});
  return mesh;
}

// The largest circle in each patch of light that the shadow surrounds.
std::vector<Passage> passages_along(const Mesh& mesh, const Passage& view, float least_width) {
  const std::vector<bool> shadow = shadow_of(mesh, view);
  DisjointSets light(shadow.size());
  for (std::uint32_t pixel = kPixels; pixel < shadow.size(); ++pixel) {
    for (const std::uint32_t before : {pixel - 1, pixel - kPixels}) {
      if (!shadow[pixel] && !shadow[before]) light.join(pixel, before);
    }
  }
  std::map<std::uint32_t, std::pair<std::vector<Vec3>, std::vector<Vec3>>> holes;  // the inside, and the rim
  for (int pixel = kPixels; pixel < kPixels * (kPixels - 1); ++pixel) {
    if (shadow[pixel] || light.find(pixel) == light.find(0)) continue;
    auto& [inside, rim] = holes[light.find(pixel)];
    inside.push_back(middle_of(pixel));
    for (const int next : {pixel - 1, pixel + 1, pixel - kPixels, pixel + kPixels}) {
      if (shadow[next]) rim.push_back(middle_of(next));
    }
  }
  std::vector<Passage> passages;
  for (const auto& [root, hole] : holes) {
    const auto& [inside, rim] = hole;
    Vec3 centre;
    for (const Vec3 point : inside) centre += point / static_cast<float>(inside.size());
    std::vector<Vec3> circles;  // x and y, and the radius
    for (const Vec3 point : inside) {
      float radius = kInfinity;
      for (const Vec3 edge : rim) radius = std::min(radius, length(edge - point));
      circles.push_back({point.x, point.y, radius});
    }
    const auto middle = [](Vec3 circle) { return Vec3{circle.x, circle.y, 0}; };
    const auto add = [&](Vec3 circle, float rod_share) {
      const Vec3 point = view.side * circle.x + cross(view.direction, view.side) * circle.y;
      passages.push_back({point, view.direction, view.side, circle.z, rod_share});
    };
    const Vec3 widest = *std::ranges::max_element(
        circles, {}, [&](Vec3 circle) { return circle.z - 0.01f * length(middle(circle) - centre); });
    if (2 * widest.z + kPixel <= least_width || widest.z <= 1.5f * kPixel) continue;
    add(widest, kRodShare);
    // A slot, such as a doorway, is also kept open at both of its ends.
    std::erase_if(circles, [&](Vec3 circle) { return circle.z < widest.z - kPixel / 4; });
    const auto farthest_from = [&](Vec3 from) {
      return *std::ranges::max_element(circles, {}, [&](Vec3 circle) { return length(middle(circle - from)); });
    };
    const Vec3 one_end = farthest_from(widest), other_end = farthest_from(one_end);
    if (length(middle(one_end - other_end)) < 2 * widest.z) continue;
    for (const Vec3 end : {one_end, other_end}) add(end, kSlotRodShare);
  }
  return passages;
}

}  // namespace

bool Passage::is_blocked_by(std::span<const Vec3> points, std::span<const Triangle> triangles) const {
  const float rod = rod_share * radius;
  return std::any_of(triangles.begin(), triangles.end(), [&](const Triangle& triangle) {
    const Vec3 a = seen_along(*this, points[triangle[0]]), b = seen_along(*this, points[triangle[1]]),
               c = seen_along(*this, points[triangle[2]]);
    const auto is_near = [rod](Vec3 from, Vec3 to) {
      const Vec3 edge = to - from;
      return length(from + edge * std::clamp(-dot(from, edge) / (dot(edge, edge) + 1e-20f), 0.f, 1.f)) < rod;
    };
    return is_near(a, b) || is_near(b, c) || is_near(c, a) ||
           (std::abs(turn_about(a, b, c)) > rod * rod && covers({}, a, b, c));
  });
}

std::vector<Passage> find_passages(const Mesh& mesh, Vec3 up, float least_width) {
  std::vector<Passage> views;
  for (const float slant : {0.f, 1.f, -1.f}) {
    for (int axis = 0; axis < 3; ++axis) {
      Passage& view = views.emplace_back();
      view.direction[axis] = view.side[(axis + 2) % 3] = 1;
      view.direction[(axis + 1) % 3] = slant;
      view.direction = normalized(view.direction);
    }
  }
  std::vector<std::vector<Passage>> found(views.size());
  tbb::parallel_for(std::size_t{0}, views.size(), [&](std::size_t i) {
    found[i] = passages_along(on_ground(mesh, up, views[i]), views[i], least_width);
  });
  std::vector<Passage> passages;
  for (std::size_t i = 0; i < views.size(); ++i) {
    for (const Passage& passage : found[i]) {
      // Seen at a slant, a hole that is known shows again.
      const auto is_same = [&](const Passage& other) {
        const Vec3 across = normalized(cross(passage.direction, other.direction));
        return other.direction != passage.direction &&
               std::abs(dot(passage.point - other.point, across)) < other.radius;
      };
      if (i < 3 || std::none_of(passages.begin(), passages.end(), is_same)) passages.push_back(passage);
    }
  }
  std::ranges::stable_sort(passages, std::greater{}, &Passage::radius);
  passages.resize(std::min(passages.size(), kMostPassages));
  return passages;
}

}  // namespace groundwork::shapes
