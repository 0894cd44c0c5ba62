#include "simplify/pad_fit.h"

#include <map>

#include "groundwork/geometry/grid.h"
#include "groundwork/geometry/point_index.h"
#include "groundwork/geometry/triangle_height.h"

namespace groundwork::collide {
namespace {

// The front of the fog, as it is seen square on: points on a grid, in the wall's axes.
std::vector<Vec3> relief_of(const Plane& wall, const Mesh& mesh, std::span<const std::uint32_t> fog) {
  std::map<std::pair<int, int>, Vec3> fronts;
  for (const std::uint32_t t : fog) {
    std::array<Vec3, 3> corners;
    Box box;
    for (int i = 0; i < 3; ++i) box.grow(corners[i] = in_axes_of(wall, mesh.vertices[mesh.triangles[t][i]]));
    const Coord low = floor_int(box.min / kReliefCellM), high = floor_int(box.max / kReliefCellM);
    for (int x = low.x; x <= high.x; ++x) {
      for (int y = low.y; y <= high.y; ++y) {
        const Vec3 foot = to_vec3({x, y, 0}) * kReliefCellM;
        if (const std::optional<float> height_m = height_at(corners, foot)) {
          const Vec3 point{foot.x, foot.y, *height_m};
          Vec3& front = fronts.try_emplace({x, y}, point).first->second;
          front = max(front, point);
        }
      }
    }
  }
  std::vector<Vec3> relief;
  relief.reserve(fronts.size());
  for (const auto& [cell, point] : fronts) relief.push_back(point);
  return relief;
}

// Moves the edges and the top of one pad, in ever smaller steps, while that brings it nearer to the relief.
class PadFitter {
 public:
  // The pad keeps within the plan of `room`, and clear of `others`.
  PadFitter(std::span<const Vec3> relief, const Box& room, std::span<const PadShape> others)
      : room_(room), others_(others) {
    std::ranges::copy_if(relief, std::back_inserter(relief_), [&](Vec3 at) { return is_in_room(at); });
  }

  // Nothing if there is no room for a pad about that point.
  std::optional<PadShape> grow_from(Vec3 middle) const {
    PadShape shape{.top_m = kDeepestBareFogM};
    for (int axis = 0; axis < 2; ++axis) {
      const float low_m = middle[axis] - kNarrowestPadM, high_m = middle[axis] + kNarrowestPadM;
      shape.edges_m[axis] = {low_m - shape.top_m, low_m, high_m, high_m + shape.top_m};
    }
    float least = cost_of(shape);
    for (float step_m = kLongestPadStepM; step_m >= kShortestPadStepM;) {
      const float before = least;
      for (const float by_m : {step_m, -step_m}) {
        for (const PadShape& other : variants_of(shape, by_m)) {
          if (const float cost = cost_of(other); cost < least) least = cost, shape = other;
        }
      }
      if (least == before) step_m /= 2;
    }
    return least < kInfinity ? std::optional(shape) : std::nullopt;
  }

 private:
  bool is_in_room(Vec3 at) const { return overlap_in_plan(room_, {at, at}); }

  static std::vector<PadShape> variants_of(const PadShape& shape, float by_m) {
    std::vector<PadShape> variants{shape};
    variants.back().top_m += by_m / 4;
    for (int axis = 0; axis < 2; ++axis) {
      // An edge of the base or of the top, or a whole bevel.
      for (const auto& [first, last] : {std::pair(0, 0), {1, 1}, {0, 1}, {2, 2}, {3, 3}, {2, 3}}) {
        PadShape& variant = variants.emplace_back(shape);
        for (int i = first; i <= last; ++i) variant.edges_m[axis][i] += by_m;
      }
    }
    return variants;
  }

  float cost_of(const PadShape& shape) const {
    const auto is_in_proportion = [&](const std::array<float, 4>& at) {
      return std::min(at[1] - at[0], at[3] - at[2]) >= kShortestBevelHeights * shape.top_m &&
             at[2] - at[1] >= kNarrowestPadM;
    };
    const Box base = shape.base();
    const auto touches = [&](const PadShape& other) { return overlap(widened(base, kPadMarginM), other.base()); };
    if (shape.top_m < kLowestPadM || !std::ranges::all_of(shape.edges_m, is_in_proportion) || !is_in_room(base.min) ||
        !is_in_room(base.max) || std::ranges::any_of(others_, touches))
      return kInfinity;
    float sum = 0;
    for (const Vec3 at : relief_) {
      const float bulge_m = at.z - shape.height_m(at);
      sum += std::max(kBulgeCostHollows * bulge_m, -bulge_m);
    }
    return sum;
  }

  std::vector<Vec3> relief_;
  Box room_;
  std::span<const PadShape> others_;
};

}  // namespace

std::vector<Pad> fit_pads(const Plane& wall, const Mesh& mesh, std::span<const std::uint32_t> fog) {
  const std::vector<Vec3> relief = relief_of(wall, mesh, fog);
  std::vector<Vec3> deep;
  Box whole;
  for (const Vec3 at : relief) {
    whole.grow(at);
    if (at.z > kDeepestBareFogM) deep.push_back(at);
  }
  std::vector<PadShape> shapes;
  std::vector<Pad> pads;
  for (const std::vector<Vec3>& bank : clusters_of(deep, kFogBankLinkM)) {
    if (bank.size() * kReliefCellM * kReliefCellM < kSmallestFogBankM2) break;
    Box around;
    for (const Vec3 at : bank) around.grow(at);
    const Box room = intersection(widened(around, kLongestBevelM), widened(whole, -kPadMarginM));
    if (const auto shape = PadFitter(relief, room, shapes).grow_from(middle_point(bank)))
      pads.emplace_back(wall, shapes.emplace_back(*shape));
  }
  return pads;
}

}  // namespace groundwork::collide
