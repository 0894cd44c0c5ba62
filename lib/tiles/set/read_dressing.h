// The meshes of a tileset.json: "mesh", "parts", "variants", "scatter" and "props".
#pragma once

#include "groundwork/containers/json.h"
#include "pieces/dressing.h"

namespace groundwork::tiles {

// All throw kBadInput.
class DressingReader {
 public:
  DressingReader(const JsonValue& root, TileSet& set) : root_(root), set_(set) {}

  void read_props();
  // Also gives the tile its mesh.
  Dressing read(const JsonValue& json, Tile& tile);
  // Adds the files and the warnings to the set's.
  void report();

 private:
  Part read_part(const JsonValue& json, Vec3 origin);
  Parts read_parts(const JsonValue& owner, Vec3 origin, Tile& tile);
  std::vector<Scatter> read_scatters(const JsonValue& owner, Vec3 origin) const;

  const JsonValue& root_;
  TileSet& set_;
  PieceReader pieces_;
  // Pieces that were changed or picked out, so that each is made once.
  std::map<std::pair<const void*, std::string>, std::shared_ptr<const Piece>> derived_;
};

}  // namespace groundwork::tiles
