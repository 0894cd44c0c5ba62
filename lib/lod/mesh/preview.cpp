#include <tbb/parallel_for.h>

#include "groundwork/core/text.h"
#include "groundwork/image/draw.h"
#include "groundwork/lod/mesh_chain.h"
#include "mesh/look.h"
#include "mesh/samples.h"
#include "preview_sheet.h"

namespace groundwork {
namespace {

constexpr Vec3 kBackdrop{0.83f, 0.86f, 0.89f};

// One level, at unit size, seen from the front, to the right and above.
class Subject {
 public:
  Subject(const Model& model, const Transform& to_unit)
      : paints_(model.base_colours()), look_(model.geometry(), model.instances(), paints_, to_unit) {}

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
    const std::optional<lod::Sight> sight = look_.look(ray);
    if (!sight) return kBackdrop;
    const float light = 0.55f + 0.47f * dot(sight->normal, normalized({0.2f, 0.7f, 0.7f}));
    if (line_width == 0) return sight->colour * (0.25f + 0.8f * light);
    const Mesh& mesh = look_.mesh();
    const Triangle& triangle = mesh.triangles[sight->drawn_triangle];
    for (int i = 0; i < 3; ++i) {
      const Vec3 from = mesh.vertices[triangle[i]], edge = mesh.vertices[triangle[(i + 1) % 3]] - from;
      if (length(cross(ray.at(sight->depth) - from, edge)) < line_width * length(edge))
        return Vec3{0.3f, 0.36f, 0.48f} * light;
    }
    return Vec3{1, 1, 1} * light;
  }

  lod::Paints paints_;
  lod::LookTracer look_;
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
    sheet.put(i, 1, "error at most " + to_fixed(100 * level.error.seen() / size, 2) + " % of its size",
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
