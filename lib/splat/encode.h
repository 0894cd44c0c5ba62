// What the writers of the compact formats share.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "decode.h"
#include "groundwork/splat/write.h"

namespace groundwork::splat_io {

inline std::uint8_t to_byte(float value) {
  return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.f, 255.f)));
}

// The formats store logarithms, which a flat disc's 0 does not have.
inline float log_sigma(float sigma) { return std::log(std::max(sigma, 1e-9f)); }

struct SmallestThree {
  Vec3 stored;  // each within ±1/√2
  unsigned largest;
};

// The inverse of from_smallest_three.
inline SmallestThree to_smallest_three(Quat q, QuatOrder order) {
  const std::array parts = order == QuatOrder::kWxyz ? std::array{q.w, q.x, q.y, q.z} : std::array{q.x, q.y, q.z, q.w};
  SmallestThree result{};
  for (unsigned k = 1; k < 4; ++k)
    result.largest = std::abs(parts[k]) > std::abs(parts[result.largest]) ? k : result.largest;
  const float sign = std::copysign(1.f, parts[result.largest]);
  for (unsigned k = 0; k < 3; ++k) result.stored[static_cast<int>(k)] = sign * parts[k + (k >= result.largest ? 1 : 0)];
  return result;
}

// 256 rising values that stand for many.
class Codebook {
 public:
  // `values` must not be empty.
  explicit Codebook(const std::vector<Vec3>& values);

  const ByteTable& entries() const { return entries_; }
  std::uint8_t nearest(float value) const;

 private:
  ByteTable entries_;
};

// Rows of coefficients that stand for the harmonics of all splats.
struct Palette {
  std::vector<Vec3> rows;
  std::vector<std::uint16_t> labels;  // by splat
};

// Of the first `kept` coefficients of each splat.
Palette fit_palette(const Splats& splats, std::size_t kept);

struct NamedBytes {
  std::string name, bytes;
};

// The images of a SOG, then its meta.json. The splats keep their order.
std::vector<NamedBytes> encode_sog(const Splats& splats, const SplatWriteSettings& settings);

// Sentences on what a format could not hold.
using Losses = std::vector<std::string>;

// Of every format.
Losses opacity_losses(const Splats& splats);
Losses sog_losses(const Splats& splats);

Losses write_ply(const std::filesystem::path& path, const Splats& splats, const SplatWriteSettings& settings);
Losses write_spz(const std::filesystem::path& path, const Splats& splats, const SplatWriteSettings& settings);
Losses write_sog(const std::filesystem::path& path, const Splats& splats, const SplatWriteSettings& settings);

}  // namespace groundwork::splat_io
