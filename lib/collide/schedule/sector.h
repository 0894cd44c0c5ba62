// The work on one sector: its survey, and then its tiles.
#pragma once

#include "navigation/visibility.h"
#include "schedule/plan.h"

namespace groundwork::collide {

// Of the frame for a box of the scene, in periods.
inline Coord origin_of(const Box& box, const Lattice& lattice) {
  return floor_int(max(box.min, {}) / static_cast<float>(lattice.period_m()));
}

// What the survey's dense grids take at their peak.
inline double grid_bytes(Vec3 size_m, float cell_m) {
  return kSurveyBytesPerCell * size_m.x * size_m.y * (size_m.z / cell_m + 64) / (cell_m * cell_m);
}

// For a splat's mean and largest scale in the frame: one in how many such splats to take, widened to cover as much as
// all.
using Thinning = std::function<std::uint32_t(Vec3 mean, float scale_m)>;

// The Gaussians that count and may reach into a box of the frame.
Gaussians read_gaussians(const SplatStore& store, const SplatFilter& filter, const WorkingFrame& frame, Box box,
                         const Thinning& thinning = {});

struct SectorSurvey {
  Coord origin;
  WorkingFrame frame;
  Place place;
  Visibility visibility;

  double bytes() const;
};

// The result doesn't depend on the memory budget, which only sets how many splats are read at a time.
std::unique_ptr<SectorSurvey> survey_sector(const SplatStore& store, const Plan& plan, std::uint32_t sector,
                                            const CollisionSettings& settings);

// The part of the frame whose cells belong to the sector, and not to its halo.
Box own_cells(const SectorSurvey& survey, const Plan& plan, std::uint32_t sector);

struct TileLayout {
  std::vector<Tile> tiles;
  std::vector<double> bytes;  // by tile, at its peak
  bool is_cut_to_fit = false;
};

// Neither depends on the number of threads or of shards. A sector with nothing to stand on has no tiles.
TileLayout lay_out_tiles(const SectorSurvey& survey, const Plan& plan, std::uint32_t sector,
                         const CollisionSettings& settings);

// Those that shape a tile, with the patches that seal its floors.
Gaussians gaussians_of(const Tile& tile, const SplatStore& store, const SectorSurvey& survey, const Plan& plan);

}  // namespace groundwork::collide
