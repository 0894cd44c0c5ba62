#include "patches.h"

#include <bit>

#include "groundwork/core/groups.h"
#include "groundwork/core/lists.h"

namespace groundwork::shapes {
namespace {

using Rings = std::array<std::vector<Vec3>, 2>;  // below a plane, and above it

void cut_polygon(std::span<const Vec3> polygon, const HullPlane& plane, Rings& rings) {
  for (std::vector<Vec3>& ring : rings) ring.clear();
  Vec3 from = polygon.back();
  for (const Vec3 to : polygon) {
    const float from_height = dot(plane.normal, from) - plane.offset, to_height = dot(plane.normal, to) - plane.offset;
    if ((from_height > 0) != (to_height > 0)) {
      // Both polygons at an edge get the same bits, and so stay joined.
      const Vec3 crossing =
          (from * std::abs(to_height) + to * std::abs(from_height)) / std::abs(to_height - from_height);
      for (std::vector<Vec3>& ring : rings) ring.push_back(crossing);
    }
    rings[to_height > 0].push_back(from = to);
  }
}

}  // namespace

Vec3 area_normal(std::span<const Vec3> polygon) {
  Vec3 sum;
  for (std::size_t i = 2; i < polygon.size(); ++i) sum += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return sum;
}

Patches::Patches(const Mesh& mesh) {
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) add(i, corners_of(mesh, i));
}

void Patches::add(std::uint32_t source, std::span<const Vec3> polygon) {
  sources_.push_back(source);
  corners_.insert(corners_.end(), polygon.begin(), polygon.end());
  starts_.push_back(static_cast<std::uint32_t>(corners_.size()));
}

Mesh Patches::triangles() const {
  Mesh mesh{corners_, {}};
  for (std::size_t i = 0; i < size(); ++i) {
    for (std::uint32_t corner = starts_[i] + 2; corner < starts_[i + 1]; ++corner)
      mesh.triangles.push_back({starts_[i], corner - 1, corner});
  }
  return mesh;
}

std::array<Patches, 2> Patches::cut(const HullPlane& plane) const {
  std::array<Patches, 2> halves;
  Rings rings;
  for (std::size_t i = 0; i < size(); ++i) {
    cut_polygon(polygon(i), plane, rings);
    for (int half = 0; half < 2; ++half) {
      if (!rings[half].empty()) halves[half].add(sources_[i], rings[half]);
    }
  }
  return halves;
}

Patches Patches::outside(std::span<const HullPlane> planes, float least_cosine) const {
  Patches left;
  left.corners_.reserve(corners_.size());
  Rings rings;
  std::vector<Vec3> inner;
  for (std::size_t i = 0; i < size(); ++i) {
    const auto beyond = [](const HullPlane& plane) {
      return [&plane](Vec3 corner) { return dot(plane.normal, corner) > plane.offset; };
    };
    const auto is_beyond = [&](const HullPlane& plane) { return std::ranges::all_of(polygon(i), beyond(plane)); };
    const auto is_crossed = [&](const HullPlane& plane) { return std::ranges::any_of(polygon(i), beyond(plane)); };
    if (std::ranges::any_of(planes, is_beyond) ||
        (dot(normalized(area_normal(polygon(i))), planes[0].normal) < least_cosine &&
         std::ranges::any_of(planes, is_crossed))) {
      left.add(sources_[i], polygon(i));
      continue;
    }
    inner.assign(polygon(i).begin(), polygon(i).end());
    for (auto plane = planes.begin(); plane != planes.end() && !inner.empty(); ++plane) {
      cut_polygon(inner, *plane, rings);
      if (!rings[1].empty()) left.add(sources_[i], rings[1]);
      inner.swap(rings[0]);
    }
  }
  return left;
}

std::vector<Patches> Patches::grouped(std::span<const std::uint32_t> group_of, std::size_t groups) const {
  std::vector<Patches> found(groups);
  for (std::size_t i = 0; i < size(); ++i) found[group_of[i]].add(sources_[i], polygon(i));
  return found;
}

Patches Patches::joined(const Patches& a, const Patches& b, const Mesh& mesh) {
  Patches all;
  std::vector<std::span<const Vec3>> shards;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size(); shards.clear()) {
    const std::uint32_t source = std::min(i < a.size() ? a.sources_[i] : ~0u, j < b.size() ? b.sources_[j] : ~0u);
    while (i < a.size() && a.sources_[i] == source) shards.push_back(a.polygon(i++));
    while (j < b.size() && b.sources_[j] == source) shards.push_back(b.polygon(j++));
    const Corners whole = corners_of(mesh, source);
    // A convex shape that holds all three corners holds the triangle.
    const auto is_held = [&](Vec3 corner) {
      return std::any_of(shards.begin(), shards.end(),
                         [&](auto shard) { return std::find(shard.begin(), shard.end(), corner) != shard.end(); });
    };
    if (shards.size() > 1 && std::all_of(whole.begin(), whole.end(), is_held)) shards.assign(1, whole);
    for (const std::span<const Vec3> shard : shards) all.add(source, shard);
  }
  return all;
}

Wire::Wire(const Patches& patches) {
  constexpr std::uint32_t kFree = ~0u;
  std::vector<std::uint32_t> slots(std::bit_ceil(2 * patches.corners().size() + 2), kFree);
  const auto index_of = [&](Vec3 point) {
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis)
      hash = (hash ^ std::bit_cast<std::uint32_t>(point[axis] + 0.f)) * 0x9e3779b97f4a7c15;
    for (hash >>= 32;; ++hash) {
      std::uint32_t& slot = slots[hash & (slots.size() - 1)];
      if (slot == kFree) slot = static_cast<std::uint32_t>(points.size()), points.push_back(point);
      if (points[slot] == point) return slot;
    }
  };
  for (std::size_t i = 0; i < patches.size(); ++i) {
    std::uint32_t from = part_of_polygon.emplace_back(index_of(patches.polygon(i).back()));
    for (const Vec3 corner : patches.polygon(i)) {
      const std::uint32_t to = index_of(corner);
      if (from != to) edges.push_back({std::min(from, to), std::max(from, to)});
      from = to;
    }
  }
  sort_uniquely(edges);

  DisjointSets sets(points.size());
  for (const auto [a, b] : edges) sets.join(a, b);
  for (std::uint32_t point = 0; point < points.size(); ++point) {
    const std::uint32_t lowest = sets.find(point);
    part_of_point.push_back(lowest == point ? static_cast<std::uint32_t>(parts++) : part_of_point[lowest]);
  }
  for (std::uint32_t& part : part_of_polygon) part = part_of_point[part];
}

}  // namespace groundwork::shapes
