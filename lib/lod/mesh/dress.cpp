#include "mesh/dress.h"

#include <map>
#include <utility>

#include "groundwork/mesh/closest.h"

namespace groundwork::lod {
namespace {

// Where on the original a merged corner lies.
struct Origin {
  std::uint32_t face = 0;
  ClosestPoint closest;
};

class Dresser {
 public:
  Dresser(const Geometry& original, const Paints& paints, const Surface& surface, const Reduced& reduced)
      : original_(original),
        surface_(surface),
        reduced_(reduced),
        result_(original.size()),
        stored_(reduced.points.size()) {
    for (std::size_t p = 0; p < original.size(); ++p) attributes_.emplace_back(original[p], paints[p]);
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

  CornerLooks first_guesses() const {
    CornerLooks looks;
    for (const Face& face : reduced_.faces) {
      const LookAttributes& own = attributes_[face.primitive];
      for (int corner = 0; corner < 3; ++corner) {
        const Origin &wedge = origins_[kWedge][face.corners[kWedge][corner]],
                     &shade = origins_[kShade][face.corners[kShade][corner]];
        looks.normals.push_back(normalized(blended(own.normals, vertices_of(shade.face), shade.closest.weights, {})));
        looks.uvs.push_back(blended(own.uvs, vertices_of(wedge.face), continued(wedge, face.points()[corner]), {}));
        looks.tints.push_back(blended(own.tints, vertices_of(wedge.face), wedge.closest.weights, {}));
      }
    }
    return looks;
  }

  Geometry run(const CornerLooks& looks) {
    for (std::size_t p = 0; p < original_.size(); ++p) {
      if (surface_.copies[p] == 0) {
        result_[p] = original_[p];
        continue;
      }
      for (const VertexAttribute& a : original_[p].attributes)
        result_[p].attributes.push_back({a.name, a.target, a.components, {}});
    }
    // By shade, the corners that have made a vertex of it, as a list through `earlier`.
    constexpr std::uint32_t kNone = ~0u;
    std::vector<std::uint32_t> latest(surface_.counts[kShade], kNone), earlier(looks.uvs.size()),
        vertices(looks.uvs.size());
    for (std::uint32_t c = 0; c < vertices.size(); ++c) {
      const Face& face = reduced_.faces[c / 3];
      Primitive& primitive = result_[face.primitive];
      std::uint32_t &last = latest[face.corners[kShade][c % 3]], same = last;
      while (same != kNone &&
             (length(looks.normals[same] - looks.normals[c]) > 1e-4f || looks.uvs[same] != looks.uvs[c]))
        same = earlier[same];
      vertices[c] = same != kNone ? vertices[same] : primitive.vertices.size();
      if (same == kNone) {
        earlier[c] = std::exchange(last, c);
        add_vertex(face, static_cast<int>(c % 3), looks.normals[c], looks.uvs[c], looks.tints[c]);
      }
      if (c % 3 == 2) primitive.triangles.push_back({vertices[c - 2], vertices[c - 1], vertices[c]});
    }
    return std::move(result_);
  }

 private:
  const Primitive& primitive_of(const Origin& origin) const { return original_[surface_.faces[origin.face].primitive]; }
  const Triangle& vertices_of(std::uint32_t f) const {
    return original_[surface_.faces[f].primitive].triangles[surface_.faces[f].triangle];
  }

  void add_vertex(const Face& face, int corner, Vec3 normal, Vec3 uv, Vec3 tint) {
    Primitive& primitive = result_[face.primitive];
    const LookAttributes& fitted = attributes_[face.primitive];
    const std::uint32_t point = face.points()[corner];
    primitive.vertices.push_back(*stored_[point]);
    for (std::size_t k = 0; k < primitive.attributes.size(); ++k) {
      VertexAttribute& attribute = primitive.attributes[k];
      const std::string& name = attribute.name;
      const VertexAttribute* source = &original_[face.primitive].attributes[k];
      const bool is_skin = name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_");
      const Sharing sharing = name == "NORMAL" || name == "TANGENT" ? kShade : kWedge;
      const Origin* origin = &origins_[sharing][face.corners[sharing][corner]];
      // What moves a vertex must be the same on both sides of a seam, or it would open.
      if (is_skin || name == "POSITION") {
        const VertexAttribute* shared = primitive_of(origins_[kPoint][point]).find(name, attribute.target);
        if (shared != nullptr) std::tie(origin, source) = std::pair(&origins_[kPoint][point], shared);
      }
      const Vec3 weights = is_skin || name.starts_with('_') ? nearest_corner(*origin)
                           : name.starts_with("TEXCOORD_")  ? continued(*origin, point)
                                                            : origin->closest.weights;
      const auto [a, b, c] = vertices_of(origin->face);
      std::array<float, 4> value{};
      for (int i = 0; i < attribute.components; ++i)
        value[i] = source->of(a)[i] * weights.x + source->of(b)[i] * weights.y + source->of(c)[i] * weights.z;
      const auto set = [&](Vec3 v) { value = {v.x, v.y, v.z, value[3]}; };
      if (source == fitted.normals) set(normal);
      if (source == fitted.uvs) set(uv);
      if (source == fitted.tints) set(tint);
      if (const Vec3 way{value[0], value[1], value[2]}; name == "TANGENT" && attribute.target < 0)
        set(normalized(way - normal * dot(way, normal)));
      if (is_skin) blend_skin(*origin, name.starts_with('J'), value);
      for (float& channel : value)
        channel = name.starts_with("COLOR_") && attribute.target < 0 ? std::clamp(channel, 0.f, 1.f) : channel;
      attribute.values.insert(attribute.values.end(), value.begin(), value.begin() + attribute.components);
    }
  }

  // The four strongest joints there, or their weights. A skin with more than four a vertex keeps its nearest corner's.
  void blend_skin(const Origin& origin, bool wants_joints, std::array<float, 4>& value) const {
    const Primitive& source = primitive_of(origin);
    const VertexAttribute *joints = source.find("JOINTS_0"), *weights = source.find("WEIGHTS_0");
    if (joints == nullptr || weights == nullptr || source.find("JOINTS_1") != nullptr) return;
    std::map<float, float> by_joint;
    for (int i = 0; i < 12; ++i) {
      const std::uint32_t vertex = vertices_of(origin.face)[i / 4];
      if (const float weight = weights->of(vertex)[i % 4] * origin.closest.weights[i / 4]; weight > 0)
        by_joint[joints->of(vertex)[i % 4]] += weight;
    }
    if (by_joint.empty()) return;
    std::vector<std::pair<float, float>> strongest(by_joint.begin(), by_joint.end());
    std::ranges::stable_sort(strongest, std::greater{}, [](const auto& entry) { return entry.second; });
    strongest.resize(4);
    const float sum = strongest[0].second + strongest[1].second + strongest[2].second + strongest[3].second;
    for (int i = 0; i < 4; ++i) value[i] = wants_joints ? strongest[i].first : strongest[i].second / sum;
  }

  // Identifiers can't be blended.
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
  std::vector<LookAttributes> attributes_;
  Geometry result_;
  std::array<std::vector<Origin>, 3> origins_;  // by Sharing
  std::vector<std::optional<Vec3>> stored_;     // by point: in its primitives' own coordinates
};

}  // namespace

Geometry dress(const Geometry& original, const Paints& paints, const Surface& surface, const Reduced& reduced,
               const LookFitter& fitter) {
  Dresser dresser(original, paints, surface, reduced);
  CornerLooks looks = dresser.first_guesses();
  fitter.fit(reduced, looks);
  return dresser.run(looks);
}

}  // namespace groundwork::lod
