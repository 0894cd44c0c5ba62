#include <stb_truetype.h>

#include <bit>

#include "blend.h"

// The font is part of the library, so that a program needs no file to draw text.
asm(".pushsection .rodata\n"
    "groundwork_font_file: .incbin \"" GROUNDWORK_FONT
    "\"\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const unsigned char groundwork_font_file[];

namespace groundwork::draw {
namespace {

struct Font {
  stbtt_fontinfo info{};
  int capital_height = 0;  // in the font's units

  Font() {
    stbtt_InitFont(&info, groundwork_font_file, 0);
    stbtt_GetCodepointBox(&info, 'H', nullptr, nullptr, nullptr, &capital_height);
  }
};

// Removes one UTF-8 character from the front of `text`.
int take_code_point(std::string_view& text) {
  const unsigned char first = text[0];
  unsigned code = first & (0x7f >> std::countl_one(first));
  std::size_t size = 1;
  for (; size < std::min<std::size_t>(text.size(), std::countl_one(first)) && (text[size] & 0xc0) == 0x80; ++size)
    code = code << 6 | (text[size] & 0x3f);
  text.remove_prefix(size);
  return static_cast<int>(code & 0x1fffff);
}

// Calls visit(font, glyph, scale, x) with each glyph's place along the line, and returns the line's width in pixels.
template <typename Visit>
float lay_out(std::string_view text, float size, const Visit& visit) {
  static const Font font;
  const float scale = size / static_cast<float>(font.capital_height);
  float x = 0;
  while (!text.empty()) {
    const int glyph = stbtt_FindGlyphIndex(&font.info, take_code_point(text));
    visit(&font.info, glyph, scale, x);
    int advance = 0;
    stbtt_GetGlyphHMetrics(&font.info, glyph, &advance, nullptr);
    x += static_cast<float>(advance) * scale;
  }
  return x;
}

}  // namespace

float draw_text(Image& image, Point start, std::string_view text, float size, Vec3 colour) {
  return start.x + lay_out(text, size, [&](const stbtt_fontinfo* font, int glyph, float scale, float along) {
           const Point pen{start.x + along, start.y}, corner{std::floor(pen.x), std::floor(pen.y)};
           // No glyph is three capitals wide or high. This also leaves out NaN.
           const auto is_near = [size](float at, int side) { return at > -3 * size && at < side + 3 * size; };
           if (!(size > 0 && is_near(pen.x, image.width) && is_near(pen.y, image.height))) return;
           int width = 0, height = 0, left = 0, top = 0;
           unsigned char* coverage = stbtt_GetGlyphBitmapSubpixel(
               font, scale, scale, pen.x - corner.x, pen.y - corner.y, glyph, &width, &height, &left, &top);
           left += static_cast<int>(corner.x), top += static_cast<int>(corner.y);
           for (int y = std::max(top, 0); coverage != nullptr && y < std::min(top + height, image.height); ++y) {
             for (int x = std::max(left, 0); x < std::min(left + width, image.width); ++x) {
               const int share = coverage[(y - top) * width + x - left];
               if (share > 0) blend(image.at(x, y), colour, static_cast<float>(share) / 255);
             }
           }
           stbtt_FreeBitmap(coverage, nullptr);
         });
}

float text_width(std::string_view text, float size) {
  return lay_out(text, size, [](const stbtt_fontinfo*, int, float, float) {});
}

}  // namespace groundwork::draw
