#pragma once

#include "groundwork/tiles/tileset.h"
#include "seams/relief.h"

namespace groundwork::tiles {

// The seams of a set's oriented tiles, on their four upright sides.
class TileSeams {
 public:
  explicit TileSeams(const TileSet& set);

  // Equal seams have one number.
  int number_of(std::size_t tile, int side) const { return numbers_[tile][side]; }
  // The share of the seam at which a person would see a break, if `other` lay on that side of `tile`.
  float break_between(std::size_t tile, int side, std::size_t other) const;
  // Whether both have plain ground there, at one level.
  bool are_level(std::size_t tile, int side, std::size_t other) const;

 private:
  struct Known {
    Seam seam;
    std::optional<WallEnd> wall;
    std::optional<Layer> plain;
  };
  bool is_painted_;  // in pixels or voxels
  std::vector<Known> seams_;
  std::vector<std::array<int, 4>> numbers_;
};

}  // namespace groundwork::tiles
