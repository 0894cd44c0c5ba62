// What is decided once for a whole scene, and how its work is parted.
//
// A sector is surveyed in one piece. Its surface is made in tiles, each of them a task. A block is a share of one
// sector's tiles: the work that is saved in one file, and dealt to one shard.
#pragma once

#include "analyse/splat_filter.h"
#include "groundwork/collide/blocks.h"
#include "navigation/spawn.h"
#include "schedule/ground_plan.h"
#include "schedule/splat_store.h"
#include "surface/tile_surface.h"

namespace groundwork::collide {

struct Sector {
  Rect core;
  Box box;            // what is surveyed, in the scene's frame
  double splats = 0;  // in that box, about
  double survey_bytes = 0;
  std::uint32_t blocks = 1;
};

struct Block {
  std::uint32_t sector = 0;
  std::uint32_t share = 0;  // of the sector's blocks, from 0
  std::uint32_t shard = 0;
};

struct Decisions {
  SceneAnalysis analysis;  // if it may not be a place, it has one sector and one block
  SplatFilter filter;
  Transform from_stored;  // to the scene's frame: metres, Z up, and the origin below all that counts
  Lattice lattice;
  std::uint32_t lead_sector = 0;  // its survey sets the standard and the resolution for all
  FloorStandard standard;
  Resolution resolution;
  SpawnCandidates spawns;
  LeftOut left_out;
  std::uint64_t max_memory_bytes = 0, shards = 0, skipped = 0;
  double working_bytes = 0;  // of the budget, what the program and the store leave
  bool is_cut_to_fit = false;
};

struct Plan {
  Decisions shared;
  std::vector<SplatRun> runs;
  std::vector<Square> squares;  // in the scene's frame
  std::vector<Sector> sectors;
  std::vector<Block> blocks;

  template <typename Self, typename Visit>
  static void members(Self& plan, Visit& visit) {
    visit(plan.shared, plan.runs, plan.squares, plan.sectors, plan.blocks);
  }
};

struct SectorSurvey;

// These settings have no meaning for a part of a scene.
inline bool needs_one_sector(const CollisionSettings& settings) {
  return settings.start || !settings.field_path.empty();
}

// Fills in a plan that has its memory and shards. Returns the lead sector's survey, or null for an object.
std::unique_ptr<SectorSurvey> decide(const SplatStore& store, Splats sample, const CollisionSettings& settings,
                                     Stages::Track& track, Plan& plan);

}  // namespace groundwork::collide
