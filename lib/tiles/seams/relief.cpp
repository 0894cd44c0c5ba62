#include "seams/relief.h"

#include <span>

#include "pieces/paint.h"
#include "set/rasters.h"

namespace groundwork::tiles {
namespace {

constexpr float kHeightTolerance = 0.012f;  // less than a kerb
constexpr float kPaintHeight = 0.025f;      // markings and kerbs lie at most this far above the slab
constexpr float kLowestWall = 0.3f;

bool has_like_near(const Layer& layer, const Seam& seam, int at) {
  for (const auto& row : std::span(seam.rows).first(3)) {
    for (int near = std::max(at - 1, 0); near <= std::min(at + 1, kReliefSide - 1); ++near) {
      if (look_alike(layer, row[near].floor)) return true;
    }
  }
  return false;
}

// Paint that only runs along the edge, such as a stop line, needs nothing to continue it.
bool is_continued(const Seam& seam, int at, const Seam& other) {
  const Layer &own = seam.rows[1][at].floor, &behind = seam.rows[3][at].floor;
  return has_like_near(own, other, at) ||
         (std::abs(own.height - behind.height) < kHeightTolerance / 2 && has_like_near(behind, other, at));
}

}  // namespace

bool look_alike(const Layer& a, const Layer& b, float colour_tolerance) {
  if (a.is_empty() || b.is_empty()) return a.is_empty() == b.is_empty();
  return std::abs(a.height - b.height) <= kHeightTolerance && length(a.colour - b.colour) <= colour_tolerance;
}

bool look_alike(const WallEnd& a, const WallEnd& b) {
  return std::abs(a.from - b.from) <= 3 && std::abs(a.to - b.to) <= 3 &&
         std::abs(a.top.height - b.top.height) <= 0.08f * a.top.height &&
         length(a.top.colour - b.top.colour) <= 2 * kColourTolerance;
}

Layer usual_of(const std::vector<Layer>& layers) {
  return std::ranges::max(layers, {}, [&](const Layer& layer) {
    return std::ranges::count_if(layers, [&](const Layer& other) { return look_alike(layer, other); });
  });
}

Seam Seam::reversed() const {
  Seam seam = *this;
  for (auto& row : seam.rows) std::ranges::reverse(row);
  return seam;
}

Layer Seam::middle() const {
  std::vector<Layer> layers;
  for (int at = kReliefSide * 3 / 8; at < kReliefSide * 5 / 8; ++at) layers.push_back(rows[1][at].floor);
  return usual_of(layers);
}

bool Seam::is_plain() const {
  const Layer usual = middle();
  int unlike = 0;
  for (int at = 1; at < kReliefSide - 1; ++at) unlike += !look_alike(usual, rows[1][at].floor, kGrainTolerance);
  // A road that is nearly as wide as its tile shows only in the kerbs at both corners.
  const bool has_kerbs =
      !look_alike(usual, corner(0), kGrainTolerance) && !look_alike(usual, corner(1), kGrainTolerance) && unlike >= 4;
  return unlike <= kReliefSide / 4 && !has_kerbs;
}

std::optional<WallEnd> Seam::wall() const {
  Layer top;
  for (int at = kReliefSide / 3; at < kReliefSide * 2 / 3; ++at) {
    if (rows[1][at].top.height > top.height) top = rows[1][at].top;
  }
  const float ground = corner(0).is_empty() ? 0 : corner(0).height;
  if (top.height < ground + kLowestWall) return std::nullopt;
  // Its top runs level to the edge, as the crown of a tree does not.
  std::vector<int> level;
  std::vector<Layer> tops;
  for (int at = 0; at < kReliefSide; ++at) {
    if (std::ranges::any_of(rows, [&](const auto& row) { return std::abs(row[at].top.height - top.height) > 0.03f; }))
      continue;
    level.push_back(at);
    tops.push_back(rows[1][at].top);
  }
  if (level.size() < 2 || level.front() < kReliefSide / 5 || level.back() >= kReliefSide * 4 / 5) return std::nullopt;
  return WallEnd{level.front(), level.back(), usual_of(tops)};
}

float difference(const Seam& a, const Seam& b) {
  std::array<int, 2> misses{};
  for (int at = 1; at < kReliefSide - 1; ++at) {
    misses[0] += !is_continued(a, at, b);
    misses[1] += !is_continued(b, at, a);
  }
  return std::max(misses[0], misses[1]) / (kReliefSide - 2.0f);
}

float share_apart(const Seam& a, const Seam& b) {
  int apart = 0;
  for (int at = 0; at < kReliefSide; ++at) {
    apart += std::ranges::none_of(a.rows, [&](const auto& own) {
      return std::ranges::any_of(
          b.rows, [&](const auto& other) { return look_alike(own[at].floor, other[at].floor, kGrainTolerance); });
    });
  }
  return static_cast<float>(apart) / kReliefSide;
}

Seam Relief::seam(int side) const {
  Seam seam;
  for (int row = 0; row < 4; ++row) {
    const int depth = std::array{0, 1, 2, 5}[row], inward = side % 2 == 0 ? depth : kReliefSide - 1 - depth;
    for (int along = 0; along < kReliefSide; ++along)
      seam.rows[row][along] = side < 2 ? at(inward, along) : at(along, inward);
  }
  return seam;
}

Relief relief_of(const Surfaces& surfaces, Vec3 centre, float width_m, float depth_m) {
  Relief relief;
  std::vector<float> lowest(relief.spots.size(), kInfinity);
  const auto for_each_layer = [&](const auto& visit) {
    for (const Surface& surface : surfaces) {
      const Paint paint(surface);
      for (const Triangle& triangle : surface.triangles) {
        if (area_normal(surface, triangle).z <= 0) continue;
        const auto corner = [&](int i) {
          const Vec3 p = surface.vertices[triangle[i]] - centre;
          return Vec3{(0.5f + p.x / width_m) * kReliefSide, (0.5f - p.y / depth_m) * kReliefSide, p.z / width_m};
        };
        for_each_pixel(corner(0), corner(1), corner(2), kReliefSide, kReliefSide,
                       [&](int x, int y, float z, Vec3 weights) {
                         if (const auto colour = paint.at(triangle, weights))
                           visit(y * kReliefSide + x, Layer{z, *colour});
                       });
      }
    }
  };
  for_each_layer([&](int spot, const Layer& layer) { lowest[spot] = std::min(lowest[spot], layer.height); });
  for_each_layer([&](int index, const Layer& layer) {
    Spot& spot = relief.spots[index];
    if (layer.height > spot.top.height) spot.top = layer;
    if (layer.height > spot.floor.height && layer.height <= lowest[index] + kPaintHeight) spot.floor = layer;
  });
  return relief;
}

Relief relief_of(const Raster& look, int dimensions) {
  Relief relief;
  const auto scaled = [&](int at, int axis) { return (2 * at + 1) * look.size[axis] / (2 * kReliefSide); };
  for_each_cell({{}, {kReliefSide, kReliefSide, 1}}, [&](Int3 at) {
    const int x = scaled(at[0], 0), y = scaled(dimensions == 2 ? at[1] : kReliefSide - 1 - at[1], 1);
    Spot& spot = relief.spots[at[1] * kReliefSide + at[0]];
    for (int z = 0; z < look.size[2]; ++z) {
      const Rgba colour = rgba_of(look[{x, y, z}]);
      if (colour.a == 0) continue;
      spot.top = spot.floor = {1.0f * z / look.size[0], Vec3{1.0f * colour.r, 1.0f * colour.g, 1.0f * colour.b} / 255};
    }
  });
  return relief;
}

}  // namespace groundwork::tiles
