// Samples are chosen by position, so they don't depend on how a scene is ordered or cut into files and batches.
#pragma once

#include <bit>
#include <functional>

#include "groundwork/core/random.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/splat/splats.h"
#include "tuning.h"

namespace groundwork::collide {

// True for one mean in `stride`.
inline bool is_sampled(Vec3 mean, std::uint32_t stride) {
  const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value)}; };
  return Random(bits(mean.x) << 32 ^ bits(mean.y) << 16 ^ bits(mean.z)).below(stride) == 0;
}

// The stride that leaves at most about kSampleSplats.
inline std::uint32_t sample_stride(std::uint64_t splats) { return splats / kSampleSplats + 1; }

// For counts by place, which a sample that small would leave too thin in a district.
inline std::uint32_t dense_sample_stride(std::uint64_t splats) {
  return std::min(sample_stride(splats), kSparsestStride);
}

// Appends one in `stride` of the splats whose means lie in the box, without their harmonics.
void add_sample(const Splats& splats, std::uint32_t stride, const Box& box, Splats& sample);

// Gives a sample of the splats in a box of the stored frame.
using Sampler = std::function<Splats(const Box&)>;

}  // namespace groundwork::collide
