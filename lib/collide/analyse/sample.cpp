#include "analyse/sample.h"

namespace groundwork::collide {

void add_sample(const Splats& splats, std::uint32_t stride, const Box& box, Splats& sample) {
  for (std::size_t i = 0; i < splats.size(); ++i) {
    if (!is_sampled(splats.means[i], stride) || !box.contains(splats.means[i])) continue;
    sample.means.push_back(splats.means[i]);
    sample.sigmas.push_back(splats.sigmas[i]);
    sample.rotations.push_back(splats.rotations[i]);
    sample.opacities.push_back(splats.opacities[i]);
    sample.dc.push_back(splats.dc.empty() ? Vec3{} : splats.dc[i]);
  }
}

}  // namespace groundwork::collide
