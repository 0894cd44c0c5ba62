#pragma once

#include <bit>

#include "groundwork/containers/bytes.h"
#include "groundwork/image/image.h"
#include "groundwork/tiles/grid.h"

namespace groundwork::tiles {

inline constexpr Colour kOpaque = 0xff000000;

inline Rgba rgba_of(Colour colour) { return std::bit_cast<Rgba>(colour); }

// All invisible pixels are the same colour.
inline Raster raster_of(const Image& image) {
  Raster raster({image.width, image.height, 1});
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    raster.colours[i] = image.pixels[i].a == 0 ? 0 : std::bit_cast<Colour>(image.pixels[i]);
  }
  return raster;
}

inline Raster cut(const Raster& raster, const Region& region) {
  Raster part;
  part.size = region.size();
  part.colours.reserve(volume(part.size));
  for_each_cell(region, [&](Int3 at) { part.colours.push_back(raster[at]); });
  return part;
}

// The outermost layer on that side.
inline Region face_region(Int3 size, int side) {
  Region region{{}, size};
  if (side % 2 == 0) {
    region.end[side / 2] = 1;
  } else {
    region.low[side / 2] = size[side / 2] - 1;
  }
  return region;
}

}  // namespace groundwork::tiles
