#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "groundwork/image/image.h"

namespace groundwork {

bool is_png(std::string_view bytes);

// Any colour type and depth becomes 8-bit RGBA. `file` is for messages. Throws kBadInput for a damaged file, and for
// one of more than 16,384 x 16,384 pixels.
Image decode_png(std::string_view bytes, const std::filesystem::path& file);
Image read_png(const std::filesystem::path& path);

// RGB if every pixel is opaque, else RGBA. Throws kUsage for an empty image; write_png also throws kResource.
std::string encode_png(const Image& image);
void write_png(const std::filesystem::path& path, const Image& image);

// For a picture too large to hold: `fill_row` is asked for the `width` pixels of each row in turn. It compresses for
// speed, and best where pixels repeat exactly. Throws kResource.
void write_png_rows(const std::filesystem::path& path, int width, int height, bool opaque,
                    const std::function<void(int y, Rgba* row)>& fill_row);

}  // namespace groundwork
