#include "finish/brinks.h"

#include <map>
#include <numbers>
#include <tuple>

#include "finish/raster.h"
#include "parallel.h"
#include "tuning.h"

namespace groundwork::collide {
namespace {

constexpr int kHaloCells = 3;  // for widening along each axis, and for slopes

// The agent as the flood sees it: a box that fits in its capsule wherever in a cell that stands.
struct Body {
  explicit Body(const Agent& agent)
      : cell_m(std::max(agent.radius_m / kFloodCellsPerRadius, kFinestFloodCellM)),
        rim_cells(agent.radius_m / kFloodCellsPerRadius >= kFinestFloodCellM),
        height_m(std::max(agent.height_m - agent.radius_m, agent.height_m / 2)),
        lift_m(agent.step_height_m + kFloodLiftRadii * agent.radius_m),
        steepest_m(kFloodSlopeMargin * cell_m * std::tan(agent.max_slope_degrees * std::numbers::pi_v<float> / 180)) {}

  float cell_m;
  int rim_cells;  // around its own
  float height_m, lift_m;
  float steepest_m;  // from one cell to the next
};

enum class Ground : std::uint8_t { kNone, kSteep, kFirm };

// Air in one column that the body fits in.
struct Air {
  float floor_m, ceiling_m;
  bool has_ground;  // somewhere below; the back of a ceiling is none, since many engines let a body through it
};

struct Gap {
  float floor_m, ceiling_m;
  Ground ground;
  bool is_queued = false;
  float reach_m = -kInfinity;  // the highest that its feet have been here
};

void add_air_between(std::span<const SolidSpan> spans, const Body& body, std::vector<Air>& airs) {
  float floor_m = -kInfinity;
  bool has_ground = false;
  for (const SolidSpan& span : spans) {
    if (span.bottom_m - floor_m >= body.height_m) airs.push_back({floor_m, span.bottom_m, has_ground});
    floor_m = span.top_m;
    has_ground |= span.top != Facing::kDown;
  }
  airs.push_back({floor_m, kInfinity, has_ground});
}

// Calls add(air) for the air that a cell shares with its neighbours on both sides.
template <typename Add>
void for_shared_air(const Columns<Air>& airs, Coord cell, Coord way, const Body& body, const Add& add) {
  const auto shared = [](const Air& a, const Air& b) {
    return Air{std::max(a.floor_m, b.floor_m), std::min(a.ceiling_m, b.ceiling_m), a.has_ground || b.has_ground};
  };
  const auto fits = [&](const Air& air) { return air.ceiling_m - air.floor_m >= body.height_m; };
  const std::span<const Air> befores = airs[cell - way], afters = airs[cell + way];
  for (const Air& own : airs[cell]) {
    for (const Air& before : befores) {
      const Air both = shared(own, before);
      if (!fits(both)) continue;
      for (const Air& after : afters) {
        if (const Air all = shared(both, after); fits(all)) add(all);
      }
    }
  }
}

// Of a tile and one cell around it. Holes and slits that the body can't pass are closed.
Columns<Gap> gaps_in(const Raster& raster, std::size_t tile, const Body& body) {
  const Columns<SolidSpan> spans = raster.spans(tile);
  const Coord first = raster.first_cell(tile);
  const Columns<Air> own(first, kHaloCells, [&](Coord cell, auto& airs) { add_air_between(spans[cell], body, airs); });
  const Columns<Air> in_row(first, kHaloCells - 1, [&](Coord cell, auto& airs) {
    for_shared_air(own, cell, {body.rim_cells, 0, 0}, body, [&](const Air& air) { airs.push_back(air); });
  });
  const auto add_gaps = [&](Coord cell, auto& gaps) {
    for_shared_air(in_row, cell, {0, body.rim_cells, 0}, body, [&](const Air& air) {
      gaps.push_back({air.floor_m, air.ceiling_m, air.has_ground ? Ground::kFirm : Ground::kNone});
    });
  };
  return {first, kHaloCells - 2, add_gaps};
}

// Ground is steep only if it goes on rising to one side and falling to the other, so ridges and steps are firm.
bool is_steep(const Columns<Gap>& gaps, Coord cell, const Gap& gap, const Body& body) {
  const auto rise_m = [&](Coord way) {
    for (const Gap& other : gaps[cell + way]) {
      if (other.ceiling_m >= gap.floor_m + body.height_m) return other.floor_m - gap.floor_m;
    }
    return kInfinity;
  };
  const auto slope_m = [&](Coord way) {
    const float ahead_m = rise_m(way), behind_m = -rise_m(way * -1);
    return std::max({0.f, std::min(ahead_m, behind_m), -std::max(ahead_m, behind_m)});
  };
  const Vec3 slope{slope_m(kRasterWays[0]), slope_m(kRasterWays[1]), 0};
  return dot(slope, slope) > body.steepest_m * body.steepest_m;
}

// The body on its way out of a gap, into the next cell.
struct Move {
  Coord from, way;
  float floor_m, reach_m, ceiling_m;
};

// The flood within one tile.
class TileFlood {
 public:
  std::vector<Vec3> starts;
  std::vector<Move> arriving, leaving;
  std::vector<Brink> brinks;

  void run(const Raster& raster, std::size_t tile, const Body& body) {
    first_ = raster.first_cell(tile);
    if (gaps_.empty()) gaps_ = gaps_in(raster, tile, body);
    std::vector<std::pair<Coord, Gap*>> queue;
    const auto enter = [&](Coord cell, Gap& gap, float feet_m) {
      if (gap.reach_m == -kInfinity && is_steep(gaps_, cell, gap, body)) gap.ground = Ground::kSteep;
      const float lift_m = gap.ground == Ground::kFirm ? body.lift_m : 0;
      const float reach_m = std::min(std::max(feet_m, gap.floor_m + lift_m), gap.ceiling_m - body.height_m);
      if (reach_m <= gap.reach_m + body.cell_m / 2) return;
      gap.reach_m = reach_m;
      if (!std::exchange(gap.is_queued, true)) queue.emplace_back(cell, &gap);
    };
    const auto make = [&](const Move& move) {
      const Coord cell = move.from + move.way;
      for (Gap& gap : gaps_[cell]) {
        const float ceiling_m = std::min(move.ceiling_m, gap.ceiling_m);
        const float feet_m = std::min(move.reach_m, ceiling_m - body.height_m);
        if (feet_m < std::max(move.floor_m, gap.floor_m)) continue;
        if (gap.ground == Ground::kNone) {
          brinks.push_back({move.from, move.way, move.floor_m, feet_m, ceiling_m});
        } else {
          enter(cell, gap, feet_m - kGlideSlope * body.cell_m);
        }
      }
    };
    for (const Vec3 start : std::exchange(starts, {})) {
      for (Gap& gap : gaps_[raster.cell_of(start)]) {
        // One who is put down with their head through a low ceiling may be pushed out on top of it.
        const float above_m = gap.floor_m - start.z;
        if (gap.ground != Ground::kNone && above_m > -body.height_m / 2 && above_m < body.height_m + body.lift_m / 2)
          enter(raster.cell_of(start), gap, gap.floor_m);
      }
    }
    for (const Move& move : std::exchange(arriving, {})) make(move);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const auto [cell, gap] = queue[next];
      gap->is_queued = false;
      for (const Coord way : kRasterWays) {
        const Move move{cell, way, gap->floor_m, gap->reach_m, gap->ceiling_m};
        kRasterTile.contains(cell + way - first_) ? make(move) : leaving.push_back(move);
      }
    }
  }

 private:
  Coord first_;
  Columns<Gap> gaps_;
};

// A side is met again whenever the flood gets there higher up.
void keep_highest(std::vector<Brink>& brinks) {
  const auto side = [](const Brink& b) { return std::tuple(b.cell.x, b.cell.y, b.outward.x, b.outward.y, b.low_m); };
  std::ranges::stable_sort(brinks, {}, [&](const Brink& brink) { return std::pair(side(brink), -brink.high_m); });
  brinks.erase(std::unique(brinks.begin(), brinks.end(), [&](auto& a, auto& b) { return side(a) == side(b); }),
               brinks.end());
}

}  // namespace

Brinks find_brinks(const Mesh& mesh, std::span<const Vec3> starts, const Agent& agent) {
  const Body body(agent);
  Brinks brinks{body.cell_m, {}};
  Box area;
  for (const Vec3 start : starts) area.grow(start);
  area = intersection(widened(area, kFarthestFloodM), widened(bounds(mesh), agent.height_m));
  if (area.empty()) return brinks;
  const Raster raster(mesh, area, body.cell_m, kHaloCells);

  // Tiles flood side by side, and hand on what leaves them in a fixed order, so threads don't change the result.
  std::map<std::size_t, TileFlood> tiles;
  for (const Vec3 start : starts) {
    if (const Coord cell = raster.cell_of(start); raster.covers(cell))
      tiles[raster.tile_of(cell)].starts.push_back(start);
  }
  for (;;) {
    std::vector<std::pair<std::size_t, TileFlood*>> wave;
    for (auto& [number, tile] : tiles) {
      if (!tile.starts.empty() || !tile.arriving.empty()) wave.emplace_back(number, &tile);
    }
    if (wave.empty()) break;
    parallel_tasks(wave.size(), [&](std::size_t i) { wave[i].second->run(raster, wave[i].first, body); });
    for (const auto& [number, tile] : wave) {
      for (const Brink& brink : std::exchange(tile->brinks, {})) brinks.all.push_back(brink);
      for (const Move& move : std::exchange(tile->leaving, {})) {
        if (const Coord cell = move.from + move.way; raster.covers(cell)) {
          tiles[raster.tile_of(cell)].arriving.push_back(move);
        } else {
          brinks.all.push_back({move.from, move.way, move.floor_m, move.reach_m, move.ceiling_m});
        }
      }
    }
  }
  keep_highest(brinks.all);
  return brinks;
}

}  // namespace groundwork::collide
