#pragma once

#include "field/graded_field.h"
#include "navigation/visibility.h"
#include "surface/resolution.h"
#include "surface/tile.h"

namespace groundwork::collide {

// What all the tiles of a sector go by.
struct TileContext {
  const WorkingFrame& frame;
  const Place& place;
  const Visibility& visibility;
  const Resolution& resolution;
  bool keep_all;
};

struct TileField {
  GradedField field;
  std::vector<Gaussians> by_grade;
};

// The density in the tile and its halo, where it can be seen. Its voxels grow with the distance from the floors.
TileField field_of_tile(const Tile& tile, Gaussians gaussians, const TileContext& context);

// Makes solid what needs no surface: unseen air, and the gaps in what is out of reach. The field is then ready to
// march.
void fill_field(GradedField& field, const TileContext& context);

// About how much surface goes with one span. That of a coarser grade counts for less, as it has fewer voxels.
double fine_area_m2(const Place& place, const Visibility& visibility, std::size_t span);
// The same for all spans.
double fine_area_m2(const Place& place, const Visibility& visibility);

}  // namespace groundwork::collide
