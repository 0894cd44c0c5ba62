#include "groundwork/chunk_map/map.h"

namespace groundwork {
namespace {

constexpr int kLongSidePixels = 1024, kLeastPixelsForBorders = 6;
constexpr Rgba kEmpty{24, 26, 32}, kBorder{240, 240, 240};

Vec3 tint_of(float share) {
  constexpr Vec3 kFew{70, 130, 230}, kSome{245, 215, 90}, kMost{235, 70, 55};
  return share < 0.5f ? kFew + (kSome - kFew) * (2 * share) : kSome + (kMost - kSome) * (2 * share - 1);
}

// The highest surface that faces up in each pixel, and how brightly it is lit. Rows run from the lowest Y.
class Relief {
 public:
  explicit Relief(const Box& bounds) : origin_(bounds.min) {
    const double x = double{bounds.max.x} - bounds.min.x, y = double{bounds.max.y} - bounds.min.y;
    pixel_m_ = std::max({x, y, 1e-3}) / kLongSidePixels;
    size_ = {std::max(static_cast<int>(std::ceil(x / pixel_m_)), 1),
             std::max(static_cast<int>(std::ceil(y / pixel_m_)), 1)};
    heights_.assign(static_cast<std::size_t>(size_[0]) * size_[1], -kInfinity);
    light_.assign(heights_.size(), kUnlit);
  }

  int size(int axis) const { return size_[axis]; }
  double pixel_m() const { return pixel_m_; }
  double coordinate(int axis, int pixel) const { return origin_[axis] + (pixel + 0.5) * pixel_m_; }
  float light(int x, int y) const { return light_[y * size_[0] + x]; }

  void draw(const std::array<Vec3, 3>& c) {
    const Vec3 normal = normalized(cross(c[1] - c[0], c[2] - c[0]));
    if (!(normal.z > 0)) return;
    Box box;
    for (const Vec3 corner : c) box.grow(corner);
    for (int y = pixel_at(1, box.min.y); y <= pixel_at(1, box.max.y); ++y) {
      for (int x = pixel_at(0, box.min.x); x <= pixel_at(0, box.max.x); ++x) {
        const Vec3 point{static_cast<float>(coordinate(0, x)), static_cast<float>(coordinate(1, y)), c[0].z};
        const auto is_left_of = [point](Vec3 from, Vec3 to) { return cross(to - from, point - from).z >= 0; };
        if (!is_left_of(c[0], c[1]) || !is_left_of(c[1], c[2]) || !is_left_of(c[2], c[0])) continue;
        const float height = c[0].z - dot(point - c[0], normal) / normal.z;
        if (height <= heights_[y * size_[0] + x]) continue;
        heights_[y * size_[0] + x] = height;
        light_[y * size_[0] + x] = 0.5f + 0.5f * std::clamp(dot(normal, {-0.48f, 0.48f, 0.73f}), 0.0f, 1.0f);
      }
    }
  }

 private:
  static constexpr float kUnlit = 0.3f;

  int pixel_at(int axis, double coordinate) const {
    return static_cast<int>(std::clamp((coordinate - origin_[axis]) / pixel_m_, 0.0, size_[axis] - 1.0));
  }

  Vec3 origin_;
  double pixel_m_;
  std::array<int, 2> size_{};
  std::vector<float> heights_, light_;
};

}  // namespace

Image draw_chunk_map(const LciFile& file) {
  const ChunkGrid& grid = file.grid();
  Relief relief(grid.bounds);
  const std::vector<GridCell> cells = file.cells();
  std::vector<std::size_t> counts;
  std::size_t most = 1;
  for (const GridCell cell : cells) {
    const Mesh mesh = file.read(cell).mesh;
    for (const auto& [a, b, c] : mesh.triangles) relief.draw({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
    most = std::max(most, counts.emplace_back(mesh.triangles.size()));
  }

  const bool draws_borders = std::min(grid.cell_m[0], grid.cell_m[1]) >= kLeastPixelsForBorders * relief.pixel_m();
  const auto cell_at = [&](int x, int y) {
    return GridCell{grid.index_at(0, relief.coordinate(0, x)), grid.index_at(1, relief.coordinate(1, y))};
  };
  Image image(relief.size(0), relief.size(1), kEmpty);
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      Rgba& pixel = image.at(x, image.height - 1 - y);
      const GridCell cell = cell_at(x, y);
      const auto found = std::lower_bound(cells.begin(), cells.end(), cell);
      if (draws_borders && cell != cell_at(x - 1, y - 1)) {
        pixel = kBorder;
      } else if (found != cells.end() && *found == cell) {
        const Vec3 colour = tint_of(static_cast<float>(counts[found - cells.begin()]) / most) * relief.light(x, y);
        pixel = {static_cast<std::uint8_t>(colour.x), static_cast<std::uint8_t>(colour.y),
                 static_cast<std::uint8_t>(colour.z)};
      }
    }
  }
  return image;
}

}  // namespace groundwork
