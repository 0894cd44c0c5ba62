#pragma once

#include <map>

#include "mesh/walls.h"

namespace groundwork::lod {

// What a ray that comes square to a wall finds there.
struct Glimpse {
  Vec3 point;  // in the wall's frame
  std::uint32_t face = 0;
  Vec3 colour;
};

// Rectangles that lie just over a wall, and show what was modelled there: panes, frames, sills and doors.
class Decals {
 public:
  // The arguments must outlive this.
  Decals(const Geometry& geometry, const Surface& surface, const Regions& regions)
      : geometry_(geometry), surface_(surface), regions_(regions) {}

  // Makes one for each region of which the glimpses show enough. They are of what the wall is about to lose, or of the
  // wall itself, and each stands for that area.
  void make(const Wall& wall, const Opening& opening, std::span<const Glimpse> glimpses, float area_each);

  // Those that restore most, within that many drawn triangles. Equal openings get as many each, so that rows of
  // windows stay regular.
  std::vector<std::size_t> best(std::size_t most_drawn) const;
  std::size_t drawn(std::span<const std::size_t> chosen) const;
  // Whether most of them still have their wall behind them.
  bool are_backed(std::span<const std::size_t> chosen, const Mesh& walls) const;
  // They follow the walls, which may have moved a little.
  void add_to(Geometry& level, std::span<const std::size_t> chosen, const Mesh& walls) const;

 private:
  struct Decal {
    std::uint32_t region;
    Transform to_wall;
    Box box;  // its z is its height over the wall
    bool is_pane = false;
    float gain = 0;              // area times contrast, if it were the only one at its opening
    std::array<long, 3> kind{};  // the width and height of its opening, and its rank there
  };

  std::vector<Decal> candidates(const Wall& wall, const Opening& opening, std::span<const Glimpse> glimpses) const;
  Primitive card_of(const Decal& decal, const MeshTracer& walls) const;

  const Geometry& geometry_;
  const Surface& surface_;
  const Regions& regions_;
  std::vector<Decal> decals_;
};

}  // namespace groundwork::lod
