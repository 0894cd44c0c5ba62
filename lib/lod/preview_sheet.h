#pragma once

#include <numbers>
#include <string>

#include "groundwork/core/text.h"
#include "groundwork/image/draw.h"
#include "groundwork/lod/manifest.h"

namespace groundwork::lod {

// A column of three square views for each level, each under its caption.
class PreviewSheet {
 public:
  PreviewSheet(std::size_t levels, int view_pixels)
      : view_pixels_(view_pixels),
        image_(static_cast<int>(levels) * (view_pixels + kGap) + kGap, 3 * (view_pixels + kCaption) + kGap,
               draw::to_rgba({0.96f, 0.96f, 0.95f})) {}

  void put(std::size_t level, int row, const std::string& caption, const Image& view) {
    const int left = kGap + static_cast<int>(level) * (view_pixels_ + kGap),
              top = row * (view_pixels_ + kCaption) + kCaption;
    draw::draw_text(image_, {static_cast<float>(left), top - 7.f}, caption, std::min(11.f, view_pixels_ / 34.f),
                    {0.12f, 0.13f, 0.16f});
    draw::paste(image_, view, left, top);
  }

  // The last row, pixel for pixel as on the screen. `view(distance, height)` draws a picture that spans that height.
  template <typename View>
  void put_at_switch(std::size_t level, double distance, const ViewSettings& screen, const View& view) {
    const double height = 2 * distance * std::tan(screen.fov_degrees * std::numbers::pi / 360) * view_pixels_ /
                          screen.screen_height_pixels;
    put(level, 2, (level == 0 ? "until " : "from ") + to_fixed(distance, 1) + " away, in true pixels",
        view(distance, height));
  }

  const Image& image() const { return image_; }

 private:
  static constexpr int kGap = 10, kCaption = 26;

  int view_pixels_;
  Image image_;
};

}  // namespace groundwork::lod
