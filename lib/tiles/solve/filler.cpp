#include "solve/filler.h"

#include "groundwork/core/error.h"
#include "groundwork/core/names.h"
#include "set/rasters.h"
#include "solve/live.h"
#include "solve/scan.h"

namespace groundwork::tiles {
namespace {

constexpr std::size_t kMostOptionBytes = std::size_t{2} << 30;
constexpr std::size_t kMostCellsToExhaust = 1 << 16;

template <int W>
class FillerOf final : public Filler {
 public:
  FillerOf(const TileSet& set, Problem problem)
      : set_(set), problem_(std::move(problem)), board_(set, problem_.size, problem_.wrap, problem_.seed) {}

  std::optional<Failure> fill(const GenerateSettings& settings) override {
    if (auto failure = find_base()) return failure;
    board_.world.cells.assign(cells(), kNoTile);
    const auto limit = [&](double share) {
      return board_.work() + static_cast<std::uint64_t>(settings.effort * share * (2e7 + 500.0 * cells()));
    };
    const bool scans = settings.neighbourhoods && settings.order == Order::kScanline;
    if (!scans) require_room();
    if (scans ? Scan<W>(board_, *settings.neighbourhoods).fill(settings.effort)
              : fill_live(board_, settings.order, limit(0.5))) {
      return std::nullopt;
    }
    fell_back_ = true;

    // If a small part cannot be filled whatever surrounds it, neither can the world.
    const Int3 trouble = board_.conflict_place();
    for (const int radius : {2, 4}) {
      const Region part = grown(one_cell(trouble), radius, board_.world);
      if (exhaust(part, 2000, limit(0.02)) == Outcome::kExhausted) return conflict(true);
    }
    if (!has_room()) return conflict(false);
    const Region all{{}, problem_.size};
    for (const double share : {0.03, 1.0}) {
      if (cells() <= kMostCellsToExhaust) {
        const Outcome outcome = exhaust(all, share < 1 ? 200 : UINT64_MAX, limit(share));
        if (outcome == Outcome::kExhausted) return conflict(true);
        if (outcome == Outcome::kFilled) {
          board_.take_wave();
          return std::nullopt;
        }
      }
      for (const Order order : {Order::kScanline, Order::kFewestOptions}) {
        if (fill_live(board_, order, limit(share))) return std::nullopt;
      }
      // Some sets carry things far that must meet again, such as the heights of cliffs. A plain world has none of
      // them, and stirring it adds only those that close.
      for (const int tile : plain_tiles()) {
        if (!fill_live(board_, Order::kScanline, limit(share / 4), tile)) continue;
        stir(all);
        return std::nullopt;
      }
    }
    return conflict(false);
  }

  std::optional<Failure> adopt(const std::vector<TileId>& cells) override {
    board_.world.cells = cells;
    return find_base();
  }

  bool refill(const Region& region, const Narrowing& narrow) override {
    const Order order = board_.random.below(2) == 0 ? Order::kScanline : Order::kFewestOptions;
    return board_.open_window(region, 1, order, SIZE_MAX, narrow) && board_.fill_window(30);
  }

  void stir(const Region& region) override {
    for (const int radius : {3, 6, 4, 8, 2}) {
      for_each_cell(region, [&](Int3 at) {
        const Int3 offset = difference(at, region.low);
        if (offset[0] % radius != 0 || offset[1] % radius != 0 || offset[2] % radius != 0) return;
        const Region window = grown(one_cell(at), radius, board_.world);
        refill(region.size() == problem_.size ? window : overlap(window, region), {});
      });
    }
  }

  const Word* options(std::size_t cell) const override { return board_.base_of(cell); }
  std::uint64_t work() const override { return board_.work(); }
  World& world() override { return board_.world; }
  Random& random() override { return board_.random; }

  Generated finish(std::optional<Failure> failure) override {
    if (failure) board_.world.cells.clear();
    return {std::move(board_.world), std::move(failure), board_.repairs, fell_back_};
  }

 private:
  std::size_t cells() const { return volume(problem_.size); }
  bool has_room() const { return cells() * (set_.words() * sizeof(Word) + 16) <= kMostOptionBytes; }
  void require_room() const {
    if (has_room()) return;
    throw Error(ErrorKind::kResource,
                "keeping the options of " + with_commas(cells()) + " cells would take over 2 GB; " +
                    "use a smaller size, or chunks",
                set_.file);
  }

  // Up to three tiles that fit themselves sideways, those that the most cells allow first.
  std::vector<int> plain_tiles() const {
    std::vector<std::pair<std::size_t, int>> found;
    for (std::size_t tile = 0; tile < set_.oriented.size(); ++tile) {
      if (!set_.fits(tile, 1, tile) || !set_.fits(tile, 3, tile)) continue;
      std::size_t barred = 0;
      for (std::size_t cell = 0; cell < cells(); ++cell) barred += !has_bit(board_.base_of(cell), tile);
      if (barred < cells()) found.emplace_back(barred, tile);
    }
    std::sort(found.begin(), found.end());
    std::vector<int> tiles;
    for (std::size_t i = 0; i < std::min<std::size_t>(found.size(), 3); ++i) tiles.push_back(found[i].second);
    return tiles;
  }

  Outcome exhaust(const Region& region, std::uint64_t backtracks, std::uint64_t work) {
    board_.open_base(region, Order::kFewestOptions);
    return search(board_.rules, board_.wave, board_.agenda, board_.random, {.backtracks = backtracks, .work = work});
  }

  Failure conflict(bool proven) const {
    Failure failure{proven, board_.conflict_place(), tiles_in(set_, board_.wave.conflict().own.data()), ""};
    const std::vector<TileId> others = tiles_in(set_, board_.wave.conflict().neighbour.data());
    failure.cause = "at cell " + text_of(failure.cell, set_.dimensions) + ", nothing that is left (" +
                    list_of(set_, failure.tiles) + ") fits what its neighbour can be (" + list_of(set_, others) + ")";
    for (const TileId tile : others) {
      if (!has_bit(board_.wave.conflict().own.data(), tile)) failure.tiles.push_back(tile);
    }
    return failure;
  }

  // The problem's pins, and those that keep tiles of several cells from being cut off at the edge.
  std::vector<Pin> all_pins() const {
    std::vector<Pin> pins = problem_.pins;
    for (int side = problem_.endless ? 4 : 0; side < 6; ++side) {
      Pin pin{face_region(problem_.size, side), {}};
      for (std::size_t tile = 0; tile < set_.oriented.size(); ++tile) {
        if (!(set_.oriented[tile].inner_sides >> side & 1)) pin.tiles.push_back(static_cast<TileId>(tile));
      }
      if (!problem_.wrap[side / 2] && pin.tiles.size() < set_.oriented.size()) pins.push_back(pin);
    }
    return pins;
  }

  bool supports_itself(const std::vector<Word>& tiles) const {
    std::vector<Word> support(tiles.size());
    for (int side = 0; side < 6; ++side) {
      if (problem_.size[side / 2] == 1 && !problem_.wrap[side / 2]) continue;
      board_.rules.support(tiles.data(), side, support.data());
      board_.rules.intersect(support.data(), tiles.data());
      if (support != tiles) return false;
    }
    return !board_.rules.is_empty(tiles.data());
  }

  std::optional<Failure> find_base() {
    const Rules<W>& rules = board_.rules;
    Wave<W>& wave = board_.wave;
    // A tile of weight 0 takes only cells that are pinned to nothing else. Its other parts follow from that one.
    std::vector<Word> permitted(set_.words()), weighted(set_.words());
    for (std::size_t tile = 0; tile < set_.oriented.size(); ++tile) {
      set_bit(permitted.data(), tile);
      if (set_.oriented[tile].weight > 0) set_bit(weighted.data(), tile);
    }
    for (const TileId tile : problem_.banned) clear_bit(permitted.data(), tile);
    rules.intersect(weighted.data(), permitted.data());
    const std::vector<Pin> pins = all_pins();
    if (pins.empty() && problem_.kept.empty() && supports_itself(weighted)) {
      board_.base = weighted;
      return std::nullopt;
    }

    require_room();
    board_.window = {{}, problem_.size};
    wave.reset(problem_.size, problem_.wrap);
    for (std::size_t cell = 0; cell < cells(); ++cell) rules.copy(weighted.data(), wave.options(cell));
    for (const Pin& pin : problem_.pins) admit_unweighted(pin, permitted);
    for (std::size_t cell = 0; cell < problem_.kept.size(); ++cell) {
      if (problem_.kept[cell] == kNoTile) continue;
      rules.assign_one(wave.options(cell), problem_.kept[cell]);
      rules.intersect(wave.options(cell), permitted.data());
    }
    for (const Pin& pin : pins) {
      if (auto failure = apply(pin)) return failure;
    }
    for (std::size_t cell = 0; cell < cells(); ++cell) {
      wave.touch(static_cast<int>(cell));
      if (!rules.is_empty(wave.options(cell))) continue;
      const Int3 at = place_of(cell, problem_.size);
      return Failure{true, at, problem_.banned,
                     "at cell " + text_of(at, set_.dimensions) + ", weights or counts of 0 leave no tile"};
    }
    if (!wave.template propagate<false>()) return conflict(true);
    board_.base = std::move(wave.all_options());
    board_.base_stride = set_.words();
    return std::nullopt;
  }

  void admit_unweighted(const Pin& pin, const std::vector<Word>& permitted) {
    const auto is_weighted = [&](TileId tile) { return set_.oriented[tile].weight > 0; };
    if (std::any_of(pin.tiles.begin(), pin.tiles.end(), is_weighted)) return;
    for (const TileId tile : pin.tiles) {
      if (!has_bit(permitted.data(), tile)) continue;
      const OrientedTile& oriented = set_.oriented[tile];
      const Int3 parts = oriented_size(set_.tiles[oriented.tile].cells, oriented.orientation);
      for_each_cell({{}, parts}, [&](Int3 part) {
        const Int3 shift = difference(part, place_of(oriented.part, parts));
        for_each_cell(grown({sum(pin.region.low, shift), sum(pin.region.end, shift)}, 0, board_.world), [&](Int3 at) {
          set_bit(board_.wave.options(wrapped_index(at, problem_.size)), tile - oriented.part + index_of(part, parts));
        });
      });
    }
  }

  std::optional<Failure> apply(const Pin& pin) {
    const std::vector<Word> mask = mask_of(set_, pin.tiles);
    std::optional<Failure> failure;
    for_each_cell(pin.region, [&](Int3 at) {
      Word* options = board_.wave.options(index_of(at, problem_.size));
      if (failure || board_.rules.intersect_if_any(options, mask.data())) return;
      failure = Failure{true, at, tiles_in(set_, options), ""};
      failure->cause = "cell " + text_of(at, set_.dimensions) + " must be " + list_of(set_, pin.tiles) +
                       ", but the other constraints leave only " + list_of(set_, failure->tiles);
      failure->tiles.insert(failure->tiles.end(), pin.tiles.begin(), pin.tiles.end());
    });
    return failure;
  }

  const TileSet& set_;
  Problem problem_;
  Board<W> board_;
  bool fell_back_ = false;
};

}  // namespace

std::unique_ptr<Filler> make_filler(const TileSet& set, Problem problem) {
  return with_width(set, [&](auto width) -> std::unique_ptr<Filler> {
    return std::make_unique<FillerOf<decltype(width)::value>>(set, std::move(problem));
  });
}

std::string list_of(const TileSet& set, const std::vector<TileId>& tiles) {
  constexpr std::size_t kShown = 6;
  const auto quoted_name = [&](TileId tile) { return quote(name_of(set, tile)); };
  std::string text = listed(std::span(tiles).first(std::min(tiles.size(), kShown)), ", ", quoted_name);
  if (tiles.size() > kShown) text += " and " + std::to_string(tiles.size() - kShown) + " more";
  return tiles.empty() ? "no tile" : text;
}

}  // namespace groundwork::tiles
