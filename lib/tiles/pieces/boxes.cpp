// The piece is voxelised within its own bounds, so a thin floor gets thin voxels. Each box is then the solid one that
// takes in the most of the surface that is left.
#include "pieces/boxes.h"

#include <bit>

#include "set/orientation.h"

namespace groundwork::tiles {
namespace {

constexpr int kSide = 24, kWidestCrack = 3;  // in voxels
constexpr std::size_t kMostBoxes = 12;
constexpr double kLeastShare = 0.025;  // of the surface, for a box to be worth having
constexpr Int3 kSize{kSide, kSide, kSide};

// A bit for each x, by y and z.
using Rows = std::array<std::array<std::uint32_t, kSide>, kSide>;

bool has(const Rows& rows, Int3 at) { return rows[at[2]][at[1]] >> at[0] & 1; }
void add(Rows& rows, Int3 at) { rows[at[2]][at[1]] |= 1u << at[0]; }

// The part of the surface in each voxel.
std::vector<Box> voxelised(const Mesh& mesh, const Box& box) {
  std::vector<Box> voxels(volume(kSize));
  const auto scaled = [&](Vec3 offset) {
    for (int axis = 0; axis < 3; ++axis) offset[axis] *= kSide / std::max(box.size()[axis], 1e-9f);
    return offset;
  };
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 a = mesh.vertices[triangle[0]], u = mesh.vertices[triangle[1]] - a, v = mesh.vertices[triangle[2]] - a;
    const int steps = 1 + static_cast<int>(2 * std::max({length(scaled(u)), length(scaled(v)), length(scaled(u - v))}));
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; i + j <= steps; ++j) {
        const Vec3 point = a + (u * i + v * j) / steps, at = scaled(point - box.min);
        const auto whole = [&](int axis) { return std::clamp(static_cast<int>(at[axis]), 0, kSide - 1); };
        voxels[index_of({whole(0), whole(1), whole(2)}, kSize)].grow(point);
      }
    }
  }
  return voxels;
}

Rows with_cracks_closed(const Rows& surface) {
  Rows closed = surface;
  for_each_cell({{}, kSize}, [&](Int3 at) {
    for (int axis = 0; axis < 3 && has(surface, at); ++axis) {
      Int3 next = at;
      for (next[axis] = std::min(at[axis] + kWidestCrack + 1, kSide - 1); !has(surface, next);) --next[axis];
      for (; next != at; --next[axis]) add(closed, next);
    }
  });
  return closed;
}

// All that can't be reached from the sides or the top. Pieces often have no bottom.
Rows filled(const Rows& shell) {
  Rows outside{};
  std::vector<Int3> waiting;
  for_each_cell({{}, kSize}, [&](Int3 at) {
    if (std::min(at[0], at[1]) == 0 || std::max({at[0], at[1], at[2]}) == kSide - 1) waiting.push_back(at);
  });
  while (!waiting.empty()) {
    const Int3 at = waiting.back();
    waiting.pop_back();
    if (!Region{{}, kSize}.contains(at) || has(shell, at) || has(outside, at)) continue;
    add(outside, at);
    for (int side = 0; side < 6; ++side) waiting.push_back(beside(at, side));
  }
  for (auto& layer : outside) {
    for (std::uint32_t& row : layer) row ^= (1u << kSide) - 1;
  }
  return outside;
}

// How many of the marked voxels lie in any region.
class Tally {
 public:
  explicit Tally(const Rows& marked) {
    for_each_cell({{}, kSize}, [&](Int3 at) {
      const Int3 end{at[0] + 1, at[1] + 1, at[2] + 1};
      below_[index_of(end, kCorners)] = int{has(marked, at)} - in({at, end});
    });
  }

  int in(const Region& region) const {
    int count = 0;
    for (unsigned i = 0; i < 8; ++i) {
      const auto at = [&](int axis) { return (i >> axis & 1 ? region.low : region.end)[axis]; };
      count += (std::popcount(i) % 2 == 0 ? 1 : -1) * below_[index_of({at(0), at(1), at(2)}, kCorners)];
    }
    return count;
  }

 private:
  static constexpr Int3 kCorners{kSide + 1, kSide + 1, kSide + 1};
  std::vector<int> below_ = std::vector<int>(volume(kCorners));
};

Region best_region(const Rows& solid, const Tally& left) {
  Region best;
  std::pair<int, std::size_t> most{};
  for (int bottom = 0; bottom < kSide; ++bottom) {
    std::array<std::uint32_t, kSide> layer = solid[bottom];
    for (int top = bottom; top < kSide; ++top) {
      for (int y = 0; y < kSide; ++y) layer[y] &= solid[top][y];
      for (int front = 0; front < kSide; ++front) {
        std::uint32_t row = layer[front];
        for (int back = front; back < kSide && (row &= layer[back]) != 0; ++back) {
          for (std::uint32_t rest = row; rest != 0;) {
            const int low = std::countr_zero(rest), end = low + std::countr_one(rest >> low);
            rest &= ~0u << end;
            const Region region{{low, front, bottom}, {end, back + 1, top + 1}};
            const std::pair worth{left.in(region), volume(region.size())};
            if (worth <= most) continue;
            most = worth;
            best = region;
          }
        }
      }
    }
  }
  return best;
}

}  // namespace

std::vector<Box> fit_boxes(const Mesh& mesh) {
  if (mesh.triangles.empty()) return {};
  const Box whole = bounds(mesh);
  const std::vector<Box> voxels = voxelised(mesh, whole);
  Rows left{};
  for_each_cell({{}, kSize}, [&](Int3 at) {
    if (!voxels[index_of(at, kSize)].empty()) add(left, at);
  });
  const Rows solid = filled(with_cracks_closed(left));
  const int surface = Tally(left).in({{}, kSize});
  std::vector<Box> boxes;
  while (boxes.size() < kMostBoxes) {
    const Tally tally(left);
    const Region region = best_region(solid, tally);
    if (!boxes.empty() && tally.in(region) < kLeastShare * surface) break;
    Box& box = boxes.emplace_back();
    for_each_cell(region, [&](Int3 at) {
      left[at[2]][at[1]] &= ~(1u << at[0]);
      const Box& voxel = voxels[index_of(at, kSize)];
      if (!voxel.empty()) box = {min(box.min, voxel.min), max(box.max, voxel.max)};
    });
    // A single sheet gets a thickness, downward if it is a floor.
    box.min = min(box.min, box.max - Vec3{1, 1, 1} * (0.005f * length(whole.size())));
  }
  return boxes;
}

}  // namespace groundwork::tiles
