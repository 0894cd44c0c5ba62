#include <tbb/parallel_for.h>

#include <utility>

#include "groundwork/core/text.h"
#include "groundwork/image/draw.h"
#include "groundwork/lod/mesh_chain.h"
#include "groundwork/mesh/closest.h"
#include "groundwork/rays/tracers.h"
#include "mesh/samples.h"
#include "preview_sheet.h"

namespace groundwork {
namespace {

constexpr Vec3 kBackdrop{0.83f, 0.86f, 0.89f};

// One level, at unit size, seen from the front, to the right and above.
class Subject {
 public:
  Subject(const Model& model, const Transform& to_unit)
      : model_(model),
        mesh_(transformed(model.posed(model.geometry()), to_unit)),
        tracer_(mesh_),
        colours_(model.base_colours()) {
    std::size_t first = 0;
    for (const Instance& instance : model.instances()) {
      firsts_.push_back(std::exchange(first, first + model.geometry()[instance.primitive].triangles.size()));
    }
  }

  // The picture spans `height` at the model's centre.
  Image view(int pixels, float distance, float height, bool wireframe) const {
    const Vec3 back = normalized({0.55f, 0.35f, 0.76f}), right = normalized(cross({0, 1, 0}, back)),
               up = cross(back, right);
    // From afar the rays start closer in, where single precision is still fine.
    const float start = std::min(distance, 2.f), pixel = height / pixels;
    Image image(pixels, pixels);
    tbb::parallel_for(0, pixels, [&](int y) {
      for (int x = 0; x < pixels; ++x) {
        Vec3 sum;
        for (int i = 0; i < 4; ++i) {
          const Vec3 target = (right * (x + 0.25f + 0.5f * (i & 1) - pixels / 2.f) -
                               up * (y + 0.25f + 0.5f * (i >> 1) - pixels / 2.f)) *
                              pixel;
          const Vec3 direction = normalized(target - back * distance);
          sum += colour_along({target + direction * (start / dot(direction, back)), direction},
                              wireframe ? 0.5f * pixel : 0);
        }
        image.at(x, y) = draw::to_rgba(sum / 4);
      }
    });
    return image;
  }

 private:
  Vec3 colour_along(const Ray& ray, float line_width) const {
    const MeshHit hit = tracer_.first_hit(ray);
    if (!hit) return kBackdrop;
    const Triangle& triangle = mesh_.triangles[hit.triangle];
    const std::array corners{mesh_.vertices[triangle[0]], mesh_.vertices[triangle[1]], mesh_.vertices[triangle[2]]};
    const Vec3 weights = closest_on_triangle(ray.at(hit.depth), corners).weights;
    const Vec3 normal = dot(hit.normal, ray.direction) > 0 ? -hit.normal : hit.normal;
    const float light = 0.62f + 0.4f * dot(normal, normalized({0.2f, 0.7f, 0.7f}));
    if (line_width == 0) return base_colour(hit.triangle, weights) * (0.25f + 0.8f * light);
    for (int i = 0; i < 3; ++i) {
      if (weights[i] * length(area_normal(mesh_, triangle)) <
          line_width * length(corners[(i + 1) % 3] - corners[(i + 2) % 3]))
        return Vec3{0.3f, 0.36f, 0.48f} * light;
    }
    return Vec3{1, 1, 1} * light;
  }

  Vec3 base_colour(std::size_t drawn_triangle, Vec3 weights) const {
    const std::size_t instance = std::upper_bound(firsts_.begin(), firsts_.end(), drawn_triangle) - firsts_.begin() - 1;
    const std::size_t index = model_.instances()[instance].primitive;
    const Primitive& primitive = model_.geometry()[index];
    const Triangle& triangle = primitive.triangles[drawn_triangle - firsts_[instance]];
    const auto blend = [&](const VertexAttribute& attribute, int i) {
      return attribute.of(triangle[0])[i] * weights.x + attribute.of(triangle[1])[i] * weights.y +
             attribute.of(triangle[2])[i] * weights.z;
    };
    const BaseColour& base = colours_[index];
    Vec3 texel{1, 1, 1}, colour;
    if (const VertexAttribute* uv = primitive.find(base.texture_coordinates); uv != nullptr && base.texture) {
      const auto wrap = [&](int i, int size) {
        const float at = base.texture_offset[i] + base.texture_scale[i] * blend(*uv, i);
        return std::clamp(static_cast<int>((at - std::floor(at)) * size), 0, size - 1);
      };
      const Rgba found = base.texture->at(wrap(0, base.texture->width), wrap(1, base.texture->height));
      texel = Vec3{static_cast<float>(found.r), static_cast<float>(found.g), static_cast<float>(found.b)} / 255;
    }
    const VertexAttribute* tint = primitive.find("COLOR_0");
    for (int i = 0; i < 3; ++i)
      colour[i] =
          texel[i] * std::pow(std::max(0.f, base.factor[i] * (tint != nullptr ? blend(*tint, i) : 1)), 1 / 2.2f);
    return colour;
  }

  const Model& model_;
  Mesh mesh_;
  MeshTracer tracer_;
  std::vector<BaseColour> colours_;
  std::vector<std::size_t> firsts_;  // by instance: its first triangle in the mesh
};

}  // namespace

Image preview_mesh_chain(const std::vector<Model>& levels, const LodManifest& manifest, int view_pixels) {
  lod::PreviewSheet sheet(levels.size(), view_pixels);
  const float size = length(manifest.bounds.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const LodLevel& level = manifest.levels.at(i);
    const Subject subject(levels[i], lod::to_unit_size(manifest.bounds));
    sheet.put(i, 0, "LOD" + std::to_string(i) + ": " + with_commas(level.count) + " triangles",
              subject.view(view_pixels, 2, 1.04f, false));
    sheet.put(i, 1, "error at most " + to_fixed(100 * level.error.max / size, 2) + " % of its size",
              subject.view(view_pixels, 2, 1.04f, true));
    // The first level is shown where it hands over, and each other where it takes over.
    const double handover =
        levels.size() > 1 ? manifest.levels.at(std::max<std::size_t>(i, 1)).distance : manifest.cull_distance / 100;
    sheet.put_at_switch(i, std::max<double>(handover, size), manifest.view, [&](double distance, double height) {
      return subject.view(view_pixels, distance / size, height / size, false);
    });
  }
  return sheet.image();
}

}  // namespace groundwork
