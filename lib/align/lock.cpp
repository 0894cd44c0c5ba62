#include "lock.h"

#include <map>

#include "groundwork/core/quantile.h"
#include "groundwork/geometry/plane_fit.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::align {
namespace {

using Patch = std::vector<std::uint32_t>;

constexpr std::array kSlideVoxels{0.f, -4.f, -2.f, 2.f, 4.f};
using Scores = std::array<float, kSlideVoxels.size()>;

struct Vote {
  float lead = 0;    // of the score in place over the mean score, in standard deviations; from -2 to 2
  float weight = 0;  // that deviation, which is small where sliding changes nothing
};

Vote vote_of(const Scores& scores) {
  float mean = 0, variance = 0;
  for (const float score : scores) mean += score / scores.size();
  for (const float score : scores) variance += (score - mean) * (score - mean) / scores.size();
  return variance > 0 ? Vote{(scores[0] - mean) / std::sqrt(variance), std::sqrt(variance)} : Vote{};
}

struct Votes {
  Vote shape, shade;
};

Vec3 loosest_direction(const Cloud& cloud, const Patch& patch) {
  PlaneFit normals;
  for (const std::uint32_t i : patch) {
    for (const float sign : {1.f, -1.f}) normals.add(cloud.surfels[i].normal * sign, cloud.surfels[i].flatness + 1e-3);
  }
  return normals.plane().normal;
}

// Empty if the patch lies off the other cloud, wherever it slides.
Votes slide(const Patch& patch, const Cloud& own, const Cloud& other, const Transform& pose) {
  constexpr float kFaintestDensity = 0.1f, kGapVoxels = 0.35f;
  const Vec3 way = loosest_direction(own, patch) * own.voxel;
  Scores shapes{}, shades{};
  float most_contacts = 0;
  for (std::size_t s = 0; s < kSlideVoxels.size(); ++s) {
    float contacts = 0, squared_shades = 0;
    for (const std::uint32_t i : patch) {
      const Surfel& a = own.surfels[i];
      const Vec3 normal = normalized(pose.vector(a.normal));
      float density = 0, shade = 0, shape = 0;
      const auto blend = [&](std::uint32_t j, Vec3 offset, float squared) {
        const Surfel& b = other.surfels[j];
        const float reach = kBlendVoxels * other.voxel, near = std::max(1 - squared / (reach * reach), 0.f);
        const float weight = near * near * b.weight, cosine = dot(normal, b.normal);
        const float gap = dot(offset, normal) / (kGapVoxels * other.voxel);
        density += weight;
        shade += weight * b.shade;
        shape += weight * cosine * cosine * cosine * cosine / (1 + gap * gap);
      };
      other.grid.for_each_near(pose.point(own.positions[i] + way * kSlideVoxels[s]), blend);
      contacts += density > 0;
      shapes[s] += a.flatness * shape / (density + kFaintestDensity);
      shade /= density + kFaintestDensity;
      shades[s] += a.weight * a.shade * shade;
      squared_shades += a.weight * shade * shade;
    }
    shades[s] /= std::sqrt(squared_shades + 1e-9f);
    most_contacts = std::max(most_contacts, contacts);
  }
  return most_contacts < kPatchContactShare * patch.size() ? Votes{} : Votes{vote_of(shapes), vote_of(shades)};
}

void add_votes(const Cloud& own, const Cloud& other, const Transform& pose, std::vector<Votes>& votes) {
  std::map<std::array<std::int32_t, 3>, Patch> by_cube;
  for (std::uint32_t i = 0; i < own.size(); ++i)
    by_cube[cube_of(own.positions[i], 1 / (kPatchVoxels * own.voxel))].push_back(i);
  std::vector<Patch> patches;
  for (auto& [cube, patch] : by_cube) {
    if (patch.size() >= kFewestPatchPoints) patches.push_back(std::move(patch));
  }
  const std::size_t first = votes.size();
  votes.resize(first + patches.size());
  parallel_each(patches.size(), [&](std::size_t i) { votes[first + i] = slide(patches[i], own, other, pose); });
}

struct Outcome {
  float lock = 0, error = 1;
};

// Weights are capped, or else the few corners of a bare room would decide.
Outcome count(const std::vector<Votes>& votes, Vote Votes::*kind) {
  const float heaviest =
      quantile(votes.size(), kHeaviestVoteQuantile, [&](std::size_t i) { return (votes[i].*kind).weight; });
  float leads = 0, weights = 0, squares = 0;
  for (const Votes& both : votes) {
    const float weight = std::min((both.*kind).weight, heaviest);
    leads += weight * (both.*kind).lead;
    weights += weight;
    squares += weight * weight;
  }
  return squares > 0 ? Outcome{leads / (2 * weights), std::sqrt(squares) / (2 * weights)} : Outcome{};
}

}  // namespace

float measure_lock(const Cloud& moving, const Cloud& fixed, const Transform& pose) {
  std::vector<Votes> votes;
  add_votes(moving, fixed, pose, votes);
  add_votes(fixed, moving, pose.inverse(), votes);
  std::erase_if(votes, [](const Votes& both) { return both.shape.weight == 0; });
  const Outcome shape = count(votes, &Votes::shape), shade = count(votes, &Votes::shade);
  if (!moving.has_colours || !fixed.has_colours || shade.error >= 1) return kShapeAlone * (shape.lock - shape.error);
  return (shape.lock + shade.lock - std::hypot(shape.error, shade.error)) / 2;
}

}  // namespace groundwork::align
