#include "schedule/pipeline.h"

#include <map>
#include <set>

#include "finish/finish.h"
#include "parallel.h"
#include "schedule/records.h"
#include "simplify/polish.h"
#include "surface/object_surface.h"

namespace groundwork::collide {
namespace fs = std::filesystem;
namespace {

// Of the whole job.
constexpr float kPlanShare = 0.25f, kBuildShare = 0.72f, kMergeShare = 0.03f;

// What belongs to a sector and to none of its tiles.
void add_floors(const SectorSurvey& survey, const Box& own, const CollisionSettings& settings, BlockMesh& block) {
  const Place& place = survey.place;
  const float cell_m = place.spans.cell_m();
  for (std::size_t i = 0; i < place.spans.size(); ++i) {
    if (place.floors.footing[i] == Footing::kClose && own.contains(place.spans.position(i)))
      block.figures.floor_m2 += cell_m * cell_m;
  }
  for (const Gaussian& patch : place.patches) block.figures.sealed_m2 += own.contains(patch.mean) ? cell_m * cell_m : 0;
  if (!settings.barrier && settings.stairs == Stairs::kSteps) return;
  for (std::uint32_t i = 0; i < place.spans.size(); ++i) {
    const Coord cell = place.spans[i].cell;
    if (place.floors.stands(i) && (cell.x + 2 * cell.y) % kCellsPerStart == 0 && own.contains(place.spans.position(i)))
      block.standing_places.push_back(place.spans.position(i));
  }
}

}  // namespace

SplatSource source_of(const Splats& splats) {
  return {[&splats] { return splats.size(); },
          [&splats](const SplatStore::AddBatch& add) {
            add(splats);
            return 0;
          }};
}

void validate(const CollisionSettings& settings) {
  validate(static_cast<const SurveySettings&>(settings));
  if (settings.voxel_m) require_range("the voxel size", *settings.voxel_m, 1e-6, 100);
  if (settings.tolerance_m) require_range("the tolerance", *settings.tolerance_m, 0, 100);
  if (settings.max_triangles) require_range("the most triangles", *settings.max_triangles, 1, 1e19);
}

Pipeline::Pipeline(SplatSource source, CollisionSettings settings, BlockSettings blocks)
    : source_(std::move(source)), settings_(std::move(settings)), blocks_(std::move(blocks)) {
  validate(settings_);
}

WorkFolder& Pipeline::folder() {
  if (!folder_) folder_.emplace(blocks_.folder, blocks_.key);
  return *folder_;
}

fs::path Pipeline::path_of(std::size_t block) {
  return folder().block(std::to_string(plan_.shared.max_memory_bytes >> 10) + "k" + std::to_string(plan_.shared.shards),
                        block);
}

void Pipeline::plan(bool is_shared) {
  if (store_) return;
  Stages::Track track(stages_, kPlanShare);
  track.begin("estimate", 0);
  const std::uint64_t count = source_.count();
  const bool stays = stays_in_memory(count, blocks_.max_memory_bytes);
  const bool spools = !blocks_.folder.empty() && (is_shared || !stays);
  if (spools) {
    plan_ = load<Plan>(folder().plan()).value_or(Plan{});
    store_.emplace(plan_.runs, folder().spool());
    std::error_code failure;
    if (plan_.shared.max_memory_bytes == blocks_.max_memory_bytes && plan_.shared.shards == blocks_.shards &&
        fs::file_size(folder().spool(), failure) == store_->size() * sizeof(StoredSplat))
      return;
    store_.reset();
  }

  track.begin("read", 0.01f);
  Plan plan;
  plan.shared.max_memory_bytes = blocks_.max_memory_bytes;
  plan.shared.shards = blocks_.shards;
  // A shard, which spools in any case, must lay out the same tiles.
  plan.shared.working_bytes = blocks_.max_memory_bytes - kProgramBytes - (stays ? count * sizeof(StoredSplat) : 0);
  Splats sample;
  const auto read = [&](const SplatStore::AddBatch& add) {
    plan.shared.skipped = source_.read([&](const Splats& splats) {
      side_by_side([&] { add(splats); }, [&] { add_sample(splats, sample_stride(count), kEverywhere, sample); });
    });
  };
  SplatStore store(read, spools ? folder().spool() : fs::path());
  plan.runs = store.runs();
  lead_ = decide(store, std::move(sample), settings_, track, plan);
  if (spools || (!blocks_.folder.empty() && plan.blocks.size() > 1)) {
    track.begin("plan", 0.99f);
    save(folder().plan(), plan);
  }
  plan_ = std::move(plan);
  store_ = std::move(store);
}

std::shared_ptr<const SectorSurvey> Pipeline::survey(std::uint32_t sector) {
  if (sector == plan_.shared.lead_sector && lead_) return std::move(lead_);
  return survey_sector(*store_, plan_, sector, settings_);
}

void Pipeline::build(std::size_t shard) {
  finished_.resize(folder_ ? 0 : plan_.blocks.size());
  std::map<std::uint32_t, std::vector<std::size_t>> unfinished;  // by sector
  std::size_t count = 0;
  for (std::size_t i = 0; i < plan_.blocks.size(); ++i) {
    if (plan_.blocks[i].shard != shard) continue;
    if (folder_ && read_records(path_of(i))) {
      ++resumed_;
    } else {
      unfinished[plan_.blocks[i].sector].push_back(i);
      ++count;
    }
  }
  if (!plan_.shared.analysis.may_be_place) {
    if (count > 0) keep(0, build_object());
    return;
  }

  Scheduler scheduler(plan_.shared.working_bytes);
  const float share = kBuildShare / std::max<std::size_t>(count, 1);
  const auto open = [&](std::uint32_t sector, double bytes) {
    // With room for a tile, so that open sectors can't crowd out their own work.
    scheduler.add(Scheduler::Turn::kOpening, bytes + kTileBytes,
                  [&, sector, blocks = std::move(unfinished[sector])] { add_tiles(sector, blocks, share, scheduler); });
    unfinished.erase(sector);
  };
  if (!unfinished.contains(plan_.shared.lead_sector)) lead_.reset();
  if (lead_) open(plan_.shared.lead_sector, lead_->bytes());
  while (!unfinished.empty()) open(unfinished.begin()->first, plan_.sectors[unfinished.begin()->first].survey_bytes);
  scheduler.run([&] { stages_.report(); });
}

void Pipeline::add_tiles(std::uint32_t sector, const std::vector<std::size_t>& blocks, float share,
                         Scheduler& scheduler) {
  Stages::Track track(stages_, 0);
  track.begin("survey", 0);
  const std::shared_ptr<const SectorSurvey> surveyed = survey(sector);
  const std::shared_ptr<void> held = scheduler.hold(surveyed->bytes());
  const TileLayout layout = lay_out_tiles(*surveyed, plan_, sector, settings_);
  if (layout.is_cut_to_fit) has_tiles_cut_to_fit_ = true;
  if (!settings_.field_path.empty()) save_field(*surveyed);

  struct Gathering {
    BlockMesh block;
    std::vector<TileSurface> tiles;
    std::atomic<std::size_t> left;
  };
  const auto finish_block = [this, shift = plan_.shared.lattice.to_scene(surveyed->origin)](std::size_t number,
                                                                                            Gathering& gathering) {
    BlockMesh& block = gathering.block;
    block.figures.resolution = plan_.shared.resolution;
    for (TileSurface& tile : gathering.tiles) {
      block.tiles.append(std::move(tile.unstitched));
      block.figures.floaters += tile.floaters;
    }
    block.tiles.surface.mesh = transformed(std::move(block.tiles.surface.mesh), shift);
    for (Vec3& place : block.standing_places) place = shift.point(place);
    keep(number, std::move(block));
  };
  for (const std::size_t number : blocks) {
    const std::size_t index = plan_.blocks[number].share, shares = plan_.sectors[sector].blocks;
    const std::size_t first = index * layout.tiles.size() / shares, end = (index + 1) * layout.tiles.size() / shares;
    const auto gathering = std::make_shared<Gathering>();
    gathering->tiles.resize(end - first);
    gathering->left = end - first;
    if (index == 0) add_floors(*surveyed, own_cells(*surveyed, plan_, sector), settings_, gathering->block);
    if (first == end) finish_block(number, *gathering);
    for (std::size_t i = first; i < end; ++i) {
      scheduler.add(Scheduler::Turn::kFinishing, layout.bytes[i], [=, this, kept = held, tile = layout.tiles[i]] {
        Stages::Track steps(stages_, share / (end - first));
        steps.begin("deposit", 0.01f);
        const SectorSurvey& s = *surveyed;
        gathering->tiles[i - first] =
            surface_of_tile(tile, gaussians_of(tile, *store_, s, plan_),
                            {s.frame, s.place, s.visibility, plan_.shared.resolution, settings_.keep_all}, steps);
        if (--gathering->left == 0) finish_block(number, *gathering);
      });
    }
  }
}

void Pipeline::save_field(const SectorSurvey& s) const {
  const Tile whole(plan_.shared.lattice, s.origin, {});
  const GradedField field = field_of_tile(whole, gaussians_of(whole, *store_, s, plan_),
                                          {s.frame, s.place, s.visibility, plan_.shared.resolution, settings_.keep_all})
                                .field;
  std::vector<DensityField::Named> grids{{"density", &field[0]}};
  for (int grade = 1; grade + 1 < field.grades(); ++grade)
    grids.push_back({"density_" + std::to_string(grade), &field[grade]});
  grids.push_back({"density_far", &field[field.grades() - 1]});
  DensityField::save(settings_.field_path, grids, s.frame.from_stored.inverse());
}

// An object can't be cut, since its outside is found from all around. If it doesn't fit, it is thinned.
BlockMesh Pipeline::build_object() {
  Stages::Track track(stages_, kBuildShare);
  track.begin("deposit", 0.01f);
  const Decisions& shared = plan_.shared;
  const auto stride = static_cast<std::uint32_t>(store_->size() * 2 * kBytesPerGaussian / shared.working_bytes) + 1;
  const WorkingFrame frame{shared.from_stored, plan_.sectors[0].box.max,
                           shared.filter.splat_scale_m * std::sqrt(static_cast<float>(stride))};
  ObjectSurface object =
      surface_of_object(read_gaussians(*store_, shared.filter, frame, kEverywhere, [&](Vec3, float) { return stride; }),
                        frame, settings_, track);
  return {{object.resolution, 0, 0, object.floaters, stride}, {std::move(object.surface), {}}, {}};
}

void Pipeline::keep(std::size_t block, BlockMesh mesh) {
  if (folder_) {
    save(path_of(block), mesh);
  } else {
    finished_[block] = std::move(mesh);
  }
  ++built_;
}

void Pipeline::refuse_unfinished() {
  std::set<std::uint32_t> shards;
  for (std::size_t i = 0; i < plan_.blocks.size(); ++i) {
    if (!read_records(path_of(i))) shards.insert(plan_.blocks[i].shard);
  }
  std::string list;
  for (const std::uint32_t shard : shards) {
    list += (list.empty() ? "" : ", ") + std::to_string(shard + 1) + "/" + std::to_string(plan_.shared.shards);
  }
  throw Error(ErrorKind::kBadInput, "blocks are missing or damaged; run shard " + list, blocks_.folder)
      .about({"shard"});
}

MergedCollision Pipeline::merge() {
  if (plan_.blocks.empty()) plan_ = load<Plan>(folder().plan()).value_or(Plan{});
  if (plan_.blocks.empty()) {
    throw Error(ErrorKind::kBadInput, "holds no blocks of this scene with these settings; run the shards first",
                blocks_.folder);
  }
  const Decisions& shared = plan_.shared;
  MergedCollision result;
  static_cast<Orientation&>(result) = shared.analysis.orientation;
  result.working_metres_per_unit = shared.analysis.working_metres_per_unit;
  result.is_object = !shared.analysis.may_be_place;
  result.splats = plan_.runs.empty() ? 0 : plan_.runs.back().first + plan_.runs.back().count;
  result.skipped = shared.skipped;
  result.left_out = shared.left_out;
  result.is_cut_to_fit = shared.is_cut_to_fit || has_tiles_cut_to_fit_;
  {
    Stages::Track track(stages_, kMergeShare);
    track.begin("merge", 0.01f);
    Unstitched tiles;
    std::vector<Vec3> places;
    if (settings_.spawn) places.push_back(shared.from_stored.point(settings_.spawn->position));
    for (const std::optional<Spawn>& spawn : shared.spawns) {
      if (spawn) places.push_back(shared.from_stored.point(spawn->position));
    }
    for (std::size_t i = 0; i < plan_.blocks.size(); ++i) {
      std::optional<BlockMesh> block = folder_ ? load<BlockMesh>(path_of(i)) : std::move(finished_[i]);
      if (!block) refuse_unfinished();
      tiles.append(std::move(block->tiles));
      places.insert(places.end(), block->standing_places.begin(), block->standing_places.end());
      const BlockMesh::Figures& figures = block->figures;
      result.voxel_m = figures.resolution.voxel_m;
      result.tolerance_m = figures.resolution.tolerance_m;
      result.thinned_by = figures.thinned_by;
      result.floor_m2 += figures.floor_m2;
      result.sealed_m2 += figures.sealed_m2;
      result.left_out.floaters += figures.floaters;
    }
    const SceneKind kind = result.is_object ? SceneKind::kObject : SceneKind::kPlace;
    Simplifiable surface = stitched(std::move(tiles));
    const FogFigures fog =
        polish(surface, result.voxel_m, kind, shared.analysis.ceiling_height.has_value(), settings_.fog);
    result.foggy_walls = fog.walls;
    result.flattened_walls = fog.flattened_walls;
    result.fog_pads = fog.pads;
    Finished finished =
        finish(std::move(surface), kind, places, shared.from_stored.inverse(), result.frame.metres_per_unit, settings_);
    result.mesh = std::move(finished.mesh);
    result.ramps = finished.ramps;
    result.tolerance_m *= finished.slack;
    const Frame working{result.frame.up, result.working_metres_per_unit};
    result.spawn = settle_given_spawn(settings_, result.mesh, working);
    if (!result.spawn) result.spawn = settle_spawn(shared.spawns, result.mesh, working, settings_.agent);
  }
  result.stages = stages_.times();
  return result;
}

MergedCollision Pipeline::run(const Progress& progress) {
  stages_.report_to(progress);
  plan(false);
  for (std::size_t shard = 0; shard < blocks_.shards; ++shard) build(shard);
  return merge();
}

bool Pipeline::is_cut_to_fit() const {
  return plan_.shared.is_cut_to_fit ||
         (lead_ && lay_out_tiles(*lead_, plan_, plan_.shared.lead_sector, settings_).is_cut_to_fit);
}

std::vector<Vec3> Pipeline::standing_places() {
  std::vector<Vec3> points;
  for (std::uint32_t sector = 0; plan_.shared.analysis.may_be_place && sector < plan_.sectors.size(); ++sector) {
    const std::shared_ptr<const SectorSurvey> surveyed = survey(sector);
    const Place& place = surveyed->place;
    const Box own = own_cells(*surveyed, plan_, sector);
    const Transform to_stored = surveyed->frame.from_stored.inverse();
    for (std::size_t i = 0; i < place.spans.size(); ++i) {
      if (place.floors.footing[i] == Footing::kClose && own.contains(place.spans.position(i)))
        points.push_back(to_stored.point(place.spans.position(i)));
    }
  }
  return points;
}

}  // namespace groundwork::collide
