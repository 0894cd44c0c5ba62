#include "survey/workspace.h"

#include <atomic>
#include <map>

#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "parallel.h"
#include "statistics.h"
#include "survey/sky.h"

namespace groundwork::collide {
namespace {

constexpr float kSurroundingsM = 15;  // kept around the detail of a place
constexpr float kFarthestM = 1e7f;
constexpr float kCoarsestGrainM = 3;  // of a place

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

// A wrong unit would otherwise take hours to give a mesh of no use.
void refuse_coarse_place(float grain_m, const Appraisal& appraisal) {
  if (!appraisal.may_be_place || grain_m <= kCoarsestGrainM) return;
  const auto& suggested = appraisal.orientation.suggested_metres_per_unit;
  throw Error(ErrorKind::kBadInput,
              "the usual splat is " + to_fixed(grain_m, 0) + " m wide, too coarse for a place that people walk in; " +
                  (suggested ? "try about --metres-per-unit " + to_text(*suggested) : "check --metres-per-unit"));
}

enum Fate : std::uint8_t { kUsed, kFaint, kHuge, kOutside };

}  // namespace

Workspace make_workspace(const Splats& splats, const SurveySettings& settings, const Appraisal& appraisal) {
  const auto unit_m = static_cast<float>(appraisal.working_metres_per_unit);
  const Transform turn = to_z_up_metres({appraisal.orientation.frame.up, 1});
  const Transform upright = to_z_up_metres({appraisal.orientation.frame.up, appraisal.working_metres_per_unit});
  const auto is_faint = [&](std::size_t i) { return splats.opacities[i] < std::max(settings.min_opacity, 1e-4f); };
  const auto is_near_origin = [&](Vec3 mean) { return length(mean) * unit_m < kFarthestM; };
  const auto is_in_bounds = [&](std::size_t i) {
    if (!is_near_origin(splats.means[i])) return false;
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
    if (splats.size() > 0 && std::none_of(splats.means.begin(), splats.means.end(), is_near_origin)) {
      throw Error(ErrorKind::kBadInput, "every splat is over 10,000 km from the origin; move the scene to it");
    }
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
  refuse_coarse_place(space.grain_m, appraisal);
  const float widest_detail_m = std::max(4 * space.grain_m, 0.15f);
  std::vector<Vec3> detail;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (widths_m[i] <= widest_detail_m) detail.push_back(upright.point(splats.means[sample[i]]));
  }
  Box box = crowded_box(detail, std::max(2.f, 20 * space.grain_m));
  const float margin_m = appraisal.may_be_place ? kSurroundingsM : largest(box.size()) / 2 + 4 * space.grain_m;
  box = {box.min - all_axes(margin_m), box.max + all_axes(margin_m)};
  const float widest_m = std::max(1.5f, 10 * space.grain_m);

  // A small sky dome is neither huge nor far, and is known by its shape.
  std::vector<Vec3> coarse;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Vec3 mean = upright.point(splats.means[sample[i]]);
    if (widths_m[i] > widest_detail_m && widths_m[i] <= widest_m && box.contains(mean)) coarse.push_back(mean);
  }
  const std::optional<Dome> dome = appraisal.may_be_place ? find_sky_dome(coarse, detail) : std::nullopt;
  const auto is_on_dome = [&](std::size_t i) {
    return dome && width_of(splats.sigmas[i]) * unit_m > widest_detail_m / 2 &&
           dome->holds(upright.point(splats.means[i]));
  };
  for (std::uint32_t i = 0; dome && i < splats.size(); ++i) {
    if (is_on_dome(i)) space.dome_splats.push_back(i);
  }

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
    const bool huge = is_on_dome(i) || width_of(sigma_m) > widest_m || largest(sigma_m) > 4 * widest_m;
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
