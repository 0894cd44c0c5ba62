#include "mesh/corner_fit.h"

#include <tbb/parallel_for.h>

#include "groundwork/core/groups.h"
#include "groundwork/geometry/quadric.h"

namespace groundwork::lod {
namespace {

constexpr int kReweightings = 3, kSweeps = 2;
constexpr float kPull = 0.02f;  // towards the first guess, as a share of the targets' weight

// The normal equations of one face.
struct Sums {
  std::array<Vec3, 3> products{}, pulls{};
};

}  // namespace

Vec3 spread_weights(std::size_t index, std::size_t count) {
  if (count == 4) {
    Vec3 weights = Vec3{1, 1, 1} / (index == 3 ? 3.f : 6.f);
    if (index < 3) weights[static_cast<int>(index)] = 2 / 3.f;
    return weights;
  }
  const auto along = static_cast<float>(std::sqrt((static_cast<double>(index) + 0.5) / static_cast<double>(count)));
  const auto across = static_cast<float>(std::fmod(0.5 + 0.6180339887 * static_cast<double>(index), 1.0));
  return {1 - along, along * (1 - across), along * across};
}

CornerFit::CornerFit(std::size_t faces, float small_miss, bool are_directions,
                     const std::function<void(std::size_t face, const Add&)>& list)
    : small_miss_(small_miss), are_directions_(are_directions) {
  const Add add = [this](const Target& target) { targets_.push_back(target); };
  for (std::size_t f = 0; f < faces; ++f) {
    list(f, add);
    firsts_.push_back(targets_.size());
  }
}

void CornerFit::solve(const std::vector<std::uint32_t>& groups, std::vector<Vec3>& values) const {
  const Groups members(*std::ranges::max_element(groups) + 1, [&](const auto& add) {
    for (std::uint32_t c = 0; c < groups.size(); ++c) add(groups[c], c);
  });
  const std::vector<std::uint32_t> used = members.keys_in_use();
  const std::vector<Vec3> guesses = values;
  std::vector<Sums> sums(firsts_.size() - 1);
  for (int round = 0; round < kReweightings; ++round) {
    tbb::parallel_for(std::size_t{0}, sums.size(), [&](std::size_t f) {
      Sums own;
      for (std::size_t i = firsts_[f]; i < firsts_[f + 1]; ++i) {
        const Target& target = targets_[i];
        const Vec3 now = blend(&values[3 * f], target.weights);
        // A blend of directions is short, and is made whole again when it is drawn.
        const Vec3 wanted = are_directions_ ? target.value * length(now) : target.value;
        const float weight = target.area / std::max(length(wanted - now), small_miss_);
        for (int corner = 0; corner < 3; ++corner) {
          own.products[corner] += target.weights * (weight * target.weights[corner]);
          own.pulls[corner] += wanted * (weight * target.weights[corner]);
        }
      }
      sums[f] = own;
    });
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (const std::uint32_t group : used) {
        Vec3 miss;
        float stiffness = 0;
        for (const std::uint32_t c : members[group]) {
          const std::uint32_t first = c - c % 3;
          const Vec3 products = sums[c / 3].products[c % 3];
          miss += sums[c / 3].pulls[c % 3] - blend(&values[first], products);
          for (int corner = 0; corner < 3; ++corner)
            stiffness += groups[first + corner] == group ? products[corner] : 0;
        }
        if (!(stiffness > 1e-30f)) continue;
        const std::uint32_t leader = members[group].front();
        Vec3 value = values[leader] + (miss / stiffness + (guesses[leader] - values[leader]) * kPull) / (1 + kPull);
        if (are_directions_) value = normalized(value);
        for (const std::uint32_t c : members[group]) values[c] = value;
      }
    }
  }
}

std::array<Vec3, 3> fit_one_face(std::span<const CornerFit::Target> targets) {
  std::array<Vec3, 3> corners;
  for (int axis = 0; axis < 3; ++axis) {
    Quadric<double> misses;
    float mean = 0;
    for (const CornerFit::Target& target : targets) {
      misses.add(target.weights, -target.value[axis], 1);
      mean += target.value[axis] / static_cast<float>(targets.size());
    }
    const Vec3 best = misses.least_near({mean, mean, mean}, 1e-4);
    for (int corner = 0; corner < 3; ++corner) corners[corner][axis] = best[corner];
  }
  return corners;
}

}  // namespace groundwork::lod
