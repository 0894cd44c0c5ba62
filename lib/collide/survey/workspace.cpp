#include "survey/workspace.h"

#include "parallel.h"
#include "survey/sieve.h"

namespace groundwork::collide {

Workspace make_workspace(const Splats& splats, const SurveySettings& settings, const Appraisal& appraisal) {
  const Sieve sieve = make_sieve(splats, settings, appraisal);
  Workspace space;
  space.grain_m = sieve.grain_m;
  for (std::uint32_t i = 0; sieve.dome && i < splats.size(); ++i) {
    if (sieve.is_on_dome(splats.means[i], splats.sigmas[i])) space.dome_splats.push_back(i);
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
    fates[i] = sieve.fate_of(splats.means[i], splats.sigmas[i], splats.opacities[i]);
    ++batch.fates[fates[i]];
    if (fates[i] != kUsed) return;
    const Vec3 mean = sieve.upright.point(splats.means[i]);
    const Vec3 reach = all_axes(kCutOffSigmas * largest(splats.sigmas[i] * sieve.unit_m));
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
  if (appraisal.may_be_place && !settings.bounds)
    reached = {max(reached.min, sieve.box.min), min(reached.max, sieve.box.max)};

  // Room for the blur of the coarsest voxels.
  const Vec3 padding = all_axes(appraisal.may_be_place ? 0.8f : largest(reached.size()) / 15);
  space.from_stored = make_transform(padding - reached.min) * sieve.upright;
  space.size_m = reached.size() + padding * 2;
  space.gaussians.reserve(used + used / 16);  // the survey adds patches
  fault_in(space.gaussians.data(), used * sizeof(Gaussian));
  space.gaussians.resize(used);
  for_each_splat([&](Batch& batch, std::size_t i) {
    if (fates[i] != kUsed) return;
    space.gaussians[batch.first++] = sieve.gaussian_of(space.from_stored.point(splats.means[i]), splats.sigmas[i],
                                                       splats.rotations[i], splats.opacities[i]);
  });
  return space;
}

}  // namespace groundwork::collide
