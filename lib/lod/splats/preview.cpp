#include <tbb/parallel_for.h>

#include <numbers>

#include "groundwork/core/text.h"
#include "groundwork/image/draw.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/rays/tracers.h"
#include "splats/body.h"

namespace groundwork {
namespace {

constexpr Vec3 kSheetColour{0.96f, 0.96f, 0.95f}, kEmptyColour{0.83f, 0.86f, 0.89f}, kTextColour{0.12f, 0.13f, 0.16f};

// No file says which way is up. A scan of a place is lowest along it; otherwise it is as PLY has it.
Vec3 likely_up(const Box& body) {
  const Vec3 size = body.size();
  return size.z < 0.5f * std::min(size.x, size.y) ? Vec3{0, 0, 1} : Vec3{0, -1, 0};
}

class Camera {
 public:
  explicit Camera(const Box& body) : target_(body.centre()), size_(length(body.size())) {
    const Vec3 up = likely_up(body), front = cross({1, 0, 0}, up);
    back_ = normalized(Vec3{0.45f, 0, 0} + up * 0.55f + front * 0.7f);
    right_ = normalized(cross(up, back_));
  }

  float size() const { return size_; }

  // The picture spans `height` at the target. What stands well before the body, as a sky does, is cut away.
  Image view(const SplatTracer& tracer, int pixels, float distance, float height) const {
    Image image(pixels, pixels);
    const Vec3 down = cross(right_, back_);
    const auto offset = [&](int i) { return ((i + 0.5f) / pixels - 0.5f) * height; };
    tbb::parallel_for(0, pixels, [&](int y) {
      for (int x = 0; x < pixels; ++x) {
        const Vec3 aside = right_ * offset(x) + down * offset(y), direction = normalized(aside - back_ * distance);
        const SplatSight sight =
            tracer.look({target_ + aside - direction * std::min(distance, 0.6f * size_), direction});
        image.at(x, y) = draw::to_rgba(sight.colour + kEmptyColour * (1 - sight.opacity));
      }
    });
    return image;
  }

 private:
  Vec3 target_, back_, right_;
  float size_;
};

}  // namespace

Image preview_splat_chain(const std::vector<Splats>& levels, const LodManifest& manifest, int view_pixels) {
  constexpr int kMargin = 10, kHeading = 26;
  const int step_x = view_pixels + kMargin, step_y = view_pixels + kHeading;
  Image sheet(static_cast<int>(levels.size()) * step_x + kMargin, 3 * step_y + kMargin, draw::to_rgba(kSheetColour));
  const Camera camera(lod::body_of(levels.at(0)));
  const float size = camera.size();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const SplatTracer tracer(levels[i]);
    const int left = kMargin + static_cast<int>(i) * step_x;
    int top = kHeading;
    const auto add_view = [&](const std::string& caption, double distance, double height) {
      draw::draw_text(sheet, {1.f * left, top - 7.f}, caption, std::min(11.f, view_pixels / 34.f), kTextColour);
      draw::paste(sheet, camera.view(tracer, view_pixels, static_cast<float>(distance), static_cast<float>(height)),
                  left, top);
      top += step_y;
    };
    add_view("LOD" + std::to_string(i) + ": " + with_commas(levels[i].size()) + " splats", 2 * size, 1.15 * size);
    const std::optional<double> psnr_db = manifest.levels.at(i).psnr_db;
    add_view(i > 0 && psnr_db ? "close up, " + to_fixed(*psnr_db, 1) + " dB against LOD0" : "close up", 2 * size,
             0.3 * size);
    const double handover = levels.size() > 1 ? manifest.levels.at(std::max<std::size_t>(i, 1)).distance : 2 * size;
    add_view((i == 0 ? "until " : "from ") + to_fixed(handover, 1) + " away, in true pixels", handover,
             2 * handover * std::tan(manifest.view.fov_degrees * std::numbers::pi / 360) * view_pixels /
                 manifest.view.screen_height_pixels);
  }
  return sheet;
}

}  // namespace groundwork
