#pragma once

#include "groundwork/jobs/json_values.h"
#include "groundwork/tiles/tileset.h"

namespace groundwork::jobs {

inline Json json_of(tiles::Int3 at, int dimensions) {
  return dimensions == 2 ? Json::array({at[0], at[1]}) : Json::array({at[0], at[1], at[2]});
}

inline Json names_of(const tiles::TileSet& set, const std::vector<tiles::TileId>& list) {
  Json names = Json::array();
  for (const tiles::TileId tile : list) names.push_back(name_of(set, tile));
  return names;
}

// Adds "dimensions", "tiles", "oriented_tiles" and "pairs", and returns the same in words.
inline std::string describe_set(const tiles::TileSet& set, Json& json) {
  json["dimensions"] = set.dimensions;
  json["tiles"] = set.tiles.size();
  json["oriented_tiles"] = set.oriented.size();
  std::string text =
      with_commas(set.tiles.size()) + " tiles, " + with_commas(set.oriented.size()) + " oriented; pairs:";
  for (int axis = 0; axis < set.dimensions; ++axis) {
    const std::string name(1, "xyz"[axis]);
    json["pairs"][name] = count_pairs(set, axis);
    text += (axis > 0 ? ", " : " ") + with_commas(count_pairs(set, axis)) + " along " + name;
  }
  return text;
}

}  // namespace groundwork::jobs
