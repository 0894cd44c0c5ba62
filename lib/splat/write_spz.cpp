#include <libdeflate.h>

#include <memory>

#include "encode.h"
#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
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

// A thin axis that is clamped does no harm, so a splat counts by its longest.
Losses range_losses(const Splats& splats, int fractional_bits) {
  const float least_sigma = std::exp(-0.5f / 16 - 10), most_sigma = std::exp(255.5f / 16 - 10);
  const float step = std::ldexp(1.f, -fractional_bits);
  const auto most_of = [](Vec3 v) { return largest(abs_of(v)); };
  std::size_t large = 0, small = 0, moved = 0, colours = 0, harmonics = 0;
  const std::size_t per_splat = splats.sh_per_splat();
  for (std::size_t i = 0; i < splats.size(); ++i) {
    const float sigma = largest(splats.sigmas[i]);
    large += sigma > most_sigma;
    small += sigma < least_sigma;
    moved += sigma < step;
    colours += !splats.dc.empty() && most_of(splats.dc[i]) > 128 / (0.15f * 255);
    const Vec3* first = splats.sh.data() + i * per_splat;
    harmonics += std::any_of(first, first + per_splat, [&](Vec3 v) { return most_of(v) > 1.01f; });
  }
  Losses losses = opacity_losses(splats);
  const auto add = [&](std::size_t count, const std::string& what) {
    if (count > 0)
      losses.push_back("SPZ can't hold " + what + ", as " + with_commas(count) + " splats have, so they are clamped");
  };
  add(large, "scales above 379");
  add(small, "scales below 0.000045");
  add(colours, "base colours outside -0.44 to 1.44");
  add(harmonics, "harmonics outside -1 to 1");
  if (moved > splats.size() / 10) {
    losses.push_back("SPZ can't hold the positions: to reach the furthest splat, it rounds them to steps of " +
                     to_text(step) + ", which is more than the scale of " + with_commas(moved) + " splats");
  }
  return losses;
}

}  // namespace

Losses write_spz(const std::filesystem::path& path, const Splats& splats, const SplatWriteSettings& settings) {
  const int version = settings.spz_version;
  if (version != 2 && version != 3)
    throw Error(ErrorKind::kUsage, "`spz_version` must be 2 or 3").about({"spz_version"});
  const int sh_degree = std::min(splats.sh_degree, version == 2 ? 3 : kMaxShDegree);
  const int fractional_bits = fractional_bits_for(splats, path);
  std::string plain = "NGSP";
  plain.reserve(16 + 20 * splats.size() + 3 * splats.sh.size());
  const auto add = [&](std::uint32_t value, int bytes) {
    for (int k = 0; k < bytes; ++k) plain += static_cast<char>(value >> 8 * k);
  };
  const auto add_scaled = [&](Vec3 v, float scale, float offset) {
    for (int k = 0; k < 3; ++k) add(to_byte(v[k] * scale + offset), 1);
  };
  add(version, 4);
  add(splats.size(), 4);
  add(sh_degree | fractional_bits << 8 | (settings.mode == SplatMode::kAntialiased) << 16, 4);
  for (const Vec3 mean : splats.means) {
    for (int k = 0; k < 3; ++k) add(std::lround(std::ldexp(mean[k], fractional_bits)), 3);
  }
  for (const float opacity : splats.opacities) add(to_byte(255 * opacity), 1);
  for (std::size_t i = 0; i < splats.size(); ++i)
    add_scaled(splats.dc.empty() ? Vec3{} : splats.dc[i], 0.15f * 255, 127.5f);
  for (const Vec3 sigma : splats.sigmas)
    add_scaled({log_sigma(sigma.x), log_sigma(sigma.y), log_sigma(sigma.z)}, 16, 160);
  for (const Quat q : splats.rotations) {
    if (version == 2) add_scaled({q.x, q.y, q.z}, std::copysign(127.5f, q.w), 127.5f);
    if (version == 3) add(packed_rotation(q), 4);
  }
  for (std::size_t i = 0; i < splats.size(); ++i) {
    for (int k = 0; k < sh_degree * (sh_degree + 2); ++k)
      add_scaled(splats.sh[i * splats.sh_per_splat() + k], 128, 128);
  }
  write_file(path, gzipped(plain));

  Losses losses = range_losses(splats, fractional_bits);
  if (sh_degree < splats.sh_degree)
    losses.emplace_back("SPZ 2 holds harmonics up to degree 3, so degree 4 is left out");
  if (settings.mode == SplatMode::k2dgs)
    losses.emplace_back("SPZ has no mark for 2DGS, so its discs are written as flat 3D splats");
  return losses;
}

}  // namespace groundwork::splat_io
