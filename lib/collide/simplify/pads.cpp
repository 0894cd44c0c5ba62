#include "simplify/pads.h"

#include <map>

#include "groundwork/core/quantile.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/geometry/point_index.h"

namespace groundwork::collide {
namespace {

constexpr Vec3 kUp{0, 0, 1};

Vec3 along(const Plane& wall) { return cross(wall.normal, kUp); }
Vec3 in_axes_of(const Plane& wall, Vec3 point) {
  return {dot(point - wall.point, along(wall)), wall.height_of(point), point.z - wall.point.z};
}

// Each edge that ends at an inner vertex gets a new one where `side_m` changes its sign.
template <typename Side>
void split_edges(Simplifiable& surface, std::vector<bool>& is_inner, const Side& side_m) {
  std::vector<Vec3>& at = surface.mesh.vertices;
  std::vector<Triangle>& triangles = surface.mesh.triangles;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> cuts;
  const auto split = [&](std::size_t t, int corner) {
    const std::uint32_t v = triangles[t][corner], w = triangles[t][(corner + 1) % 3];
    if (!is_inner[v] && !is_inner[w]) return false;
    const float from_m = side_m(at[v]), to_m = side_m(at[w]);
    if (std::min(from_m, to_m) > -kOnCreaseM || std::max(from_m, to_m) < kOnCreaseM) return false;
    const auto [cut, is_new] = cuts.try_emplace(std::minmax(v, w), at.size());
    if (is_new) {
      surface.add_middle(v, w);
      at.back() = at[v] + (at[w] - at[v]) * (from_m / (from_m - to_m));
      is_inner.push_back(true);
    }
    triangles.push_back({cut->second, w, triangles[t][(corner + 2) % 3]});
    triangles[t][(corner + 1) % 3] = cut->second;
    return true;
  };
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    // A cut far from the origin may round to either side, so each piece is cut at most twice.
    for (int cuts_left = 2; cuts_left > 0 && (split(t, 0) || split(t, 1) || split(t, 2));) --cuts_left;
  }
}

}  // namespace

Pad::Pad(const Plane& wall, const Box& top, const Box& base) : wall_(wall) {
  const auto bevel = [&](Vec3 corner, Vec3 way, float run_m) {
    return Plane{wall.point + along(wall) * corner.x + wall.normal * corner.y + kUp * corner.z,
                 normalized(wall.normal + way * (corner.y / run_m))};
  };
  faces_ = {Plane{wall.point + wall.normal * top.max.y, wall.normal},
            bevel(top.min, along(wall), base.min.x - top.min.x), bevel(top.max, along(wall), base.max.x - top.max.x),
            bevel(top.min, kUp, base.min.z - top.min.z), bevel(top.max, kUp, base.max.z - top.max.z)};
}

float Pad::height_m(const Plane& face, Vec3 point) const {
  return wall_.height_of(point) - face.height_of(point) / dot(face.normal, wall_.normal);
}

float Pad::height_m(Vec3 point) const {
  float least_m = kInfinity;
  for (const Plane& face : faces_) least_m = std::min(least_m, height_m(face, point));
  return std::max(0.f, least_m);
}

void Pad::emboss(Simplifiable& surface, std::vector<std::uint32_t>& inner) const {
  std::vector<bool> is_inner(surface.quadrics.size());
  for (const std::uint32_t v : inner) is_inner[v] = true;
  const auto first_new = static_cast<std::uint32_t>(is_inner.size());
  for (std::size_t i = 1; i < faces_.size(); ++i) {
    split_edges(surface, is_inner, [&](Vec3 at) { return height_m(faces_[i], at); });
    for (std::size_t j = 0; j < i; ++j)
      split_edges(surface, is_inner, [&](Vec3 at) { return height_m(faces_[i], at) - height_m(faces_[j], at); });
  }
  for (std::uint32_t v = first_new; v < is_inner.size(); ++v) inner.push_back(v);

  const auto first_face = static_cast<std::uint32_t>(surface.planes.size());
  surface.planes.insert(surface.planes.end(), faces_.begin(), faces_.end());
  for (const std::uint32_t v : inner) {
    Vec3& at = surface.mesh.vertices[v];
    const auto is_under = [&](const Plane& face) { return height_m(face, at) > -kOnCreaseM; };
    if (!std::ranges::all_of(faces_, is_under)) continue;
    const float lift_m = height_m(at);
    PlaneSet& set = surface.on_planes[v];
    if (lift_m > kOnCreaseM) set = {};
    for (std::uint32_t i = 0; i < faces_.size(); ++i) {
      if (height_m(faces_[i], at) <= lift_m + kOnCreaseM) set = joined(set, {{first_face + i}, 1}).value_or(set);
    }
    at += wall_.normal * lift_m;
    at += least_on(set, surface.planes, at).value_or(Vec3{});
    surface.quadrics[v].lay_flat(surface.planes[set.numbers[0]].normal);
  }
}

std::vector<Pad> pads_over(const Plane& wall, const Simplifiable& surface, std::span<const std::uint32_t> fog) {
  Box whole;
  std::vector<Vec3> deep;
  std::vector<float> areas_m2;
  for (const std::uint32_t v : fog) {
    const VertexQuadric& quadric = surface.quadrics[v];
    if (dot(normalized(quadric.facing), wall.normal) < kCosUpright) continue;
    const Vec3 at = in_axes_of(wall, surface.mesh.vertices[v]);
    whole.grow(at);
    if (at.y < kEyeClearanceM) continue;
    deep.push_back(at);
    areas_m2.push_back(dot(quadric.facing, wall.normal) * quadric.edge_m * quadric.edge_m);
  }
  std::vector<Pad> pads;
  std::vector<Box> bases;
  for (const std::vector<std::uint32_t>& bank : members_of_clusters(deep, kFogBankLinkM)) {
    float area_m2 = 0;
    for (const std::uint32_t i : bank) area_m2 += areas_m2[i];
    if (area_m2 < kSmallestFogBankM2) continue;
    const auto quantile_m = [&](int axis, float share) {
      std::vector<Weighted> values;
      values.reserve(bank.size());
      for (const std::uint32_t i : bank) values.push_back({deep[i][axis], areas_m2[i]});
      return weighted_quantile(std::move(values), share);
    };
    const float height_m = quantile_m(1, 0.5f);
    const auto corner = [&](float share) { return Vec3{quantile_m(0, share), height_m, quantile_m(2, share)}; };
    const Box core{corner(kPadRimShare), corner(1 - kPadRimShare)};
    // Near an end of the wall, a bevel gets steeper.
    Box base = intersection(widened(core, kLongestBevelHeights * height_m), widened(whole, -kPadMarginM));
    Box top = intersection(core, widened(base, -kShortestBevelHeights * height_m));
    base.min.y = base.max.y = 0;
    top.min.y = top.max.y = height_m;
    const auto overlaps = [&](const Box& other) { return overlap(widened(base, kPadMarginM), other); };
    if (top.min.x >= top.max.x || top.min.z >= top.max.z || std::ranges::any_of(bases, overlaps)) continue;
    pads.emplace_back(wall, top, base);
    bases.push_back(base);
  }
  return pads;
}

}  // namespace groundwork::collide
