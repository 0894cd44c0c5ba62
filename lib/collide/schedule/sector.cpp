#include "schedule/sector.h"

#include <map>
#include <numeric>

#include "collect.h"
#include "field/deposit.h"
#include "field/footprint.h"
#include "parallel.h"
#include "schedule/scheduler.h"

namespace groundwork::collide {
namespace {

// With no detail in sight, wide ground may still be the far end of a floor that has some.
void stand_on_any_ground(Floors& floors) {
  for (std::size_t i = 0; i < floors.footing.size(); ++i) {
    if (floors.other_ground[i]) floors.footing[i] = Footing::kDistant;
  }
}

// Parts of a sector that each take at most `most_bytes` to deposit. They share no brick, so none is filled twice.
std::vector<Area> parts_to_deposit(const Plan& plan, const Sector& sector, double most_bytes) {
  static_assert(kBrickSide == 2 * Lattice::kCellsPerSquare && Lattice::kSquaresPerPeriod % 2 == 0);
  Area whole{{}, area_of(sector.core, kSectorHaloSquares, plan.squares).squares};
  for (Square& square : whole.squares) {
    square.at = {square.at[0] >> 1, square.at[1] >> 1};
    square.bytes += square.splats * kBytesPerGaussian;
  }
  std::vector<Area> parts =
      partition(std::move(whole), 0, 2, [&](const Area& area) { return area.sum(&Square::bytes) > most_bytes; });
  for (Area& part : parts) {
    for (int* side : {&part.rect.low[0], &part.rect.low[1], &part.rect.end[0], &part.rect.end[1]})
      *side = std::abs(*side) == Rect::kNoSide ? *side : 2 * *side;
  }
  return parts;
}

// Fills `field`, and the means of `evidence`.
void deposit_sector(const SplatStore& store, const Plan& plan, const Sector& sector, const WorkingFrame& frame,
                    SurveyField& field, Evidence& evidence) {
  const Decisions& shared = plan.shared;
  const Lattice& lattice = shared.lattice;
  const Coord origin = origin_of(sector.box, lattice);
  const Box box = moved(sector.box, lattice.to_scene(origin).inverse());
  const double room_bytes = shared.working_bytes / 8;
  const std::vector<Area> areas = parts_to_deposit(plan, sector, std::min(kSurveyPartBytes, room_bytes));
  std::mutex collecting;
  Scheduler scheduler(room_bytes);
  for (const Area& area : areas) {
    scheduler.add(Scheduler::Turn::kOpening, area.sum(&Square::bytes), [&] {
      const Box part = lattice.box_of(area.rect, origin);
      const Gaussians gaussians = read_gaussians(
          store, shared.filter, frame, intersection(widened(part, footprint_margin(lattice.cell_m).most_m()), box));
      const auto is_in_part = [&](Coord leaf) {
        return part.contains((to_vec3(leaf) + all_axes(0.5f)) * (kLeafSide * lattice.cell_m));
      };
      DensityField sums(frame.size_m, lattice.cell_m);
      deposit(gaussians, is_in_part, kSolidDepth, sums, part);
      field.add(sums);
      const auto means = parallel_collect<Vec3>(gaussians.size(), [&](std::size_t i, std::vector<Vec3>& found) {
        const Vec3 mean = gaussians[i].mean;
        if (is_sampled(mean, evidence.stride) && area.rect.holds(lattice.square_at(mean, origin)))
          found.push_back(mean);
      });
      const std::lock_guard lock(collecting);
      evidence.means.insert(evidence.means.end(), means.begin(), means.end());
    });
  }
  scheduler.run([] {});
}

}  // namespace

Gaussians read_gaussians(const SplatStore& store, const SplatFilter& filter, const WorkingFrame& frame, Box box,
                         const Thinning& thinning) {
  box = intersection(box, {{}, frame.size_m});
  if (box.empty()) return {};
  const std::vector<std::uint32_t> runs = store.runs_in(moved(box, frame.from_stored.inverse()));
  struct Choice {
    std::uint32_t splat, stride;
  };
  std::vector<std::vector<Choice>> chosen(runs.size());
  store.visit(runs, [&](std::size_t run, std::span<const StoredSplat> splats) {
    for (std::uint32_t i = 0; i < splats.size(); ++i) {
      const StoredSplat& splat = splats[i];
      const Vec3 mean = frame.from_stored.point(splat.mean), sigma_m = splat.sigma * filter.unit_m;
      if (!overlap_in_plan(reach_of(mean, sigma_m), box)) continue;
      const std::uint32_t stride = thinning ? thinning(mean, largest(sigma_m)) : 1;
      if (is_sampled(splat.mean, stride) &&
          filter.rejection_of(splat.mean, filter.upright.point(splat.mean), splat.sigma, splat.opacity) == kAccepted)
        chosen[run].push_back({i, stride});
    }
  });
  std::vector<std::size_t> firsts{0};
  for (const auto& some : chosen) firsts.push_back(firsts.back() + some.size());
  Gaussians gaussians;
  gaussians.reserve(firsts.back() + firsts.back() / 16);  // patches follow
  fault_in(gaussians.data(), firsts.back() * sizeof(Gaussian));
  gaussians.resize(firsts.back());
  store.visit(runs, [&](std::size_t run, std::span<const StoredSplat> splats) {
    for_range(0, chosen[run].size(), [&](std::size_t i) {
      const StoredSplat& splat = splats[chosen[run][i].splat];
      const float widening = std::sqrt(static_cast<float>(chosen[run][i].stride));
      gaussians[firsts[run] + i] = filter.gaussian_of(frame.from_stored.point(splat.mean), splat.sigma * widening,
                                                      splat.rotation, splat.opacity);
    });
  });
  return gaussians;
}

double SectorSurvey::bytes() const {
  return kKeptShareOfGrids * grid_bytes(frame.size_m, place.spans.cell_m()) + place.spans.size() * sizeof(Span);
}

std::unique_ptr<SectorSurvey> survey_sector(const SplatStore& store, const Plan& plan, std::uint32_t number,
                                            const CollisionSettings& settings) {
  const Decisions& shared = plan.shared;
  const Lattice& lattice = shared.lattice;
  const Sector& sector = plan.sectors[number];
  const Coord origin = origin_of(sector.box, lattice);
  const Transform shift = lattice.to_scene(origin).inverse();
  const Box box = moved(sector.box, shift);
  const WorkingFrame frame{shift * shared.from_stored, box.max + Vec3{0, 0, settings.agent.height_m},
                           shared.filter.splat_scale_m};

  Evidence evidence{{}, dense_sample_stride(store.size())};
  if (number != shared.lead_sector) evidence.standard = shared.standard;
  if (const auto ceiling = shared.analysis.ceiling_height)
    evidence.ceiling_m = frame.from_stored.point(shared.analysis.orientation.frame.up * *ceiling).z;
  for (const Vec3 viewpoint : settings.viewpoints) {
    if (const Vec3 point = frame.from_stored.point(viewpoint);
        shared.analysis.orientation.viewpoints_fit && Box{{}, frame.size_m}.contains(point))
      evidence.viewpoints.push_back(point);
  }
  const auto start = settings.start ? std::optional(frame.from_stored.point(*settings.start)) : std::nullopt;
  Place place = [&] {
    SurveyField field(frame.size_m, lattice.cell_m);
    deposit_sector(store, plan, sector, frame, field, evidence);
    return survey_place(std::move(field), evidence, settings.agent, start);
  }();
  if (place.floors.close_area_m2 == 0) stand_on_any_ground(place.floors);
  Visibility visibility(place, frame.size_m, settings.agent);
  return std::make_unique<SectorSurvey>(SectorSurvey{origin, frame, std::move(place), std::move(visibility)});
}

Box own_cells(const SectorSurvey& survey, const Plan& plan, std::uint32_t sector) {
  const Box core = plan.shared.lattice.box_of(plan.sectors[sector].core, survey.origin);
  const Vec3 half_cell = all_axes(plan.shared.lattice.cell_m / 2);
  return {core.min - half_cell, core.max - half_cell};
}

TileLayout lay_out_tiles(const SectorSurvey& survey, const Plan& plan, std::uint32_t sector,
                         const CollisionSettings& settings) {
  const Decisions& shared = plan.shared;
  const Place& place = survey.place;
  const std::vector<Footing>& footing = place.floors.footing;
  const auto stands = [](Footing kind) { return kind >= Footing::kDistant; };
  if (!settings.keep_all && std::none_of(footing.begin(), footing.end(), stands)) return {};

  const Rect& core = plan.sectors[sector].core;
  const double room = std::max(shared.working_bytes - survey.bytes(), shared.working_bytes / 4);
  TileLayout layout;
  const float voxel_m = shared.resolution.voxel_m;
  std::map<std::array<int, 2>, double> bytes;
  for (const Square& square : area_of(core, kTileHaloSquares, plan.squares).squares)
    bytes[square.at] = square.splats * kBytesPerGaussian;
  auto last = bytes.end();
  for (std::size_t i = 0; i < place.spans.size(); ++i) {
    const double area_m2 = fine_area_m2(place, survey.visibility, i);
    const auto at = shared.lattice.square_at(place.spans.position(i), survey.origin);
    if (!core.holds(at, kTileHaloSquares)) continue;
    if (last == bytes.end() || last->first != at) last = bytes.try_emplace(at).first;
    last->second += kBytesPerSurfaceVoxel * area_m2 / (voxel_m * voxel_m);
  }
  Area whole{core, {}};
  for (const auto& [at, taken] : bytes) whole.squares.push_back({at, 0, taken, {}});
  // A small tile is mostly halo, so only the budget leads to one.
  const auto is_worth_halving = [](const Area& area) { return area.sum(&Square::bytes) > kTileBytes; };
  const auto is_too_large = [&](const Area& area) { return area.sum(&Square::bytes) > room; };
  for (Area& large : partition(std::move(whole), kTileHaloSquares, 8 * kTileHaloSquares, is_worth_halving)) {
    const std::vector<Area> areas = partition(std::move(large), kTileHaloSquares, 2, is_too_large);
    layout.is_cut_to_fit |= areas.size() > 1;
    for (const Area& area : areas) {
      layout.tiles.emplace_back(shared.lattice, survey.origin, area.rect);
      layout.bytes.push_back(area.sum(&Square::bytes));
    }
  }
  return layout;
}

Gaussians gaussians_of(const Tile& tile, const SplatStore& store, const SectorSurvey& survey, const Plan& plan) {
  Gaussians gaussians = read_gaussians(store, plan.shared.filter, survey.frame, tile.halo());
  gaussians.insert(gaussians.end(), survey.place.patches.begin(), survey.place.patches.end());
  return gaussians;
}

}  // namespace groundwork::collide
