#include "schedule/plan.h"

#include <numeric>

#include "analyse/district.h"
#include "groundwork/core/text.h"
#include "schedule/census.h"
#include "schedule/sector.h"
#include "simplify/foggy_walls.h"
#include "surface/tile_surface.h"

namespace groundwork::collide {
namespace {

// Starts the scene's frame at the low corner of a place. Each square moves to the nearest one of that frame, which is
// close enough for estimates.
void set_frame(Census census, Plan& plan) {
  Decisions& shared = plan.shared;
  const Vec3 shift =
      all_axes(kPaddingCells * shared.lattice.cell_m) - intersection(census.reach, shared.filter.box).min;
  const Coord corner = nearest_int(-shift / shared.lattice.square_m());
  shared.from_stored = make_transform(shift) * shared.filter.upright;
  plan.squares = std::move(census.squares);
  for (Square& square : plan.squares) {
    square.at = {square.at[0] - corner.x, square.at[1] - corner.y};
    square.reach = {square.reach.min + shift, square.reach.max + shift};
  }
}

Sector sector_of(const Area& area, const Lattice& lattice) {
  Box box;
  for (const Square& square : area.squares) box = joined(box, square.reach);
  box = intersection(widened(box, kPaddingCells * lattice.cell_m),
                     widened(lattice.box_of(area.rect), kSectorHaloSquares * lattice.square_m()));
  const Vec3 frame_m = box.max - lattice.to_scene(origin_of(box, lattice)).point({});
  const double splats = area.sum(&Square::splats);
  return {area.rect, box, splats,
          grid_bytes(frame_m, lattice.cell_m) + area.sum(&Square::bytes) + splats * sizeof(float)};
}

bool is_void(const Area& area, const Lattice& lattice) {
  const Box core = widened(lattice.box_of(area.rect), lattice.square_m());
  return std::none_of(area.squares.begin(), area.squares.end(),
                      [&](const Square& square) { return overlap_in_plan(square.reach, core); });
}

// The survey's grids span a whole sector. If that must be the whole scene, they get as coarse as it takes.
float affordable_cell_m(const Census& census, const SplatFilter& filter, float usual_m) {
  const Vec3 size_m = intersection(census.reach, filter.box).size();
  const double plan_m2 = double{size_m.x} * size_m.y;
  const auto cell_m = static_cast<float>(std::cbrt(plan_m2 * std::max(size_m.z, 64 * kCellM) / kMostSurveyCells));
  const double used_m2 = census.squares.size() * std::pow(Lattice{usual_m}.square_m(), 2);
  if (cell_m >= 2 * usual_m && used_m2 < plan_m2 / 128) {
    throw Error(ErrorKind::kResource, "the scene's parts lie far apart, over " + to_fixed(size_m.x, 0) + " x " +
                                          to_fixed(size_m.y, 0) + " m; make a mesh for each, with bounds")
        .about({"bounds"});
  }
  return std::max(cell_m, usual_m);
}

// As few as can be, since a sector knows nothing of what lies beyond its halo.
void lay_out_sectors(const CollisionSettings& settings, Plan& plan) {
  Decisions& shared = plan.shared;
  const auto is_too_large = [&](const Area& area) {
    if (is_void(area, shared.lattice)) return false;
    const Sector sector = sector_of(area, shared.lattice);
    const float side_m = std::max(sector.box.size().x, sector.box.size().y);
    if (!needs_one_sector(settings) && side_m > kWidestSectorSquares * shared.lattice.square_m()) return true;
    if (sector.survey_bytes <= shared.working_bytes) return false;
    return shared.is_cut_to_fit = true;
  };
  for (const Area& area : partition({{}, plan.squares}, kSectorHaloSquares, 2 * kSectorHaloSquares, is_too_large)) {
    if (is_void(area, shared.lattice)) continue;
    const Sector& sector = plan.sectors.emplace_back(sector_of(area, shared.lattice));
    const double bytes = grid_bytes(sector.box.size(), shared.lattice.cell_m);
    if (bytes <= shared.max_memory_bytes) continue;
    throw Error(ErrorKind::kResource, "the scene is " + to_fixed(sector.box.size().z, 0) +
                                          " m high in one place, which takes over " + to_fixed(bytes / 1e6, 0) +
                                          " MB; raise max_memory_bytes, or give bounds")
        .about({"max_memory_bytes", "bounds"});
  }
  if (needs_one_sector(settings) && plan.sectors.size() > 1) {
    const std::string setting = settings.start ? "start" : "field_path";
    throw Error(ErrorKind::kUsage, setting + " needs the scene in one piece: raise max_memory_bytes")
        .about({setting, "max_memory_bytes"});
  }
}

std::vector<std::uint32_t> largest_first(const std::vector<double>& sizes) {
  std::vector<std::uint32_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return sizes[a] > sizes[b]; });
  return order;
}

// Shards don't change the sectors or their tiles, so any number of them gives the same mesh.
void deal_blocks(const std::vector<double>& splats, Plan& plan) {
  std::vector<double> each(splats.size());
  const auto part = [&](std::size_t sector, std::uint32_t blocks) {
    each[sector] = splats[sector] / (plan.sectors[sector].blocks = blocks);
  };
  std::size_t count = 0;
  for (std::size_t i = 0; i < splats.size(); count += plan.sectors[i++].blocks) part(i, splats[i] / kBlockSplats + 1);
  for (; count < plan.shared.shards; ++count) {
    const std::size_t busiest = std::max_element(each.begin(), each.end()) - each.begin();
    part(busiest, plan.sectors[busiest].blocks + 1);
  }
  std::vector<double> work;
  for (std::uint32_t sector = 0; sector < plan.sectors.size(); ++sector) {
    for (std::uint32_t share = 0; share < plan.sectors[sector].blocks; ++share) {
      plan.blocks.push_back({sector, share});
      work.push_back(each[sector] + 1);
    }
  }
  std::vector<double> dealt(plan.shared.shards);
  for (const std::uint32_t i : largest_first(work)) {
    plan.blocks[i].shard = std::min_element(dealt.begin(), dealt.end()) - dealt.begin();
    dealt[plan.blocks[i].shard] += work[i];
  }
}

Resolution resolution_for(const SectorSurvey& lead, const CollisionSettings& settings, const Plan& plan,
                          bool is_cramped) {
  const Decisions& shared = plan.shared;
  const double area_m2 = fine_area_m2(lead.place, lead.visibility);
  const double scene_area_m2 =
      area_m2 * Area{{}, plan.squares}.sum(&Square::splats) / plan.sectors[shared.lead_sector].splats;
  Resolution resolution = resolution_of_place(settings, lead.frame, shared.lattice.cell_m, scene_area_m2, is_cramped);
  // Tiles of finer voxels would be mostly halo, so those must fit in memory without.
  require_room(lead.frame.size_m, resolution.voxel_m < kSmallestTiledVoxelM ? scene_area_m2 : 0, resolution.voxel_m);
  if (plan.sectors.size() > 1 || !settings.voxel_m)
    resolution.voxel_m = shared.lattice.fitting_voxel_m(resolution.voxel_m, resolution.grades);
  return resolution;
}

// Meshes the lead sector for a trial, at the plan's resolution.
bool has_foggy_walls(const SplatStore& store, const SectorSurvey& lead, const CollisionSettings& settings,
                     const Plan& plan) {
  const TileContext context{lead.frame, lead.place, lead.visibility, plan.shared.resolution, settings.keep_all};
  Stages unreported;
  Stages::Track track(unreported, 0);
  Unstitched tiles;
  for (const Tile& tile : lay_out_tiles(lead, plan, plan.shared.lead_sector, settings).tiles)
    tiles.append(surface_of_tile(tile, gaussians_of(tile, store, lead, plan), context, track).unstitched);
  return !find_foggy_walls(stitched(std::move(tiles))).planes.empty();
}

// A cramped room gets finer voxels, unless it has foggy walls, which those would take apart into their splats.
void choose_resolution(const SplatStore& store, const SectorSurvey& lead, const CollisionSettings& settings,
                       Plan& plan) {
  Decisions& shared = plan.shared;
  shared.resolution = resolution_for(lead, settings, plan, false);
  const Resolution finer = resolution_for(lead, settings, plan, lead.place.floors.close_area_m2 < kCrampedFloorM2);
  if (finer.voxel_m == shared.resolution.voxel_m) return;
  if (settings.fog == Fog::kKeep || !shared.analysis.ceiling_height || !has_foggy_walls(store, lead, settings, plan))
    shared.resolution = finer;
}

// Null if there is no floor to speak of.
std::unique_ptr<SectorSurvey> plan_place(const SplatStore& store, Census census, const CollisionSettings& settings,
                                         Plan& plan) {
  Decisions& shared = plan.shared;
  set_frame(std::move(census), plan);
  lay_out_sectors(settings, plan);
  std::vector<double> splats;
  splats.reserve(plan.sectors.size());
  for (const Sector& sector : plan.sectors)
    splats.push_back(area_of(sector.core, 0, plan.squares).sum(&Square::splats));
  std::vector<std::uint32_t> leads = largest_first(splats);
  leads.resize(std::min(leads.size(), kSpots));
  for (const std::uint32_t sector : leads) {
    shared.lead_sector = sector;
    std::unique_ptr<SectorSurvey> survey = survey_sector(store, plan, sector, settings);
    const Floors& floors = survey->place.floors;
    if (settings.start && floors.close_area_m2 == 0)
      throw Error(ErrorKind::kUsage, "there is no floor to stand on at the start, or below it").about({"start"});
    const bool needs_floor = settings.start || settings.kind || shared.analysis.ceiling_height;
    if (floors.close_area_m2 <= (needs_floor ? 0 : kSmallestFloorM2)) continue;
    shared.standard = {floors.standard.splats_per_cell, std::min(floors.standard.detailed_cells, kAmpleFloorCells)};
    choose_resolution(store, *survey, settings, plan);
    shared.spawns = propose_spawns(survey->place, survey->frame, settings);
    deal_blocks(splats, plan);
    return survey;
  }
  return nullptr;
}

void plan_object(const Box& reach, Plan& plan) {
  Decisions& shared = plan.shared;
  const Box box = widened(reach, kObjectPaddingShare * largest(reach.size()));
  shared.analysis.may_be_place = false;
  shared.from_stored = make_transform(-box.min) * shared.filter.upright;
  plan.sectors = {{{}, {{}, box.size()}}};
  plan.blocks = {{}};
}

}  // namespace

std::unique_ptr<SectorSurvey> decide(const SplatStore& store, Splats sample, const CollisionSettings& settings,
                                     Stages::Track& track, Plan& plan) {
  Decisions& shared = plan.shared;
  track.begin("orient", 0.25f);
  shared.analysis = analyse_district(
      sample, [&](const Box& box) { return store.sample(box); }, settings);
  if (settings.bounds) sample = store.sample(*settings.bounds);
  shared.filter = make_splat_filter(sample, settings, shared.analysis,
                                    [&](const SplatFilter& filter) { return find_detail(store, filter); });
  sample = {};

  float& cell_m = shared.lattice.cell_m = std::max(kCellM, shared.filter.splat_scale_m / kMostVoxelsPerSplatScale);
  Census census = take_census(store, shared.filter, shared.lattice.square_m());
  shared.left_out = census.left_out;
  const Box reach = census.reach;
  if (shared.analysis.may_be_place) {
    const auto use_cells_of = [&](float wanted_m) {
      if (std::exchange(cell_m, wanted_m) != wanted_m)
        census = take_census(store, shared.filter, shared.lattice.square_m());
    };
    use_cells_of(cell_m_for(census.squares.size(), shared.lattice, shared.filter.splat_scale_m, settings.agent));
    if (needs_one_sector(settings)) use_cells_of(affordable_cell_m(census, shared.filter, cell_m));
    track.begin("survey", 0.45f);
    if (auto survey = plan_place(store, std::move(census), settings, plan)) return survey;
  }
  if (settings.kind == SceneKind::kPlace) {
    throw Error(ErrorKind::kBadInput,
                "there is no floor to stand on, as a place needs; check `up` and `metres_per_unit`")
        .about({"up", "metres_per_unit"});
  }
  plan_object(reach, plan);
  return nullptr;
}

}  // namespace groundwork::collide
