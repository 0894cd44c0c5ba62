#include "export/scene_picture.h"

#include "groundwork/image/draw.h"
#include "pieces/paint.h"

namespace groundwork::tiles {
namespace {

constexpr Vec3 kViewDirection{-0.22f, 0.6f, -0.77f}, kSunDirection{0.42f, 0.38f, -0.82f};

std::array<Vec3, 8> corners_of(const Box& box) {
  std::array<Vec3, 8> corners;
  for (int i = 0; i < 8; ++i)
    corners[i] = {(i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y, (i & 4 ? box.max : box.min).z};
  return corners;
}

// An orthographic view that holds the points. Depths are in pixels too.
struct View {
  View(Vec3 direction, const std::vector<Vec3>& points, int side_px) : forward(normalized(direction)) {
    const Vec3 right = normalized(cross(forward, {0, 0, 1}));
    const std::array<Vec3, 3> axes{right, cross(forward, right), forward};
    Box box;
    for (const Vec3 point : points) box.grow({dot(axes[0], point), dot(axes[1], point), dot(axes[2], point)});
    const float scale = side_px / std::max({box.size().x, box.size().y, 1e-9f});
    for (int row = 0; row < 3; ++row)
      to_pixels.rows[row] = {axes[row].x * scale, axes[row].y * scale, axes[row].z * scale, -box.min[row] * scale};
    width = std::clamp(static_cast<int>(box.size().x * scale + 1), 2, side_px);
    height = std::clamp(static_cast<int>(box.size().y * scale + 1), 2, side_px);
    depths.assign(static_cast<std::size_t>(width) * height, kInfinity);
  }

  // Calls show(pixel, colour, normal) for each fragment that is the nearest so far.
  template <typename Show>
  void draw(const Surface& surface, const Transform& to_world, const Show& show) {
    const Paint paint(surface);
    const Transform map = to_pixels * to_world;
    std::vector<Vec3> points = surface.vertices;
    for (Vec3& point : points) point = map.point(point);
    for (const Triangle& triangle : surface.triangles) {
      const Vec3 a = points[triangle[0]], b = points[triangle[1]], c = points[triangle[2]];
      for_each_pixel(a, b, c, width, height, [&](int x, int y, float depth, Vec3 weights) {
        const std::size_t pixel = static_cast<std::size_t>(y) * width + x;
        const std::optional<Vec3> colour = depth < depths[pixel] ? paint.at(triangle, weights) : std::nullopt;
        if (!colour) return;
        depths[pixel] = depth;
        show(pixel, *colour, cross(b - a, c - a));
      });
    }
  }

  Vec3 forward;
  Transform to_pixels;
  int width = 0, height = 0;
  std::vector<float> depths;
};

template <typename Show>
void draw_all(View& view, const Parts& parts, const Show& show) {
  for (const Part& part : parts) {
    for (const PieceNode& node : part.piece->nodes) {
      if (node.use != PieceNode::Use::kDrawn) continue;
      for (const Surface& surface : *node.surfaces) view.draw(surface, part.to_tile * node.to_piece, show);
    }
  }
}

// Each pixel of the result is the mean of four.
Image halved(const Image& image) {
  Image result(image.width / 2, image.height / 2, {0, 0, 0, 0});
  for_each_cell({{}, {result.width, result.height, 1}}, [&](Int3 at) {
    Vec3 total;
    int covered = 0;
    for (int sample = 0; sample < 4; ++sample) {
      const Rgba pixel = image.at(2 * at[0] + sample % 2, 2 * at[1] + sample / 2);
      total += Vec3{1.0f * pixel.r, 1.0f * pixel.g, 1.0f * pixel.b};
      covered += pixel.a > 0;
    }
    if (covered == 0) return;
    Rgba& pixel = result.at(at[0], at[1]) = draw::to_rgba(total / (255.0f * covered));
    pixel.a = static_cast<std::uint8_t>(255 * covered / 4);
  });
  return result;
}

}  // namespace

Image draw_parts(const Parts& parts, int side_px, const Box& frame) {
  std::map<const Piece*, Box> boxes;
  std::vector<Vec3> points;
  const auto hold = [&](const Box& box, const Transform& to_world) {
    for (const Vec3 corner : corners_of(box)) {
      if (!box.empty()) points.push_back(to_world.point(corner));
    }
  };
  hold(frame, {});
  for (const Part& part : parts) {
    const auto [entry, is_new] = boxes.try_emplace(part.piece.get());
    if (is_new) entry->second = part.piece->box();
    hold(entry->second, part.to_tile);
  }
  if (points.empty()) return {1, 1, {0, 0, 0, 0}};

  View eye(kViewDirection, points, 2 * side_px), sun(kSunDirection, points, 2 * side_px);
  draw_all(sun, parts, [](std::size_t, Vec3, Vec3) {});
  const Transform eye_to_sun = sun.to_pixels * eye.to_pixels.inverse();
  Image image(eye.width, eye.height, {0, 0, 0, 0});
  draw_all(eye, parts, [&](std::size_t pixel, Vec3 colour, Vec3 normal) {
    const Vec3 facing = normalized(eye_to_sun.vector(normalized(normal.z > 0 ? -normal : normal)));
    const Int3 at = place_of(pixel, {eye.width, eye.height, 1});
    // A step off the surface keeps it from shading itself.
    const Vec3 p = eye_to_sun.point({at[0] + 0.5f, at[1] + 0.5f, eye.depths[pixel]}) + facing * 2;
    const bool is_shaded = p.x >= 0 && p.y >= 0 && p.x < sun.width && p.y < sun.height &&
                           sun.depths[static_cast<std::size_t>(p.y) * sun.width + static_cast<int>(p.x)] < p.z - 1;
    const float sunlight = std::max(-facing.z, 0.0f);
    image.pixels[pixel] = draw::to_rgba(colour * (0.68f + sunlight * (is_shaded ? 0.08f : 0.45f)));
  });
  return halved(image);
}

Image draw_dressed_world(const TileSet& set, const World& world) {
  Parts all;
  for_each_dressed_cell(set, world, true, [&](const DressedCell& cell) {
    for (const Part& part : cell.all()) all.push_back({part.piece, cell.to_world * part.to_tile});
  });
  return draw_parts(all, std::clamp(72 * std::max(world.size[0], world.size[1]), 512, 3072));
}

}  // namespace groundwork::tiles
