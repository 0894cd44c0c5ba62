#include "mesh/dress.h"

#include <unordered_map>

#include "groundwork/mesh/closest.h"

namespace groundwork::lod {
namespace {

// Where on the original a merged corner lies.
struct Origin {
  std::uint32_t face = 0;
  ClosestPoint closest;
};

Vec3 vec3_at(const float* values) { return {values[0], values[1], values[2]}; }

class Dresser {
 public:
  Dresser(const Geometry& original, const Surface& surface, const Reduced& reduced)
      : original_(original),
        surface_(surface),
        reduced_(reduced),
        result_(original.size()),
        stored_(reduced.points.size()) {
    for (int sharing = 0; sharing < 3; ++sharing) origins_[sharing].resize(surface.counts[sharing]);
    std::vector<std::optional<Transform>> to_stored(original.size());
    for (std::uint32_t f = 0; f < surface.faces.size(); ++f) {
      const Face& face = surface.faces[f];
      for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t own = face.points()[corner], point = reduced.merged_into[kPoint][own];
        const ClosestPoint closest = closest_on_triangle(reduced.points[point], surface.corners_of(face.points()));
        for (int sharing = 0; sharing < 3; ++sharing) {
          Origin& origin = origins_[sharing][reduced.merged_into[sharing][face.corners[sharing][corner]]];
          if (closest.distance_squared < origin.closest.distance_squared) origin = {f, closest};
        }
        // A point that lies on an original vertex gets its very coordinates.
        if (reduced.points[point] == surface.points[own]) {
          stored_[point] = original[face.primitive].vertices[vertices_of(f)[corner]];
        } else if (!stored_[point]) {
          if (!to_stored[face.primitive]) to_stored[face.primitive] = surface.to_surface[face.primitive].inverse();
          stored_[point] = to_stored[face.primitive]->point(reduced.points[point]);
        }
      }
    }
  }

  Geometry run() {
    for (std::size_t p = 0; p < original_.size(); ++p) {
      if (surface_.copies[p] == 0) {
        result_[p] = original_[p];
        continue;
      }
      for (const VertexAttribute& a : original_[p].attributes)
        result_[p].attributes.push_back({a.name, a.target, a.components, {}});
    }
    std::unordered_map<std::uint32_t, std::uint32_t> vertex_of_shade;
    for (const Face& face : reduced_.faces) {
      Primitive& primitive = result_[face.primitive];
      const auto at = [&](int corner) { return *stored_[face.points()[corner]]; };
      const Vec3 normal = normalized(cross(at(1) - at(0), at(2) - at(0)));
      Triangle& triangle = primitive.triangles.emplace_back();
      for (int corner = 0; corner < 3; ++corner) {
        const bool own_normal = needs_own_normal(origins_[kShade][face.corners[kShade][corner]], normal);
        triangle[corner] = primitive.vertices.size();
        if (!own_normal)
          triangle[corner] = vertex_of_shade.try_emplace(face.corners[kShade][corner], triangle[corner]).first->second;
        if (triangle[corner] == primitive.vertices.size()) add_vertex(face, corner, own_normal ? normal : Vec3{});
      }
    }
    return std::move(result_);
  }

 private:
  const Primitive& primitive_of(const Origin& origin) const { return original_[surface_.faces[origin.face].primitive]; }
  const Triangle& vertices_of(std::uint32_t f) const {
    return original_[surface_.faces[f].primitive].triangles[surface_.faces[f].triangle];
  }

  // A faceted model stays faceted, and a smooth normal may not point away from its face.
  bool needs_own_normal(const Origin& origin, Vec3 face_normal) const {
    const Primitive& source = primitive_of(origin);
    const VertexAttribute* normals = source.find("NORMAL");
    if (normals == nullptr) return false;
    const auto [a, b, c] = vertices_of(origin.face);
    const Vec3 at_a = vec3_at(normals->of(a)), at_b = vec3_at(normals->of(b)), at_c = vec3_at(normals->of(c));
    const Vec3 w = origin.closest.weights, was = normalized(area_normal(source, vertices_of(origin.face)));
    const Vec3 normal = normalized(at_a * w.x + at_b * w.y + at_c * w.z);
    const bool faceted = std::min({dot(at_a, was), dot(at_b, was), dot(at_c, was)}) > 0.9999f;
    return faceted ? dot(normal, face_normal) < 0.999f : dot(normal, was) > 0 && dot(normal, face_normal) < 0.1f;
  }

  void add_vertex(const Face& face, int corner, Vec3 own_normal) {
    Primitive& primitive = result_[face.primitive];
    const std::uint32_t point = face.points()[corner];
    primitive.vertices.push_back(*stored_[point]);
    Vec3 normal = own_normal;
    // They are in alphabetical order, so the normal is known before the tangent.
    for (VertexAttribute& attribute : primitive.attributes) {
      const std::string& name = attribute.name;
      const bool is_skin = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
      const Sharing sharing = name == "NORMAL" || name == "TANGENT" ? kShade : kWedge;
      const Origin* origin = &origins_[sharing][face.corners[sharing][corner]];
      // What moves a vertex must be the same on both sides of a seam, or it would open.
      if (is_skin || name == "POSITION") {
        const VertexAttribute* shared = primitive_of(origins_[kPoint][point]).find(name, attribute.target);
        if (shared != nullptr) origin = &origins_[kPoint][point];
      }
      const VertexAttribute& source = *primitive_of(*origin).find(name, attribute.target);
      const Vec3 weights = is_skin || name.starts_with('_') ? nearest_corner(*origin)
                           : name.starts_with("TEXCOORD_")  ? continued(*origin, point)
                                                            : origin->closest.weights;
      const auto [a, b, c] = vertices_of(origin->face);
      std::array<float, 4> value{};
      for (int i = 0; i < attribute.components; ++i)
        value[i] = source.of(a)[i] * weights.x + source.of(b)[i] * weights.y + source.of(c)[i] * weights.z;
      if (sharing == kShade && attribute.target < 0) {
        Vec3 direction = vec3_at(value.data());
        if (name == "NORMAL") direction = normal = normalized(length(own_normal) > 0 ? own_normal : direction);
        if (name == "TANGENT") direction = normalized(direction - normal * dot(direction, normal));
        value = {direction.x, direction.y, direction.z, value[3]};
      }
      for (float& channel : value)
        channel = name.starts_with("COLOR_") && attribute.target < 0 ? std::clamp(channel, 0.f, 1.f) : channel;
      attribute.values.insert(attribute.values.end(), value.begin(), value.begin() + attribute.components);
    }
  }

  // Joints and identifiers can't be blended.
  static Vec3 nearest_corner(const Origin& origin) {
    const Vec3 w = origin.closest.weights;
    return w.x >= w.y && w.x >= w.z ? Vec3{1, 0, 0} : w.y >= w.z ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
  }

  // A corner may lie a little outside its island of texture. Going on in a straight line keeps the rest in place.
  Vec3 continued(const Origin& origin, std::uint32_t point) const {
    const auto [a, b, c] = surface_.corners_of(surface_.faces[origin.face].points());
    const Vec3 beyond = weights_on_plane(reduced_.points[point], a, b, c) - origin.closest.weights;
    return origin.closest.weights + beyond / std::max(1.f, length(beyond));
  }

  const Geometry& original_;
  const Surface& surface_;
  const Reduced& reduced_;
  Geometry result_;
  std::array<std::vector<Origin>, 3> origins_;  // by Sharing
  std::vector<std::optional<Vec3>> stored_;     // by point: in its primitives' own coordinates
};

}  // namespace

Geometry dress(const Geometry& original, const Surface& surface, const Reduced& reduced) {
  return Dresser(original, surface, reduced).run();
}

}  // namespace groundwork::lod
