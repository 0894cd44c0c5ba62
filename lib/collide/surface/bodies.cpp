#include "surface/bodies.h"

#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

constexpr int kMostSteps = 2 * kDeepestBodyVoxels;  // of half a voxel
constexpr std::size_t kBatch = 128;
constexpr float kNothing = 0;

// A batch takes each step together, because nobody can predict where one vertex's walk ends.
GROUNDWORK_WIDE void measure_batch(const DensityField& field, float level, std::span<const Vec3> positions,
                                   const Vec3* normals, Body* bodies) {
  struct Walk {
    Vec3 start, step;
    int steps = 0;
    bool is_in_air = false;
    std::array<float, kMostSteps + 1> passed{};  // optical depth, by step
  };
  std::array<Walk, kBatch> walks;
  std::array<std::uint32_t, kBatch> going{};
  std::array<const float*, kBatch> voxels{};
  std::size_t count = positions.size();
  for (std::size_t i = 0; i < count; ++i) {
    walks[i].step = normals[i] * -0.5f;
    walks[i].start = field.in_voxels(positions[i]) + walks[i].step * 0.5f + all_axes(0.5f);
    going[i] = i;
  }
  for (int step = 0; step < kMostSteps; ++step) {
    // Few voxels are in the cache, so all are asked for before any is read.
    for (std::size_t k = 0; k < count; ++k) {
      const Walk& walk = walks[going[k]];
      const Coord voxel = floor_int(walk.start + walk.step * static_cast<float>(step));
      const float* values = field.leaf(voxel >> 3);
      voxels[k] = values != nullptr ? values + kLeafVoxels.index(voxel & 7) : &kNothing;
      __builtin_prefetch(voxels[k]);
    }
    for (std::size_t k = 0, walking = std::exchange(count, 0); k < walking; ++k) {
      const std::uint32_t i = going[k];
      Walk& walk = walks[i];
      const float density = *voxels[k];
      walk.passed[step + 1] = walk.passed[step] + std::abs(density) / 2;
      walk.steps = step + 1;
      // Matter borders on a missing leaf only where that is out of sight.
      walk.is_in_air = (voxels[k] != &kNothing) & !is_solid(density, level);
      going[count] = i;
      count += static_cast<int>(density >= level) | static_cast<int>(step < 2);
    }
  }
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto& [start, step, steps, is_in_air, passed] = walks[i];
    const float target = std::min(kHalfDarkDepth, passed[steps] / 2);
    int before = 0;
#pragma GCC unroll 1
    for (int k = 1; k <= kMostSteps; ++k) before += static_cast<int>(k < steps) & static_cast<int>(passed[k] < target);
    const float within = (target - passed[before]) / std::max(passed[before + 1] - passed[before], 1e-9f);
    bodies[i] = {0.5f * steps - 0.5f, 0.5f * (before + within), is_in_air};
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
