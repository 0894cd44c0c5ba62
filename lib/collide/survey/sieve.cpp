#include "survey/sieve.h"

#include <map>

#include "groundwork/core/error.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "statistics.h"

namespace groundwork::collide {
namespace {

constexpr float kCoarsestGrainM = 3;  // of a place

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

std::vector<std::uint32_t> sample_usable(const Splats& splats, const Sieve& sieve) {
  std::vector<std::uint32_t> sample;
  for (std::uint32_t i = 0; i < splats.size(); ++i) {
    if (splats.opacities[i] >= sieve.min_opacity && sieve.is_in_bounds(splats.means[i], splats.sigmas[i]))
      sample.push_back(i);
  }
  if (sample.empty()) {
    const auto is_near_origin = [&](Vec3 mean) { return sieve.is_near_origin(mean); };
    if (splats.size() > 0 && std::none_of(splats.means.begin(), splats.means.end(), is_near_origin)) {
      throw Error(ErrorKind::kBadInput, "every splat is over 10,000 km from the origin; move the scene to it");
    }
    throw Error(ErrorKind::kBadInput, sieve.bounds ? "no splat that is opaque enough lies within the bounds"
                                                   : "no splat is opaque enough to make a surface");
  }
  const std::size_t stride = sample.size() / 50'000 + 1;
  Random random(2);
  for (std::size_t i = 0; i < sample.size() / stride; ++i) sample[i] = sample[i * stride + random.below(stride)];
  sample.resize(sample.size() / stride);
  return sample;
}

}  // namespace

Sieve make_sieve(const Splats& splats, const SurveySettings& settings, const Appraisal& appraisal) {
  const Transform turn = to_z_up_metres({appraisal.orientation.frame.up, 1});
  Sieve sieve;
  sieve.upright = to_z_up_metres({appraisal.orientation.frame.up, appraisal.working_metres_per_unit});
  sieve.rotation = quat_from_axes({turn.vector({1, 0, 0}), turn.vector({0, 1, 0}), turn.vector({0, 0, 1})});
  sieve.unit_m = static_cast<float>(appraisal.working_metres_per_unit);
  sieve.min_opacity = std::max(settings.min_opacity, 1e-4f);
  sieve.bounds = settings.bounds;
  const std::vector<std::uint32_t> sample = sample_usable(splats, sieve);

  std::vector<float> widths_m(sample.size());
  for (std::size_t i = 0; i < sample.size(); ++i) widths_m[i] = width_of(splats.sigmas[sample[i]]) * sieve.unit_m;
  sieve.grain_m = quantile(widths_m, 0.5f);
  refuse_coarse_place(sieve.grain_m, appraisal);
  sieve.widest_detail_m = std::max(4 * sieve.grain_m, 0.15f);
  std::vector<Vec3> detail;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    if (widths_m[i] <= sieve.widest_detail_m) detail.push_back(sieve.upright.point(splats.means[sample[i]]));
  }
  const Box box = crowded_box(detail, std::max(2.f, 20 * sieve.grain_m));
  const float margin_m = appraisal.may_be_place ? kSurroundingsM : largest(box.size()) / 2 + 4 * sieve.grain_m;
  sieve.box = {box.min - all_axes(margin_m), box.max + all_axes(margin_m)};
  sieve.widest_m = std::max(1.5f, 10 * sieve.grain_m);

  // A small sky dome is neither huge nor far, and is known by its shape.
  std::vector<Vec3> coarse;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Vec3 mean = sieve.upright.point(splats.means[sample[i]]);
    if (widths_m[i] > sieve.widest_detail_m && widths_m[i] <= sieve.widest_m && sieve.box.contains(mean))
      coarse.push_back(mean);
  }
  if (appraisal.may_be_place) sieve.dome = find_sky_dome(coarse, detail);
  return sieve;
}

}  // namespace groundwork::collide
