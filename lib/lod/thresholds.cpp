#include <numbers>

#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "groundwork/core/text.h"
#include "groundwork/lod/manifest.h"

namespace groundwork {
namespace {

// An impostor's surface is nowhere near the model's. What gives it away is that it does not turn as a solid does.
constexpr double kImpostorPixels = 48;

double view_height_at_1(const ViewSettings& view) { return 2 * std::tan(view.fov_degrees * std::numbers::pi / 360); }

}  // namespace

double LodManifest::screen_height_at(double distance) const {
  return largest(bounds.size()) / (distance * view_height_at_1(view));
}

std::vector<double> LodManifest::screen_heights() const {
  std::vector<double> heights(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    heights[i] =
        screen_height_at(i + 1 < levels.size() ? std::min(levels[i + 1].distance, cull_distance) : cull_distance);
  }
  return heights;
}

void set_distances(LodManifest& manifest, const std::vector<double>& chosen) {
  const ViewSettings& view = manifest.view;
  require(view.pixel_error > 0 && view.screen_height_pixels > 0 && view.fov_degrees > 0 && view.fov_degrees < 180,
          "the pixel error and the screen height must be above 0, and the field of view under 180 degrees");
  if (!chosen.empty() && chosen.size() + 1 != manifest.levels.size()) {
    throw Error(ErrorKind::kUsage, std::to_string(manifest.levels.size()) + " levels need " +
                                       std::to_string(manifest.levels.size() - 1) + " distances, not " +
                                       std::to_string(chosen.size()));
  }
  const double distance_per_length = view.screen_height_pixels / (view.pixel_error * view_height_at_1(view));
  const double size = largest(manifest.bounds.size());
  manifest.cull_distance = size * distance_per_length;
  double last = 0;
  for (std::size_t i = 1; i < manifest.levels.size(); ++i) {
    if (!chosen.empty() && !(chosen[i - 1] > last))
      throw Error(ErrorKind::kUsage, "the distances must be above 0, and rise");
    // Engines want thresholds that differ, even between levels that look the same.
    const LodLevel& level = manifest.levels[i];
    const double unseen = (level.is_impostor ? size / kImpostorPixels : level.error.seen()) * distance_per_length;
    const double derived =
        std::max({unseen, (level.is_impostor ? 1.5 : 1.01) * last, 1.001 * size / view_height_at_1(view)});
    manifest.levels[i].distance = last = chosen.empty() ? derived : chosen[i - 1];
  }
}

std::size_t select_level(const LodManifest& manifest, double distance, const SelectSettings& settings) {
  const std::size_t culled = manifest.levels.size();
  for (std::size_t level = culled; level > 0; --level) {
    const double start = level == culled ? manifest.cull_distance : manifest.levels[level].distance;
    const double slack = !settings.current            ? 0
                         : *settings.current >= level ? -settings.hysteresis
                                                      : settings.hysteresis;
    if (distance >= start * settings.bias * (1 + slack)) return level;
  }
  return 0;
}

}  // namespace groundwork
