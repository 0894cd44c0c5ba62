#include <libdeflate.h>

#include <memory>

#include "encode.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/splat/write.h"

namespace groundwork {
using namespace splat_io;
namespace {

// As many as leave room for the furthest mean, up to the usual 12, or up to 20 for a small thing.
int fractional_bits_for(const Splats& splats, const std::filesystem::path& path) {
  float furthest = 0;
  for (const Vec3 mean : splats.means)
    furthest = std::max({furthest, std::abs(mean.x), std::abs(mean.y), std::abs(mean.z)});
  int bits = 12;
  while (bits < 20 && std::ldexp(furthest, bits) < 2048) ++bits;
  while (bits >= 0 && std::ldexp(furthest, bits) > (1 << 23) - 1) --bits;
  if (bits < 0) throw Error(ErrorKind::kUsage, "the splats lie too far from the origin for SPZ; write .ply", path);
  return bits;
}

std::uint32_t packed_rotation(Quat rotation) {
  const SmallestThree three = to_smallest_three(rotation, QuatOrder::kXyzw);
  std::uint32_t bits = three.largest;
  for (int k = 0; k < 3; ++k) {
    const auto size = static_cast<std::uint32_t>(
        std::min(511L, std::lround(std::abs(three.stored[k]) * 511 * std::numbers::sqrt2_v<float>)));
    bits = bits << 10 | (three.stored[k] < 0 ? 512 : 0) | size;
  }
  return bits;
}

std::string gzipped(std::string_view plain) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
      libdeflate_alloc_compressor(6), &libdeflate_free_compressor);
  if (!deflater) throw std::bad_alloc();
  std::string packed(libdeflate_gzip_compress_bound(deflater.get(), plain.size()), 0);
  packed.resize(libdeflate_gzip_compress(deflater.get(), plain.data(), plain.size(), packed.data(), packed.size()));
  return packed;
}

}  // namespace

void write_splat_spz(const std::filesystem::path& path, const Splats& splats) {
  const int fractional_bits = fractional_bits_for(splats, path);
  std::string plain = "NGSP";
  plain.reserve(16 + 20 * splats.size() + 3 * splats.sh.size());
  const auto add = [&](std::uint32_t value, int bytes) {
    for (int k = 0; k < bytes; ++k) plain += static_cast<char>(value >> 8 * k);
  };
  const auto add_scaled = [&](Vec3 v, float scale, float offset) {
    for (int k = 0; k < 3; ++k) add(to_byte(v[k] * scale + offset), 1);
  };
  add(3, 4);
  add(splats.size(), 4);
  add(splats.sh_degree | fractional_bits << 8, 4);
  for (const Vec3 mean : splats.means) {
    for (int k = 0; k < 3; ++k) add(std::lround(std::ldexp(mean[k], fractional_bits)), 3);
  }
  for (const float opacity : splats.opacities) add(to_byte(255 * opacity), 1);
  for (std::size_t i = 0; i < splats.size(); ++i)
    add_scaled(splats.dc.empty() ? Vec3{} : splats.dc[i], 0.15f * 255, 127.5f);
  for (const Vec3 sigma : splats.sigmas)
    add_scaled({log_sigma(sigma.x), log_sigma(sigma.y), log_sigma(sigma.z)}, 16, 160);
  for (const Quat rotation : splats.rotations) add(packed_rotation(rotation), 4);
  for (const Vec3 coefficient : splats.sh) add_scaled(coefficient, 128, 128);
  write_file(path, gzipped(plain));
}

}  // namespace groundwork
