#pragma once

#include <filesystem>
#include <string_view>

#include "groundwork/image/image.h"

namespace groundwork {

// PNG, JPEG, WebP, TGA, BMP and the like, told apart by content. `file` is for messages. Throws kBadInput for a
// damaged file, and for one of more than 16,384 pixels a side.
Image decode_image(std::string_view bytes, const std::filesystem::path& file);

}  // namespace groundwork
