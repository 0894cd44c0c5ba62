// Buffer views with EXT_meshopt_compression.
#pragma once

#include "groundwork/containers/json.h"

namespace groundwork {

inline constexpr const char* kMeshoptExtension = "EXT_meshopt_compression";

// `extension` is the view's. Throws kBadInput.
std::string decode_meshopt(const JsonValue& extension, std::string_view packed);

// `stride` is a multiple of 4, up to 256.
std::string encode_meshopt_attributes(std::string_view bytes, std::size_t stride);
// `stride` is 2 or 4. A triangle may come back starting at another corner.
std::string encode_meshopt_triangles(std::string_view bytes, std::size_t stride);

}  // namespace groundwork
