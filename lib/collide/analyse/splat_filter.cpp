#include "analyse/splat_filter.h"

#include "groundwork/core/error.h"
#include "groundwork/core/quantile.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

// A wrong unit would otherwise take hours to give a mesh of no use.
void refuse_coarse_place(float splat_scale_m, const SceneAnalysis& analysis) {
  if (!analysis.may_be_place || splat_scale_m <= kCoarsestSplatScaleM) return;
  const auto& suggested = analysis.orientation.suggested_metres_per_unit;
  throw Error(ErrorKind::kBadInput,
              "the usual splat is " + to_fixed(splat_scale_m, 0) +
                  " m wide, too coarse for a place that people walk in; " +
                  (suggested ? "try about metres_per_unit " + to_text(*suggested) : "check metres_per_unit"))
      .about({"metres_per_unit"});
}

std::vector<std::uint32_t> sample_usable(const Splats& splats, const SplatFilter& filter) {
  std::vector<std::uint32_t> sample;
  for (std::uint32_t i = 0; i < splats.size(); ++i) {
    if (filter.is_usable(splats.means[i], splats.sigmas[i], splats.opacities[i])) sample.push_back(i);
  }
  if (sample.empty()) {
    const auto is_near_origin = [&](Vec3 mean) { return filter.is_near_origin(mean); };
    if (splats.size() > 0 && std::none_of(splats.means.begin(), splats.means.end(), is_near_origin)) {
      throw Error(ErrorKind::kBadInput, "every splat is over 10,000 km from the origin; move the scene to it");
    }
    throw Error(ErrorKind::kBadInput, filter.bounds ? "no splat that is opaque enough lies within the bounds"
                                                    : "no splat is opaque enough to make a surface");
  }
  const std::size_t stride = sample.size() / kAnalysedSplats + 1;
  Random random(2);
  for (std::size_t i = 0; i < sample.size() / stride; ++i) sample[i] = sample[i * stride + random.below(stride)];
  sample.resize(sample.size() / stride);
  return sample;
}

}  // namespace

SplatFilter make_splat_filter(const Splats& splats, const SurveySettings& settings, const SceneAnalysis& analysis,
                              const DetailFinder& find_detail) {
  const Transform turn = to_z_up_metres({analysis.orientation.frame.up, 1});
  SplatFilter filter;
  filter.upright = to_z_up_metres({analysis.orientation.frame.up, analysis.working_metres_per_unit});
  filter.rotation = quat_from_axes({turn.vector({1, 0, 0}), turn.vector({0, 1, 0}), turn.vector({0, 0, 1})});
  filter.unit_m = static_cast<float>(analysis.working_metres_per_unit);
  filter.min_opacity = std::max(settings.min_opacity, kLeastOpacity);
  filter.bounds = settings.bounds;
  const std::vector<std::uint32_t> sample = sample_usable(splats, filter);

  std::vector<float> scales_m(sample.size());
  for (std::size_t i = 0; i < sample.size(); ++i) scales_m[i] = scale_of(splats.sigmas[sample[i]]) * filter.unit_m;
  const float scale_m = filter.splat_scale_m = quantile(scales_m, 0.5f);
  refuse_coarse_place(scale_m, analysis);
  filter.widest_detail_m = std::max(kDetailM, kDetailSplatScales * scale_m);
  filter.widest_m = std::max(kHugeM, kHugeSplatScales * scale_m);
  const Box detail = find_detail(filter);
  const Box box =
      widened(detail, analysis.may_be_place ? kBackgroundM : largest(detail.size()) / 2 + kDetailSplatScales * scale_m);
  if (!settings.bounds && !detail.empty()) filter.box = box;
  if (!analysis.may_be_place) return filter;

  // A small sky dome is neither huge nor far, and is known by its shape.
  std::vector<Vec3> coarse, fine;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Vec3 mean = filter.upright.point(splats.means[sample[i]]);
    if (scales_m[i] <= filter.widest_detail_m) {
      fine.push_back(mean);
    } else if (scales_m[i] <= filter.widest_m && box.contains(mean)) {
      coarse.push_back(mean);
    }
  }
  filter.dome = find_sky_dome(coarse, fine);
  return filter;
}

}  // namespace groundwork::collide
