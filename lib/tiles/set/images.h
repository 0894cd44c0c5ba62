#pragma once

#include <charconv>

#include "groundwork/core/files.h"
#include "groundwork/image/decode.h"
#include "groundwork/image/png.h"
#include "set/paths.h"
#include "set/rasters.h"

namespace groundwork::tiles {

inline Raster read_picture(const std::filesystem::path& path) {
  const InputFile file(path);
  const bool is_plain = is_png(file.bytes()) || extension_of(path) == ".png";
  return raster_of(is_plain ? decode_png(file.bytes(), path) : decode_image(file.bytes(), path));
}

// Makes the pixels of the colour that `key` spells, such as "#ff00ff", transparent.
inline void clear_colour(Raster& raster, const JsonValue& key) {
  const std::string_view text = std::string_view(key.string()).substr(key.string().starts_with('#') ? 1 : 0);
  Colour rgb = 0;
  const char* end = text.data() + text.size();
  if ((text.size() != 6 && text.size() != 8) || std::from_chars(text.data(), end, rgb, 16).ptr != end)
    key.fail("expected a colour such as \"#ff00ff\"");
  const Colour colour = kOpaque | (rgb >> 16 & 255) | (rgb & 0xff00) | (rgb & 255) << 16;
  std::replace(raster.colours.begin(), raster.colours.end(), colour, Colour{0});
}

}  // namespace groundwork::tiles
