#include <tbb/parallel_for.h>

#include "groundwork/core/text.h"
#include "groundwork/image/draw.h"
#include "groundwork/lod/splat_chain.h"
#include "groundwork/rays/tracers.h"
#include "preview_sheet.h"
#include "splats/body.h"

namespace groundwork {
namespace {

constexpr Vec3 kEmptyColour{0.83f, 0.86f, 0.89f};

// No file says which way is up. A scan of a place is lowest along it; otherwise it is as PLY has it.
Vec3 likely_up(const Box& body) {
  const Vec3 size = body.size();
  return size.z < 0.5f * std::min(size.x, size.y) ? Vec3{0, 0, 1} : Vec3{0, -1, 0};
}

// The picture spans `height` at the body's centre. What stands well before the body, as a sky does, is cut away.
// One ray serves a square of `stride` pixels a side.
Image view_of(const Box& body, const SplatTracer& tracer, int pixels, int stride, float distance, float height) {
  const Vec3 up = likely_up(body), front = cross({1, 0, 0}, up), target = body.centre();
  const Vec3 back = normalized(Vec3{0.45f, 0, 0} + up * 0.55f + front * 0.7f);
  const Vec3 right = normalized(cross(up, back)), down = cross(right, back);
  const float start = std::min(distance, 0.6f * length(body.size()));
  const auto offset = [&](int i) { return ((i + 0.5f * stride) / pixels - 0.5f) * height; };
  Image image(pixels, pixels);
  tbb::parallel_for(0, pixels, stride, [&](int y) {
    for (int x = 0; x < pixels; x += stride) {
      const Vec3 aside = right * offset(x) + down * offset(y), direction = normalized(aside - back * distance);
      const SplatSight sight = tracer.look({target + aside - direction * start, direction});
      const auto colour = draw::to_rgba(sight.colour + kEmptyColour * (1 - sight.opacity));
      for (int row = y; row < std::min(y + stride, pixels); ++row)
        std::fill_n(&image.at(x, row), std::min(stride, pixels - x), colour);
    }
  });
  return image;
}

}  // namespace

Image preview_splat_chain(const std::vector<Splats>& levels, const LodManifest& manifest, int view_pixels) {
  lod::PreviewSheet sheet(levels.size(), view_pixels);
  const Box body = lod::body_of(levels.at(0));
  const float size = length(body.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const SplatTracer tracer(levels[i]);
    const int stride = static_cast<int>(1 / std::sqrt(lod::affordable_share(levels[i], body)));
    const auto view = [&](double distance, double height) {
      return view_of(body, tracer, view_pixels, stride, static_cast<float>(distance), static_cast<float>(height));
    };
    sheet.put(i, 0, "LOD" + std::to_string(i) + ": " + with_commas(levels[i].size()) + " splats",
              view(2 * size, 1.15 * size));
    const std::optional<double> psnr_db = manifest.levels.at(i).psnr_db;
    sheet.put(i, 1, i > 0 && psnr_db ? "close up, " + to_fixed(*psnr_db, 1) + " dB against LOD0" : "close up",
              view(2 * size, 0.3 * size));
    const double handover = levels.size() > 1 ? manifest.levels.at(std::max<std::size_t>(i, 1)).distance : 2 * size;
    sheet.put_at_switch(i, handover, manifest.view, view);
  }
  return sheet.image();
}

}  // namespace groundwork
