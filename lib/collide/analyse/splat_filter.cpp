#include "analyse/splat_filter.h"

#include <map>

#include "analyse/quantile.h"
#include "groundwork/core/error.h"
#include "groundwork/core/groups.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"

namespace groundwork::collide {
namespace {

constexpr float kCoarsestSplatScaleM = 3;  // of a place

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
    const Coord at = floor_int(max(min(point / cell_m, all_axes(1e9f)), all_axes(-1e9f)));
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
      const Coord step = kAround.at(i) - Coord{1, 1, 1};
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
void refuse_coarse_place(float splat_scale_m, const SceneAnalysis& analysis) {
  if (!analysis.may_be_place || splat_scale_m <= kCoarsestSplatScaleM) return;
  const auto& suggested = analysis.orientation.suggested_metres_per_unit;
  throw Error(ErrorKind::kBadInput,
              "the usual splat is " + to_fixed(splat_scale_m, 0) +
                  " m wide, too coarse for a place that people walk in; " +
                  (suggested ? "try about --metres-per-unit " + to_text(*suggested) : "check --metres-per-unit"));
}

std::vector<std::uint32_t> sample_usable(const Splats& splats, const SplatFilter& filter) {
  std::vector<std::uint32_t> sample;
  for (std::uint32_t i = 0; i < splats.size(); ++i) {
    if (splats.opacities[i] >= filter.min_opacity && filter.is_in_bounds(splats.means[i], splats.sigmas[i]))
      sample.push_back(i);
  }
  if (sample.empty()) {
    const auto is_near_origin = [&](Vec3 mean) { return filter.is_near_origin(mean); };
    if (splats.size() > 0 && std::none_of(splats.means.begin(), splats.means.end(), is_near_origin)) {
      throw Error(ErrorKind::kBadInput, "every splat is over 10,000 km from the origin; move the scene to it");
    }
    throw Error(ErrorKind::kBadInput, filter.bounds ? "no splat that is opaque enough lies within the bounds"
                                                    : "no splat is opaque enough to make a surface");
  }
  const std::size_t stride = sample.size() / 50'000 + 1;
  Random random(2);
  for (std::size_t i = 0; i < sample.size() / stride; ++i) sample[i] = sample[i * stride + random.below(stride)];
  sample.resize(sample.size() / stride);
  return sample;
}

}  // namespace

SplatFilter make_splat_filter(const Splats& splats, const SurveySettings& settings, const SceneAnalysis& analysis) {
  const Transform turn = to_z_up_metres({analysis.orientation.frame.up, 1});
  SplatFilter filter;
  filter.upright = to_z_up_metres({analysis.orientation.frame.up, analysis.working_metres_per_unit});
  filter.rotation = quat_from_axes({turn.vector({1, 0, 0}), turn.vector({0, 1, 0}), turn.vector({0, 0, 1})});
  filter.unit_m = static_cast<float>(analysis.working_metres_per_unit);
  filter.min_opacity = std::max(settings.min_opacity, 1e-4f);
  filter.bounds = settings.bounds;
  const std::vector<std::uint32_t> sample = sample_usable(splats, filter);

  std::vector<float> widths_m(sample.size());
  for (std::size_t i = 0; i < sample.size(); ++i) widths_m[i] = width_of(splats.sigmas[sample[i]]) * filter.unit_m;
  filter.splat_scale_m = quantile(widths_m, 0.5f);
  refuse_coarse_place(filter.splat_scale_m, analysis);
  filter.widest_detail_m = std::max(4 * filter.splat_scale_m, 0.15f);
  std::vector<Vec3> detail;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (widths_m[i] <= filter.widest_detail_m) detail.push_back(filter.upright.point(splats.means[sample[i]]));
  }
  const Box box = crowded_box(detail, std::max(2.f, 20 * filter.splat_scale_m));
  const float margin_m = analysis.may_be_place ? kBackgroundM : largest(box.size()) / 2 + 4 * filter.splat_scale_m;
  filter.box = {box.min - all_axes(margin_m), box.max + all_axes(margin_m)};
  filter.widest_m = std::max(1.5f, 10 * filter.splat_scale_m);

  // A small sky dome is neither huge nor far, and is known by its shape.
  std::vector<Vec3> coarse;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Vec3 mean = filter.upright.point(splats.means[sample[i]]);
    if (widths_m[i] > filter.widest_detail_m && widths_m[i] <= filter.widest_m && filter.box.contains(mean))
      coarse.push_back(mean);
  }
  if (analysis.may_be_place) filter.dome = find_sky_dome(coarse, detail);
  return filter;
}

}  // namespace groundwork::collide
