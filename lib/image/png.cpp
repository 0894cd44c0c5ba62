#include "groundwork/image/png.h"

#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

static_assert(sizeof(Rgba) == 4);
constexpr std::uint64_t kMaxPixels = 16384 * 16384;
constexpr std::uint64_t kMaxPixelsPerByte = 8 * 1032;  // one bit a pixel, at deflate's best ratio

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Context new_context(int flags) {
  Context context(spng_ctx_new(flags), &spng_ctx_free);
  if (!context) throw std::bad_alloc();
  return context;
}

void check_encoding(int status) {
  if (status == SPNG_EMEM || status == SPNG_EZLIB_INIT) throw std::bad_alloc();
  if (status != 0) throw Error(ErrorKind::kResource, std::string("cannot encode a PNG: ") + spng_strerror(status));
}

Context new_encoder(int width, int height, bool opaque) {
  spng_ihdr header{};
  header.width = width;
  header.height = height;
  header.bit_depth = 8;
  header.color_type = opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
  Context context = new_context(SPNG_CTX_ENCODER);
  check_encoding(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
  check_encoding(spng_set_ihdr(context.get(), &header));
  return context;
}

std::string encoded_bytes(const Context& context) {
  std::size_t size = 0;
  int status = 0;
  const std::unique_ptr<void, decltype(&std::free)> buffer(spng_get_png_buffer(context.get(), &size, &status),
                                                           &std::free);
  check_encoding(status);
  return {static_cast<const char*>(buffer.get()), size};
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

Image decode_png(std::string_view bytes, const std::filesystem::path& file) {
  if (!is_png(bytes)) throw Error(ErrorKind::kBadInput, "is not a PNG image", file);
  const MemoryWatch memory;
  const auto check = [&](int status) {
    if (status == 0) return;
    memory.check();
    throw Error(ErrorKind::kBadInput, std::string("is a truncated or damaged PNG image: ") + spng_strerror(status),
                file);
  };
  const Context context = new_context(0);
  spng_ihdr header{};
  check(spng_set_chunk_limits(context.get(), 64 << 20, 64 << 20));
  check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
  check(spng_get_ihdr(context.get(), &header));
  const std::uint64_t pixels = std::uint64_t{header.width} * header.height;
  if (pixels > kMaxPixels || pixels > kMaxPixelsPerByte * bytes.size()) {
    const std::string limit = pixels > kMaxPixels ? "the limit of " + with_commas(kMaxPixels) : "its data can hold";
    throw Error(ErrorKind::kBadInput, "claims " + with_commas(pixels) + " pixels, more than " + limit, file);
  }
  Image image(static_cast<int>(header.width), static_cast<int>(header.height));
  check(spng_decode_image(context.get(), image.pixels.data(), pixels * sizeof(Rgba), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  return image;
}

Image read_png(const std::filesystem::path& path) { return decode_png(InputFile(path).bytes(), path); }

std::string encode_png(const Image& image) {
  if (image.pixels.empty()) throw Error(ErrorKind::kUsage, "an image without pixels cannot be a PNG");
  const bool opaque = std::all_of(image.pixels.begin(), image.pixels.end(), [](Rgba pixel) { return pixel.a == 255; });
  std::vector<std::uint8_t> samples;
  samples.reserve(image.pixels.size() * sizeof(Rgba));
  for (const Rgba pixel : image.pixels) {
    for (const std::uint8_t sample : {pixel.r, pixel.g, pixel.b}) samples.push_back(sample);
    if (!opaque) samples.push_back(pixel.a);
  }
  const Context context = new_encoder(image.width, image.height, opaque);
  check_encoding(spng_encode_image(context.get(), samples.data(), samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
  return encoded_bytes(context);
}

void write_png_rows(const std::filesystem::path& path, int width, int height, bool opaque,
                    const std::function<void(int, Rgba*)>& fill_row) {
  const Context context = new_encoder(width, height, opaque);
  check_encoding(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING));
  check_encoding(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));
  check_encoding(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_STRATEGY, 0));
  check_encoding(
      spng_encode_image(context.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
  const std::size_t channels = opaque ? 3 : 4;
  std::vector<Rgba> row(width);
  std::vector<std::uint8_t> samples(channels * width + 1);
  for (int y = 0; y < height; ++y) {
    fill_row(y, row.data());
    for (int x = 0; x < width; ++x) std::memcpy(&samples[channels * x], &row[x], sizeof(Rgba));
    const int status = spng_encode_row(context.get(), samples.data(), channels * width);
    if (status != SPNG_EOI) check_encoding(status);
  }
  write_file(path, encoded_bytes(context));
}

void write_png(const std::filesystem::path& path, const Image& image) { write_file(path, encode_png(image)); }

}  // namespace groundwork
