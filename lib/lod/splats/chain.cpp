#include <optional>

#include "groundwork/core/lists.h"
#include "groundwork/lod/splat_chain.h"
#include "splats/body.h"
#include "splats/clustering.h"

namespace groundwork {

SplatChain build_splat_chain(const Splats& input, const LodTargets& targets, const Progress& progress) {
  validate(targets);
  if (input.size() == 0) throw Error(ErrorKind::kUsage, "there are no splats to merge");
  const bool by_error = targets.kind == LodTargets::kErrors;
  const std::vector<std::size_t> budgets =
      by_error ? std::vector<std::size_t>(targets.values.size(), 1) : budgets_for(targets, input.size());
  SplatChain chain;
  std::optional<lod::Clustering> clustering;
  for (std::size_t level = 0; level < budgets.size(); ++level) {
    const float largest_error = by_error ? static_cast<float>(std::min(targets.values[level], 1e30)) : kInfinity;
    if (!clustering && budgets[level] < input.size() && largest_error > 0) clustering.emplace(input);
    while (clustering && clustering->count() > budgets[level]) {
      report_progress(progress, "merging",
                      1 - static_cast<float>(clustering->count()) / static_cast<float>(input.size()));
      const std::size_t merges = clustering->merge_some(budgets[level], largest_error);
      // Under a limit on the error, merges only peter out.
      if (by_error && merges <= clustering->count() / 200) break;
    }
    chain.levels.push_back(clustering ? clustering->splats() : input);
    chain.errors.push_back(clustering ? clustering->error() : 0);
  }
  return chain;
}

Box bounds_without_strays(const Splats& splats) {
  constexpr float kStrayWidths = 5;
  const Box body = lod::body_of(splats);
  const float furthest = kStrayWidths * length(body.size());
  std::vector<std::uint32_t> near = indices_below(splats.size());
  std::erase_if(near, [&](std::uint32_t i) {
    return length(splats.means[i] - body.centre()) + largest(splats.sigmas[i]) > furthest;
  });
  return near.empty() || near.size() == splats.size() ? drawn_bounds(splats) : drawn_bounds(subset(splats, near));
}

}  // namespace groundwork
