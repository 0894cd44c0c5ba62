// The floor plan: the splats from above with the roof off, a section through the collision, and marks on top.
#include <deque>
#include <numbers>

#include "groundwork/core/components.h"
#include "groundwork/core/text.h"
#include "palette.h"
#include "panels.h"

namespace groundwork::render {
namespace {

constexpr float kSurroundM = 1.5f;                     // drawn around the standing places
constexpr float kLookFromM = 1.4f, kSectionM = 1.05f;  // above the nearest floor

// Between the ground and the picture, turned a quarter if that fits better.
class PlanMap {
 public:
  PlanMap(const Box& area, int width, int height) : centre_(area.centre()), middle_{width / 2.0f, height / 2.0f} {
    const Vec3 size = max(area.size(), {0.01f, 0.01f, 0});
    const float upright = std::min(width / size.x, height / size.y), turned = std::min(width / size.y, height / size.x);
    if (turned > 1.1f * upright) right_ = {0, -1, 0}, down_ = {-1, 0, 0};
    pixels_per_m_ = turned > 1.1f * upright ? turned : upright;
  }

  float pixels_per_m() const { return pixels_per_m_; }
  Point point(Vec3 p) const {
    return {middle_.x + dot(p - centre_, right_) * pixels_per_m_, middle_.y + dot(p - centre_, down_) * pixels_per_m_};
  }
  Vec3 ground(float x, float y, float height_m) const {
    const Vec3 p = centre_ + (right_ * (x - middle_.x) + down_ * (y - middle_.y)) / pixels_per_m_;
    return {p.x, p.y, height_m};
  }

 private:
  Vec3 centre_, right_{1, 0, 0}, down_{0, -1, 0};
  Point middle_;
  float pixels_per_m_;
};

float usual_height(std::vector<Vec3> points) {
  const auto middle = points.begin() + points.size() / 2;
  std::nth_element(points.begin(), middle, points.end(), [](Vec3 a, Vec3 b) { return a.z < b.z; });
  return middle->z;
}

// For each pixel, the nearest of some floor points.
class NearestFloor {
 public:
  struct Pixel {
    Point source;
    float height_m = 0, distance_m = kInfinity;
  };

  // Where floors lie above each other, the one nearest to the commonest height wins.
  NearestFloor(const std::vector<Vec3>& points, const PlanMap& map, int width, int height, float reach_m)
      : width_(width), height_(height), pixels_(width * height) {
    if (points.empty()) return;
    const float usual_m = usual_height(points);
    const auto cost = [&](const Pixel& pixel) {
      return pixel.distance_m + std::min(0.05f * std::abs(pixel.height_m - usual_m), 0.3f);
    };
    std::deque<std::pair<int, int>> queue;
    const auto offer = [&](int x, int y, Pixel pixel, float limit_m) {
      pixel.distance_m = std::hypot(x + 0.5f - pixel.source.x, y + 0.5f - pixel.source.y) / map.pixels_per_m();
      if (!holds(x, y) || pixel.distance_m > limit_m || cost(pixel) >= cost(at(x, y))) return;
      pixels_[y * width + x] = pixel;
      queue.emplace_back(x, y);
    };
    for (const Vec3 point : points) {
      const Point p = map.point(point);
      if (holds(p.x, p.y)) offer(static_cast<int>(p.x), static_cast<int>(p.y), {p, point.z}, kInfinity);
    }
    for (; !queue.empty(); queue.pop_front()) {
      const auto [x, y] = queue.front();
      for (const auto& [dx, dy] : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) offer(x + dx, y + dy, at(x, y), reach_m);
    }
  }

  bool holds(float x, float y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
  const Pixel& at(int x, int y) const { return pixels_[y * width_ + x]; }

 private:
  int width_, height_;
  std::vector<Pixel> pixels_;
};

// Where the collision crosses waist height.
std::vector<Segment> section_of(const TracedScene& scene, const PlanMap& map, const NearestFloor& floor) {
  std::vector<Segment> segments;
  for (const Triangle& triangle : scene.stored_mesh.triangles) {
    std::array<Vec3, 3> corners;
    for (int k = 0; k < 3; ++k) corners[k] = scene.to_z_up.point(scene.stored_mesh.vertices[triangle[k]]);
    const Point middle = map.point((corners[0] + corners[1] + corners[2]) / 3);
    if (!floor.holds(middle.x, middle.y)) continue;
    const NearestFloor::Pixel& below = floor.at(static_cast<int>(middle.x), static_cast<int>(middle.y));
    if (below.distance_m > kSurroundM) continue;
    const float cut = below.height_m + kSectionM;
    std::vector<Point> ends;
    for (int k = 0; k < 3; ++k) {
      const Vec3 a = corners[k], b = corners[(k + 1) % 3];
      if ((a.z < cut) != (b.z < cut)) ends.push_back(map.point(a + (b - a) * ((cut - a.z) / (b.z - a.z))));
    }
    if (ends.size() == 2) segments.push_back({ends[0], ends[1]});
  }
  return segments;
}

Vec3 colour_from_above(const TracedScene& scene, Vec3 start, float reach_m) {
  const SplatSight seen = scene.splats.look({start, {0, 0, -1}, reach_m});
  return seen.colour + kPanel * (1 - seen.opacity);
}

void draw_floor(Image& image, const TracedScene& scene, const PreviewContent& content, const PlanMap& map) {
  const float point_radius_m = std::max(0.075f, 0.75f / map.pixels_per_m());
  const NearestFloor floor(content.standing_places, map, image.width, image.height, kSurroundM);
  const NearestFloor holes(content.unsupported, map, image.width, image.height, point_radius_m);
  for_each_pixel(image.width, image.height, [&](int x, int y) {
    const NearestFloor::Pixel& nearest = floor.at(x, y);
    if (nearest.distance_m == kInfinity) return;
    const Vec3 seen = colour_from_above(scene, map.ground(x + 0.5f, y + 0.5f, nearest.height_m + kLookFromM), 4);
    Vec3 colour = mix(seen, kPanel, 0.4f);
    if (nearest.distance_m <= point_radius_m) colour = mix(seen, kWalkable * 0.85f, 0.6f);
    if (holes.at(x, y).distance_m <= point_radius_m) colour = kHole;
    image.at(x, y) = to_rgba(mix(colour, kPanel, 2 * nearest.distance_m / kSurroundM - 1));
  });
  draw_strokes(image, section_of(scene, map, floor), 1.4f, kInk);
}

void draw_camera(Image& image, const PlanMap& map, const Camera& camera, int view) {
  const Vec3 ahead = normalized({camera.forward.x, camera.forward.y, 0}), side = cross(ahead, {0, 0, 1});
  const Point exact = map.point(camera.eye);
  const Point eye{std::clamp(exact.x, 14.0f, image.width - 14.0f), std::clamp(exact.y, 14.0f, image.height - 14.0f)};
  std::vector<Segment> wedge;
  for (const float sign : {-1.0f, 1.0f}) {
    const Point end =
        map.point(camera.eye + normalized(ahead + side * (sign * camera.half_width)) * (32 / map.pixels_per_m()));
    wedge.push_back({eye, {eye.x + end.x - exact.x, eye.y + end.y - exact.y}});
  }
  draw_strokes(image, wedge, 3.5f, kPaper);
  draw_strokes(image, wedge, 1.5f, kInk);
  draw_view_letter(image, eye, view);
}

// The largest of 1, 2, 5, 10 and so on that is no larger.
float round_below(float value) {
  const float power = std::pow(10.0f, std::floor(std::log10(value)));
  return power * (value >= 5 * power ? 5 : value >= 2 * power ? 2 : 1);
}

std::string in_steps(double value, float step) {
  return to_fixed(value, std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 0.01f))));
}

// Legible on any ground.
void draw_label(Image& image, Point start, const std::string& text, Vec3 colour) {
  fill_rectangle(image, static_cast<int>(start.x) - 2, static_cast<int>(start.y) - 12,
                 static_cast<int>(text_width(text, 10)) + 5, 15, kPaper);
  draw_text(image, start, text, 10, colour);
}

// Lines of equal coordinates of the file, at that height, for the two axes that are nearest to level.
void draw_axes(Image& image, const PlanMap& map, const Transform& to_stored, float height_m) {
  const auto stored_at = [&](float x, float y) { return to_stored.point(map.ground(x, y, height_m)); };
  const auto width = static_cast<float>(image.width), height = static_cast<float>(image.height);
  const Vec3 corner = stored_at(0, 0), across = stored_at(width, 0) - corner, down = stored_at(0, height) - corner;
  const Vec3 up = max(to_stored.vector({0, 0, 1}), to_stored.vector({0, 0, -1}));
  const int upright = up.x == largest(up) ? 0 : up.y == largest(up) ? 1 : 2;
  const float step = round_below(120 * length(across) / width);
  std::vector<std::pair<Point, std::string>> labels;
  for (int axis = 0; axis < 3 && std::isnormal(step); ++axis) {
    if (axis == upright) continue;
    // A line runs from the top to the bottom, or else from the left to the right.
    const bool is_steep = std::abs(across[axis]) / width > std::abs(down[axis]) / height;
    const float along = is_steep ? down[axis] : across[axis], over = is_steep ? across[axis] : down[axis];
    const double first = std::ceil((corner[axis] + std::min(along, 0.f) + std::min(over, 0.f)) / step);
    for (int i = 0; i <= (std::abs(along) + std::abs(over)) / step; ++i) {
      const double value = (first + i) * step;
      const float from = static_cast<float>(value - corner[axis]) / over, to = from - along / over;
      const Segment line = is_steep ? Segment{{from * width, 0}, {to * width, height}}
                                    : Segment{{0, from * height}, {width, to * height}};
      draw_strokes(image, {line}, 0.4f, kFaintInk);
      if (from < 0.06f || from > 0.9f) continue;
      labels.emplace_back(is_steep ? Point{from * width + 3, 13} : Point{3, from * height - 4},
                          std::string{static_cast<char>('x' + axis), ' '} + in_steps(value + 0.0, step));
    }
  }
  for (const auto& [start, text] : labels) draw_label(image, start, text, kFaintInk);
}

void draw_scale_bar(Image& image, float pixels_per_m) {
  const float length_m = round_below(110 / pixels_per_m);
  const float left = 14.5f, right = left + length_m * pixels_per_m, y = image.height - 14.5f;
  draw_strokes(image, {{{left, y - 4}, {left, y}}, {{left, y}, {right, y}}, {{right, y}, {right, y - 4}}}, 1.3f, kInk);
  draw_text(image, {right + 6, y + 1.5f}, in_steps(length_m, length_m) + " m", 10, kInk);
}

}  // namespace

Image render_plan(const TracedScene& scene, const PreviewContent& content, const std::vector<Camera>& cameras,
                  int width, int height) {
  const bool is_object = content.standing_places.empty();
  Box area = is_object ? scene.body : Box{};
  for (const Vec3 place : content.standing_places) area.grow(place);
  const Vec3 margin = is_object ? area.size() / 4 : Vec3{1, 1, 0};
  area = {area.min - margin, area.max + margin};
  const PlanMap map(area, width, height);

  Image image(width, height, to_rgba(kPanel));
  if (is_object) {
    for_each_pixel(width, height, [&](int x, int y) {
      image.at(x, y) =
          to_rgba(colour_from_above(scene, map.ground(x + 0.5f, y + 0.5f, area.max.z + 0.01f), area.size().z + 1));
    });
  } else {
    draw_floor(image, scene, content, map);
  }
  draw_axes(image, map, scene.to_z_up.inverse(), is_object ? area.centre().z : usual_height(content.standing_places));
  for (int number = 0; const Marker& marker : content.markers) {
    const Point centre = map.point(marker.position);
    draw_marker(image, centre, marker.kind);
    draw_label(image, {centre.x + 10, centre.y + 5}, std::to_string(++number), colour_of(marker.kind));
  }
  for (std::size_t i = 0; i < cameras.size(); ++i) draw_camera(image, map, cameras[i], static_cast<int>(i));
  draw_scale_bar(image, map.pixels_per_m());
  return image;
}

void draw_marker(Image& image, Point centre, MarkerKind kind) {
  constexpr int kSides = 24;
  const auto corner = [&](int i) {
    const float angle = 2 * std::numbers::pi_v<float> * i / kSides;
    return Point{centre.x + 6.5f * std::cos(angle), centre.y + 6.5f * std::sin(angle)};
  };
  std::vector<Segment> ring(kSides);
  for (int i = 0; i < kSides; ++i) ring[i] = {corner(i), corner(i + 1)};
  draw_strokes(image, ring, 4.5f, kPaper);
  draw_strokes(image, ring, 2.4f, colour_of(kind));
}

void draw_view_letter(Image& image, Point centre, int view) {
  const std::string text(1, static_cast<char>('A' + view));
  draw_disc(image, centre, 11.5f, kPaper);
  draw_disc(image, centre, 10, kInk);
  draw_text(image, {centre.x - text_width(text, 11) / 2, centre.y + 6}, text, 11, kPaper);
}

}  // namespace groundwork::render
