#include "cloud.h"

#include "groundwork/core/lists.h"
#include "groundwork/core/quantile.h"
#include "groundwork/core/random.h"
#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

struct Voxel {
  std::array<std::int32_t, 3> cube;
  Vec3 first, offsets, colours, fronts;
  float count = 0;
};

// `voxel_of` gets the index of each point's voxel.
std::vector<Voxel> voxels_of(const Points& points, float size, std::vector<std::uint32_t>* voxel_of = nullptr) {
  const std::size_t mask = std::bit_ceil(2 * points.positions.size() + 1) - 1;
  std::vector<std::uint32_t> numbers(mask + 1);  // of the voxel in each slot, from 1
  std::vector<Voxel> voxels;
  for (std::size_t i = 0; i < points.positions.size(); ++i) {
    const Vec3 position = points.positions[i];
    const auto cube = cube_of(position, 1 / size);
    std::size_t slot =
        (cube[0] * 0x9e3779b97f4a7c15 + cube[1] * 0xbf58476d1ce4e5b9 + cube[2] * 0x94d049bb133111eb) >> 32;
    while (numbers[slot &= mask] != 0 && voxels[numbers[slot] - 1].cube != cube) ++slot;
    if (numbers[slot] == 0) {
      voxels.push_back({cube, position, {}, {}, {}});
      numbers[slot] = voxels.size();
    }
    Voxel& voxel = voxels[numbers[slot] - 1];
    voxel.offsets += position - voxel.first;
    if (!points.colours.empty()) voxel.colours += points.colours[i];
    if (!points.fronts.empty()) voxel.fronts += points.fronts[i];
    ++voxel.count;
    if (voxel_of) voxel_of->push_back(numbers[slot] - 1);
  }
  return voxels;
}

struct Bulk {
  std::size_t voxels = 0;
  float least_count = 0;
};

// The fullest voxels, which hold `share` of the points.
Bulk bulk_of(const std::vector<Voxel>& voxels, std::size_t points, float share) {
  std::vector<float> counts = mapped(voxels, &Voxel::count);
  std::sort(counts.begin(), counts.end(), std::greater());
  Bulk bulk;
  for (double held = 0; bulk.voxels < counts.size() && held < share * static_cast<double>(points);)
    held += bulk.least_count = counts[bulk.voxels++];
  return bulk;
}

float brightness_of(Vec3 colour) { return (colour.x + colour.y + colour.z) / 3; }

void fit_surfel(Cloud& cloud, std::size_t i) {
  PlaneFit fit;
  Vec3 offsets, lit_offsets;
  float total = 0, brightness = 0;
  int neighbours = 0;
  const float reach = kNeighbourVoxels * cloud.voxel;
  cloud.grid.for_each_near(cloud.positions[i], [&](std::uint32_t j, Vec3 offset, float squared) {
    const float weight = cloud.surfels[j].weight * (1.2f - squared / (reach * reach)),
                lit = brightness_of(cloud.surfels[j].colour);
    fit.add(offset / cloud.voxel, weight);
    total += weight;
    brightness += weight * lit;
    offsets += offset * (weight / cloud.voxel);
    lit_offsets += offset * (weight * lit / cloud.voxel);
    ++neighbours;
  });
  Surfel& surfel = cloud.surfels[i];
  surfel.normal = {0, 0, 1};
  if (neighbours < 4) return;
  const FittedPlane plane = fit.plane();
  if (!is_finite(plane.normal) || !(plane.variances.y > 0)) return;
  surfel.normal = plane.normal;
  surfel.flatness = 1 - std::sqrt(plane.variances.z / plane.variances.y);
  surfel.shade = brightness_of(surfel.colour) - brightness / total;
  const Vec3 slope =
      (lit_offsets - offsets * (brightness / total)) / (total * (plane.variances.x + plane.variances.y) / 2);
  surfel.gradient = slope - plane.normal * dot(slope, plane.normal);
}

}  // namespace

Cloud cloud_of(const Points& points, float voxel, float sparsest) {
  const std::vector<Voxel> voxels = voxels_of(points, voxel);
  const float usual = bulk_of(voxels, points.positions.size(), kUsualVoxelShare).least_count;
  Cloud cloud{voxel, !points.colours.empty(), {}, {}, {}};
  for (const Voxel& each : voxels) {
    if (each.count < sparsest * usual) continue;
    cloud.positions.push_back(each.first + each.offsets / each.count);
    Surfel& surfel = cloud.surfels.emplace_back();
    surfel.colour = each.colours / each.count;
    surfel.doubt = points.fronts.empty() ? 1 / each.count : 0;
    surfel.front = each.fronts / each.count;
    surfel.weight = std::min(each.count / usual, 2.f);
  }
  cloud.grid = {cloud.positions, kNeighbourVoxels * voxel};
  parallel_each(cloud.size(), [&](std::size_t i) { fit_surfel(cloud, i); });
  return cloud;
}

float width_of(const Points& points) {
  const std::vector<Vec3>& all = points.positions;
  Random random(1);
  return quantile(all.size(), 0.5f, [&](std::size_t i) { return length(all[i] - all[random.below(all.size())]); });
}

std::vector<float> evening_weights(const Points& points) {
  std::vector<std::uint32_t> voxel_of;
  const float size = voxel_for(points, std::min<std::size_t>(kSearchVoxels, points.positions.size() / 20));
  const std::vector<Voxel> voxels = voxels_of(points, size, &voxel_of);
  const float usual = bulk_of(voxels, voxel_of.size(), kUsualVoxelShare).least_count;
  return mapped(voxel_of, [&](std::uint32_t voxel) { return std::min(usual / voxels[voxel].count, 1.f); });
}

float voxel_for(const Points& points, std::size_t count) {
  const std::vector<Vec3>& all = points.positions;
  float voxel = 2 * width_of(points) / std::sqrt(static_cast<float>(count));
  for (int round = 0; round < 4; ++round) {
    const std::size_t filled = bulk_of(voxels_of(points, voxel), all.size(), kBulkShare).voxels;
    voxel *= std::sqrt(static_cast<float>(filled) / static_cast<float>(count));
  }
  return voxel;
}

}  // namespace groundwork::align
