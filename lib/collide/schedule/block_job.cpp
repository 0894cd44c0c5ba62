#include <set>

#include "groundwork/collide/blocks.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/text.h"
#include "schedule/block.h"
#include "schedule/folder.h"
#include "schedule/memory.h"
#include "schedule/records.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace collide;
namespace {

// Raise this with any change to what the files of a work folder hold.
constexpr int kFilesRevision = 2;

std::string key_of(const SplatReadSettings& reading, const CollisionSettings& settings, const BlockSettings& blocks) {
  const std::string numbers = std::to_string(kFilesRevision) + " " + std::to_string(reading.level) + " " +
                              std::to_string(static_cast<int>(reading.detail));
  return Hasher().add(blocks.key).add(fingerprint(settings)).add(numbers).hex();
}

const BlockSettings& validated(const BlockSettings& blocks, const CollisionSettings& settings) {
  validate(settings);
  require_range("the most memory", blocks.max_memory_bytes, kLeastMaxMemoryBytes, 1e18);
  require_range("the number of shards", blocks.shards, 1, 1e5);
  if (settings.start || !settings.field_path.empty()) {
    throw Error(ErrorKind::kUsage, std::string(settings.start ? "--start" : "--save-field") +
                                       " needs the scene in one piece: allow more memory, and use no shards");
  }
  return blocks;
}

void add(const LeftOut& more, LeftOut& sum) {
  sum = {sum.faint_splats + more.faint_splats, sum.huge_splats + more.huge_splats,
         sum.outside_splats + more.outside_splats, sum.floaters + more.floaters};
}

}  // namespace

struct BlockJob::State {
  std::vector<fs::path> inputs;
  SplatReadSettings reading;
  CollisionSettings settings;
  BlockSettings blocks;
  WorkFolder folder{validated(blocks, settings).folder, key_of(reading, settings, blocks)};
  Plan plan = {};  // without blocks until there is one
  BlockCounts counts = {};
  Progress tell = {};  // the step at hand puts its own here
  Stages stages{tell};

  fs::path path_of(std::size_t block) const {
    return folder.block(std::to_string(plan.shared.max_memory_bytes >> 10) + "k" + std::to_string(plan.shared.shards),
                        block);
  }

  BlockMesh build_object(const Spool& spool) {
    stages.begin("read", 0);
    if (is_worth_reading_whole(plan.shared.max_memory_bytes, inputs, reading)) {
      return mesh_object(read_splats(inputs, reading).splats, 1, plan.shared, settings, stages);
    }
    const double room = (plan.shared.max_memory_bytes - memory::kProgram) / 2;
    const auto thinned_by = static_cast<std::size_t>(plan.spool.splats() * memory::kPerHeldSplat / room) + 1;
    return mesh_object(spool.sample(kEverywhere, thinned_by), thinned_by, plan.shared, settings, stages);
  }

  [[noreturn]] void refuse_unfinished() const {
    std::set<std::uint64_t> shards;
    for (std::size_t i = 0; i < plan.blocks.size(); ++i) {
      if (!read_records(path_of(i))) shards.insert(plan.blocks[i].shard);
    }
    std::string list;
    for (const std::uint64_t shard : shards) {
      list += (list.empty() ? "" : ", ") + std::to_string(shard + 1) + "/" + std::to_string(plan.shared.shards);
    }
    throw Error(ErrorKind::kBadInput, "blocks are missing or damaged; run --shard " + list, folder.path());
  }
};

bool is_worth_reading_whole(std::uint64_t max_memory_bytes, const std::vector<fs::path>& inputs,
                            const SplatReadSettings& reading) {
  // While they are read, the splats take under half of what they will, but the files are in memory too.
  const double splat_bytes = count_splats(inputs, reading) * memory::kPerHeldSplat;
  double file_bytes = 0;
  std::error_code failure;
  for (const fs::path& file : splat_source_files(inputs, reading)) {
    const std::uintmax_t size = fs::file_size(file, failure);
    file_bytes += failure ? 0 : size;
  }
  constexpr double kWithLeastSurface = 1.15;
  return memory::kProgram + std::max(kWithLeastSurface * splat_bytes, splat_bytes / 2 + file_bytes) <= max_memory_bytes;
}

BlockJob::BlockJob(std::vector<fs::path> inputs, const SplatReadSettings& reading, CollisionSettings settings,
                   BlockSettings blocks)
    : state_(new State{std::move(inputs), reading, std::move(settings), std::move(blocks)}) {}

BlockJob::~BlockJob() = default;

void BlockJob::plan(const Progress& progress) {
  State& s = *state_;
  Plan plan = load<Plan>(s.folder.plan()).value_or(Plan{});
  std::error_code failure;
  const bool spooled =
      !plan.blocks.empty() && fs::file_size(s.folder.spool(), failure) == plan.spool.splats() * sizeof(SpooledSplat);
  s.tell = progress;
  if (!spooled) {
    s.stages.begin("read", 0);
    plan.spool = write_spool(s.folder.spool(), s.inputs, s.reading);
  }
  if (!spooled || plan.shared.max_memory_bytes != s.blocks.max_memory_bytes || plan.shared.shards != s.blocks.shards) {
    s.stages.begin("plan", 0.05f);
    plan.shared = {};
    plan.shared.max_memory_bytes = s.blocks.max_memory_bytes;
    plan.shared.shards = s.blocks.shards;
    decide(Spool(s.folder.spool(), plan.spool), s.settings, plan);
    save(s.folder.plan(), plan);
  }
  s.plan = std::move(plan);
}

void BlockJob::build(std::size_t shard, const Progress& progress) {
  State& s = *state_;
  require_range("the shard", shard + 1.0, 1, s.blocks.shards);
  plan(progress);
  const Spool spool(s.folder.spool(), s.plan.spool);
  std::vector<std::size_t> own;
  for (std::size_t i = 0; i < s.plan.blocks.size(); ++i) {
    if (s.plan.blocks[i].shard == shard) own.push_back(i);
  }
  for (std::size_t k = 0; k < own.size(); ++k) {
    if (read_records(s.path_of(own[k]))) {
      ++s.counts.resumed;
      continue;
    }
    const std::string name = "block " + std::to_string(own[k] + 1) + " of " + std::to_string(s.plan.blocks.size());
    s.tell = [progress, name, k, count = own.size(), most = 0.f](std::string_view, float done) mutable {
      most = std::max(most, done);
      return !progress || progress(name, 0.1f + 0.85f * (k + most) / count);
    };
    const BlockMesh mesh = s.plan.shared.analysis.may_be_place
                               ? mesh_block(spool, s.plan.shared, s.plan.blocks[own[k]], s.settings, s.stages)
                               : s.build_object(spool);
    save(s.path_of(own[k]), mesh);
    ++s.counts.built;
  }
}

MergedCollision BlockJob::merge(const Progress& progress) {
  State& s = *state_;
  s.tell = progress;
  s.stages.begin("merge", 0.95f);
  if (s.plan.blocks.empty()) s.plan = load<Plan>(s.folder.plan()).value_or(Plan{});
  if (s.plan.blocks.empty()) {
    throw Error(ErrorKind::kBadInput, "holds no blocks of this scene with these settings; run the shards first",
                s.folder.path());
  }
  const SceneAnalysis& analysis = s.plan.shared.analysis;
  MergedCollision result;
  static_cast<Orientation&>(result) = analysis.orientation;
  result.working_metres_per_unit = analysis.working_metres_per_unit;
  result.is_object = !analysis.may_be_place;
  result.splats = s.plan.spool.splats();
  result.skipped = s.plan.spool.skipped;
  if (!result.is_object) result.left_out = s.plan.shared.left_out;

  Workspace space;
  Unstitched unstitched;
  Mesh fence;
  for (std::size_t i = 0; i < s.plan.blocks.size(); ++i) {
    std::optional<BlockMesh> block = load<BlockMesh>(s.path_of(i));
    if (!block) s.refuse_unfinished();
    const BlockFigures& figures = block->figures;
    if (i == 0) space.from_stored = figures.from_stored;
    const Transform shift = i == 0 ? Transform{} : space.from_stored * figures.from_stored.inverse();
    block->unstitched.surface.mesh = transformed(std::move(block->unstitched.surface.mesh), shift);
    for (Plane& plane : block->unstitched.planes) plane.point = shift.point(plane.point);
    unstitched.append(std::move(block->unstitched));
    append(fence, transformed(std::move(block->fence), shift));
    result.voxel_m = figures.voxel_m;
    result.tolerance_m = figures.tolerance_m;
    result.thinned_by = figures.thinned_by;
    result.floor_m2 += figures.floor_m2;
    result.sealed_m2 += figures.sealed_m2;
    add(figures.left_out, result.left_out);
  }
  finish(stitched(std::move(unstitched), result.voxel_m, kFlatBandTolerances * result.tolerance_m), fence,
         {s.settings, space, s.stages, result});
  result.stages = s.stages.finish();
  return result;
}

BlockCounts BlockJob::counts() const {
  return {state_->plan.blocks.size(), state_->counts.built, state_->counts.resumed};
}

std::vector<StageTime> BlockJob::stage_times() { return state_->stages.finish(); }

}  // namespace groundwork
