#pragma once

#include <optional>
#include <string>
#include <vector>

#include "groundwork/image/image.h"
#include "groundwork/tiles/neighbourhoods.h"

namespace groundwork::tiles {

// The opposite face that differs in the fewest pixels or voxels.
struct NearMiss {
  TileId tile = 0;
  std::size_t differences = 0;  // 0: the colours match, but the sockets or rules keep the two apart
  Int3 voxel{}, other_voxel{};  // the first that differs, in each tile as it was drawn
  Colour colour = 0, other_colour = 0;
};

struct UnmatchedFace {
  TileId tile = 0;
  int side = 0;
  std::optional<NearMiss> nearest;  // empty if tiles have no looks
};

// What would let a tile be placed.
struct Mend {
  TileId tile = 0;
  int side = 0;
  std::string advice;
};

// Two tiles that may touch, though a person would see a break between them.
struct VisibleSeam {
  TileId tile = 0, other = 0;
  int side = 0;
  float difference = 0;   // the share of the seam that differs
  std::size_t pairs = 1;  // of the same two tiles in any orientation, which this one stands for
};

struct Diagnosis {
  // A face that is unmatched in several orientations is listed for the first.
  std::vector<UnmatchedFace> unmatched;
  // What no world can hold away from its sides, at whatever height, as far as arc consistency can tell.
  std::vector<TileId> unplaceable;
  std::vector<Mend> mends = {};  // one for each tile with an orientation that is unplaceable

  // A top or bottom that nothing matches is no fault: it puts the tile under the sky or on the ground.
  bool has_faults() const;
};

Diagnosis diagnose(const TileSet& set);

// False if no tile can be placed away from a world's sides.
bool can_fill_any_size(const TileSet& set);

// The worst first. Two plain grounds that meet by a rule or a wildcard, such as grass and paving, are not listed.
std::vector<VisibleSeam> find_visible_seams(const TileSet& set);

// "#rrggbb", with two more digits if it is translucent, or "empty".
std::string text_of(Colour colour);

// Every oriented tile with its name, its sockets, and its faults in red. Meshes are drawn once each, as are props.
Image draw_contact_sheet(const TileSet& set, const Diagnosis& diagnosis);

// The cells around the tile, each with a blend of its options and their number; in 3D, a panel for each layer.
Image draw_neighbourhood(const TileSet& set, const Neighbourhoods& baked, TileId tile);

}  // namespace groundwork::tiles
