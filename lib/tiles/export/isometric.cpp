#include "export/looks.h"
#include "set/rasters.h"
#include "solve/regions.h"

namespace groundwork::tiles {
namespace {

// A pixel of a voxel or tile, from where the low corner lands. Depth grows away from the viewer.
struct Dot {
  int x, y;
  float depth;
  Rgba colour;
};

struct Canvas {
  Canvas(Int3 extent, int half_width)
      : image(isometric_size(extent, half_width)[0], isometric_size(extent, half_width)[1], {0, 0, 0, 0}),
        depths(image.pixels.size(), kInfinity),
        half_width(half_width),
        origin_x(half_width * extent[1]) {}

  Dot project(Int3 voxel) const {
    return {half_width * (voxel[0] - voxel[1]),
            -half_width / 2 * (voxel[0] + voxel[1]) - half_width * voxel[2],
            static_cast<float>(voxel[0] + voxel[1] - voxel[2]),
            {}};
  }

  void put(const Dot& at, const Dot& dot) {
    const std::size_t pixel =
        static_cast<std::size_t>(image.height + at.y + dot.y) * image.width + origin_x + at.x + dot.x;
    if (at.depth + dot.depth >= depths[pixel]) return;
    depths[pixel] = at.depth + dot.depth;
    image.pixels[pixel] = dot.colour;
  }

  Image image;
  std::vector<float> depths;
  int half_width, origin_x;
};

Rgba shaded(Rgba colour, float light) {
  const auto scale = [light](std::uint8_t value) { return static_cast<std::uint8_t>(value * light); };
  return {scale(colour.r), scale(colour.g), scale(colour.b)};
}

// The three faces of one voxel. Their light is in the red channel.
std::vector<Dot> voxel_dots(int half_width) {
  std::vector<Dot> dots;
  for (int y = -2 * half_width; y < 0; ++y) {
    for (int x = -half_width; x < half_width; ++x) {
      const float across = std::abs(x + 0.5f) / half_width, up = -(y + 0.5f) / half_width;
      if (up < across / 2 || up > 2 - across / 2) continue;
      const bool top = up > 1 + across / 2;
      const std::uint8_t light = top ? 255 : x < 0 ? 205 : 160;
      dots.push_back({x, y, top ? 2 * up - 3 : 1.5f * across - up, {light}});
    }
  }
  return dots;
}

std::vector<Dot> tile_dots(const Raster& look, int half_width) {
  Canvas canvas(look.size, half_width);
  const std::vector<Dot> faces = voxel_dots(half_width);
  for_each_cell({{}, look.size}, [&](Int3 at) {
    if (look[at] == 0) return;
    for (Dot dot : faces) {
      dot.colour = shaded(rgba_of(look[at]), dot.colour.r / 255.0f);
      canvas.put(canvas.project(at), dot);
    }
  });
  std::vector<Dot> dots;
  for (int y = 0, pixel = 0; y < canvas.image.height; ++y) {
    for (int x = 0; x < canvas.image.width; ++x, ++pixel) {
      if (canvas.depths[pixel] == kInfinity) continue;
      dots.push_back({x - canvas.origin_x, y - canvas.image.height, canvas.depths[pixel], canvas.image.pixels[pixel]});
    }
  }
  return dots;
}

// Darkens what lies behind its surroundings; without that, floors of one colour at different heights look the same.
void shade_hollows(Canvas& canvas) {
  Image& image = canvas.image;
  const int step = canvas.half_width / 2;
  const auto depth_at = [&](int x, int y) {
    return x < 0 || y < 0 || x >= image.width || y >= image.height ? kInfinity
                                                                   : canvas.depths[std::size_t(y) * image.width + x];
  };
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a == 0) continue;
      float hollow = 0;
      for (const auto& [dx, dy] : {std::pair{2, 0}, {0, 2}, {3, 3}, {3, -3}, {7, 0}, {0, 7}}) {
        const float around = (depth_at(x + dx * step, y + dy * step) + depth_at(x - dx * step, y - dy * step)) / 2;
        hollow += std::clamp((depth_at(x, y) - around - 0.1f) / 3, 0.0f, 1.0f);
      }
      image.at(x, y) = shaded(image.at(x, y), 1 - 0.065f * hollow);
    }
  }
}

}  // namespace

int isometric_scale(Int3 extent, int wanted_width) {
  return std::clamp(wanted_width / (extent[0] + extent[1]) / 2 * 2, 2, 16);
}

std::array<std::int64_t, 2> isometric_size(Int3 extent, int half_width) {
  const std::int64_t width = (std::int64_t{extent[0]} + extent[1]) * half_width;
  return {width, width / 2 + std::int64_t{extent[2]} * half_width};
}

Image draw_isometric(const Looks& looks, const World& world, int half_width) {
  Canvas canvas(looks.extent(world.size), half_width);
  std::vector<std::optional<std::vector<Dot>>> sprites(looks.of_tile.size());
  for_each_cell({{}, world.size}, [&](Int3 cell) {
    auto& sprite = sprites[world[cell]];
    if (!sprite) sprite = tile_dots(looks.of_tile[world[cell]], half_width);
    const Dot at = canvas.project({cell[0] * looks.pitch[0], cell[1] * looks.pitch[1], cell[2] * looks.pitch[2]});
    for (const Dot& dot : *sprite) canvas.put(at, dot);
  });
  shade_hollows(canvas);
  return std::move(canvas.image);
}

}  // namespace groundwork::tiles
