#include "schedule/census.h"

#include <map>
#include <unordered_map>

#include "analyse/quantile.h"
#include "groundwork/core/groups.h"
#include "groundwork/core/random.h"
#include "schedule/memory.h"

namespace groundwork::collide {
namespace {

// A square's side in each direction.
struct Cube {
  Coord at;
  std::uint32_t splats = 0, detail = 0;
  Box reach = {};
};

struct HashOfPlace {
  std::size_t operator()(Coord at) const {
    return Random(std::uint64_t{static_cast<std::uint32_t>(at.x)} << 32 ^ (std::int64_t{at.y} * 4099 + at.z)).next();
  }
};

struct Cubes {
  std::vector<Cube> all;
  std::unordered_map<Coord, std::uint32_t, HashOfPlace> number_of;
};

Cubes count_cubes(const Spool& spool, Decisions& shared) {
  const SplatFilter& filter = shared.filter;
  std::array<std::size_t, 4> rejections{};
  Cubes cubes;
  std::uint32_t last = 0;
  spool.read(kEverywhere, [&](std::span<const SpooledSplat> batch) {
    for (const SpooledSplat& splat : batch) {
      const Rejection rejection = filter.rejection_of(splat.mean, splat.sigma, splat.opacity);
      ++rejections[rejection];
      if (rejection != kAccepted) continue;
      const Vec3 mean = filter.upright.point(splat.mean), sigma_m = splat.sigma * filter.unit_m;
      const Coord at = floor_int(mean / shared.grid.square_m());
      if (cubes.all.empty() || cubes.all[last].at != at) {
        last = cubes.number_of.try_emplace(at, cubes.all.size()).first->second;
        if (last == cubes.all.size()) cubes.all.push_back({at});
      }
      Cube& cube = cubes.all[last];
      ++cube.splats;
      cube.detail += width_of(sigma_m) <= filter.widest_detail_m;
      cube.reach = joined(cube.reach, widened({mean, mean}, kCutOffSigmas * largest(sigma_m)));
    }
  });
  shared.left_out = {rejections[kFaint], rejections[kHuge], rejections[kOutside]};
  return cubes;
}

// As the box of a whole scene, but what is crowded, or large, in itself stays whatever else the scene holds.
Box detailed_cubes(const Cubes& cubes) {
  constexpr float kAmpleInCube = 200, kAmpleInCluster = 5000;
  std::vector<Weighted> crowds;
  crowds.reserve(cubes.all.size());
  for (const Cube& cube : cubes.all)
    crowds.push_back({static_cast<float>(cube.detail), static_cast<float>(cube.detail)});
  const float crowded = std::clamp(weighted_quantile(std::move(crowds), 0.5f) / 16, 1.f, kAmpleInCube);
  const auto is_crowded = [&](std::uint32_t i) { return cubes.all[i].detail >= crowded; };

  DisjointSets clusters(cubes.all.size());
  for (std::uint32_t i = 0; i < cubes.all.size(); ++i) {
    constexpr Extent kAround{{3, 3, 3}};
    for (int k = 0; k < 13 && is_crowded(i); ++k) {
      const auto other = cubes.number_of.find(cubes.all[i].at + kAround.at(k) - Coord{1, 1, 1});
      if (other != cubes.number_of.end() && is_crowded(other->second)) clusters.join(i, other->second);
    }
  }
  std::vector<double> sizes(cubes.all.size());
  for (std::uint32_t i = 0; i < sizes.size(); ++i) sizes[clusters.find(i)] += is_crowded(i) ? cubes.all[i].detail : 0;
  const double enough = std::min<double>(*std::max_element(sizes.begin(), sizes.end()) / 50, kAmpleInCluster);
  Box box;
  for (std::uint32_t i = 0; i < sizes.size(); ++i) {
    if (sizes[clusters.find(i)] >= enough) box.grow(to_vec3(cubes.all[i].at));
  }
  return box;
}

}  // namespace

std::vector<Square> take_census(const Spool& spool, Decisions& shared) {
  shared.filter.box = kEverywhere;
  const Cubes cubes = count_cubes(spool, shared);
  if (cubes.all.empty()) throw Error(ErrorKind::kBadInput, "every splat is too large to be part of a surface");
  const float side_m = shared.grid.square_m();
  const Box kept =
      shared.filter.bounds ? kEverywhere : widened(detailed_cubes(cubes), std::round(kBackgroundM / side_m));
  shared.filter.box = {kept.min * side_m, (kept.max + all_axes(1)) * side_m};

  std::map<std::array<int, 2>, Square> squares;
  for (const Cube& cube : cubes.all) {
    if (!kept.contains(to_vec3(cube.at))) {
      shared.left_out.outside_splats += cube.splats;
      continue;
    }
    Square& square = squares[{cube.at.x, cube.at.y}];
    square.at = {cube.at.x, cube.at.y};
    square.splats += cube.splats;
    square.bytes += std::min(memory::kPerFullCube, cube.splats * memory::kPerSplatInCube);
    square.reach = joined(square.reach, intersection(cube.reach, shared.filter.box));
  }
  std::vector<Square> result;
  result.reserve(squares.size());
  for (const auto& entry : squares) result.push_back(entry.second);
  return result;
}

}  // namespace groundwork::collide
