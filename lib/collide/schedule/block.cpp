#include "schedule/block.h"

#include <malloc.h>

#include "groundwork/core/random.h"
#include "navigation/barrier.h"
#include "parallel.h"
#include "schedule/memory.h"

namespace groundwork::collide {
namespace {

// The Gaussians that reach into a box of the workspace, in batches.
void read_gaussians(const Spool& spool, const SplatFilter& filter, const Workspace& space, Box box,
                    const std::function<void(std::span<const Gaussian>)>& visit) {
  box = intersection(box, {{}, space.size_m});
  if (box.empty()) return;
  Gaussians gaussians;
  spool.read(moved(box, space.from_stored.inverse()), [&](std::span<const SpooledSplat> batch) {
    gaussians.resize(batch.size());
    parallel_each(batch.size(), [&](std::size_t i) {
      const SpooledSplat& splat = batch[i];
      gaussians[i].opacity = 0;
      if (filter.rejection_of(splat.mean, splat.sigma, splat.opacity) != kAccepted) return;
      const Gaussian found =
          filter.gaussian_of(space.from_stored.point(splat.mean), splat.sigma, splat.rotation, splat.opacity);
      if (overlap_in_plan({found.mean - found.half_size, found.mean + found.half_size}, box)) gaussians[i] = found;
    });
    std::erase_if(gaussians, [](const Gaussian& gaussian) { return gaussian.opacity == 0; });
    visit(gaussians);
  });
}

Extent squares_over(const Workspace& space, const SharedGrid& grid) {
  return extent_covering({space.size_m.x, space.size_m.y, 0}, grid.square_m());
}

std::size_t square_under(Vec3 point, const Extent& squares, const SharedGrid& grid) {
  return squares.index(squares.clamp(floor_int(point / grid.square_m())));
}

void split_to_fit(const Region& region, double most_bytes, std::vector<Region>& windows) {
  if (region.sum(&Square::bytes) > most_bytes) {
    if (const auto halves = bisect(region, Window::kMarginSquares, 2)) {
      for (const Region& half : *halves) split_to_fit(half, most_bytes, windows);
      return;
    }
  }
  windows.push_back(region);
}

std::vector<Region> lay_out_windows(const BlockSurvey& survey, const Visibility& visibility, const Decisions& shared,
                                    const Rect& core) {
  const Place& place = survey.place;
  const Extent extent = squares_over(survey.space, shared.grid);
  Region region{core, survey.squares};
  for (Square& square : region.squares) square.bytes = square.splats * memory::kPerGaussian;
  for (std::size_t i = 0; i < place.spans.size(); ++i) {
    // What is not near may be in the far tier.
    const float cell_m = shared.grid.cell_m;
    region.squares[square_under(place.spans.position(i), extent, shared.grid)].bytes +=
        memory::of_surface(near_area_m2(place, visibility, i), shared.voxel_m) +
        memory::of_surface(cell_m * cell_m, 3 * cell_m);
  }
  std::erase_if(region.squares,
                [&](const Square& s) { return s.bytes == 0 || !core.holds(s.at, Window::kMarginSquares); });
  const double held = memory::kProgram + memory::of_grids(survey.space.size_m, shared.grid.cell_m) / 2 +
                      place.spans.size() * memory::kPerSpan;
  std::vector<Region> windows;
  split_to_fit(region, std::max(shared.max_memory_bytes - held, shared.max_memory_bytes / 4.0), windows);
  return windows;
}

// With no detail in sight, wide ground may still be the far end of a floor that has some.
bool stand_on_any_ground(Floors& floors) {
  bool found = false;
  for (std::size_t i = 0; i < floors.footing.size(); ++i) {
    if (!floors.other_ground[i]) continue;
    floors.footing[i] = Footing::kDistant;
    found = true;
  }
  return found;
}

// Fences are straightened, each block's in its own way, so they overlap at the seams.
Mesh fence_in(const Box& core, const Place& place, const Workspace& space, const Agent& agent) {
  const Box box =
      intersection(widened(core, 3 * place.spans.cell_m()), widened({{}, space.size_m}, 2 * agent.height_m));
  return box.empty() ? Mesh{}
                     : clipped(barrier_around(place, agent), {{BoxVolume{box.centre(), box.size(), {}}}, {}, {}});
}

}  // namespace

BlockSurvey survey_block(const Spool& spool, const Decisions& shared, const Block& block, const Agent& agent,
                         std::optional<FloorStandard> standard) {
  const SharedGrid& grid = shared.grid;
  const Coord origin = floor_int((block.box.min - Vec3{0, 0, grid.bottom_m}) / static_cast<float>(grid.period_m()));
  const Transform shift = grid.shift_to(origin);
  Workspace space;
  space.from_stored = shift * shared.filter.upright;
  space.size_m = shift.point(block.box.max) + Vec3{0, 0, agent.height_m};
  space.splat_scale_m = shared.filter.splat_scale_m;

  const Extent extent = squares_over(space, grid);
  std::vector<Square> squares(extent.count());
  for (std::size_t i = 0; i < squares.size(); ++i) {
    const Coord at = extent.at(i) + origin * SharedGrid::kSquaresPerPeriod;
    squares[i].at = {at.x, at.y};
  }
  const std::size_t thinned_by = block.splats * sizeof(Gaussian) / (shared.max_memory_bytes / 32) + 1;
  Gaussians sample;
  sample.reserve(block.splats / thinned_by * 5 / 4);
  Random random(6);
  DensityField field(space.size_m, grid.cell_m);
  read_gaussians(spool, shared.filter, space, {shift.point(block.box.min), space.size_m},
                 [&](std::span<const Gaussian> batch) {
                   deposit_for_survey(batch, field);
                   for (const Gaussian& gaussian : batch) {
                     ++squares[square_under(gaussian.mean, extent, grid)].splats;
                     if (random.below(thinned_by) == 0) sample.push_back(gaussian);
                   }
                 });
  Place place = survey_field(std::move(field), {sample, thinned_by, standard}, agent);
  return {origin, std::move(space), std::move(place), std::move(squares)};
}

BlockMesh mesh_block(const Spool& spool, const Decisions& shared, const Block& block, const CollisionSettings& settings,
                     Stages& stages) {
  stages.begin("survey", 0);
  malloc_trim(0);
  BlockSurvey survey = survey_block(spool, shared, block, settings.agent, shared.standard);
  Place& place = survey.place;
  Workspace& space = survey.space;
  BlockMesh result;
  BlockFigures& figures = result.figures;
  figures.from_stored = space.from_stored;
  figures.voxel_m = shared.voxel_m;
  figures.tolerance_m = shared.tolerance_m;
  if (place.floors.close_area_m2 == 0 && !stand_on_any_ground(place.floors) && !settings.keep_all) return result;

  const Box core = shared.grid.box_of(block.core, survey.origin);
  const float cell_m = shared.grid.cell_m;
  const auto area_at = [&](Vec3 point) { return core.contains(point + all_axes(cell_m / 2)) ? cell_m * cell_m : 0; };
  for (std::size_t i = 0; i < place.spans.size(); ++i) {
    if (place.floors.footing[i] == Footing::kClose) figures.floor_m2 += area_at(place.spans.position(i));
  }
  for (const Gaussian& patch : place.patches) figures.sealed_m2 += area_at(patch.mean);
  if (settings.barrier) result.fence = fence_in(core, place, space, settings.agent);

  const Visibility visibility(place, space.size_m, settings);
  Collision tally;
  tally.voxel_m = shared.voxel_m;
  tally.tolerance_m = shared.tolerance_m;
  for (const Region& region : lay_out_windows(survey, visibility, shared, block.core)) {
    stages.begin("read", 0.2f);
    Window window(shared.grid, survey.origin, region.rect);
    space.gaussians = Gaussians();
    malloc_trim(0);
    space.gaussians.reserve(region.sum(&Square::splats) * 1.25 + place.patches.size());
    read_gaussians(spool, shared.filter, space, window.halo(), [&](std::span<const Gaussian> batch) {
      space.gaussians.insert(space.gaussians.end(), batch.begin(), batch.end());
    });
    space.gaussians.insert(space.gaussians.end(), place.patches.begin(), place.patches.end());
    Simplifiable surface = surface_of_place({settings, space, stages, tally}, place, visibility, &window);
    result.unstitched.append({std::move(surface), window.names(), std::move(window.planes)});
  }
  figures.left_out = tally.left_out;
  return result;
}

BlockMesh mesh_object(Splats splats, std::size_t thinned_by, const Decisions& shared, const CollisionSettings& settings,
                      Stages& stages) {
  // Those that are left cover as much as all did.
  for (Vec3& sigma : splats.sigmas) sigma = sigma * std::sqrt(static_cast<float>(thinned_by));
  const Workspace space = make_workspace(splats, settings, shared.analysis);
  splats = {};
  Collision tally;
  tally.left_out = {space.left_out.faint_splats * thinned_by, space.left_out.huge_splats * thinned_by,
                    space.left_out.outside_splats * thinned_by};
  BlockMesh result;
  result.unstitched.surface = surface_of_object({settings, space, stages, tally});
  result.figures = {space.from_stored, tally.voxel_m, tally.tolerance_m, 0, 0, tally.left_out, thinned_by};
  return result;
}

}  // namespace groundwork::collide
