// The one way from splats to collision: plan, build the tiles, and merge them.
#pragma once

#include <atomic>

#include "schedule/folder.h"
#include "schedule/scheduler.h"
#include "schedule/sector.h"

namespace groundwork::collide {

struct SplatSource {
  std::function<std::uint64_t()> count;                          // no fewer than there are
  std::function<std::size_t(const SplatStore::AddBatch&)> read;  // returns how many it skipped
};

// The source for splats that outlive it.
SplatSource source_of(const Splats& splats);

// Throws kUsage for settings out of range.
void validate(const CollisionSettings& settings);

// What the splats of a scene may take of a budget and stay in memory.
inline bool stays_in_memory(std::uint64_t splats, std::uint64_t max_memory_bytes) {
  return splats * sizeof(StoredSplat) <= kStoreShareOfBudget * max_memory_bytes;
}

// The tiles of one block, in the scene's frame.
struct BlockMesh {
  struct Figures {
    Resolution resolution;
    double floor_m2 = 0, sealed_m2 = 0;
    std::size_t floaters = 0, thinned_by = 1;
  } figures;
  Unstitched tiles;
  std::vector<Vec3> standing_places;  // a sample, if a barrier or ramps need one

  template <typename Self, typename Visit>
  static void members(Self& block, Visit& visit) {
    auto& surface = block.tiles.surface;
    visit(block.figures, surface.mesh.vertices, surface.mesh.triangles, surface.quadrics, block.tiles.names,
          block.standing_places);
  }
};

// Each step throws as generate_collision does.
class Pipeline {
 public:
  // Without a folder in `blocks`, all stays in memory. With one, the splats go there if they are too many to hold, and
  // the blocks if there are several. Its key must stand for the source and the settings.
  Pipeline(SplatSource source, CollisionSettings settings, BlockSettings blocks);

  // With `is_shared`, all goes to the folder, where other processes find it. Does nothing if the folder has that.
  void plan(bool is_shared);
  // Makes the unfinished blocks of one shard.
  void build(std::size_t shard);
  MergedCollision merge();
  // All three.
  MergedCollision run(const Progress& progress);

  // These follow plan().
  const Plan& planned() const { return plan_; }
  bool is_cut_to_fit() const;
  // Points on the floors, in stored coordinates.
  std::vector<Vec3> standing_places();

  BlockCounts counts() const { return folder_ ? BlockCounts{plan_.blocks.size(), built_, resumed_} : BlockCounts{}; }
  Stages& stages() { return stages_; }

 private:
  WorkFolder& folder();
  std::filesystem::path path_of(std::size_t block);
  std::shared_ptr<const SectorSurvey> survey(std::uint32_t sector);
  void add_tiles(std::uint32_t sector, const std::vector<std::size_t>& blocks, float share, Scheduler& scheduler);
  BlockMesh build_object();
  void save_field(const SectorSurvey& survey) const;
  void keep(std::size_t block, BlockMesh mesh);
  [[noreturn]] void refuse_unfinished();

  SplatSource source_;
  CollisionSettings settings_;
  BlockSettings blocks_;
  Stages stages_;
  std::optional<WorkFolder> folder_;  // if it is in use
  std::optional<SplatStore> store_;
  Plan plan_;
  std::shared_ptr<const SectorSurvey> lead_;  // from planning, until its tiles take it
  std::vector<BlockMesh> finished_;           // by block, where there is no folder
  std::atomic<std::size_t> built_ = 0;
  std::size_t resumed_ = 0;
  std::atomic<bool> has_tiles_cut_to_fit_ = false;
};

}  // namespace groundwork::collide
