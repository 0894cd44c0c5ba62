// Lists of names, such as "grass,road@1,wall*,!wall_end".
#pragma once

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

// A star in the pattern stands for any text.
bool matches(std::string_view pattern, std::string_view name);

// Between the commas, without the spaces around them.
std::vector<std::string_view> entries_in(std::string_view list);

// For names that are not tiles'. An entry may also be the `kind` of the thing.
bool list_holds(std::string_view list, std::string_view name, std::string_view kind = {});

// As select_tiles, but indices into TileSet::tiles, so it works before they are oriented. The result may be empty.
std::vector<int> select_whole_tiles(const TileSet& set, std::string_view list);

// Splits "road@1" into "road" and 1. The orientation is -1 if the text doesn't end in one.
std::pair<std::string_view, int> split_orientation(std::string_view text);

}  // namespace groundwork::tiles
