#include "groundwork/render/preview.h"

#include "palette.h"
#include "panels.h"

namespace groundwork {
using namespace render;
namespace {

constexpr int kMargin = 16, kGutter = 8, kHeadingHeight = 100, kLegendHeight = 72;
constexpr float kSmallText = 10;

struct Layout {
  int view_width, view_height, plan_width, rows;

  int column_left(int column) const { return kMargin + column * (view_width + kGutter); }
  int row_top(int row) const { return kHeadingHeight + row * (view_height + kGutter); }
  int plan_height() const { return row_top(rows) - kGutter - kHeadingHeight; }
  int width() const { return column_left(3) + plan_width + kMargin; }
  int height() const { return row_top(rows) + kLegendHeight; }
};

PreviewContent in_z_up(PreviewContent content, const Transform& to_z_up) {
  for (auto* points : {&content.standing_places, &content.unsupported, &content.look_at}) {
    for (Vec3& point : *points) point = to_z_up.point(point);
  }
  for (Marker& marker : content.markers) marker.position = to_z_up.point(marker.position);
  return content;
}

// Shrinks the text if it is too long.
void draw_within(Image& sheet, Point start, const std::string& text, float size, float room, Vec3 colour) {
  draw_text(sheet, start, text, size * std::min(1.0f, room / (text_width(text, size) + 1)), colour);
}

void draw_heading(Image& sheet, const Layout& layout, const PreviewContent& content) {
  const float verdict_width = std::min(text_width(content.verdict, 14), sheet.width / 2.0f);
  const float verdict_left = sheet.width - kMargin - verdict_width;
  draw_within(sheet, {kMargin, 35}, content.title, 18, verdict_left - 2 * kMargin, kInk);
  draw_within(sheet, {verdict_left, 35}, content.verdict, 14, verdict_width + 1, content.passed ? kWalkable : kHole);
  draw_within(sheet, {kMargin, 60}, content.figures, 11, sheet.width - 2 * kMargin, kFaintInk);
  const char* names[] = {"Splats", "Collision", "Difference",
                         content.standing_places.empty() ? "From above" : "Floor plan"};
  for (int column = 0; column < 4; ++column) {
    draw_text(sheet, {1.0f * layout.column_left(column), kHeadingHeight - 9}, names[column], 12, kInk);
  }
}

// Lays entries out from left to right, and on in a new line.
class LegendWriter {
 public:
  LegendWriter(Image& sheet, float left, float top, float width)
      : sheet_(sheet), left_(left), right_(left + width), pen_{left, top} {}

  void swatch(Vec3 colour, std::string_view name) { draw_disc(sheet_, add(name), 6, colour); }
  void marker(MarkerKind kind, std::string_view name) { draw_marker(sheet_, add(name), kind); }
  void line(std::string_view name) {
    const Point centre = add(name);
    draw_strokes(sheet_, {{{centre.x - 6, centre.y}, {centre.x + 6, centre.y}}}, 1.6f, kInk);
  }

 private:
  // Returns where the symbol goes.
  Point add(std::string_view name) {
    if (pen_.x > left_ && pen_.x + 20 + text_width(name, kSmallText) > right_) pen_ = {left_, pen_.y + 21};
    const Point symbol{pen_.x + 8, pen_.y + 8};
    pen_.x = draw_text(sheet_, {pen_.x + 20, pen_.y + 13}, name, kSmallText, kFaintInk) + 14;
    return symbol;
  }

  Image& sheet_;
  float left_, right_;
  Point pen_;
};

void draw_difference_scale(Image& sheet, int left, int top, int width) {
  for (int x = 0; x < width; ++x) {
    fill_rectangle(sheet, left + x, top + 2, 1, 11,
                   colour_of_difference(kDifferenceRangeM * ((2.0f * x + 1) / width - 1)));
  }
  const auto label = [&](std::string_view text, float share, float y) {
    draw_text(sheet, {left + share * (width - text_width(text, kSmallText)), top + y}, text, kSmallText, kFaintInk);
  };
  label("-10 cm", 0, 30);
  label("-5", 0.24f, 30);
  label("0", 0.5f, 30);
  label("+5", 0.76f, 30);
  label("+10 cm", 1, 30);
  label("behind or missing", 0, 49);
  label("in front", 1, 49);
}

void draw_legends(Image& sheet, const Layout& layout) {
  const int top = layout.row_top(layout.rows) + 2;
  LegendWriter collision(sheet, layout.column_left(1), top, layout.view_width);
  collision.swatch(kWalkable, "up to 45 degrees");
  collision.swatch(kSteep, "steeper");
  collision.swatch(kBackFace, "back face");
  draw_difference_scale(sheet, layout.column_left(2), top, layout.view_width);
  LegendWriter plan(sheet, layout.column_left(3), top, layout.plan_width);
  plan.swatch(kWalkable, "walkable");
  plan.line("collision at waist height");
  plan.marker(MarkerKind::kFloorHole, "floor hole");
  plan.marker(MarkerKind::kInvisibleWall, "invisible wall");
  plan.marker(MarkerKind::kLeak, "leak");
  plan.marker(MarkerKind::kBackFace, "back faces");
}

}  // namespace

Image render_preview(const TracedScene& scene, const PreviewContent& stored_content, const PreviewSettings& settings,
                     const Progress& progress) {
  if (settings.views < 1 || settings.views > 8 || settings.view_width < 240 || settings.view_width > 1600) {
    throw Error(ErrorKind::kUsage, "a preview has 1 to 8 views, each 240 to 1600 pixels wide");
  }
  const PreviewContent content = in_z_up(stored_content, scene.to_z_up);
  const Layout layout{settings.view_width, settings.view_width * 2 / 3, settings.view_width * 5 / 4, settings.views};
  Image sheet(layout.width(), layout.height(), to_rgba(kPaper));
  draw_heading(sheet, layout, content);
  draw_legends(sheet, layout);

  const std::vector<Camera> cameras = choose_cameras(scene, content, settings.views);
  for (int row = 0; row < layout.rows; ++row) {
    report_progress(progress, "drawing the views", static_cast<float>(row) / (layout.rows + 1));
    const ViewImages view = render_view(scene, cameras[row], layout.view_width, layout.view_height);
    paste(sheet, view.splats, layout.column_left(0), layout.row_top(row));
    paste(sheet, view.collision, layout.column_left(1), layout.row_top(row));
    paste(sheet, view.difference, layout.column_left(2), layout.row_top(row));
    draw_view_letter(sheet, {kMargin + 18, layout.row_top(row) + 18.0f}, row);
  }
  report_progress(progress, "drawing the plan", static_cast<float>(layout.rows) / (layout.rows + 1));
  paste(sheet, render_plan(scene, content, cameras, layout.plan_width, layout.plan_height()), layout.column_left(3),
        layout.row_top(0));
  return sheet;
}

}  // namespace groundwork
