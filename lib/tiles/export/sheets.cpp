// Pictures for the designer: the contact sheet and a neighbourhood.
#include "export/looks.h"
#include "groundwork/image/draw.h"
#include "groundwork/tiles/diagnose.h"
#include "set/rasters.h"
#include "solve/rules.h"

namespace groundwork::tiles {
namespace {

constexpr Vec3 kPaper{0.96f, 0.96f, 0.95f}, kWell{0.84f, 0.86f, 0.88f}, kInk{0.12f, 0.13f, 0.15f},
    kRed{0.85f, 0.1f, 0.1f};

Image thumbnail(const TileSet& set, const Looks& looks, std::size_t tile, int side) {
  Image source(looks.size[0], looks.size[1]);
  if (set.dimensions == 2) {
    std::transform(looks.of_tile[tile].colours.begin(), looks.of_tile[tile].colours.end(), source.pixels.begin(),
                   rgba_of);
  } else {
    const World one{.size = {1, 1, 1}, .cells = {static_cast<TileId>(tile)}};
    source = draw_isometric(looks, one, isometric_scale(looks.size, 2 * side));
  }
  const int longest = std::max(source.width, source.height);
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      Vec3 total;
      for (int sample = 0; sample < 4; ++sample) {
        const int u = (4 * x + 1 + sample % 2 * 2) * longest / (4 * side) - (longest - source.width) / 2;
        const int v = (4 * y + 1 + sample / 2 * 2) * longest / (4 * side) - (longest - source.height) / 2;
        const Rgba pixel =
            u >= 0 && v >= 0 && u < source.width && v < source.height ? source.at(u, v) : Rgba{0, 0, 0, 0};
        total += draw::mix(kWell, Vec3{1.0f * pixel.r, 1.0f * pixel.g, 1.0f * pixel.b} / 255, pixel.a / 255.0f);
      }
      image.at(x, y) = draw::to_rgba(total / 4);
    }
  }
  return image;
}

// Shrinks the text to fit, and at last cuts out its middle.
void caption(Image& image, int left, int baseline, int width, std::string text, Vec3 colour) {
  constexpr float kSmallest = 6.5f;
  if (text.size() > 80) text.erase(40, text.size() - 80);
  while (draw::text_width(text, kSmallest) > width && text.size() > 5) text.replace(text.size() / 2 - 1, 3, "..");
  const float size = std::clamp(width / draw::text_width(text, 1), kSmallest, 9.0f);
  draw::draw_text(image, {left + (width - draw::text_width(text, size)) / 2, 1.0f * baseline}, text, size, colour);
}

Image blend(const std::vector<Image>& thumbnails, const Word* options, int side, int& count) {
  std::vector<Vec3> totals(static_cast<std::size_t>(side) * side);
  for (std::size_t tile = 0; tile < thumbnails.size(); ++tile) {
    if (!has_bit(options, tile)) continue;
    ++count;
    for (std::size_t i = 0; i < totals.size(); ++i) {
      const Rgba pixel = thumbnails[tile].pixels[i];
      totals[i] += Vec3{1.0f * pixel.r, 1.0f * pixel.g, 1.0f * pixel.b};
    }
  }
  Image image(side, side, draw::to_rgba(kRed));
  for (std::size_t i = 0; i < totals.size() && count > 0; ++i)
    image.pixels[i] = draw::to_rgba(totals[i] / (255.0f * count));
  return image;
}

}  // namespace

Image draw_contact_sheet(const TileSet& set, const Diagnosis& diagnosis) {
  const int count = static_cast<int>(set.oriented.size()), side = count > 600 ? 48 : 96, gap = 24;
  const int columns = std::min(count, std::max(8, static_cast<int>(std::sqrt(1.5 * count))));
  Image sheet(columns * (side + gap), (count + columns - 1) / columns * (side + gap + 18) + 8, draw::to_rgba(kPaper));
  const Looks looks = looks_of(set);
  for (int tile = 0; tile < count; ++tile) {
    const int left = tile % columns * (side + gap) + gap / 2, top = tile / columns * (side + gap + 18) + gap / 2;
    const bool dead = std::binary_search(diagnosis.unplaceable.begin(), diagnosis.unplaceable.end(), tile);
    std::string unmatched;
    for (int face = 0; face < 2 * set.dimensions; ++face) {
      const Word* neighbours = set.neighbours(tile, face);
      if (std::count(neighbours, neighbours + set.words(), 0) == static_cast<std::ptrdiff_t>(set.words())) {
        unmatched.append(" ").append(kSideNames[face]);
      }
    }
    if (dead) draw::fill_rectangle(sheet, left - 3, top - 3, side + 6, side + 6, kRed);
    draw::paste(sheet, thumbnail(set, looks, tile, side), left, top);
    caption(sheet, left - 10, top + side + 16, side + 20, name_of(set, tile), kInk);
    if (dead || !unmatched.empty()) {
      caption(sheet, left - 10, top + side + 30, side + 20,
              unmatched.empty() ? "never placed" : "no match:" + unmatched, dead ? kRed : kInk);
    }
  }
  return sheet;
}

Image draw_neighbourhood(const TileSet& set, const Neighbourhoods& baked, TileId tile) {
  // A tile for the ground or the sky has no whole box around it.
  const auto found = std::find_if(baked.tables.begin(), baked.tables.end(),
                                  [tile](const NeighbourhoodTable& table) { return table.allows(tile, {}, tile); });
  const NeighbourhoodTable& table = found == baked.tables.end() ? baked.tables[0] : *found;
  const Int3 cells = table.box.size();
  const int side = baked.radius > 3 ? 40 : 72, pitch = side + 20, margin = 16, heading = 28;
  const int panels_across = std::min(cells[2], 3), panel_width = cells[0] * pitch + margin;
  const int panel_height = cells[1] * pitch + heading;
  Image sheet(margin + panels_across * panel_width, margin + (cells[2] + 2) / 3 * panel_height, draw::to_rgba(kPaper));
  const Looks looks = looks_of(set);
  std::vector<Image> thumbnails;
  for (std::size_t other = 0; other < set.oriented.size(); ++other)
    thumbnails.push_back(thumbnail(set, looks, other, side));
  for_each_cell({{}, cells}, [&](Int3 at) {
    const Int3 offset{at[0] + table.box.low[0], at[1] + table.box.low[1], at[2] + table.box.low[2]};
    const int panel_left = margin + at[2] % 3 * panel_width, panel_top = margin + at[2] / 3 * panel_height;
    if (at[0] == 0 && at[1] == 0) {
      const std::string layer = set.dimensions == 3 ? ", layer " + std::to_string(offset[2]) : "";
      draw::draw_text(sheet, {panel_left + 10.0f, panel_top + 12.0f}, "Options around " + name_of(set, tile) + layer,
                      11, kInk);
    }
    const int left = panel_left + at[0] * pitch + 10;
    const int top = panel_top + heading + (set.dimensions == 3 ? cells[1] - 1 - at[1] : at[1]) * pitch;
    int count = 0;
    if (offset == Int3{}) draw::fill_rectangle(sheet, left - 3, top - 3, side + 6, side + 6, kInk);
    draw::paste(sheet, blend(thumbnails, table.options(offset, tile), side, count), left, top);
    caption(sheet, left, top + side + 14, side, std::to_string(count), kInk);
  });
  return sheet;
}

}  // namespace groundwork::tiles
