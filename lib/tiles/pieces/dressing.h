// What stands in a tile: its parts, one of its variants, and props that are scattered by chance.
#pragma once

#include <functional>

#include "groundwork/tiles/world.h"
#include "pieces/piece.h"

namespace groundwork::tiles {

struct Part {
  std::shared_ptr<const Piece> piece;
  Transform to_tile{};  // from the low corner of the tile's box
};
using Parts = std::vector<Part>;

struct Prop {
  std::string name, kind;
  Part part;  // about the point that it stands on
  Box box;
};
using Props = std::vector<std::shared_ptr<const Prop>>;

// At most one of the props.
struct Scatter {
  Props props;
  double chance = 1;
  Vec3 at, area;                        // the middle and the size of the ground that it stays on, if it fits
  std::vector<double> turns_degrees{};  // to choose from; if empty, any
};

struct Variant {
  std::string name;
  double weight = 1;
  Parts parts;
  std::vector<Scatter> scatters;
};

struct Dressing {
  Parts parts;
  std::vector<Variant> variants;
  std::vector<Scatter> scatters;

  // With that variant, if it has any.
  Parts parts_with(std::size_t variant) const;
};

// Anticlockwise about Z, and exact for quarter turns.
Transform turn_by(double degrees);
// Turns it about its own origin, as a door on its hinge.
void swing(PieceNode& node, double degrees);
Mesh mesh_of(const Parts& parts);
Surfaces merged(const Parts& parts, const Transform& transform = {});
// The height at which most of the mesh faces up.
float ground_height(const Mesh& mesh);
// By their names or kinds. Throws kUsage for an entry that matches none.
Props select_props(const TileSet& set, std::string_view list);
// Of all its tiles, variants and props.
Parts all_parts(const TileSet& set);
// Whether any tile has variants or props.
bool varies_by_seed(const TileSet& set);

// One tile in a world.
struct DressedCell {
  Int3 cell{};
  TileId tile = 0;
  std::size_t variant = 0;
  Transform to_world{};  // from the turned tile's box, in Z-up metres
  Parts parts{}, props{};

  Parts all() const;
};

// Visits the cells of an upright world that show something. Tiles without meshes show their voxels, if `with_voxels`.
// A cell's variant and props depend only on the world's seed and the cell's place.
void for_each_dressed_cell(const TileSet& set, const World& world, bool with_voxels,
                           const std::function<void(const DressedCell&)>& visit);

}  // namespace groundwork::tiles
