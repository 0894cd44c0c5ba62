#include "analyse/workspace.h"

#include "analyse/splat_filter.h"
#include "parallel.h"

namespace groundwork::collide {

Workspace make_workspace(const Splats& splats, const SurveySettings& settings, const SceneAnalysis& analysis) {
  const SplatFilter filter = make_splat_filter(splats, settings, analysis);
  Workspace space;
  space.splat_scale_m = filter.splat_scale_m;
  for (std::uint32_t i = 0; filter.dome && i < splats.size(); ++i) {
    if (filter.is_on_dome(splats.means[i], splats.sigmas[i])) space.dome_splats.push_back(i);
  }

  constexpr std::size_t kBatch = 1 << 14;
  struct Batch {
    std::array<std::size_t, 4> rejections{};
    std::size_t first = 0;
    Box box;
  };
  std::vector<Batch> batches((splats.size() + kBatch - 1) / kBatch);
  std::vector<Rejection> rejections(splats.size());
  const auto for_each_splat = [&](const auto& visit) {
    parallel_tasks(batches.size(), [&](std::size_t b) {
      Batch batch = batches[b];
      for (std::size_t i = b * kBatch; i < std::min(splats.size(), (b + 1) * kBatch); ++i) visit(batch, i);
      batches[b] = batch;
    });
  };
  for_each_splat([&](Batch& batch, std::size_t i) {
    rejections[i] = filter.rejection_of(splats.means[i], splats.sigmas[i], splats.opacities[i]);
    ++batch.rejections[rejections[i]];
    if (rejections[i] != kAccepted) return;
    const Vec3 mean = filter.upright.point(splats.means[i]);
    const Vec3 reach = all_axes(kCutOffSigmas * largest(splats.sigmas[i] * filter.unit_m));
    batch.box.grow(mean - reach);
    batch.box.grow(mean + reach);
  });
  std::size_t used = 0;
  Box reached;
  for (Batch& batch : batches) {
    batch.first = std::exchange(used, used + batch.rejections[kAccepted]);
    space.left_out.faint_splats += batch.rejections[kFaint];
    space.left_out.huge_splats += batch.rejections[kHuge];
    space.left_out.outside_splats += batch.rejections[kOutside];
    reached = {min(reached.min, batch.box.min), max(reached.max, batch.box.max)};
  }
  if (used == 0) throw Error(ErrorKind::kBadInput, "every splat is too large to be part of a surface");
  if (analysis.may_be_place && !settings.bounds)
    reached = {max(reached.min, filter.box.min), min(reached.max, filter.box.max)};

  // Room for the blur of the coarsest voxels.
  const Vec3 padding = all_axes(analysis.may_be_place ? 0.8f : largest(reached.size()) / 15);
  space.from_stored = make_transform(padding - reached.min) * filter.upright;
  space.size_m = reached.size() + padding * 2;
  space.gaussians.reserve(used + used / 16);  // the survey adds patches
  fault_in(space.gaussians.data(), used * sizeof(Gaussian));
  space.gaussians.resize(used);
  for_each_splat([&](Batch& batch, std::size_t i) {
    if (rejections[i] != kAccepted) return;
    space.gaussians[batch.first++] = filter.gaussian_of(space.from_stored.point(splats.means[i]), splats.sigmas[i],
                                                        splats.rotations[i], splats.opacities[i]);
  });
  return space;
}

}  // namespace groundwork::collide
