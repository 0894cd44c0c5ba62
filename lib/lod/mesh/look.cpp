#include "mesh/look.h"

#include "groundwork/mesh/closest.h"
#include "groundwork/model/placing.h"

namespace groundwork::lod {

Painted paint_at(const BaseColour& paint, Vec3 uv, Vec3 tint) {
  Rgba texel{255, 255, 255};
  if (paint.texture) {
    const auto wrap = [&](int i, int size) {
      const float at = paint.texture_offset[i] + paint.texture_scale[i] * uv[i], share = at - std::floor(at);
      return share > 0 ? std::min(static_cast<int>(share * static_cast<float>(size)), size - 1) : 0;
    };
    texel = paint.texture->at(wrap(0, paint.texture->width), wrap(1, paint.texture->height));
  }
  // A square root is near enough to sRGB's curve.
  const auto channel = [&](int i, float byte) {
    return byte / 255 * std::sqrt(std::clamp(paint.factor[i] * tint[i], 0.f, 1.f));
  };
  return {{channel(0, texel.r), channel(1, texel.g), channel(2, texel.b)},
          static_cast<float>(texel.a) < 255 * paint.alpha_cutoff};
}

LookTracer::LookTracer(const Geometry& geometry, const std::vector<Instance>& instances, const Paints& paints,
                       const Transform& to_unit)
    : geometry_(geometry), paints_(paints), mesh_(place(instances, to_unit)), tracer_(mesh_) {}

Mesh LookTracer::place(const std::vector<Instance>& instances, const Transform& to_unit) {
  for (std::size_t p = 0; p < geometry_.size(); ++p) attributes_.emplace_back(geometry_[p], paints_[p]);
  Mesh mesh;
  for (const Instance& instance : instances) {
    const Primitive& primitive = geometry_[instance.primitive];
    if (primitive.triangles.empty()) continue;
    const std::size_t first = mesh.vertices.size();
    const Drawing& drawing = drawings_.emplace_back(Drawing{static_cast<std::uint32_t>(instance.primitive),
                                                            static_cast<std::uint32_t>(mesh.triangles.size()),
                                                            instance.to_world.determinant() < 0});
    append(mesh, primitive);
    for (std::size_t t = drawing.first_triangle; drawing.is_mirrored && t < mesh.triangles.size(); ++t)
      std::swap(mesh.triangles[t][1], mesh.triangles[t][2]);
    const VertexAttribute* normals = attributes_[instance.primitive].normals;
    Transform placement = to_unit * instance.to_world;
    for (std::size_t v = 0; v < primitive.vertices.size(); ++v) {
      if (!instance.joints.empty()) placement = to_unit * placement_of(primitive, v, instance);
      mesh.vertices[first + v] = placement.point(primitive.vertices[v]);
      normals_.push_back(normals != nullptr ? placed_normal(placement, value_at(*normals, v)) : Vec3{});
    }
  }
  return mesh;
}

std::optional<Sight> LookTracer::look(const Ray& ray) const {
  constexpr int kMostLayers = 64;
  constexpr float kStep = 2e-6f;
  float passed = 0;
  for (int layer = 0; layer < kMostLayers; ++layer) {
    const MeshHit hit = tracer_.first_hit({ray.at(passed), ray.direction, ray.reach - passed});
    if (!hit) break;
    const float depth = passed + hit.depth;
    passed = depth + kStep;
    const Drawing& drawing = *(std::ranges::upper_bound(drawings_, hit.triangle, {}, &Drawing::first_triangle) - 1);
    const BaseColour& paint = paints_[drawing.primitive];
    const bool is_back = dot(hit.normal, ray.direction) > 0;
    if (is_back && !paint.is_double_sided) continue;

    const auto [a, b, c] = mesh_.triangles[hit.triangle];
    Sight sight;
    Vec3& w = sight.weights = weights_on_plane(ray.at(depth), mesh_.vertices[a], mesh_.vertices[b], mesh_.vertices[c]);
    w = max(w, {});
    w = w / (w.x + w.y + w.z);
    const Vec3 smooth = normalized(normals_[a] * w.x + normals_[b] * w.y + normals_[c] * w.z);
    sight.normal = (smooth == Vec3{} ? hit.normal : smooth) * (is_back ? -1.f : 1.f);
    if (drawing.is_mirrored) std::swap(w.y, w.z);
    sight.depth = depth;
    sight.primitive = drawing.primitive;
    sight.drawn_triangle = hit.triangle;
    sight.triangle = hit.triangle - drawing.first_triangle;
    const Triangle& triangle = geometry_[sight.primitive].triangles[sight.triangle];
    sight.uv = blended(attributes_[sight.primitive].uvs, triangle, w, {});
    sight.tint = blended(attributes_[sight.primitive].tints, triangle, w, {1, 1, 1});
    const Painted painted = paint_at(paint, sight.uv, sight.tint);
    sight.colour = painted.colour;
    if (!painted.is_hole) return sight;
  }
  return std::nullopt;
}

}  // namespace groundwork::lod
