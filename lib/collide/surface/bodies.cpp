#include "surface/bodies.h"

#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

constexpr int kMostSteps = 2 * kDeepestBodyVoxels;  // of half a voxel
constexpr std::size_t kBatch = 128;
constexpr float kNothing = 0;
template <typename T>
using Column = std::array<T, kBatch>;

// A batch takes each step together, because nobody can predict where one vertex's walk ends.
GROUNDWORK_WIDE void measure_batch(const DensityField& field, float level, std::span<const Vec3> positions,
                                   const Vec3* normals, Body* bodies) {
  std::array<Column<float>, 3> starts{}, strides{};
  Column<std::uint32_t> going{}, steps_taken{};
  Column<bool> is_in_air{};
  Column<std::array<float, kMostSteps + 1>> depths{};  // optical, by step
  std::size_t count = positions.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 stride = normals[i] * -0.5f, start = field.in_voxels(positions[i]) + stride * 0.5f + all_axes(0.5f);
    starts[0][i] = start.x, starts[1][i] = start.y, starts[2][i] = start.z;
    strides[0][i] = stride.x, strides[1][i] = stride.y, strides[2][i] = stride.z;
    going[i] = i;
  }
  for (int step = 0; step < kMostSteps && count > 0; ++step) {
    Column<DensityField::Address> addresses;
    for (std::size_t i = 0; i < kBatch; ++i) {
      const auto along = [&](int axis) {
        return floor_int(starts[axis][i] + strides[axis][i] * static_cast<float>(step));
      };
      addresses[i] = field.address_of({along(0), along(1), along(2)});
    }
    // Few voxels are in the cache, so all are asked for before any is read.
    Column<const float*> voxels;
    for (std::size_t k = 0; k < count; ++k) {
      const float* voxel = field.find(addresses[going[k]]);
      __builtin_prefetch(voxels[k] = voxel != nullptr ? voxel : &kNothing);
    }
    for (std::size_t k = 0, walking = std::exchange(count, 0); k < walking; ++k) {
      const std::uint32_t i = going[k];
      const float density = *voxels[k];
      depths[i][step + 1] = depths[i][step] + std::abs(density) / 2;
      steps_taken[i] = step + 1;
      // Matter borders on a missing leaf only where that is out of sight.
      is_in_air[i] = static_cast<int>(voxels[k] != &kNothing) > static_cast<int>(is_solid(density, level));
      going[count] = i;
      count += static_cast<int>(density >= level) | static_cast<int>(step < 2);
    }
  }
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto& passed = depths[i];
    const auto steps = static_cast<int>(steps_taken[i]);
    const float target = std::min(kHalfDarkDepth, passed[steps] / 2);
    int before = 0;
#pragma GCC unroll 1
    for (int k = 1; k <= kMostSteps; ++k) before += static_cast<int>(k < steps) & static_cast<int>(passed[k] < target);
    const float within = (target - passed[before]) / std::max(passed[before + 1] - passed[before], 1e-9f);
    bodies[i] = {0.5f * steps - 0.5f, 0.5f * (before + within), is_in_air[i]};
  }
}

}  // namespace

std::vector<Body> measure_bodies(const DensityField& field, float level, std::span<const Vec3> positions,
                                 std::span<const Vec3> normals) {
  std::vector<Body> bodies(positions.size());
  parallel_ranges(bodies.size(), 16 * kBatch, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = begin; first < end; first += kBatch)
      measure_batch(field, level, positions.subspan(first, std::min(kBatch, end - first)), &normals[first],
                    &bodies[first]);
  });
  return bodies;
}

}  // namespace groundwork::collide
