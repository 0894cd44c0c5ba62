#include "schedule/plan.h"

#include "analyse/quantile.h"
#include "groundwork/core/random.h"
#include "groundwork/core/text.h"
#include "schedule/block.h"
#include "schedule/census.h"
#include "schedule/memory.h"

namespace groundwork::collide {
namespace {

constexpr std::uint64_t kSampleSize = 400'000;
constexpr int kSpots = 5;
constexpr float kSpotRadiusM = 20;

Splats sample_of(const Spool& spool, const Box& box) { return spool.sample(box, spool.most_in(box) / kSampleSize + 1); }

// Points at small splats, and so mostly where the scanner went.
std::vector<Vec3> pick_spots(const Splats& sample) {
  Random random(5);
  std::vector<Vec3> spots;
  while (sample.size() > 0 && spots.size() < kSpots) {
    std::array<std::uint32_t, 4> picks{};
    for (std::uint32_t& pick : picks) pick = random.below(sample.size());
    const auto is_smaller = [&](auto a, auto b) { return width_of(sample.sigmas[a]) < width_of(sample.sigmas[b]); };
    spots.push_back(sample.means[*std::min_element(picks.begin(), picks.end(), is_smaller)]);
  }
  return spots;
}

// Across a district, a floor and its ceiling blur into one sheet. So if the spots lie far apart, each is analysed by
// itself, and they vote.
SceneAnalysis analyse_district(const Spool& spool, const Splats& sample, const std::vector<Vec3>& spots,
                               const SurveySettings& settings) {
  const SceneAnalysis whole = analyse_scene(sample, settings);
  const auto radius = static_cast<float>(kSpotRadiusM / settings.metres_per_unit.value_or(1));
  std::vector<float> distances;
  for (std::size_t i = 0; i < sample.size(); i += 16) distances.push_back(length(sample.means[i] - spots[0]));
  if (quantile(std::move(distances), 0.75f) < 1.5f * radius) return whole;

  std::vector<SceneAnalysis> places;
  for (const Vec3 spot : spots) {
    const SceneAnalysis local = analyse_scene(sample_of(spool, widened({spot, spot}, radius)), settings);
    if (local.may_be_place) places.push_back(local);
  }
  constexpr float kCos12 = 0.978f;
  std::vector<SceneAnalysis> majority;
  for (const SceneAnalysis& place : places) {
    std::vector<SceneAnalysis> agreeing;
    std::copy_if(places.begin(), places.end(), std::back_inserter(agreeing), [&](const SceneAnalysis& other) {
      return dot(other.orientation.frame.up, place.orientation.frame.up) > kCos12;
    });
    if (agreeing.size() > majority.size()) majority = agreeing;
  }
  // In a wrong unit, a spot is a patch of floor or wall, which passes for open ground.
  const bool is_coarse = whole.working_metres_per_unit < whole.orientation.frame.metres_per_unit / 5 &&
                         make_splat_filter(sample, settings, {whole.orientation, false, 1}).splat_scale_m > 0.3f;
  if (2 * majority.size() < spots.size() || is_coarse) return whole;
  SceneAnalysis result = majority[0];
  Vec3 sum;
  for (const SceneAnalysis& place : majority) {
    sum += place.orientation.frame.up;
    if (!place.orientation.suggested_metres_per_unit) result = place;
  }
  // The whole tells the tilt best.
  const float along = dot(whole.orientation.frame.up, normalized(sum));
  result.orientation.frame.up =
      std::abs(along) > kCos12 ? whole.orientation.frame.up * std::copysign(1.f, along) : normalized(sum);
  result.orientation.up_is_sure = result.orientation.up_is_sure && majority.size() == places.size();
  return result;
}

Block block_of(const Region& region, const SharedGrid& grid) {
  Box box;
  for (const Square& square : region.squares) box = joined(box, square.reach);
  // With room for the blur of the coarsest voxels.
  box =
      intersection(widened(box, 8 * grid.cell_m), widened(grid.box_of(region.rect), kContextSquares * grid.square_m()));
  return {region.rect, box, static_cast<std::uint64_t>(region.sum(&Square::splats))};
}

double grid_bytes(const Block& block, const SharedGrid& grid) {
  return memory::of_grids(block.box.size() + all_axes(grid.period_m() / 2), grid.cell_m);
}

// The share of its limits that a block takes. Those on size and splats keep down the void that is surveyed, and what an
// interruption loses.
double load_of(const Region& region, const Decisions& shared) {
  constexpr double kBytesPerSplat = 300, kWidestSquares = 160, kNarrowSquares = 48;
  const Block block = block_of(region, shared.grid);
  const double grids = grid_bytes(block, shared.grid), budget = shared.max_memory_bytes;
  const double side = std::max(block.box.size().x, block.box.size().y) / shared.grid.square_m();
  return std::max({(grids + region.sum(&Square::bytes)) / (0.8 * (budget - memory::kProgram)), side / kWidestSquares,
                   side > kNarrowSquares ? block.splats * kBytesPerSplat / budget : 0});
}

double own_splats(const Region& region) {
  double splats = 0;
  for (const Square& square : region.squares) splats += region.rect.holds(square.at) ? square.splats : 0;
  return splats;
}

bool is_void(const Region& region, const SharedGrid& grid) {
  const Box core = widened(grid.box_of(region.rect), grid.square_m());
  return std::none_of(region.squares.begin(), region.squares.end(),
                      [&](const Square& square) { return overlap_in_plan(square.reach, core); });
}

void split_to_fit(Region region, const Decisions& shared, std::vector<Region>& regions) {
  if (is_void(region, shared.grid)) return;
  if (load_of(region, shared) > 1) {
    if (auto halves = bisect(region, kContextSquares, 2 * kContextSquares)) {
      region = {};
      for (Region& half : *halves) split_to_fit(std::move(half), shared, regions);
      return;
    }
    const Block block = block_of(region, shared.grid);
    if (const double bytes = grid_bytes(block, shared.grid); bytes > shared.max_memory_bytes) {
      throw Error(ErrorKind::kResource, "the scene is " + to_fixed(block.box.size().z, 0) +
                                            " m high in one place, which takes over " + to_fixed(bytes / 1e6, 0) +
                                            " MB; allow more memory, or give --bounds");
    }
  }
  regions.push_back(std::move(region));
}

std::vector<Block> lay_out(std::vector<Square> squares, const Decisions& shared) {
  std::vector<Region> regions;
  split_to_fit({{}, std::move(squares)}, shared, regions);
  std::vector<double> work(regions.size());
  std::transform(regions.begin(), regions.end(), work.begin(), own_splats);
  while (regions.size() < shared.shards) {
    const std::size_t busiest = std::max_element(work.begin(), work.end()) - work.begin();
    auto halves = bisect(regions[busiest], kContextSquares, 3);
    if (!halves) break;
    work[busiest] = own_splats((*halves)[0]);
    work.push_back(own_splats((*halves)[1]));
    regions[busiest] = std::move((*halves)[0]);
    regions.push_back(std::move((*halves)[1]));
  }

  // The largest first, each to the shard that has least to do.
  std::vector<std::size_t> order(regions.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return work[a] > work[b]; });
  std::vector<Block> blocks(regions.size());
  std::vector<double> dealt(shared.shards);
  for (const std::size_t i : order) {
    blocks[i] = block_of(regions[i], shared.grid);
    blocks[i].shard = std::min_element(dealt.begin(), dealt.end()) - dealt.begin();
    dealt[blocks[i].shard] += work[i] + 1;
  }
  return blocks;
}

// Surveys around a spot, for what only a survey can tell. False if there is no floor.
bool take_standard_at(Vec3 spot, const Spool& spool, const std::vector<Square>& squares,
                      const CollisionSettings& settings, Decisions& shared) {
  // A floor that fills a block's context is large, however large the largest is.
  constexpr std::uint32_t kMostDetailedCells = 20'000;
  if (!shared.filter.is_near_origin(spot)) return false;
  const Coord at = floor_int(shared.filter.upright.point(spot) / shared.grid.square_m());
  Region region;
  double all_splats = 0;
  for (int reach = kContextSquares; reach > 0 && (region.squares.empty() || load_of(region, shared) > 1); reach /= 2) {
    region = {{{at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}}, {}};
    std::copy_if(squares.begin(), squares.end(), std::back_inserter(region.squares),
                 [&](const Square& square) { return region.rect.holds(square.at, kContextSquares); });
  }
  for (const Square& square : squares) all_splats += square.splats;
  const Block block = block_of(region, shared.grid);
  if (block.box.empty() || grid_bytes(block, shared.grid) > shared.max_memory_bytes) return false;
  const BlockSurvey survey = survey_block(spool, shared, block, settings.agent, std::nullopt);
  const Place& place = survey.place;
  if (place.floors.close_area_m2 < kSmallestFloorM2) return false;
  shared.standard = {place.floors.standard.splats_per_cell,
                     std::min(place.floors.standard.detailed_cells, kMostDetailedCells)};
  const double area_m2 =
      near_area_m2(place, Visibility(place, survey.space.size_m, settings)) * all_splats / block.splats;
  const float voxel_m = settings.voxel_m.value_or(usual_voxel_m(shared.filter.splat_scale_m, area_m2));
  if (voxel_m < kSmallestBlockVoxelM) {
    throw Error(ErrorKind::kResource, "voxels of " + to_text(voxel_m) +
                                          " m are too small for a scene in blocks: use at least " +
                                          to_text(kSmallestBlockVoxelM) + " m, or smaller bounds");
  }
  shared.voxel_m = shared.grid.fitting_voxel_m(voxel_m);
  shared.tolerance_m = settings.tolerance_m.value_or(usual_tolerance_m(voxel_m));
  return true;
}

}  // namespace

void decide(const Spool& spool, const CollisionSettings& settings, Plan& plan) {
  Decisions& shared = plan.shared;
  std::vector<Vec3> spots;
  {
    Splats sample = sample_of(spool, kEverywhere);
    spots = pick_spots(sample);
    shared.analysis = analyse_district(spool, sample, spots, settings);
    if (settings.bounds) {
      sample = sample_of(spool, *settings.bounds);
      spots = pick_spots(sample);
    }
    shared.filter = make_splat_filter(sample, settings, shared.analysis);
  }
  shared.grid.cell_m = survey_cell_m(shared.filter.splat_scale_m);
  if (shared.analysis.may_be_place) {
    std::vector<Square> squares = take_census(spool, shared);
    shared.grid.bottom_m = block_of({{}, squares}, shared.grid).box.min.z;
    shared.analysis.may_be_place = std::any_of(spots.begin(), spots.end(), [&](Vec3 spot) {
      return take_standard_at(spot, spool, squares, settings, shared);
    });
    if (shared.analysis.may_be_place) plan.blocks = lay_out(std::move(squares), shared);
  }
  if (!shared.analysis.may_be_place) plan.blocks = {Block{}};
}

}  // namespace groundwork::collide
