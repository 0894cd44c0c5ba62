#include "surface/rims.h"

#include "collect.h"

namespace groundwork::collide {

void Rims::find(std::span<const Vec3> positions, std::span<const Vec3> normals, const Rings& rings, std::size_t count,
                float voxel_m, std::vector<Probe>& probes) {
  voxel_m_ = voxel_m;
  const auto is_rim = [&](std::uint32_t v) {
    const float rise = normals[v].z;
    const auto is_over = [&](const Rings::Edge& edge) {
      return normals[edge.from].z > std::max(kCosRim, rise + kRimTurn) && positions[edge.from].z > positions[v].z;
    };
    return std::abs(rise) < kCosRim && std::any_of(rings[v].begin(), rings[v].end(), is_over);
  };
  for (const std::uint32_t v : parallel_select(count, is_rim)) {
    const Vec3 out = normalized({normals[v].x, normals[v].y, 0});
    rims_.push_back({v, {{}, out}});
    for (int i = 0; i < kRimProbes; ++i) {
      const Vec3 offset = Vec3{0, 0, kRimProbeVoxels / 2} - out * (kRimStepVoxels * i);
      probes.push_back({positions[v] + offset * voxel_m, {0, 0, -1}, kRimProbeVoxels * voxel_m});
    }
  }
}

void Rims::measure(std::span<const Probe> probes, std::span<const TransmittanceSample> samples) {
  const float margin_m = std::min(kRimMarginM, kRimStepVoxels * 1.5f * voxel_m_);
  std::vector<Rim> found;
  for (std::size_t i = 0; i < rims_.size(); ++i) {
    const auto row = samples.subspan(i * kRimProbes, kRimProbes);
    const auto inside = std::find_if(row.begin(), row.end(), [](const auto& s) { return s.opacity > kMostly; });
    if (inside == row.end()) continue;
    const float steps_out =
        inside == row.begin() ? 0 : (inside->opacity - kMostly) / (inside->opacity - inside[-1].opacity);
    const Vec3 out = rims_[i].edge.normal, at = probes[i * kRimProbes + (inside - row.begin())].origin;
    found.push_back({rims_[i].vertex, {at + out * (steps_out * kRimStepVoxels * voxel_m_ + margin_m), out}});
  }
  rims_ = std::move(found);
}

std::vector<std::uint8_t> Rims::restore(std::span<Vec3> positions) const {
  const float most_m = std::min(kMostRimShiftM, kRimProbes * kRimStepVoxels * voxel_m_);
  std::vector<std::uint8_t> on_rim(positions.size());
  for (const auto& [v, edge] : rims_) {
    const float short_m = -edge.height_of(positions[v]);
    positions[v] += edge.normal * std::clamp(short_m, 0.f, most_m);
    on_rim[v] = short_m > -kRimStepVoxels * voxel_m_;
  }
  return on_rim;
}

}  // namespace groundwork::collide
