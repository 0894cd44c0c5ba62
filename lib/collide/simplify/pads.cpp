#include "simplify/pads.h"

#include <map>

namespace groundwork::collide {
namespace {

constexpr Vec3 kUp{0, 0, 1};

Vec3 along(const Plane& wall) { return cross(kUp, wall.normal); }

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

Vec3 in_axes_of(const Plane& wall, Vec3 point) {
  return {dot(point - wall.point, along(wall)), point.z - wall.point.z, wall.height_of(point)};
}

Pad::Pad(const Plane& wall, const PadShape& shape) : wall_(wall), shape_(shape) {
  const auto bevel = [&](Vec3 way, float foot_m, float head_m) {
    return Plane{wall.point + way * foot_m, normalized(wall.normal + way * (shape.top_m / (foot_m - head_m)))};
  };
  const auto& [x, y] = shape.edges_m;
  faces_ = {Plane{wall.point + wall.normal * shape.top_m, wall.normal}, bevel(along(wall), x[0], x[1]),
            bevel(along(wall), x[3], x[2]), bevel(kUp, y[0], y[1]), bevel(kUp, y[3], y[2])};
}

float Pad::height_m(const Plane& face, Vec3 point) const {
  return wall_.height_of(point) - face.height_of(point) / dot(face.normal, wall_.normal);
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

}  // namespace groundwork::collide
