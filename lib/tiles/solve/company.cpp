// Gives each tile the neighbour that a "next to" rule asks for, or replaces it.
#include "groundwork/core/text.h"
#include "solve/constraints.h"
#include "solve/goals.h"

namespace groundwork::tiles {
namespace {

std::vector<Word> mask_where(const TileSet& set, const std::vector<bool>& marks, bool value) {
  std::vector<Word> mask(set.words());
  for (std::size_t tile = 0; tile < marks.size(); ++tile) {
    if (marks[tile] == value) set_bit(mask.data(), tile);
  }
  return mask;
}

}  // namespace

std::optional<Failure> find_company(const TileSet& set, Filler& filler, Editor& editor) {
  const World& world = filler.world();
  Random& random = filler.random();
  for (int round = 0, lonely = 1; lonely > 0; ++round) {
    lonely = 0;
    editor.charge(world.cells.size() / 4 + 1);
    for (std::size_t cell = 0; cell < world.cells.size(); ++cell) {
      const Int3 at = place_of(cell, world.size);
      const Company* company = missing_company(set, world, at);
      if (!company) continue;
      ++lonely;
      if (editor.is_spent()) {
        return Failure{false,
                       at,
                       {world[at]},
                       "at cell " + text_of(at, set.dimensions) + ", " + quote(name_of(set, world[at])) +
                           " could not meet the rule " + quote(company->rule)};
      }
      // The first tries keep the tile, so that the rule doesn't just make it rare.
      const auto next = neighbour_in(world, at, static_cast<int>(random.below(4)));
      const bool keeps = next && (round < 4 || random.below(2) == 0);
      const std::vector<Word> own = mask_where(set, company->needs, keeps),
                              other = mask_where(set, company->gives, true);
      const auto narrow = [&](std::size_t index) {
        return index == cell ? own.data() : keeps && index == index_of(*next, world.size) ? other.data() : nullptr;
      };
      const int radius = keeps + static_cast<int>(random.below(1 + std::min(round / 4, 6)));
      editor.try_refill(grown(one_cell(at), radius, world), narrow, [](std::int64_t) { return true; });
    }
  }
  return std::nullopt;
}

}  // namespace groundwork::tiles
