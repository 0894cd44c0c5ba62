#include "schedule/census.h"

#include <atomic>
#include <map>
#include <mutex>
#include <unordered_map>

#include "groundwork/core/groups.h"
#include "groundwork/core/quantile.h"

namespace groundwork::collide {
namespace {

struct Cube {
  std::uint64_t splats = 0;
  Box box;

  void add(const Cube& more) { *this = {splats + more.splats, joined(box, more.box)}; }
};

struct HashOfCoord {
  std::size_t operator()(Coord at) const { return (at.x * std::size_t{73'856'093} + at.y) * 19'349'663 + at.z; }
};
using Cubes = std::unordered_map<Coord, Cube, HashOfCoord>;

// Calls count(splats, add) for each run; add(point, box) counts a splat in the cube that holds the point.
template <typename Count>
Cubes count_in_cubes(const SplatStore& store, float side_m, const Count& count) {
  Cubes all;
  std::mutex merging;
  store.visit(store.runs_in(kEverywhere), [&](std::size_t, std::span<const StoredSplat> splats) {
    // A run lies in few cubes, so a small table that wraps around gathers most of it.
    constexpr Extent kSlots{{8, 8, 8}};
    std::vector<std::pair<Coord, Cube>> slots(kSlots.count()), cubes;
    count(splats, [&](Vec3 point, const Box& box) {
      const Coord at = floor_int(max(min(point / side_m, all_axes(1e9f)), all_axes(-1e9f)));
      auto& slot = slots[kSlots.index(at & 7)];
      if (slot.first != at && slot.second.splats > 0) cubes.push_back(std::exchange(slot, {}));
      slot.first = at;
      slot.second.add({1, box});
    });
    std::copy_if(slots.begin(), slots.end(), std::back_inserter(cubes),
                 [](const auto& s) { return s.second.splats > 0; });
    const std::lock_guard lock(merging);
    for (const auto& [at, cube] : cubes) all[at].add(cube);
  });
  return all;
}

}  // namespace

Box find_detail(const SplatStore& store, const SplatFilter& filter) {
  const std::uint32_t stride = dense_sample_stride(store.size());
  const float side_m = std::max(kDetailCubeM, kDetailCubeSplatScales * filter.splat_scale_m);
  Cubes cubes = count_in_cubes(store, side_m, [&](std::span<const StoredSplat> splats, const auto& add) {
    for (const StoredSplat& splat : splats) {
      if (!is_sampled(splat.mean, stride) || !filter.is_usable(splat.mean, splat.sigma, splat.opacity)) continue;
      const Vec3 mean = filter.upright.point(splat.mean);
      if (filter.is_detail(splat.sigma)) add(mean, {mean, mean});
    }
  });
  if (cubes.empty()) return {};

  std::vector<Weighted> crowds;
  float all = 0;
  for (auto& [at, cube] : cubes) {
    const auto splats = static_cast<float>(cube.splats *= stride);
    crowds.push_back({splats, splats});
    all += splats;
  }
  const float crowded = std::min(kCrowdedShareOfMedian * weighted_quantile(std::move(crowds), 0.5f),
                                 std::clamp(kCrowdedShareOfAll * all, 3.f, kAmpleSplatsInCube));
  std::erase_if(cubes, [&](const auto& entry) { return entry.second.splats < crowded; });

  std::unordered_map<Coord, std::uint32_t, HashOfCoord> number_of;
  for (const auto& entry : cubes) number_of.emplace(entry.first, number_of.size());
  DisjointSets sets(cubes.size());
  for (const auto& [at, number] : number_of) {
    for (int i = 0; i < 13; ++i) {
      const auto other = number_of.find(at + Extent{{3, 3, 3}}.at(i) - Coord{1, 1, 1});
      if (other != number_of.end()) sets.join(number, other->second);
    }
  }
  std::vector<Cube> clusters(cubes.size());
  for (const auto& [at, cube] : cubes) clusters[sets.find(number_of[at])].add(cube);
  float enough = 0;
  for (const Cube& cluster : clusters) enough = std::max(enough, kSmallestClusterShare * cluster.splats);
  Box box;
  for (const Cube& cluster : clusters) {
    if (cluster.splats >= std::min(enough, kAmpleSplatsInCluster)) box = joined(box, cluster.box);
  }
  return box;
}

Census take_census(const SplatStore& store, const SplatFilter& filter, float square_m) {
  std::array<std::atomic<std::size_t>, 4> rejections{};
  const Cubes cubes = count_in_cubes(store, square_m, [&](std::span<const StoredSplat> splats, const auto& add) {
    std::array<std::size_t, 4> counts{};
    for (const StoredSplat& splat : splats) {
      const Vec3 mean = filter.upright.point(splat.mean);
      const Rejection rejection = filter.rejection_of(splat.mean, mean, splat.sigma, splat.opacity);
      ++counts[rejection];
      if (rejection == kAccepted) add(mean, reach_of(mean, splat.sigma * filter.unit_m));
    }
    for (std::size_t i = 0; i < counts.size(); ++i) rejections[i] += counts[i];
  });
  if (cubes.empty()) throw Error(ErrorKind::kBadInput, "every splat is too large to be part of a surface");

  Census census{{}, {}, {rejections[kFaint], rejections[kHuge], rejections[kOutside]}};
  std::map<std::array<int, 2>, Square> squares;
  for (const auto& [at, cube] : cubes) {
    Square& square = squares[{at.x, at.y}];
    square.at = {at.x, at.y};
    square.splats += cube.splats;
    square.bytes += std::min(kSurveyBytesPerCube, cube.splats * kSurveyBytesPerLoneSplat);
    square.reach = joined(square.reach, intersection(cube.box, filter.box));
    census.reach = joined(census.reach, cube.box);
  }
  for (const auto& entry : squares) census.squares.push_back(entry.second);
  return census;
}

float cell_m_for(std::size_t squares, const Lattice& finest, float splat_scale_m, const Agent& agent) {
  const auto ample_m = static_cast<float>(finest.square_m() * std::sqrt(squares / kAmpleColumns));
  const float agent_share =
      std::min({1.f, agent.radius_m / Agent{}.radius_m, agent.step_height_m / Agent{}.step_height_m});
  const float cell_m = std::min({ample_m, kCellSplatScales * splat_scale_m, kCoarsestCellM * agent_share});
  // In steps of 2 cm, so that a slight change to a scene seldom changes them.
  return std::max(finest.cell_m, std::round(50 * cell_m) / 50);
}

}  // namespace groundwork::collide
