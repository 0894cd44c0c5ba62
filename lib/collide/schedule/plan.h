#pragma once

#include "analyse/splat_filter.h"
#include "groundwork/collide/blocks.h"
#include "navigation/floors.h"
#include "schedule/grid.h"
#include "schedule/spool.h"

namespace groundwork::collide {

// How far around a block the survey looks: past the 4.5 m that full resolution carries along a floor, and the 3.5 m
// that it reaches from there.
inline constexpr int kContextSquares = 8;

struct Block {
  Rect core;
  Box box;                   // what is surveyed, in the upright scene
  std::uint64_t splats = 0;  // in that box, about
  std::uint64_t shard = 0;
};

// All that is decided once for the whole scene.
struct Decisions {
  SceneAnalysis analysis;  // if it may not be a place, there is one block
  SplatFilter filter;
  SharedGrid grid;
  FloorStandard standard;
  float voxel_m = 0, tolerance_m = 0;
  LeftOut left_out;
  std::uint64_t max_memory_bytes = 0, shards = 0;
};

struct Plan {
  Decisions shared;
  SpoolIndex spool;
  std::vector<Block> blocks;

  template <typename Self, typename Visit>
  static void members(Self& plan, Visit& visit) {
    visit(plan.shared, plan.spool.runs, plan.spool.skipped, plan.blocks);
  }
};

// Fills in a plan that has its spool, memory and shards.
void decide(const Spool& spool, const CollisionSettings& settings, Plan& plan);

}  // namespace groundwork::collide
