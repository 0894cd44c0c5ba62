#include "panels.h"

#include "flats.h"
#include "primitives.h"
#include "rectangles.h"
#include "sampling.h"

namespace groundwork::shapes {
namespace {

// Shares of the tolerance.
constexpr float kBand = 0.5f;                       // of surface that a box stands for, before and behind its face
constexpr float kOverhang = 0.3f;                   // past an edge, as into a doorway
constexpr float kFloorDip = 1, kWallRecess = 0.6f;  // that a box bridges
constexpr float kWallRelief = 0.9f;                 // that needs no hull
constexpr float kHairline = 0.02f;
constexpr float kCell = 0.4f;

constexpr float kMostCells = 4e5f;
constexpr float kLeastCosine = 0.7f;  // between a box and the surface that it stands for

bool faces_up(Vec3 normal) { return normal.z > 0.5f; }

// Square to the room, unless the flat clearly lies askew in it.
std::array<Vec3, 3> axes_of(const Flat& flat, float thickness) {
  const Vec3 normal = flat.plane.normal;
  const auto axes_across = [normal](Vec3 direction) {
    const Vec3 across = normalized(cross(direction, normal));
    return std::array{across, cross(normal, across), normal};
  };
  const auto area_along = [&](const std::array<Vec3, 3>& axes) {
    const Vec3 size = box_along(axes, flat.corners, thickness).size;
    return size.x * size.y;
  };
  if (std::abs(normal.z) < 0.7f) return axes_across({0, 0, 1});
  const std::array<Vec3, 3> square = axes_across({0, 1, 0}),
                            tight = rotated_axes(smallest_box(flat.corners, thickness).rotation);
  const std::array<Vec3, 3> askew = axes_across(std::abs(dot(tight[0], normal)) < 0.7f ? tight[0] : tight[1]);
  return area_along(askew) < 0.7f * area_along(square) ? askew : square;
}

// A flat's plane in cells, each for the point at its centre.
class Sheet {
 public:
  Sheet(const Flat& flat, const PanelSettings& settings)
      : axes_(axes_of(flat, settings.thickness)), settings_(settings) {
    const BoxShape around = box_along(axes_, flat.corners, 0);
    cell_ = std::max(kCell * settings.tolerance, std::sqrt(around.size.x * around.size.y / kMostCells));
    cell_ = std::max(cell_, std::max(around.size.x, around.size.y) / 4000);
    const int margin = 8;
    width_ = static_cast<int>(around.size.x / cell_) + 2 * margin;
    height_ = static_cast<int>(around.size.y / cell_) + 2 * margin;
    origin_ = around.centre + axes_[2] * (flat.plane.offset - dot(around.centre, axes_[2]));
    origin_ = at(static_cast<float>(1 - width_) / 2, static_cast<float>(1 - height_) / 2);
    const Vec3 middle{static_cast<float>(width_ - 1) / 2, static_cast<float>(height_ - 1) / 2, 0};
    flat_ = {middle - around.size / (2 * cell_), middle + around.size / (2 * cell_)};
  }

  void classify(const SignedDistanceField& sdf, const Patches& rest) {
    const float band = kBand * settings_.tolerance;
    cells_.assign(width_ * height_, Cell::kBlocked);
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        const Vec3 point = at(static_cast<float>(x), static_cast<float>(y));
        const auto [distance, gradient] = sdf.read(point);

        const float allowed = std::abs(dot(gradient, axes_[2])) > 0.8f
                                  ? (faces_up(axes_[2]) ? kFloorDip : kWallRecess) * settings_.tolerance
                                  : kOverhang * settings_.tolerance;
        if (distance <= allowed && sdf.at(point - axes_[2] * settings_.thickness) <= settings_.tolerance)
          cells_[y * width_ + x] = Cell::kAllowed;
      }
    }
    const float depth = dot(origin_, axes_[2]);
    const auto want = [&](Vec3 point, float) {
      const auto index = [&](int axis) {
        return static_cast<int>(std::floor(dot(point - origin_, axes_[axis]) / cell_ + 0.5f));
      };
      const int x = index(0), y = index(1);
      if (x < 0 || x >= width_ || y < 0 || y >= height_ || std::abs(dot(point, axes_[2]) - depth) > band) return;
      if (cells_[y * width_ + x] == Cell::kAllowed) cells_[y * width_ + x] = Cell::kWanted;
    };
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const std::span<const Vec3> polygon = rest.polygon(i);
      const auto side = [&](Vec3 corner) {
        return (dot(corner, axes_[2]) > depth + band) - (dot(corner, axes_[2]) < depth - band);
      };
      if (side(polygon[0]) != 0 &&
          std::all_of(polygon.begin(), polygon.end(), [&](Vec3 corner) { return side(corner) == side(polygon[0]); }))
        continue;
      if (dot(normalized(area_normal(polygon)), axes_[2]) < kLeastCosine) continue;
      for (std::size_t k = 2; k < polygon.size(); ++k)
        sample_evenly({polygon[0], polygon[k - 1], polygon[k]}, cell_ * cell_ / 3, want);
    }
  }

  // The box that covers most of what is still wanted, with that area.
  std::pair<float, BoxShape> next_box() {
    const Rectangle found = fullest_rectangle(cells_, width_);
    for (int y = found.bottom; y <= found.top; ++y)
      std::fill_n(&cells_[y * width_ + found.left], found.right - found.left + 1, Cell::kAllowed);
    // An edge that ends just short of the flat's own goes all the way.
    const auto reach = [](int cell, float end, float outward) {
      const float short_by = (end - static_cast<float>(cell)) * outward;
      return short_by > 0 && short_by < 1.5f ? end : static_cast<float>(cell);
    };
    const float left = reach(found.left, flat_.min.x, -1), right = reach(found.right, flat_.max.x, 1);
    const float bottom = reach(found.bottom, flat_.min.y, -1), top = reach(found.top, flat_.max.y, 1);
    const Vec3 size{std::max(0.5f, right - left) * cell_, std::max(0.5f, top - bottom) * cell_, settings_.thickness};
    return {static_cast<float>(found.wanted) * cell_ * cell_,
            {at((left + right) / 2, (bottom + top) / 2) - axes_[2] * (size.z / 2), size, quat_from_axes(axes_)}};
  }

 private:
  Vec3 at(float x, float y) const { return origin_ + axes_[0] * (x * cell_) + axes_[1] * (y * cell_); }

  std::array<Vec3, 3> axes_;
  const PanelSettings& settings_;
  Vec3 origin_;
  Box flat_;  // in cells
  float cell_;
  int width_, height_;
  std::vector<Cell> cells_;
};

// The planes of the space that a box stands for. A floor's ends at its edges, or cracks would stay between floors.
std::vector<HullPlane> reach_of(const BoxShape& box, float tolerance) {
  const std::array<Vec3, 3> axes = rotated_axes(box.rotation);
  const bool is_floor = faces_up(axes[2]);
  const float aside = (is_floor ? kHairline : kBand) * tolerance;
  const Vec3 half = box.size / 2 + Vec3{aside, aside, kHairline * tolerance};
  std::vector<HullPlane> planes;
  for (const int axis : {2, 0, 1}) {
    for (const float sign : {1.f, -1.f})
      planes.push_back({axes[axis] * sign, sign * dot(axes[axis], box.centre) + half[axis]});
  }
  planes.front().offset += (is_floor ? kBand : kWallRelief) * tolerance;
  return planes;
}

}  // namespace

Panels find_panels(const Mesh& mesh, const SignedDistanceField& sdf, const PanelSettings& settings) {
  Panels panels{{}, Patches(mesh)};
  for (const Flat& flat : find_flats(mesh, 0.8f * kBand * settings.tolerance, settings.least_area)) {
    if (panels.boxes.size() >= settings.most) break;
    Sheet sheet(flat, settings);
    sheet.classify(sdf, panels.rest);
    while (panels.boxes.size() < settings.most) {
      const auto [area, box] = sheet.next_box();
      if (area * std::sqrt(sdf.weight(box.centre)) < std::max(settings.least_area, flat.area / 200)) break;
      panels.boxes.push_back(box);
      panels.rest = panels.rest.outside(reach_of(box, settings.tolerance), kLeastCosine);
    }
  }
  return panels;
}

}  // namespace groundwork::shapes
