// Smooth-edged drawing on opaque images. Colours are RGB from 0 to 1. Whatever falls outside the image is left out.
#pragma once

#include <string_view>
#include <vector>

#include "groundwork/geometry/vectors.h"
#include "groundwork/image/image.h"

namespace groundwork::draw {

// In pixels from the top left corner.
struct Point {
  float x = 0, y = 0;
};

struct Segment {
  Point from, to;
};

inline Vec3 mix(Vec3 a, Vec3 b, float share) { return a + (b - a) * std::clamp(share, 0.0f, 1.0f); }
Rgba to_rgba(Vec3 colour);

void fill_rectangle(Image& image, int left, int top, int width, int height, Vec3 colour);
void paste(Image& image, const Image& part, int left, int top);
// With round ends. Where the segments overlap, they are drawn once.
void draw_strokes(Image& image, const std::vector<Segment>& segments, float width, Vec3 colour);
void draw_disc(Image& image, Point centre, float radius, Vec3 colour);

// `start` is the left end of the baseline, and `size` the height of a capital. Returns where the text ends.
float draw_text(Image& image, Point start, std::string_view text, float size, Vec3 colour);
float text_width(std::string_view text, float size);

}  // namespace groundwork::draw
