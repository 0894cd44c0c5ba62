#include "groundwork/image/decode.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <climits>
#include <cstring>
#include <memory>

#include "groundwork/core/error.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/image/png.h"

namespace groundwork {

Image decode_image(std::string_view bytes, const std::filesystem::path& file) {
  if (is_png(bytes)) return decode_png(bytes, file);
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  int width = 0, height = 0, channels = 0;
  const bool webp = WebPGetInfo(data, size, &width, &height) != 0;
  if (!webp && stbi_info_from_memory(data, size, &width, &height, &channels) == 0) {
    throw Error(ErrorKind::kBadInput, "is not an image of a kind that is read", file);
  }
  if (std::max(width, height) > 16384)
    throw Error(ErrorKind::kBadInput, "the image is over 16,384 pixels a side", file);
  const MemoryWatch memory;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
      webp ? WebPDecodeRGBA(data, size, &width, &height)
           : stbi_load_from_memory(data, size, &width, &height, &channels, 4),
      webp ? WebPFree : stbi_image_free);
  if (!pixels) memory.check();
  if (!pixels) throw Error(ErrorKind::kBadInput, "the image is damaged", file);
  Image image(width, height);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(), image.pixels.size() * sizeof(Rgba));
  return image;
}

}  // namespace groundwork
