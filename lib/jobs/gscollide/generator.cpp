#include "generator.h"

#include "machine_memory.h"

namespace groundwork::jobs {
namespace {

BlockSettings block_settings(const GenerateCollision& request, const std::string& key) {
  // Shards must agree, whatever machines they run on.
  const bool is_shared = request.plan_for || request.shard || request.merge;
  const bool needs_one_piece = request.settings.start || !request.settings.field_path.empty();
  const std::uint64_t usual = is_shared         ? kDefaultMaxMemoryBytes
                              : needs_one_piece ? kNoMaxMemory
                                                : default_memory_here();
  return {request.max_memory_bytes.value_or(usual), request.shard ? request.shard->count : request.plan_for.value_or(1),
          request.work_folder, key};
}

}  // namespace

Generated generate_mesh(const GenerateCollision& request, const SplatReadSettings& reading, const std::string& key,
                        Log& log) {
  const BlockSettings blocks = block_settings(request, key);
  if (request.tune_allocator) {
    request.tune_allocator(!request.max_memory_bytes && !request.merge &&
                           is_worth_reading_whole(blocks.max_memory_bytes / 4, request.inputs, reading));
  }
  BlockJob job(request.inputs, reading, request.settings, blocks);
  Generated result{request.merge ? job.merge(log.progress()) : job.run(log.progress()), job.counts()};
  if (result.is_cut_to_fit && !request.max_memory_bytes && blocks.max_memory_bytes < kDefaultMaxMemoryBytes) {
    log.warn("this machine has little memory, so the mesh is made within " +
             std::to_string(blocks.max_memory_bytes >> 20) + "M; for the same bytes on every machine, add " +
             log.name("max_memory_bytes") + " " + std::to_string(blocks.max_memory_bytes >> 20) + "M");
  }
  if (result.thinned_by > 1) {
    log.warn("an object can't be cut into blocks, so one splat in " + with_commas(result.thinned_by) +
             " was used; to use them all, add " + log.name("max_memory_bytes") + " " +
             std::to_string((blocks.max_memory_bytes >> 20) * result.thinned_by) + "M");
  }
  return result;
}

Generated generate_part(const GenerateCollision& request, const SplatReadSettings& reading, const std::string& key,
                        Log& log) {
  BlockJob job(request.inputs, reading, request.settings, block_settings(request, key));
  if (request.tune_allocator) request.tune_allocator(false);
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
