#include "groundwork/samples/cover.h"

#include <numbers>

namespace groundwork::samples {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kSigmaPerSpacing = 0.75f;

// Where the rows of splats along a side begin and end, from 0 to `side_m`. The two rows at each end are narrower.
std::vector<float> row_limits(float side_m, float spacing_m) {
  const int rows = std::max(2, static_cast<int>(std::ceil(side_m / spacing_m + 1.7f)));
  std::vector<float> limits{0};
  for (int row = 0; row < rows; ++row) {
    const int from_end = std::min(row, rows - 1 - row);
    limits.push_back(limits.back() + (from_end == 0 ? 0.35f : from_end == 1 ? 0.7f : 1));
  }
  const float scale = side_m / limits.back();
  for (float& limit : limits) limit *= scale;
  return limits;
}

// `along` is the direction of the first spacing; `twist` turns it about the normal.
void lay_splat(Splats& splats, Vec3 place, Vec3 normal, Vec3 along, float twist, float spacing_along_m,
               float spacing_across_m, const Coating& coating, Random& random) {
  const auto vary = [&](float share) { return random.uniform(1 - share, 1 + share); };
  const Vec3 first_axis = along * std::cos(twist) + cross(normal, along) * std::sin(twist);
  const Vec3 mean = place + normal * random.uniform(-coating.noise_m, coating.noise_m);
  const Vec3 sigma{kSigmaPerSpacing * spacing_along_m * vary(coating.variety),
                   kSigmaPerSpacing * spacing_across_m * vary(coating.variety),
                   coating.thickness_m * vary(coating.variety)};
  const float opacity = std::min(coating.opacity * vary(coating.variety / 2), 0.99f);
  add_splat(splats, mean, sigma, quat_from_axes({first_axis, cross(normal, first_axis), normal}), opacity,
            coating.colour);
}

Vec3 mix(Vec3 a, Vec3 b, float share) { return a + (b - a) * std::clamp(share, 0.0f, 1.0f); }

}  // namespace

std::array<Quad, 6> faces_of(const Box& box, Facing facing) {
  std::array<Quad, 6> faces;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    const bool high_side = face % 2 == 1;
    Quad& quad = faces[face];
    quad.corner = box.min;
    if (high_side) quad.corner[axis] = box.max[axis];
    quad.u[u] = box.size()[u];
    quad.v[v] = box.size()[v];
    if (high_side != (facing == Facing::kOutwards)) std::swap(quad.u, quad.v);
  }
  return faces;
}

Mesh mesh_of(const Quad& quad) {
  return {{quad.corner, quad.corner + quad.u, quad.corner + quad.u + quad.v, quad.corner + quad.v},
          {{0, 1, 2}, {0, 2, 3}}};
}

Mesh mesh_of(const Box& box, Facing facing) {
  Mesh mesh;
  for (const Quad& face : faces_of(box, facing)) append(mesh, mesh_of(face));
  return mesh;
}

void add_splat(Splats& splats, Vec3 mean, Vec3 sigma, Quat rotation, float opacity, Vec3 colour) {
  splats.means.push_back(mean);
  splats.sigmas.push_back(sigma);
  splats.rotations.push_back(rotation);
  splats.opacities.push_back(opacity);
  splats.dc.push_back((colour - Vec3{0.5f, 0.5f, 0.5f}) / kShDegree0);
}

void cover(Splats& splats, const Quad& quad, const Coating& coating, Random& random) {
  const Vec3 u = normalized(quad.u), v = normalized(quad.v), normal = normalized(cross(u, v));
  const std::vector<float> us = row_limits(length(quad.u), coating.spacing_m);
  const std::vector<float> vs = row_limits(length(quad.v), coating.spacing_m);
  for (std::size_t j = 0; j + 1 < vs.size(); ++j) {
    for (std::size_t i = 0; i + 1 < us.size(); ++i) {
      const float width = us[i + 1] - us[i], height = vs[j + 1] - vs[j];
      Vec3 place = quad.corner + u * (us[i] + width * random.uniform(0.3f, 0.7f));
      place += v * (vs[j] + height * random.uniform(0.3f, 0.7f));
      const bool square = std::abs(width - height) < 0.2f * width;
      lay_splat(splats, place, normal, u, square ? random.uniform(0, kPi) : 0, width, height, coating, random);
    }
  }
}

void cover(Splats& splats, const Box& box, const Coating& coating, Random& random) {
  for (const Quad& face : faces_of(box)) cover(splats, face, coating, random);
}

void cover(Splats& splats, const Mesh& mesh, const Coating& coating, Random& random) {
  const float spacing = coating.spacing_m;
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 normal = normalized(area_normal(mesh, triangle));
    if (normal == Vec3{}) continue;
    // One splat in each cell of a grid on the triangle's plane, so that long thin triangles are covered evenly too.
    const Vec3 u = perpendicular(normal), v = cross(normal, u);
    const std::array<Vec3, 3> corners{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]],
                                      mesh.vertices[triangle[2]]};
    Box cells;
    for (const Vec3 corner : corners) cells.grow(Vec3{dot(corner, u), dot(corner, v), 0} / spacing);
    const auto inside = [&](Vec3 p, int edge) {
      return dot(cross(corners[(edge + 1) % 3] - corners[edge], p - corners[edge]), normal) >= 0;
    };
    for (int j = std::floor(cells.min.y); j <= cells.max.y; ++j) {
      for (int i = std::floor(cells.min.x); i <= cells.max.x; ++i) {
        Vec3 place = normal * dot(corners[0], normal) + u * ((i + random.uniform(0.3f, 0.7f)) * spacing);
        place += v * ((j + random.uniform(0.3f, 0.7f)) * spacing);
        if (inside(place, 0) && inside(place, 1) && inside(place, 2)) {
          lay_splat(splats, place, normal, u, random.uniform(0, kPi), spacing, spacing, coating, random);
        }
      }
    }
  }
}

void add_sky_dome(Splats& splats, Vec3 centre, float radius_m, Random& random) {
  constexpr int kCount = 3000;
  const float spacing = radius_m * std::sqrt(4 * kPi / kCount);
  Coating coating{.spacing_m = spacing, .thickness_m = spacing / 10, .noise_m = spacing / 5};
  for (int i = 0; i < kCount; ++i) {
    const float z = 1 - (2 * i + 1.0f) / kCount, ring = std::sqrt(1 - z * z);
    const float angle = i * kPi * (3 - std::sqrt(5.0f));  // the golden angle spreads them evenly
    const Vec3 outwards{ring * std::cos(angle), ring * std::sin(angle), z};
    const float cloud = std::sin(7 * outwards.x + 2) * std::sin(9 * outwards.y) * std::sin(23 * z);
    const Vec3 sky = mix(mix({0.80f, 0.89f, 0.97f}, {0.30f, 0.55f, 0.90f}, 3 * z), {1, 1, 1}, 1.5f * cloud);
    coating.colour = z > 0 ? sky : mix({0.50f, 0.64f, 0.42f}, {0.26f, 0.45f, 0.20f}, cloud / 2 - 4 * z);
    lay_splat(splats, centre + outwards * radius_m, -outwards, perpendicular(outwards), 0, spacing, spacing, coating,
              random);
  }
}

Splats turned(Splats splats, Quat rotation, float scale) {
  const Transform transform = make_transform({}, rotation, {scale, scale, scale});
  for (std::size_t i = 0; i < splats.size(); ++i) {
    splats.means[i] = transform.point(splats.means[i]);
    splats.sigmas[i] = splats.sigmas[i] * scale;
    splats.rotations[i] = rotation * splats.rotations[i];
  }
  return splats;
}

}  // namespace groundwork::samples
