#include "survey/workspace.h"

#include <atomic>
#include <map>

#include "groundwork/core/random.h"
#include "parallel.h"
#include "statistics.h"

namespace groundwork::collide {
namespace {

constexpr float kSurroundingsM = 15;  // kept around the detail of a place
constexpr float kFarthestM = 1e7f;

float width_of(Vec3 sigma) {
  return std::max(std::min(sigma.x, sigma.y), std::min(std::max(sigma.x, sigma.y), sigma.z));
}
float largest(Vec3 v) { return std::max({v.x, v.y, v.z}); }

// The box around the crowded cells of a coarse grid, less the clusters of cells that hold under a hundredth of the
// points. A sky dome has many splats too, but they are large and far apart.
Box crowded_box(const std::vector<Vec3>& points, float cell_m) {
  struct Cell {
    Box box;
    float points = 0;
    std::uint32_t number = 0;
  };
  std::map<std::array<int, 3>, Cell> cells;
  for (const Vec3 point : points) {
    const Int3 at = floor_int(max(min(point / cell_m, all_axes(1e9f)), all_axes(-1e9f)));
    Cell& cell = cells[{at.x, at.y, at.z}];
    cell.box.grow(point);
    ++cell.points;
  }
  std::vector<Weighted> crowds;
  crowds.reserve(cells.size());
  for (const auto& [at, cell] : cells) crowds.push_back({cell.points, cell.points});
  const float crowded = std::min(weighted_quantile(crowds, 0.5f) / 16, std::max(3.f, points.size() / 2000.f));
  std::erase_if(cells, [&](const auto& entry) { return entry.second.points < crowded; });

  std::uint32_t count = 0;
  for (auto& [at, cell] : cells) cell.number = count++;
  DisjointSets clusters(count);
  for (const auto& [at, cell] : cells) {
    constexpr Extent kAround{{3, 3, 3}};
    for (int i = 0; i < 13; ++i) {
      const Int3 step = kAround.at(i) - Int3{1, 1, 1};
      const auto other = cells.find({at[0] + step.x, at[1] + step.y, at[2] + step.z});
      if (other != cells.end()) clusters.join(cell.number, other->second.number);
    }
  }
  std::vector<float> cluster_points(count);
  for (const auto& [at, cell] : cells) cluster_points[clusters.find(cell.number)] += cell.points;
  const float enough = *std::max_element(cluster_points.begin(), cluster_points.end()) / 50;
  Box box;
  for (const auto& [at, cell] : cells) {
    if (cluster_points[clusters.find(cell.number)] < enough) continue;
    box.grow(cell.box.min);
    box.grow(cell.box.max);
  }
  return box;
}

enum Fate : std::uint8_t { kUsed, kFaint, kHuge, kOutside };

}  // namespace

Workspace make_workspace(const Splats& splats, const SurveySettings& settings, const Appraisal& appraisal) {
  const auto unit_m = static_cast<float>(appraisal.working_metres_per_unit);
  const Transform turn = to_z_up_metres({appraisal.orientation.frame.up, 1});
  const Transform upright = to_z_up_metres({appraisal.orientation.frame.up, appraisal.working_metres_per_unit});
  const auto is_faint = [&](std::size_t i) { return splats.opacities[i] < std::max(settings.min_opacity, 1e-4f); };
  const auto is_in_bounds = [&](std::size_t i) {
    if (!(length(splats.means[i]) * unit_m < kFarthestM)) return false;
    if (!settings.bounds) return true;
    // A splat just outside still shapes the surface inside.
    const Vec3 reach = all_axes(2 * width_of(splats.sigmas[i]));
    return Box{settings.bounds->min - reach, settings.bounds->max + reach}.contains(splats.means[i]);
  };

  std::vector<std::uint32_t> sample;
  for (std::uint32_t i = 0; i < splats.size(); ++i) {
    if (!is_faint(i) && is_in_bounds(i)) sample.push_back(i);
  }
  if (sample.empty()) {
    throw Error(ErrorKind::kBadInput, settings.bounds ? "no splat that is opaque enough lies within the bounds"
                                                      : "no splat is opaque enough to make a surface");
  }
  const std::size_t stride = sample.size() / 50'000 + 1;
  Random random(2);
  for (std::size_t i = 0; i < sample.size() / stride; ++i) sample[i] = sample[i * stride + random.below(stride)];
  sample.resize(sample.size() / stride);

  Workspace space;
  std::vector<float> widths_m(sample.size());
  for (std::size_t i = 0; i < sample.size(); ++i) widths_m[i] = width_of(splats.sigmas[sample[i]]) * unit_m;
  space.grain_m = quantile(widths_m, 0.5f);
  std::vector<Vec3> detail;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (widths_m[i] <= std::max(4 * space.grain_m, 0.15f)) detail.push_back(upright.point(splats.means[sample[i]]));
  }
  Box box = crowded_box(detail, std::max(2.f, 20 * space.grain_m));
  const float margin_m = appraisal.may_be_place ? kSurroundingsM : largest(box.size()) / 2 + 4 * space.grain_m;
  box = {box.min - all_axes(margin_m), box.max + all_axes(margin_m)};
  const float widest_m = std::max(1.5f, 10 * space.grain_m);

  constexpr std::size_t kBatch = 1 << 14;
  struct Batch {
    std::array<std::size_t, 4> fates{};
    std::size_t first = 0;
    Box box;
  };
  std::vector<Batch> batches((splats.size() + kBatch - 1) / kBatch);
  std::vector<Fate> fates(splats.size());
  const auto for_each_splat = [&](const auto& visit) {
    parallel_tasks(batches.size(), [&](std::size_t b) {
      Batch batch = batches[b];
      for (std::size_t i = b * kBatch; i < std::min(splats.size(), (b + 1) * kBatch); ++i) visit(batch, i);
      batches[b] = batch;
    });
  };
  for_each_splat([&](Batch& batch, std::size_t i) {
    const Vec3 mean = upright.point(splats.means[i]), sigma_m = splats.sigmas[i] * unit_m;
    const bool inside = is_in_bounds(i) && (settings.bounds || box.contains(mean));
    const bool huge = width_of(sigma_m) > widest_m || largest(sigma_m) > 4 * widest_m;
    fates[i] = is_faint(i) ? kFaint : huge ? kHuge : inside ? kUsed : kOutside;
    ++batch.fates[fates[i]];
    if (fates[i] != kUsed) return;
    const Vec3 reach = all_axes(kCutOffSigmas * largest(sigma_m));
    batch.box.grow(mean - reach);
    batch.box.grow(mean + reach);
  });
  std::size_t used = 0;
  Box reached;
  for (Batch& batch : batches) {
    batch.first = std::exchange(used, used + batch.fates[kUsed]);
    space.left_out.faint_splats += batch.fates[kFaint];
    space.left_out.huge_splats += batch.fates[kHuge];
    space.left_out.outside_splats += batch.fates[kOutside];
    reached = {min(reached.min, batch.box.min), max(reached.max, batch.box.max)};
  }
  if (used == 0) throw Error(ErrorKind::kBadInput, "every splat is too large to be part of a surface");
  if (appraisal.may_be_place && !settings.bounds) reached = {max(reached.min, box.min), min(reached.max, box.max)};

  // Room for the blur of the coarsest voxels.
  const Vec3 padding = all_axes(appraisal.may_be_place ? 0.8f : largest(reached.size()) / 15);
  space.from_stored = make_transform(padding - reached.min) * upright;
  space.size_m = reached.size() + padding * 2;
  space.gaussians.resize(used);
  const Quat rotation = quat_from_axes({turn.vector({1, 0, 0}), turn.vector({0, 1, 0}), turn.vector({0, 0, 1})});
  for_each_splat([&](Batch& batch, std::size_t i) {
    if (fates[i] != kUsed) return;
    space.gaussians[batch.first++] =
        make_gaussian(space.from_stored.point(splats.means[i]), rotated_axes(rotation * splats.rotations[i]),
                      splats.sigmas[i] * unit_m, std::min(splats.opacities[i], 4.f));
  });
  return space;
}

}  // namespace groundwork::collide
