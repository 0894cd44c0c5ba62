// A font of strokes, so that pictures need no font file and text is smooth at any size.
#include <functional>
#include <map>
#include <numbers>

#include "groundwork/core/text.h"
#include "groundwork/image/draw.h"

namespace groundwork::draw {
namespace {

// Capitals are 10 high and small letters 7, with y up from the baseline. A bar lifts the pen. Between bars, "x,y" is a
// point, and "x,y,rx,ry,from,to" an arc of an ellipse in degrees.
constexpr std::pair<char, std::string_view> kOutlines[] = {
    {'A', "0,0 3.8,10 7.6,0|1.2,3 6.4,3"},
    {'B', "0,5.3 3.3,7.65,2.35,2.35,-90,90 0,10 0,0 3.6,2.65,2.65,2.65,-90,90"},
    {'C', "4.4,5,4.4,5,48,312"},
    {'D', "0,0 0,10 2.6,5,4.6,5,90,-90 0,0"},
    {'E', "5.6,10 0,10 0,0 5.6,0|0,5.2 5,5.2"},
    {'F', "5.5,10 0,10 0,0|0,5.2 4.8,5.2"},
    {'G', "4.4,5,4.4,5,48,315 7.6,4.6 4.6,4.6"},
    {'H', "0,0 0,10|6.8,0 6.8,10|0,5.2 6.8,5.2"},
    {'I', "0,0 0,10"},
    {'J', "4.4,10 2.2,2.4,2.2,2.4,0,-170"},
    {'K', "0,0 0,10|6,10 0,3.8|2.1,6 6.4,0"},
    {'L', "0,10 0,0 5.3,0"},
    {'M', "0,0 0,10 4.3,1.5 8.6,10 8.6,0"},
    {'N', "0,0 0,10 7,0 7,10"},
    {'O', "4.3,5,4.3,5,0,360"},
    {'P', "0,0 0,10 3.2,7.1,2.8,2.9,90,-90 0,4.2"},
    {'Q', "4.3,5,4.3,5,0,360|5,2.5 8.4,-1"},
    {'R', "0,0 0,10 3.2,7.2,2.8,2.8,90,-90 0,4.4|3.2,4.4 6.2,0"},
    {'S', "3.1,7.55,2.9,2.45,25,255 3.1,2.55,3.1,2.55,75,-160"},
    {'T', "0,10 7.2,10|3.6,10 3.6,0"},
    {'U', "0,10 3.4,3.4,3.4,3.4,180,360 6.8,10"},
    {'V', "0,10 3.7,0 7.4,10"},
    {'W', "0,10 2.6,0 5.4,9.5 8.2,0 10.8,10"},
    {'X', "0,10 6.8,0|0,0 6.8,10"},
    {'Y', "0,10 3.5,4.4 7,10|3.5,4.4 3.5,0"},
    {'Z', "0.2,10 6.5,10 0,0 6.6,0"},
    {'a', "2.8,3.5,2.8,3.5,0,360|5.6,7 5.6,0"},
    {'b', "2.8,3.5,2.8,3.5,0,360|0,10.4 0,0"},
    {'c', "3,3.5,3,3.5,48,312"},
    {'d', "2.8,3.5,2.8,3.5,0,360|5.6,10.4 5.6,0"},
    {'e', "0,3.7 2.85,3.5,2.85,3.5,3,318"},
    {'f', "1.3,0 3.2,8.5,1.9,1.9,180,75|0,7 3.6,7"},
    {'g', "2.8,3.6,2.8,3.4,0,360|5.6,7 2.9,-0.6,2.7,2.4,0,-150"},
    {'h', "0,0 0,10.4|2.6,4.4,2.6,2.6,180,0 5.2,0"},
    {'i', "0,0 0,7|0,9.7 0,10"},
    {'j', "1.4,7 0,-1.6,1.4,1.4,0,-90|1.4,9.7 1.4,10"},
    {'k', "0,0 0,10.4|4.6,7 0,2.6|1.7,4.2 4.9,0"},
    {'l', "0,0 0,10.4"},
    {'m', "0,0 0,7|2.2,4.7,2.2,2.3,180,0 4.4,0|6.6,4.7,2.2,2.3,180,0 8.8,0"},
    {'n', "0,0 0,7|2.6,4.4,2.6,2.6,180,0 5.2,0"},
    {'o', "3,3.5,3,3.5,0,360"},
    {'p', "2.8,3.5,2.8,3.5,0,360|0,7 0,-3"},
    {'q', "2.8,3.5,2.8,3.5,0,360|5.6,7 5.6,-3"},
    {'r', "0,0 0,7|2.8,4,2.8,3,180,80"},
    {'s', "2.4,5.25,2.2,1.75,25,255 2.4,1.8,2.4,1.8,75,-160"},
    {'t', "1.2,9.2 2.9,1.7,1.7,1.7,180,295|0,7 3.6,7"},
    {'u', "0,7 2.6,2.6,2.6,2.6,180,360|5.2,7 5.2,0"},
    {'v', "0,7 2.8,0 5.6,7"},
    {'w', "0,7 2,0 4.3,6.8 6.6,0 8.6,7"},
    {'x', "0,7 5.2,0|0,0 5.2,7"},
    {'y', "0,7 2.9,0|5.6,7 2,-2.4 1.3,-3 0.5,-3"},
    {'z', "0.2,7 5,7 0,0 5.1,0"},
    {'0', "2.9,5,2.9,5,0,360"},
    {'1', "0,8 2.8,10 2.8,0"},
    {'2', "2.8,7.3,2.7,2.7,160,-35 0,0 5.7,0"},
    {'3', "2.7,7.6,2.6,2.4,155,-90 2.7,2.6,2.9,2.6,90,-160"},
    {'4', "4.7,0 4.7,10 0,2.8 6.3,2.8"},
    {'5', "5.2,10 0.9,10 2.6,3.2,3.1,3.2,135,-145"},
    {'6', "2.9,3.1,2.9,3.1,0,360|0,3.1 3.8,4.5,3.8,5.5,180,72"},
    {'7', "0,10 5.7,10 1.8,0"},
    {'8', "2.9,7.7,2.5,2.3,0,360|2.9,2.7,2.9,2.7,0,360"},
    {'9', "2.9,6.9,2.9,3.1,0,360|5.8,6.9 2,5.5,3.8,5.5,0,-108"},
    {'.', "0,0 0,0.4"},
    {',', "0.7,0.5 0,-1.7"},
    {':', "0,0 0,0.4|0,6 0,6.4"},
    {'-', "0,4 3.6,4"},
    {'+', "0,4.2 6,4.2|3,1.2 3,7.2"},
    {'_', "0,-1.5 6,-1.5"},
    {'/', "0,-1 4,10.4"},
    {'(', "4,4.2,4,7.5,122,238"},
    {')', "-2.1,4.2,4,7.5,58,-58"},
    {'%', "1.7,7.8,1.7,2.2,0,360|7.3,2.2,1.7,2.2,0,360|1.6,0 7.4,10"},
    {'\'', "0,10 0,7.4"},
    {'@', "4.4,4.5,1.8,2.2,0,360|6.2,6.7 6.2,3 7.4,2.2 8.6,3.2 4.4,4.5,4.4,5,0,305"},
    {'#', "1.4,0 2.8,10|4.2,0 5.6,10|0,3.2 6.4,3.2|0.6,6.8 7,6.8"},
    {'?', "2.4,7.7,2.4,2.3,165,-50 2.4,4.2 2.4,3|2.4,0 2.4,0.4"},
};
constexpr float kCapitalHeight = 10, kGap = 2.5f, kSpaceWidth = 2;

struct Glyph {
  std::vector<Segment> strokes;
  float width = kSpaceWidth;
};

std::vector<Point> points_of(const std::vector<double>& numbers) {
  if (numbers.size() == 2) return {{static_cast<float>(numbers[0]), static_cast<float>(numbers[1])}};
  constexpr int kSteps = 20;
  std::vector<Point> points;
  for (int step = 0; step <= kSteps; ++step) {
    const double angle = (numbers[4] + (numbers[5] - numbers[4]) * step / kSteps) * std::numbers::pi / 180;
    points.push_back({static_cast<float>(numbers[0] + numbers[2] * std::cos(angle)),
                      static_cast<float>(numbers[1] + numbers[3] * std::sin(angle))});
  }
  return points;
}

Glyph parse_glyph(std::string_view outline) {
  Glyph glyph{.strokes = {}, .width = 0};
  Point pen;
  bool pen_is_down = false;
  while (!outline.empty()) {
    const std::size_t end = std::min(outline.find_first_of(" |"), outline.size());
    for (const Point point : points_of(parse_numbers(outline.substr(0, end)).value())) {
      if (pen_is_down) glyph.strokes.push_back({pen, point});
      glyph.width = std::max(glyph.width, point.x);
      pen = point;
      pen_is_down = true;
    }
    pen_is_down = outline.substr(end).starts_with(' ');
    outline.remove_prefix(std::min(end + 1, outline.size()));
  }
  return glyph;
}

// Calls `visit` with each glyph and its place along the line, and returns the line's width; all in font units.
float lay_out(std::string_view text, const std::function<void(const Glyph&, float)>& visit) {
  static const std::map<char, Glyph> glyphs = [] {
    std::map<char, Glyph> parsed{{' ', {}}};
    for (const auto& [letter, outline] : kOutlines) parsed[letter] = parse_glyph(outline);
    return parsed;
  }();
  float x = 0;
  for (const char letter : text) {
    if ((letter & 0xc0) == 0x80) continue;  // the rest of a UTF-8 character
    const Glyph& glyph = glyphs.at(glyphs.contains(letter) ? letter : '?');
    visit(glyph, x + kGap / 2);
    x += glyph.width + kGap;
  }
  return x;
}

}  // namespace

float draw_text(Image& image, Point start, std::string_view text, float size, Vec3 colour) {
  const float scale = size / kCapitalHeight;
  std::vector<Segment> strokes;
  const float width = lay_out(text, [&](const Glyph& glyph, float x) {
    const auto place = [&](Point p) { return Point{start.x + (x + p.x) * scale, start.y - 0.5f - p.y * scale}; };
    for (const Segment& stroke : glyph.strokes) strokes.push_back({place(stroke.from), place(stroke.to)});
  });
  draw_strokes(image, strokes, 1.25f * scale, colour);
  return start.x + width * scale;
}

float text_width(std::string_view text, float size) {
  return lay_out(text, [](const Glyph&, float) {}) * size / kCapitalHeight;
}

}  // namespace groundwork::draw
