#include "generator.h"

#include "machine_memory.h"

namespace groundwork::jobs {
namespace {

BlockSettings block_settings(const GenerateCollision& request, const std::string& key) {
  // Shards must agree, whatever machines they run on.
  const bool is_shared = request.plan_for || request.shard || request.merge;
  return {request.max_memory_bytes.value_or(is_shared ? kDefaultMaxMemoryBytes : default_memory_here()),
          request.shard ? request.shard->count : request.plan_for.value_or(1), request.work_folder, key};
}

std::optional<Generated> in_one_piece(const GenerateCollision& request, std::uint64_t max_memory_bytes, Log& log) {
  const CollisionSettings& settings = request.settings;
  const bool must_be_whole = (settings.start || !settings.field_path.empty()) && !request.max_memory_bytes;
  if (!must_be_whole && !is_worth_reading_whole(max_memory_bytes, request.inputs, reading_of(request)))
    return std::nullopt;
  if (!request.max_memory_bytes && request.on_ample_memory) request.on_ample_memory();
  Stopwatch stopwatch;
  const SplatScene scene = read_splats(request.inputs, reading_of(request));
  const StageTime reading{"read", stopwatch.lap()};
  std::optional<Collision> collision =
      must_be_whole ? generate_collision(scene.splats, settings, log.progress())
                    : generate_collision_within(max_memory_bytes, scene.splats, settings, log.progress());
  if (!collision) return std::nullopt;
  collision->stages.insert(collision->stages.begin(), reading);
  return Generated{{std::move(*collision), scene.splats.size(), scene.skipped}, {}};
}

Generated in_blocks(const GenerateCollision& request, const BlockSettings& blocks, Log& log) {
  if (!request.max_memory_bytes && blocks.max_memory_bytes < kDefaultMaxMemoryBytes) {
    log.warn("this machine has little memory, so the mesh is made within " +
             std::to_string(blocks.max_memory_bytes >> 20) + "M; " + log.name("max_memory_bytes") +
             " gives the same bytes on every machine");
  }
  BlockJob job(request.inputs, reading_of(request), request.settings, blocks);
  if (!request.merge) job.build(0, log.progress());
  Generated result{job.merge(log.progress()), job.counts()};
  if (result.thinned_by > 1) {
    log.warn("an object can't be cut into blocks, so one splat in " + with_commas(result.thinned_by) +
             " was used; a larger " + log.name("max_memory_bytes") + " uses more");
  }
  return result;
}

}  // namespace

Generated generate_mesh(const GenerateCollision& request, const std::string& key, Log& log) {
  Stopwatch stopwatch;
  const BlockSettings blocks = block_settings(request, key);
  if (auto whole = request.merge ? std::nullopt : in_one_piece(request, blocks.max_memory_bytes, log))
    return std::move(*whole);
  const StageTime trying{"estimate", stopwatch.lap()};
  Generated result = in_blocks(request, blocks, log);
  result.stages.insert(result.stages.begin(), trying);
  return result;
}

Generated generate_part(const GenerateCollision& request, const std::string& key, Log& log) {
  BlockJob job(request.inputs, reading_of(request), request.settings, block_settings(request, key));
  if (request.shard) {
    job.build(request.shard->number - 1, log.progress());
  } else {
    job.plan(log.progress());
  }
  Generated result;
  result.blocks = job.counts();
  result.stages = job.stage_times();
  return result;
}

}  // namespace groundwork::jobs
