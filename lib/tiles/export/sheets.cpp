// Pictures for the designer: the contact sheet and a neighbourhood.
#include "export/looks.h"
#include "export/scene_picture.h"
#include "groundwork/image/draw.h"
#include "groundwork/tiles/diagnose.h"
#include "set/orientation.h"
#include "set/rasters.h"
#include "solve/rules.h"

namespace groundwork::tiles {
namespace {

constexpr Vec3 kPaper{0.96f, 0.96f, 0.95f}, kWell{0.84f, 0.86f, 0.88f}, kInk{0.12f, 0.13f, 0.15f},
    kRed{0.85f, 0.1f, 0.1f};

Image fitted(const Image& source, int side) {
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

// Meshes are drawn over their cell, so that tiles of one height have one scale.
Image draw_tile(const TileSet& set, std::size_t id, std::size_t variant, int side) {
  const Tile& tile = set.tiles[set.oriented[id].tile];
  const Transform turn = orienting_transform(set, tile, set.oriented[id].orientation);
  Parts parts = tile.dressing ? tile.dressing->parts_with(variant) : Parts{};
  for (Part& part : parts) part.to_tile = turn * part.to_tile;
  return fitted(draw_parts(parts, side, {{}, {set.cell_size_m.x, set.cell_size_m.y, 0}}), side);
}

Image thumbnail(const TileSet& set, const Looks& looks, std::size_t tile, int side) {
  if (is_drawn_by_meshes(set)) return draw_tile(set, tile, 0, side);
  if (set.dimensions == 3) {
    const World one{.size = {1, 1, 1}, .cells = {static_cast<TileId>(tile)}};
    return fitted(draw_isometric(looks, one, isometric_scale(looks.size, 2 * side)), side);
  }
  Image source(looks.size[0], looks.size[1]);
  std::ranges::transform(looks.of_tile[tile].colours, source.pixels.begin(), rgba_of);
  return fitted(source, side);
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

struct Entry {
  Image picture;
  std::string name, remark{};
  std::optional<std::size_t> tile{};  // whose sockets are shown
  bool is_dead = false;
};

std::string faults_of(const TileSet& set, std::size_t tile, bool is_dead) {
  std::string unmatched;
  for (int face = 0; face < 2 * set.dimensions; ++face) {
    if (tiles_in(set, set.neighbours(tile, face)).empty()) unmatched.append(" ").append(kSideNames[face]);
  }
  return !unmatched.empty() ? "no match:" + unmatched : is_dead ? "never placed" : "";
}

std::vector<Entry> entries_of(const TileSet& set, const Diagnosis& diagnosis, int side) {
  const bool has_meshes = is_drawn_by_meshes(set);
  const Looks looks = has_meshes ? Looks{} : looks_of(set);
  std::vector<Entry> entries;
  std::vector<bool> is_shown(set.tiles.size());
  for (std::size_t id = 0; id < set.oriented.size(); ++id) {
    const Tile& tile = set.tiles[set.oriented[id].tile];
    const bool is_dead = std::ranges::binary_search(diagnosis.unplaceable, id);
    const bool is_first = !is_shown[set.oriented[id].tile];
    is_shown[set.oriented[id].tile] = true;
    if (has_meshes && !is_first && !is_dead) continue;
    const std::string faults = faults_of(set, id, is_dead);
    entries.push_back({thumbnail(set, looks, id, side), name_of(set, id),
                       faults.empty() && set.oriented[id].weight == 0 ? "weight 0" : faults, id, is_dead});
    for (std::size_t variant = 1; has_meshes && is_first && tile.dressing && variant < tile.dressing->variants.size();
         ++variant) {
      const std::string& name = tile.dressing->variants[variant].name;
      entries.push_back({draw_tile(set, id, variant, side), name.empty() ? tile.name : name, "variant"});
    }
  }
  for (const auto& prop : set.props)
    entries.push_back({fitted(draw_parts({prop->part}, side), side), prop->name, "prop " + prop->kind});
  return entries;
}

// Equal sockets have one colour, which is a bar along that side of a picture that is seen from above.
void draw_sockets(Image& sheet, const TileSet& set, std::size_t tile, draw::Point corner, int side,
                  std::map<std::string, Vec3>& colours) {
  const int left = static_cast<int>(corner.x), top = static_cast<int>(corner.y);
  for (int face = 0; face < 2 * set.dimensions; ++face) {
    const std::string& socket = set.oriented[tile].sockets[face];
    const float hue = 2.4f * colours.size() + 4.2f;
    const Vec3 colour =
        colours
            .try_emplace(socket, Vec3{0.4f, 0.4f, 0.4f} +
                                     Vec3{std::cos(hue), std::cos(hue - 2.1f), std::cos(hue + 2.1f)} * 0.35f)
            .first->second;
    caption(sheet, left - 10, top + side + 36 + 13 * face, side + 20, kSideNames[face] + (" " + socket), colour);
    if (face >= 4 || (set.dimensions == 3 && !is_drawn_by_meshes(set))) continue;
    const int offset = (face % 2 == 0) != (set.dimensions == 3 && face >= 2) ? -5 : side + 1;
    if (face < 2) draw::fill_rectangle(sheet, left + offset, top, 4, side, colour);
    if (face >= 2) draw::fill_rectangle(sheet, left, top + offset, side, 4, colour);
  }
}

}  // namespace

Image draw_contact_sheet(const TileSet& set, const Diagnosis& diagnosis) {
  const int side = set.oriented.size() > 600 ? 48 : is_drawn_by_meshes(set) ? 160 : 96, gap = 24;
  const std::vector<Entry> entries = entries_of(set, diagnosis, side);
  const int count = static_cast<int>(entries.size());
  const int socket_lines = set.adjacency == Adjacency::kSockets ? 2 * set.dimensions : 0,
            pitch = side + gap + 24 + 13 * socket_lines;
  const int columns = std::min(count, std::max(8, static_cast<int>(std::sqrt(1.5 * count))));
  Image sheet(columns * (side + gap), (count + columns - 1) / columns * pitch + 8, draw::to_rgba(kPaper));
  std::map<std::string, Vec3> colours;
  for (int index = 0; index < count; ++index) {
    const Entry& entry = entries[index];
    const int left = index % columns * (side + gap) + gap / 2, top = index / columns * pitch + gap / 2;
    if (entry.is_dead) draw::fill_rectangle(sheet, left - 8, top - 8, side + 16, side + 16, kRed);
    draw::paste(sheet, entry.picture, left, top);
    caption(sheet, left - 10, top + side + 21, side + 20, entry.name, kInk);
    const int lines = entry.tile ? socket_lines : 0;
    if (lines > 0) draw_sockets(sheet, set, *entry.tile, {1.0f * left, 1.0f * top}, side, colours);
    if (!entry.remark.empty())
      caption(sheet, left - 10, top + side + 36 + 13 * lines, side + 20, entry.remark, entry.is_dead ? kRed : kInk);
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
