// What a person sees of a tile from above, and at its sides. Heights are in cell widths.
#pragma once

#include "groundwork/tiles/grid.h"
#include "pieces/piece.h"

namespace groundwork::tiles {

inline constexpr int kReliefSide = 48;
// Two grounds this close in height meet without a step that matters.
inline constexpr float kLevelTolerance = 0.04f;

struct Layer {
  float height = -kInfinity;
  Vec3 colour;

  bool is_empty() const { return height == -kInfinity; }
};

struct Spot {
  Layer floor;  // the lowest surface that faces up, with what is painted on it
  Layer top;
};

// Distances in sRGB. Kits shade one paint by about half of the first, and planks or paving vary by up to the second.
inline constexpr float kColourTolerance = 0.1f, kGrainTolerance = 0.18f;

bool look_alike(const Layer& a, const Layer& b, float colour_tolerance = kColourTolerance);
// The one that looks like most of the others.
Layer usual_of(const std::vector<Layer>& layers);

// Where a wall runs into a side.
struct WallEnd {
  int from = 0, to = 0;  // the first and last spot
  Layer top;
};
bool look_alike(const WallEnd& a, const WallEnd& b);

// The spots along one side, from west to east or from north to south. The first row is at the very edge, on any
// bevel; the second is the one that counts; the third lies behind any trim; and the last lies behind a stop line.
struct Seam {
  std::array<std::array<Spot, kReliefSide>, 4> rows;

  Seam reversed() const;
  // The ground in its middle, and at its first or last corner.
  Layer middle() const;
  Layer corner(int end) const { return rows[1][end == 0 ? 1 : kReliefSide - 2].floor; }
  // One ground from end to end, but for cracks and pebbles.
  bool is_plain() const;
  std::optional<WallEnd> wall() const;
};

// The share of the ground along one that has no like across from it, or nearly so, in the other.
float difference(const Seam& a, const Seam& b);

// The share along which the two have no colour in common at any depth. Painted art needs this, since its mortar lines
// and sprites reach the very edge.
float share_apart(const Seam& a, const Seam& b);

// Row by row from the north-west, as in a picture, and with the sides of a 2D tile.
struct Relief {
  std::vector<Spot> spots = std::vector<Spot>(std::size_t{kReliefSide} * kReliefSide);

  const Spot& at(int x, int y) const { return spots[y * kReliefSide + x]; }
  Seam seam(int side) const;

  template <typename Holds>
  float share(const Holds& holds) const {
    return static_cast<float>(std::count_if(spots.begin(), spots.end(), holds)) / spots.size();
  }
};

// Of the cell of that width and depth around `centre`, whose z counts as height 0.
Relief relief_of(const Surfaces& surfaces, Vec3 centre, float width_m, float depth_m);
// Of pixels, or of voxels, whose y runs north.
Relief relief_of(const Raster& look, int dimensions);

}  // namespace groundwork::tiles
