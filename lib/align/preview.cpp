#include "groundwork/align/preview.h"

#include <tuple>

#include "groundwork/core/quantile.h"
#include "groundwork/image/draw.h"
#include "planes.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

constexpr int kPanelWidth = 780, kPlanHeight = 640, kSideHeight = 300, kMargin = 16, kHeader = 76, kLabel = 30;
constexpr Vec3 kPaper{0.09f, 0.10f, 0.12f}, kInk{0.93f, 0.94f, 0.96f};
constexpr Vec3 kMovingColour{1, 0.5f, 0.05f}, kFixedColour{0, 0.5f, 0.95f};  // which add up to white

// Across, along and up: square to the walls, with the longer side across.
std::array<Vec3, 3> view_axes(const Surface& fixed) {
  const Cloud cloud = cloud_of(fixed.cover, voxel_for(fixed.cover, kSearchVoxels), kSparsest);
  std::array<Vec3, 3> axes = main_axes(cloud);
  const auto width_along = [&](Vec3 axis) {
    const auto place = [&](std::size_t i) { return dot(cloud.positions[i], axis); };
    return quantile(cloud.size(), 0.95f, place) - quantile(cloud.size(), 0.05f, place);
  };
  std::sort(axes.begin(), axes.end(), [&](Vec3 a, Vec3 b) { return width_along(a) > width_along(b); });
  Vec3 up = axes[2];
  for (const Vec3 axis : axes) {
    if (fixed.up && std::abs(dot(axis, *fixed.up)) > 0.7f) up = dot(axis, *fixed.up) > 0 ? axis : -axis;
  }
  const Vec3 across = std::abs(dot(axes[0], up)) < 0.5f ? axes[0] : axes[1];
  return {across, cross(up, across), up};
}

using Layers = std::array<std::vector<Vec3>, 2>;  // moving and fixed, along the view's axes

Box frame_around(const Layers& layers) {
  constexpr float kStrays = 0.005f;
  Box box;
  for (const std::vector<Vec3>& points : layers) {
    for (const float share : {kStrays, 1 - kStrays}) {
      Vec3 corner;
      for (int axis = 0; axis < 3; ++axis)
        corner[axis] = quantile(points.size(), share, [&](std::size_t i) { return points[i][axis]; });
      box.grow(corner);
    }
  }
  return box;
}

Image draw_panel(const Layers& layers, Vec3 centre, float pixels_per_unit, int upright_axis, int height) {
  std::vector<Vec3> light(static_cast<std::size_t>(kPanelWidth) * height);
  for (int layer = 0; layer < 2; ++layer) {
    std::vector<float> counts(light.size()), lit;
    for (const Vec3 point : layers[layer]) {
      const Vec3 offset = (point - centre) * pixels_per_unit;
      const float x = kPanelWidth / 2.f + offset.x, y = static_cast<float>(height) / 2 - offset[upright_axis];
      if (x >= 0 && x < kPanelWidth && y >= 0 && y < static_cast<float>(height))
        ++counts[static_cast<std::size_t>(y) * kPanelWidth + static_cast<std::size_t>(x)];
    }
    std::copy_if(counts.begin(), counts.end(), std::back_inserter(lit), [](float count) { return count > 0; });
    const float bright = std::max(quantile(lit.size(), 0.9f, [&](std::size_t i) { return lit[i]; }), 1.f);
    for (std::size_t i = 0; i < light.size(); ++i)
      light[i] += (layer == 0 ? kMovingColour : kFixedColour) * (1 - std::exp(-1.5f * counts[i] / bright));
  }
  Image panel(kPanelWidth, height);
  std::transform(light.begin(), light.end(), panel.pixels.begin(), draw::to_rgba);
  return panel;
}

}  // namespace

Image draw_preview(const Surface& moving, const Surface& fixed, const Transform& before, const Transform& after,
                   const Captions& captions) {
  const std::array<Vec3, 3> axes = view_axes(fixed);
  const auto in_view = [&](const Surface& surface, const Transform& pose) {
    std::vector<Vec3> points = surface.cover.positions;
    for (Vec3& point : points) {
      const Vec3 placed = pose.point(point);
      point = {dot(placed, axes[0]), dot(placed, axes[1]), dot(placed, axes[2])};
    }
    return points;
  };
  Image sheet(2 * kPanelWidth + 3 * kMargin, kHeader + 2 * kLabel + kPlanHeight + kSideHeight + kMargin,
              draw::to_rgba(kPaper));
  float x = draw::draw_text(sheet, {kMargin, 32}, captions.moving, 16, kMovingColour);
  x = draw::draw_text(sheet, {x, 32}, "  on  ", 16, kInk);
  x = draw::draw_text(sheet, {x, 32}, captions.fixed, 16, draw::mix(kFixedColour, kInk, 0.25f));
  draw::draw_text(sheet, {x, 32}, "      white where they coincide", 12, kInk);
  draw::draw_text(sheet, {kMargin, 62}, captions.result, 13, kInk);
  for (int column = 0; column < 2; ++column) {
    const Layers layers{in_view(moving, column == 0 ? before : after), in_view(fixed, {})};
    const Box box = frame_around(layers);
    const float zoom =
        0.92f * std::min({kPanelWidth / box.size().x, kPlanHeight / box.size().y, kSideHeight / box.size().z});
    const int left = kMargin + column * (kPanelWidth + kMargin);
    int top = kHeader;
    for (const auto& [view, axis, height] : {std::tuple("above", 1, kPlanHeight), {"the side", 2, kSideHeight}}) {
      top += kLabel;
      draw::draw_text(sheet, {static_cast<float>(left), static_cast<float>(top - 8)},
                      std::string(column == 0 ? "Before" : "After") + ", from " + view, 12, kInk);
      draw::paste(sheet, draw_panel(layers, box.centre(), zoom, axis, height), left, top);
      top += height;
    }
  }
  return sheet;
}

}  // namespace groundwork::align
