// Tiled's maps and tile sets. Its XML is read as the JSON that Tiled would have saved.
#pragma once

#include <map>

#include "groundwork/containers/json.h"
#include "groundwork/tiles/grid.h"

namespace groundwork::tiles {

inline constexpr std::uint32_t kTiledFlips = 0xf0000000;

// These throw kBadInput. The document's "type" is "map" or "tileset".
JsonValue read_tiled(const std::filesystem::path& path);
bool is_tiled_json(const std::filesystem::path& path);

// The `count` values of a layer or of one of its chunks, in any encoding and compression.
std::vector<std::uint32_t> read_layer_data(const JsonValue& layer, const JsonValue& data, std::size_t count);

// A map's entry for a tile set, as JSON text with that first number, and with its paths starting at `holder`.
std::string moved_tileset(const JsonValue& entry, std::uint64_t first_gid, const std::filesystem::path& holder);

class TiledTileset {
 public:
  // Where a tile's pixels are.
  struct Source {
    JsonValue image;
    std::optional<Region> part;
    std::optional<JsonValue> colour_key;
  };

  // `json` is a tile set, or a map's entry that refers to one.
  explicit TiledTileset(const JsonValue& json);

  const JsonValue& json() const { return json_; }
  std::optional<JsonValue> details_of(std::uint64_t id) const;
  Source source_of(std::uint64_t id) const;

 private:
  JsonValue json_;
  std::map<std::uint64_t, JsonValue> details_;
  mutable std::int64_t columns_ = 0;
};

inline double number_or(const JsonValue& owner, std::string_view key, double fallback) {
  return owner.has(key) ? owner[key].number() : fallback;
}
inline std::string text_or(const JsonValue& owner, std::string_view key, const std::string& fallback) {
  return owner.has(key) ? owner[key].string() : fallback;
}

}  // namespace groundwork::tiles
