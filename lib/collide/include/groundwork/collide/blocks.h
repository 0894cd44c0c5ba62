// Collision within a memory budget, and on several machines. A block is a part of the mesh that is saved in a work
// folder, so that a run can be resumed or shared.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "groundwork/collide/generate.h"
#include "groundwork/splat/read.h"

namespace groundwork {

inline constexpr std::uint64_t kLeastMaxMemoryBytes = std::uint64_t{256} << 20;
inline constexpr std::uint64_t kDefaultMaxMemoryBytes = std::uint64_t{4} << 30;
inline constexpr std::uint64_t kNoMaxMemory = std::uint64_t{1} << 50;

// Whether read_splats, and generate_collision_within after it, could stay within that much memory.
bool is_worth_reading_whole(std::uint64_t max_memory_bytes, const std::vector<std::filesystem::path>& inputs,
                            const SplatReadSettings& reading);

// The mesh of generate_collision; or, early on, nothing if that would take more memory, `splats` included, or if the
// scene is over 250 m wide.
std::optional<Collision> generate_collision_within(std::uint64_t max_memory_bytes, const Splats& splats,
                                                   const CollisionSettings& settings = {},
                                                   const Progress& progress = {});

struct BlockSettings {
  std::uint64_t max_memory_bytes = kDefaultMaxMemoryBytes;
  std::size_t shards = 1;        // a place has at least as many blocks; the mesh is the same for any number
  std::filesystem::path folder;  // for the work: 48 bytes a splat, and the finished blocks
  std::string key;               // stands for the inputs' content; work that was done under another is not used
};

struct BlockCounts {
  std::size_t all = 0;                 // 0 if the folder was not needed
  std::size_t built = 0, resumed = 0;  // by this job: made, and found finished
};

struct MergedCollision : Collision {
  std::size_t splats = 0, skipped = 0;  // as SplatScene counts them
  std::size_t thinned_by = 1;           // an object can't be cut into blocks, so only one splat in this many was used
  bool is_cut_to_fit = false;           // a larger budget would give another mesh
};

// Any number of processes may share a folder, and any may be killed at any time. The same inputs and settings give the
// same mesh, whoever builds which block. All steps throw as generate_collision does, and kResource for the folder.
class BlockJob {
 public:
  BlockJob(std::vector<std::filesystem::path> inputs, const SplatReadSettings& reading, CollisionSettings settings,
           BlockSettings blocks);
  ~BlockJob();

  // Plans, builds and merges. It uses the folder only if the splats are too many to hold, or there are several blocks.
  // A start or a field path needs the scene's survey to fit in memory as a whole; the steps below refuse them.
  MergedCollision run(const Progress& progress = {});

  // Reads the scene, decides all that the blocks share, and lays them out; unless the folder has that already.
  void plan(const Progress& progress = {});
  // Plans, and makes the unfinished blocks of one shard, counted from 0.
  void build(std::size_t shard, const Progress& progress = {});
  // Joins the blocks of the folder's plan, for however many shards that was made. Throws kBadInput, and names the
  // shards to run, if any is missing or damaged.
  MergedCollision merge(const Progress& progress = {});

  BlockCounts counts() const;
  // Of all the steps so far.
  std::vector<StageTime> stage_times();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Removes the files of all block jobs from the folder, and the folder if that empties it; but not while a job is alive.
void remove_block_files(const std::filesystem::path& folder);

}  // namespace groundwork
