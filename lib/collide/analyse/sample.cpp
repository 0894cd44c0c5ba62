#include "analyse/sample.h"

#include "collect.h"

namespace groundwork::collide {

void add_sample(const Splats& splats, std::uint32_t stride, const Box& box, Splats& sample) {
  const std::vector<std::uint32_t> picks = parallel_select(splats.size(), [&](std::size_t i) {
    return is_sampled(splats.means[i], stride) && box.contains(splats.means[i]);
  });
  const auto append = [&](const auto& from, auto& to) {
    const std::size_t first = to.size();
    to.resize(first + picks.size());
    if (!from.empty()) parallel_each(picks.size(), [&](std::size_t i) { to[first + i] = from[picks[i]]; });
  };
  append(splats.means, sample.means);
  append(splats.sigmas, sample.sigmas);
  append(splats.rotations, sample.rotations);
  append(splats.opacities, sample.opacities);
  append(splats.dc, sample.dc);
}

}  // namespace groundwork::collide
