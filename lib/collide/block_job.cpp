// The public way into the pipeline, for scenes in files.
#include "groundwork/collide/blocks.h"
#include "groundwork/core/hash.h"
#include "schedule/pipeline.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace collide;

struct BlockJob::State {
  Pipeline pipeline;
  std::size_t shards;
  const char* needs_one_piece;  // the setting that does, if any

  Pipeline& shared(const Progress& progress) {
    if (needs_one_piece != nullptr) {
      throw Error(ErrorKind::kUsage, std::string(needs_one_piece) + " needs the scene in one piece: use no shards")
          .about({needs_one_piece});
    }
    pipeline.stages().report_to(progress);
    return pipeline;
  }
};

bool is_worth_reading_whole(std::uint64_t max_memory_bytes, const std::vector<fs::path>& inputs,
                            const SplatReadSettings& reading) {
  const std::uint64_t splats = count_splats(inputs, reading), held = splats * kBytesPerSplat;
  return held + kProgramBytes < max_memory_bytes && stays_in_memory(splats, max_memory_bytes - held);
}

BlockJob::BlockJob(std::vector<fs::path> inputs, const SplatReadSettings& reading, CollisionSettings settings,
                   BlockSettings blocks) {
  require_range("the most memory", blocks.max_memory_bytes, kLeastMaxMemoryBytes, 1e18);
  require_range("the number of shards", blocks.shards, 1, 1e5);
  const std::string numbers = std::to_string(reading.level) + " " + std::to_string(static_cast<int>(reading.detail));
  blocks.key = Hasher().add(blocks.key).add(fingerprint(settings)).add(numbers).hex();
  const char* needs_one_piece = settings.start ? "start" : settings.field_path.empty() ? nullptr : "field_path";
  const std::size_t shards = blocks.shards;
  SplatSource source{[inputs, reading] { return count_splats(inputs, reading); },
                     [inputs = std::move(inputs), reading](const SplatStore::AddBatch& add) {
                       return read_splats_in_batches(inputs, reading, add).skipped;
                     }};
  state_.reset(new State{{std::move(source), std::move(settings), std::move(blocks)}, shards, needs_one_piece});
}

BlockJob::~BlockJob() = default;

MergedCollision BlockJob::run(const Progress& progress) { return state_->pipeline.run(progress); }

void BlockJob::plan(const Progress& progress) { state_->shared(progress).plan(true); }

void BlockJob::build(std::size_t shard, const Progress& progress) {
  require_range("the shard", shard + 1.0, 1, state_->shards);
  plan(progress);
  state_->pipeline.build(shard);
}

MergedCollision BlockJob::merge(const Progress& progress) { return state_->shared(progress).merge(); }

BlockCounts BlockJob::counts() const { return state_->pipeline.counts(); }

std::vector<StageTime> BlockJob::stage_times() { return state_->pipeline.stages().times(); }

}  // namespace groundwork
