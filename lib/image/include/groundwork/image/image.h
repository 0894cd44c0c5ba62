#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace groundwork {

// sRGB, with alpha not premultiplied.
struct Rgba {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  friend constexpr bool operator==(const Rgba&, const Rgba&) = default;
};

struct Image {
  int width = 0, height = 0;
  std::vector<Rgba> pixels;  // row by row from the top left

  Image() = default;
  Image(int width, int height, Rgba fill = {})
      : width(width), height(height), pixels(static_cast<std::size_t>(width) * height, fill) {}

  Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  const Rgba& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  friend bool operator==(const Image&, const Image&) = default;
};

}  // namespace groundwork
