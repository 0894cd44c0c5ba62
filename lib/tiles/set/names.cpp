#include <algorithm>
#include <bit>

#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/names.h"
#include "set/lists.h"

namespace groundwork::tiles {

bool matches(std::string_view pattern, std::string_view name) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const std::size_t found = name.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return name.ends_with(pattern);
}

namespace {

bool is_tile_name(const TileSet& set, std::string_view text) {
  return std::any_of(set.tiles.begin(), set.tiles.end(), [&](const Tile& tile) { return tile.name == text; });
}

[[noreturn]] void refuse_unknown(const TileSet& set, std::string_view entry) {
  const auto shown = std::span(set.tiles).first(std::min<std::size_t>(set.tiles.size(), 12));
  const std::string known = listed(shown, ", ", [](const Tile& tile) { return quote(tile.name); });
  throw Error(ErrorKind::kUsage,
              "unknown tile " + quote(entry) + "; the set has " + known + (set.tiles.size() > 12 ? " and more" : ""),
              set.file);
}

// By a name, else by a group, else by a pattern.
std::vector<int> tiles_named(const TileSet& set, std::string_view entry) {
  const bool exact = is_tile_name(set, entry);
  if (const auto group = set.groups.find(entry); !exact && group != set.groups.end()) return group->second;
  std::vector<int> found;
  for (std::size_t index = 0; index < set.tiles.size(); ++index) {
    const std::string& name = set.tiles[index].name;
    if (exact ? name == entry : matches(entry, name)) found.push_back(static_cast<int>(index));
  }
  return found;
}

void mark(const TileSet& set, std::string_view entry, bool value, std::vector<bool>& chosen) {
  const bool exact = is_tile_name(set, entry);
  std::pair<std::string_view, int> named{entry, -1};
  std::optional<double> part;
  if (!exact) {
    const std::size_t hash = entry.rfind('#');
    if (hash != std::string_view::npos) part = parse_number(entry.substr(hash + 1));
    named = split_orientation(part ? entry.substr(0, hash) : entry);
  }
  bool any = false;
  for (const int index : tiles_named(set, named.first)) {
    const Tile& tile = set.tiles[index];
    for (int orientation = 0; orientation < 8; ++orientation) {
      const int first = tile.first_oriented[orientation];
      if (first < 0 || (named.second >= 0 && named.second != orientation)) continue;
      for (std::size_t i = 0; i < volume(tile.cells); ++i) {
        if (part && *part != static_cast<double>(i)) continue;
        chosen[first + i] = value;
        any = true;
      }
    }
  }
  if (!any) refuse_unknown(set, entry);
}

}  // namespace

std::vector<std::string_view> entries_in(std::string_view list) {
  std::vector<std::string_view> entries;
  for (std::size_t start = 0; start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    entries.push_back(trimmed(list.substr(start, end - start)));
    start = end + 1;
  }
  return entries;
}

bool list_holds(std::string_view list, std::string_view name, std::string_view kind) {
  bool holds = list.starts_with('!');
  for (std::string_view entry : entries_in(list)) {
    const bool removes = entry.starts_with('!');
    entry.remove_prefix(removes ? 1 : 0);
    if (matches(entry, name) || (!kind.empty() && entry == kind)) holds = !removes;
  }
  return holds || list == name;
}

std::vector<int> select_whole_tiles(const TileSet& set, std::string_view list) {
  if (is_tile_name(set, list)) return tiles_named(set, list);
  std::vector<bool> chosen(set.tiles.size(), list.starts_with('!'));
  for (std::string_view entry : entries_in(list)) {
    const bool removes = entry.starts_with('!');
    entry.remove_prefix(removes ? 1 : 0);
    const std::vector<int> named = tiles_named(set, entry);
    if (named.empty()) refuse_unknown(set, entry);
    for (const int tile : named) chosen[tile] = !removes;
  }
  std::vector<int> tiles;
  for (std::size_t tile = 0; tile < chosen.size(); ++tile) {
    if (chosen[tile]) tiles.push_back(static_cast<int>(tile));
  }
  return tiles;
}

std::pair<std::string_view, int> split_orientation(std::string_view text) {
  if (text.size() < 2 || text[text.size() - 2] != '@' || text.back() < '0' || text.back() > '7') return {text, -1};
  return {text.substr(0, text.size() - 2), text.back() - '0'};
}

std::size_t count_pairs(const TileSet& set, int axis) {
  const std::uint64_t* words = set.neighbours(0, 2 * axis + 1);
  std::size_t pairs = 0;
  for (std::size_t i = 0; i < set.oriented.size() * set.words(); ++i) pairs += std::popcount(words[i]);
  return pairs;
}

std::string name_of(const TileSet& set, std::size_t tile) {
  const OrientedTile& oriented = set.oriented[tile];
  const Tile& source = set.tiles[oriented.tile];
  const int first = source.first_oriented[oriented.orientation];
  const bool turns = std::any_of(source.first_oriented.begin(), source.first_oriented.end(),
                                 [first](int other) { return other >= 0 && other != first; });
  return source.name + (turns ? "@" + std::to_string(oriented.orientation) : "") +
         (volume(source.cells) > 1 ? "#" + std::to_string(oriented.part) : "");
}

std::vector<TileId> select_tiles(const TileSet& set, std::string_view list) {
  const bool one_name = is_tile_name(set, list);
  std::vector<bool> chosen(set.oriented.size(), !one_name && list.starts_with('!'));
  for (const std::string_view entry : one_name ? std::vector{list} : entries_in(list)) {
    const bool removes = entry.starts_with('!') && !is_tile_name(set, entry);
    mark(set, entry.substr(removes ? 1 : 0), !removes, chosen);
  }
  std::vector<TileId> tiles;
  for (std::size_t id = 0; id < chosen.size(); ++id) {
    if (chosen[id]) tiles.push_back(static_cast<TileId>(id));
  }
  if (tiles.empty()) throw Error(ErrorKind::kUsage, quote(list) + " leaves no tile", set.file);
  return tiles;
}

}  // namespace groundwork::tiles
