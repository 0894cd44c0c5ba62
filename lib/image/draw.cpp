#include "groundwork/image/draw.h"

#include "blend.h"

namespace groundwork::draw {
namespace {

float distance_to(const Segment& segment, float x, float y) {
  const float dx = segment.to.x - segment.from.x, dy = segment.to.y - segment.from.y;
  const float px = x - segment.from.x, py = y - segment.from.y;
  const float along = std::clamp((px * dx + py * dy) / std::max(dx * dx + dy * dy, 1e-12f), 0.0f, 1.0f);
  return std::sqrt((px - along * dx) * (px - along * dx) + (py - along * dy) * (py - along * dy));
}

// Written so that NaN gives 0.
int pixel_within(float value, int size) { return value > 0 ? static_cast<int>(std::min<float>(value, size)) : 0; }

}  // namespace

Rgba to_rgba(Vec3 colour) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0f) * 255 + 0.5f : 0);
  };
  return {byte(colour.x), byte(colour.y), byte(colour.z)};
}

void fill_rectangle(Image& image, int left, int top, int width, int height, Vec3 colour) {
  paste(image, Image(width, height, to_rgba(colour)), left, top);
}

void paste(Image& image, const Image& part, int left, int top) {
  for (int y = std::max(top, 0); y < std::min(top + part.height, image.height); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + part.width, image.width); ++x) {
      image.at(x, y) = part.at(x - left, y - top);
    }
  }
}

void draw_strokes(Image& image, const std::vector<Segment>& segments, float width, Vec3 colour) {
  const float reach = width / 2 + 0.5f;
  std::vector<std::pair<int, float>> covered;  // a pixel, and how much of it
  for (const Segment& segment : segments) {
    const auto [from, to] = segment;
    const int left = pixel_within(std::min(from.x, to.x) - reach, image.width);
    const int right = pixel_within(std::max(from.x, to.x) + reach + 1, image.width);
    const int bottom = pixel_within(std::max(from.y, to.y) + reach + 1, image.height);
    for (int y = pixel_within(std::min(from.y, to.y) - reach, image.height); y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const float share = reach - distance_to(segment, x + 0.5f, y + 0.5f);
        if (share > 0) covered.emplace_back(y * image.width + x, share);
      }
    }
  }
  std::sort(covered.begin(), covered.end());
  for (std::size_t i = 0; i < covered.size(); ++i) {
    if (i + 1 < covered.size() && covered[i + 1].first == covered[i].first) continue;
    blend(image.pixels[covered[i].first], colour, covered[i].second);
  }
}

void draw_disc(Image& image, Point centre, float radius, Vec3 colour) {
  draw_strokes(image, {{centre, centre}}, 2 * radius, colour);
}

}  // namespace groundwork::draw
