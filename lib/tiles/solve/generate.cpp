#include "groundwork/tiles/generate.h"

#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "pieces/dressing.h"
#include "solve/constraints.h"
#include "solve/goals.h"
#include "solve/layout.h"

namespace groundwork::tiles {
namespace {

void validate(const TileSet& set, const GenerateSettings& settings) {
  require(settings.effort >= 0.001 && settings.effort <= 1e6, "the effort is out of range");
  const Neighbourhoods* baked = settings.neighbourhoods;
  if (baked && (baked->tables.empty() || baked->tables[0].tiles != set.oriented.size())) {
    throw Error(ErrorKind::kUsage, "the neighbourhoods are those of another set", set.file);
  }
  validate_tiles(set, settings.constraints);
  if (settings.constraints.connected) walkable_sides(set, settings.constraints);
}

Problem problem_of(const TileSet& set, const World& shape, const GenerateSettings& settings) {
  Problem problem{shape.size, shape.wrap, settings.seed, pins_in(set, settings.constraints, shape)};
  problem.endless = shape.chunk.has_value();
  for (const Count& count : settings.constraints.counts) {
    if (count.most == 0) problem.banned.insert(problem.banned.end(), count.tiles.begin(), count.tiles.end());
  }
  return problem;
}

// The solver's word is not taken for it.
Generated checked(const TileSet& set, Generated result, const Constraints& constraints) {
  if (result.failure) return result;
  const Verdict verdict = verify(set, result.world, constraints);
  if (verdict.valid()) return result;
  result.world.cells.clear();
  result.failure = Failure{false, verdict.faults[0].cell.value_or(Int3{}), {}, verdict.faults[0].what};
  return result;
}

Generated finish(const TileSet& set, Filler& filler, std::optional<Failure> failure, const GenerateSettings& settings) {
  const Constraints& constraints = settings.constraints;
  const bool needs_company = set.rules && !set.rules->companies.empty();
  if (!failure && (!constraints.counts.empty() || constraints.connected || needs_company)) {
    Editor editor(set, filler, constraints.counts, settings.effort);
    if (needs_company) failure = find_company(set, filler, editor);
    if (!failure) failure = meet_counts(set, filler, editor, constraints.counts);
    if (!failure && constraints.connected) failure = connect(set, filler, editor, walkable_sides(set, constraints));
  }
  return filler.finish(std::move(failure));
}

// Fills the region of a valid world anew. Where a fresh fill is too hard, the old tiles are stirred instead, window
// by window, which cannot fail. Only pins that the old tiles break can make this fail.
Generated redo(const TileSet& set, const World& from, const Region& region, Problem problem,
               const GenerateSettings& settings) {
  problem.kept = from.cells;
  for_each_cell(region, [&](Int3 at) { problem.kept[index_of(at, from.size)] = kNoTile; });
  const auto filler = make_filler(set, std::move(problem));
  filler->world().chunk = from.chunk;
  std::optional<Failure> failure = filler->fill(settings);
  if (failure && !failure->proven_impossible && !filler->adopt(from.cells)) {
    filler->stir(region);
    const World& world = filler->world();
    bool obeys = verify(set, world).bad_pairs == 0;
    for (std::size_t cell = 0; cell < world.cells.size(); ++cell)
      obeys &= has_bit(filler->options(cell), world.cells[cell]);
    if (obeys) failure.reset();
  }
  return finish(set, *filler, std::move(failure), settings);
}

// An endless world has three layers. The base repeats. Over it lie corner pieces, one centred on each corner of a
// chunk, that keep their rim from the base. Over those lie the chunks, which keep their rim from the corner pieces.
// Every layer is valid whatever is done inside those rims, and the seams between chunks don't repeat.
class Chunker {
 public:
  Chunker(const TileSet& set, const GenerateSettings& settings) : set_(set), settings_(settings), size_(settings.size) {
    settings_.effort = std::max(settings.effort * 0.02, 0.001);
    layers_.ground = settings.constraints.ground;
    layers_.sky = settings.constraints.sky;
  }

  Generated make(std::array<int, 2> chunk) {
    if (auto failure = find_base()) return {.world = {}, .failure = std::move(failure)};
    const std::int64_t left = std::int64_t{chunk[0]} * size_[0], top = std::int64_t{chunk[1]} * size_[1];
    const Int3 half{size_[0] / 2, size_[1] / 2, 0};
    World world{.size = size_, .chunk = chunk, .cells = std::vector<TileId>(volume(size_))};
    for (int corner = 0; corner < 4; ++corner) {
      const Int3 low{corner % 2 * size_[0] - half[0], corner / 2 * size_[1] - half[1], 0};
      const World corner_piece = make_corner(left + low[0], top + low[1]);
      for_each_cell(overlap({low, sum(low, size_)}, {{}, size_}),
                    [&](Int3 at) { world.cells[index_of(at, size_)] = corner_piece[difference(at, low)]; });
    }
    Generated result = redo_inside(world, left, top, 2);
    result.world.chunk = chunk;
    if (result.failure) result.failure->proven_impossible = false;  // another rim might have done
    return result;
  }

 private:
  std::optional<Failure> find_base() {
    std::optional<Failure> failure;
    std::vector<Int3> periods;
    for (const int side : {12, 8, 6, 10, 4, 2, 1, 3, 5, 7, 9, 11, 13, 14, 15, 16})
      periods.push_back({side, side, size_[2]});
    for_each_cell({{1, 1, 0}, {9, 9, 1}}, [&](Int3 at) { periods.push_back({at[0], at[1], size_[2]}); });
    for (const Int3 period : periods) {
      const World shape{.size = period, .wrap = {true, true, false}};
      const auto filler = make_filler(set_, {period, shape.wrap, settings_.seed, pins_in(set_, layers_, shape)});
      Generated base = filler->finish(filler->fill(settings_));
      base_ = std::move(base.world);
      if (!base.failure) return std::nullopt;
      if (!failure) failure = std::move(base.failure);
    }
    failure->proven_impossible = false;
    failure->cause = "no periodic base tiling of up to 16 x 16 was found; in that of 12 x 12, " + failure->cause;
    return failure;
  }

  World make_corner(std::int64_t left, std::int64_t top) const {
    World corner_piece{.size = size_, .chunk = std::array{0, 0}};
    const auto in_base = [&](std::int64_t at, int axis) {
      return wrapped(static_cast<int>(at % base_.size[axis]), base_.size[axis]);
    };
    for_each_cell({{}, size_}, [&](Int3 at) {
      corner_piece.cells.push_back(base_[{in_base(left + at[0], 0), in_base(top + at[1], 1), at[2]}]);
    });
    Generated result = redo_inside(corner_piece, left, top, 1);
    return result.failure ? corner_piece : result.world;
  }

  Generated redo_inside(const World& world, std::int64_t left, std::int64_t top, int layer) const {
    const Region inside{{1, 1, 0}, {size_[0] - 1, size_[1] - 1, size_[2]}};
    Problem problem{size_, {}, settings_.seed, pins_in(set_, layers_, world)};
    problem.endless = true;
    for (const std::int64_t part : {left, top, std::int64_t{layer}}) problem.seed = Random(problem.seed).next() + part;
    problem.seed = Random(problem.seed).next();
    for (Pin pin : settings_.constraints.pins) {
      for (int* x : {&pin.region.low[0], &pin.region.end[0]}) *x = std::clamp<std::int64_t>(*x - left, 0, size_[0]);
      for (int* y : {&pin.region.low[1], &pin.region.end[1]}) *y = std::clamp<std::int64_t>(*y - top, 0, size_[1]);
      // A corner piece leaves the pins near its rim to the chunk, in whose middle they are.
      const Region core{{size_[0] / 8, size_[1] / 8, 0}, {size_[0] - size_[0] / 8, size_[1] - size_[1] / 8, size_[2]}};
      if (layer == 1) pin.region = overlap(overlap(pin.region, inside), core);
      problem.pins.push_back(std::move(pin));
    }
    return redo(set_, world, inside, std::move(problem), settings_);
  }

  const TileSet& set_;
  GenerateSettings settings_;
  Int3 size_;
  Constraints layers_;
  World base_;
};

// Some tiles only go in pairs, or at an edge, so the last few of a great many can't be edited away. A world that has
// far too many therefore starts again with none of them, and gets those that it needs.
void start_scarce(const TileSet& set, const Problem& problem, const GenerateSettings& settings, Filler& filler) {
  if (settings.constraints.counts.empty()) return;
  const Editor tally(set, filler, settings.constraints.counts, settings.effort);
  Problem scarce = problem;
  for (std::size_t i = 0; i < settings.constraints.counts.size(); ++i) {
    const Count& count = settings.constraints.counts[i];
    if (tally.found(i) > 64 && tally.found(i) / 16 > count.most)
      scarce.banned.insert(scarce.banned.end(), count.tiles.begin(), count.tiles.end());
  }
  if (scarce.banned.size() == problem.banned.size()) return;
  const auto without = make_filler(set, std::move(scarce));
  if (!without->fill(settings)) filler.world().cells = std::move(without->world().cells);
}

// `plan` holds further pins, which the result is not checked against.
Generated fill_world(const TileSet& set, const GenerateSettings& settings, const std::vector<Pin>& plan) {
  Problem problem = problem_of(set, {.size = settings.size, .wrap = settings.wrap}, settings);
  problem.pins.insert(problem.pins.end(), plan.begin(), plan.end());
  auto filler = make_filler(set, problem);
  std::optional<Failure> failure = filler->fill(settings);
  if (!failure) start_scarce(set, problem, settings, *filler);
  std::vector<Pin> paths;
  if (!failure && settings.constraints.connected && plan.empty()) {
    paths = paths_between_forced(set, *filler, walkable_sides(set, settings.constraints));
  }
  GenerateSettings first_try = settings;
  if (!paths.empty()) first_try.effort /= 10;
  Generated result = finish(set, *filler, std::move(failure), first_try);
  if (result.failure && !result.failure->proven_impossible && !paths.empty()) {
    // Local changes could not join what the constraints force, so lay the paths first and build around them.
    problem.pins.insert(problem.pins.end(), paths.begin(), paths.end());
    filler = make_filler(set, std::move(problem));
    Generated second = finish(set, *filler, filler->fill(settings), settings);
    if (!second.failure) result = std::move(second);
    result.fell_back = true;
  }
  return result;
}

// Empty if no layout agrees with the constraints.
std::optional<Generated> fill_layout(const TileSet& set, GenerateSettings settings) {
  constexpr int kMostPlans = 400, kMostFills = 12;
  const World shape{.size = settings.size};
  const std::vector<Pin> pins = pins_in(set, settings.constraints, shape);
  settings.effort = std::max(settings.effort / kMostFills, 0.001);
  Random random(settings.seed);
  for (int plans = 0, fills = 0; plans < kMostPlans && fills < kMostFills; ++plans) {
    const auto plan = plan_layout(set, *set.rules->layout, shape.size, pins, random);
    if (!plan) continue;
    ++fills;
    Generated result = fill_world(set, settings, *plan);
    if (!result.failure) return result;
  }
  return std::nullopt;
}

GenerateSettings with_rules(const TileSet& set, const World& shape, GenerateSettings settings) {
  settings.constraints = with_rules(set, shape, std::move(settings.constraints));
  validate(set, settings);
  return settings;
}

bool has_layout(const TileSet& set) { return set.rules && set.rules->layout; }

Generated seeded(const TileSet& set, Generated result, std::uint64_t seed) {
  if (varies_by_seed(set)) result.world.seed = seed;
  return result;
}

}  // namespace

Generated generate(const TileSet& set, const GenerateSettings& settings) {
  validate_size(set, settings.size, settings.wrap);
  const GenerateSettings ruled = with_rules(set, {.size = settings.size, .wrap = settings.wrap}, settings);
  std::optional<Generated> result;
  if (has_layout(set) && settings.wrap == Wrap{} && settings.size[2] == 1) result = fill_layout(set, ruled);
  if (!result) {
    result = fill_world(set, ruled, {});
    result->dropped_layout = has_layout(set);
  }
  return seeded(set, checked(set, std::move(*result), settings.constraints), settings.seed);
}

Generated regenerate(const TileSet& set, const World& from, const Region& region, const GenerateSettings& settings) {
  validate_world(set, from);
  const GenerateSettings ruled = with_rules(set, from, settings);
  validate_region(set, region, from.size);
  Generated result = redo(set, from, region, problem_of(set, from, ruled), ruled);
  result.dropped_layout = has_layout(set);
  return seeded(set, checked(set, std::move(result), settings.constraints), from.seed);
}

Generated generate_chunk(const TileSet& set, std::array<int, 2> chunk, const GenerateSettings& settings) {
  validate(set, settings);
  validate_size(set, settings.size, settings.wrap);
  const Constraints& constraints = settings.constraints;
  require(constraints.counts.empty() && !constraints.connected,
          "counts and connectivity concern a whole world, so a chunk cannot have them");
  require(constraints.border.empty() && settings.wrap == Wrap{},
          "an endless world has no border and does not wrap around");
  for (const Pin& pin : constraints.pins) {
    validate_region(set, {{0, 0, pin.region.low[2]}, {1, 1, pin.region.end[2]}}, settings.size);
  }
  Generated result = Chunker(set, settings).make(chunk);
  result.dropped_layout = has_layout(set);
  return seeded(set, checked(set, std::move(result), constraints), settings.seed);
}

}  // namespace groundwork::tiles
