#include "mesh/features.h"

#include <tbb/parallel_for.h>

#include "groundwork/core/random.h"
#include "groundwork/model/placing.h"

namespace groundwork::lod {
namespace {

// A change of look is as bad as moving the surface by so many of its usual edges. These were chosen by comparing
// pictures of characters, props and kit buildings.
constexpr float kNormalEdges = 0.8f;          // a turn by a radian
constexpr float kColourEdges = 1.5f;          // from black to white
constexpr float kSeamEdges = 3;               // moving the edge between black and white
constexpr float kLeastTextureWeight = 0.01f;  // a plain base colour may lie over a normal map
constexpr float kHiddenExposure = 0.05f;      // what a face that no ray sees still counts
constexpr float kPoseWeight = 0.3f;
constexpr float kSkinLength = 0.02f;  // from one joint to another, as a share of the model's size
constexpr float kOpenReach = 0.25f;   // a ray that goes this far is in the open, so that a room's inside counts as seen

// How long a unit of texture coordinates is on the surface, on average, by primitive.
std::vector<float> texture_lengths(const Geometry& geometry, const std::vector<LookAttributes>& attributes,
                                   const Surface& surface) {
  std::vector<double> areas(geometry.size()), texture_areas(geometry.size());
  for (const Face& face : surface.faces) {
    const VertexAttribute* uv = attributes[face.primitive].uvs;
    if (uv == nullptr) continue;
    const auto [a, b, c] = surface.corners_of(face.points());
    const auto at = [&](int i) { return uv->of(geometry[face.primitive].triangles[face.triangle][i]); };
    areas[face.primitive] += length(cross(b - a, c - a));
    texture_areas[face.primitive] +=
        std::abs((at(1)[0] - at(0)[0]) * (at(2)[1] - at(0)[1]) - (at(1)[1] - at(0)[1]) * (at(2)[0] - at(0)[0]));
  }
  std::vector<float> lengths(geometry.size());
  // A palette texture has next to no area, and would count for everything.
  for (std::size_t p = 0; p < lengths.size(); ++p)
    lengths[p] = texture_areas[p] > 0 ? std::min(4.0, std::sqrt(areas[p] / texture_areas[p])) : 1;
  return lengths;
}

// Any number of joints or targets fit in three numbers: each gets a random direction, or a random sign.
Vec3 skin_feature(const Primitive& primitive, std::size_t vertex) {
  const VertexAttribute *joints = primitive.find("JOINTS_0"), *weights = primitive.find("WEIGHTS_0");
  Vec3 sum;
  for (int i = 0; i < 4 && joints != nullptr && weights != nullptr; ++i) {
    sum += Random(static_cast<std::int64_t>(std::clamp(joints->of(vertex)[i], 0.f, 65535.f))).direction() *
           weights->of(vertex)[i];
  }
  return sum * kSkinLength;
}

Vec3 morph_feature(const Primitive& primitive, std::size_t vertex) {
  Vec3 sum;
  for (const VertexAttribute& attribute : primitive.attributes) {
    if (attribute.name != "POSITION") continue;
    const float* offset = attribute.of(vertex);
    sum += Vec3{offset[0], offset[1], offset[2]} * Random(attribute.target).uniform(0.3f, 1) *
           (attribute.target % 2 == 0 ? 1 : -1);
  }
  return sum;
}

// `value(primitive, vertex)` is asked once for each wedge or shade, and its first `count` components are kept.
template <typename Value>
Feature feature_of(const Geometry& geometry, const Surface& surface, Sharing sharing, int count, const Value& value) {
  Feature feature{sharing, count, std::vector<float>(surface.counts[sharing] * count), {}};
  std::vector<bool> done(surface.counts[sharing]);
  for (const Face& face : surface.faces) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::size_t shared = face.corners[sharing][corner];
      if (done[shared]) continue;
      done[shared] = true;
      const Vec3 found = value(face.primitive, geometry[face.primitive].triangles[face.triangle][corner]);
      for (int i = 0; i < count; ++i) feature.values[shared * count + i] = found[i];
    }
  }
  return feature;
}

// A small face gets few rays, so it shares those of the faces around it.
std::vector<float> exposures_of(const Surface& surface, const Paints& paints, const LookTracer& look,
                                std::span<const Sample> samples) {
  constexpr float kSharedRays = 4;
  std::vector<std::uint8_t> is_open(samples.size());
  tbb::parallel_for(std::size_t{0}, samples.size(), [&](std::size_t i) {
    const Face& face = surface.faces[samples[i].triangle];
    Random random(i);
    const auto is_open_towards = [&](Vec3 normal) {
      return !look.is_blocked(
          {samples[i].point + normal * 1e-4f, normalized(normal + random.direction() * 0.99f), kOpenReach});
    };
    const Vec3 normal = normalized(surface.normal_of(face, surface.points));
    is_open[i] = is_open_towards(normal) || (paints[face.primitive].is_double_sided && is_open_towards(-normal));
  });
  struct Tally {
    float open = 0, all = 0;
  };
  std::vector<Tally> by_face(surface.faces.size()), by_point(surface.points.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto count = [&](Tally& tally) { tally = {tally.open + static_cast<float>(is_open[i]), tally.all + 1}; };
    count(by_face[samples[i].triangle]);
    for (const std::uint32_t point : surface.faces[samples[i].triangle].points()) count(by_point[point]);
  }
  std::vector<float> exposures(surface.faces.size());
  for (std::size_t f = 0; f < exposures.size(); ++f) {
    float around = 0;
    for (const std::uint32_t point : surface.faces[f].points())
      around += by_point[point].open / std::max(by_point[point].all, 1.f) / 3;
    exposures[f] = kHiddenExposure + (by_face[f].open + kSharedRays * around) / (by_face[f].all + kSharedRays);
  }
  return exposures;
}

// Sliding shows as much as the texture changes within an edge.
Feature texture_feature(const Geometry& geometry, const Paints& paints, const std::vector<LookAttributes>& attributes,
                        const Surface& surface, float edge) {
  const std::vector<float> lengths = texture_lengths(geometry, attributes, surface);
  Feature feature = feature_of(geometry, surface, kWedge, 2, [&](std::size_t p, std::size_t vertex) {
    return attributes[p].uvs != nullptr ? value_at(*attributes[p].uvs, vertex) * lengths[p] : Vec3{};
  });
  feature.weights.resize(surface.faces.size());
  tbb::parallel_for(std::size_t{0}, surface.faces.size(), [&](std::size_t f) {
    const std::uint32_t p = surface.faces[f].primitive;
    const Triangle& triangle = geometry[p].triangles[surface.faces[f].triangle];
    const float step = 0.5f * edge / lengths[p];
    float change = 0;
    for (int i = 0; i < 3 && paints[p].texture; ++i) {
      Vec3 weights{0.2f, 0.2f, 0.2f};
      weights[i] = 0.6f;
      const Vec3 uv = blended(attributes[p].uvs, triangle, weights, {}), colour = paint_at(paints[p], uv).colour;
      for (const Vec3 way : {Vec3{step, 0, 0}, Vec3{0, step, 0}})
        change += contrast(colour, paint_at(paints[p], uv + way * (i == 1 ? -1.f : 1.f)).colour) / 6;
    }
    feature.weights[f] = kLeastTextureWeight + 4 * kColourEdges * kColourEdges * change * change;
  });
  return feature;
}

// How far a pose takes each vertex. Where joints bend, that is no linear function, so the loops there stay.
void add_poses(const Model& model, Surface& surface) {
  const Geometry& geometry = model.geometry();
  const float scale = kPoseWeight / length(bounds(model.posed(geometry)).size());
  std::vector<std::size_t> instance_of(geometry.size());
  for (std::size_t i = 0; i < model.instances().size(); ++i) instance_of[model.instances()[i].primitive] = i;
  for (const std::vector<Instance>& pose : model.animated_instances()) {
    surface.features.push_back(feature_of(geometry, surface, kWedge, 3, [&](std::size_t p, std::size_t vertex) {
      const Instance &now = pose[instance_of[p]], &stored = model.instances()[instance_of[p]];
      const Vec3 point = geometry[p].vertices[vertex];
      const Vec3 moved =
          placement_of(geometry[p], vertex, now).point(point) - placement_of(geometry[p], vertex, stored).point(point);
      return is_finite(moved) ? moved * scale : Vec3{};
    }));
  }
}

}  // namespace

void add_features(const Model& model, const Geometry& geometry, const Paints& paints, const LookTracer& look,
                  std::span<const Sample> samples, Surface& surface) {
  std::vector<LookAttributes> attributes;
  for (std::size_t p = 0; p < geometry.size(); ++p) attributes.emplace_back(geometry[p], paints[p]);
  const auto any_has = [&](const VertexAttribute* LookAttributes::*which) {
    return std::ranges::any_of(attributes, [&](const LookAttributes& own) { return own.*which != nullptr; });
  };
  const auto any_named = [&](const char* name, int target = -1) {
    return std::ranges::any_of(geometry, [&](const Primitive& p) { return p.find(name, target) != nullptr; });
  };
  const auto add = [&](Sharing sharing, const auto& value) {
    surface.features.push_back(feature_of(geometry, surface, sharing, 3, value));
  };
  surface.exposures = exposures_of(surface, paints, look, samples);
  double area = 0;
  for (const Face& face : surface.faces) {
    area += length(surface.normal_of(face, surface.points)) / 2;
    const Triangle& triangle = geometry[face.primitive].triangles[face.triangle];
    const LookAttributes& own = attributes[face.primitive];
    const Vec3 middle = Vec3{1, 1, 1} / 3;
    surface.colours.push_back(paint_at(paints[face.primitive], blended(own.uvs, triangle, middle, {}),
                                       blended(own.tints, triangle, middle, {1, 1, 1}))
                                  .colour);
  }
  const auto edge = static_cast<float>(std::sqrt(area / static_cast<double>(surface.faces.size() + 1)));
  surface.seam_length = kSeamEdges * edge;

  if (any_has(&LookAttributes::normals)) {
    add(kShade, [&](std::size_t p, std::size_t vertex) {
      const VertexAttribute* normals = attributes[p].normals;
      return normals != nullptr
                 ? placed_normal(surface.to_surface[p], value_at(*normals, vertex)) * (kNormalEdges * edge)
                 : Vec3{};
    });
  }
  if (any_has(&LookAttributes::uvs))
    surface.features.push_back(texture_feature(geometry, paints, attributes, surface, edge));
  if (any_has(&LookAttributes::tints)) {
    add(kWedge, [&](std::size_t p, std::size_t vertex) {
      return attributes[p].tints != nullptr ? value_at(*attributes[p].tints, vertex) * (kColourEdges * edge) : Vec3{};
    });
  }
  if (any_named("JOINTS_0"))
    add(kWedge, [&](std::size_t p, std::size_t vertex) { return skin_feature(geometry[p], vertex); });
  if (any_named("POSITION", 0)) {
    add(kWedge, [&](std::size_t p, std::size_t vertex) {
      return surface.to_surface[p].vector(morph_feature(geometry[p], vertex));
    });
  }
  add_poses(model, surface);
}

}  // namespace groundwork::lod
