// What the readers of every format share.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <numbers>
#include <string>
#include <string_view>

#include "groundwork/containers/bytes.h"
#include "groundwork/core/lists.h"
#include "groundwork/splat/read.h"

namespace groundwork::splat_io {

inline constexpr std::uint64_t kMaxSplats = 250'000'000;
inline constexpr int kMaxShDegree = 4;

[[noreturn]] void refuse(const std::filesystem::path& file, std::string cause, std::string position = {});
void check_count(std::uint64_t count, const std::filesystem::path& file);
// Refuses data that unpacks to far more than any real scene of its size does.
void check_expansion(std::uint64_t packed_bytes, std::uint64_t plain_bytes, const std::filesystem::path& file);
// Refuses a file that is shorter than what its header promises. `what` is such as "1,873 splats".
void check_length(std::uint64_t needed_bytes, std::uint64_t present_bytes, const std::string& what,
                  const std::filesystem::path& file);

// Room for what `detail` asks for, of a file with harmonics of `sh_degree`.
Splats allocate_splats(std::size_t count, SplatDetail detail, int sh_degree);
// The degree that has that many coefficients a channel, or -1.
int sh_degree_of(std::size_t coefficients);

// These run on all threads. If several jobs throw, the first in the list wins, so that errors repeat.
void for_ranges(std::size_t count, const std::function<void(std::size_t begin, std::size_t end)>& body);
void run_jobs(const std::vector<std::function<void()>>& jobs);

template <typename Body>
void for_each_splat(std::size_t count, const Body& body) {
  for_ranges(count, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) body(i);
  });
}

inline std::uint8_t byte_at(const char* bytes) { return static_cast<std::uint8_t>(*bytes); }

float half_to_float(std::uint16_t bits);
inline Vec3 load_halves(const char* bytes) {
  return {half_to_float(load<std::uint16_t>(bytes)), half_to_float(load<std::uint16_t>(bytes + 2)),
          half_to_float(load<std::uint16_t>(bytes + 4))};
}

// What each value of a byte stands for.
using ByteTable = std::array<float, 256>;

template <typename Formula>
ByteTable make_table(const Formula& value_of) {
  ByteTable table;
  for (int byte = 0; byte < 256; ++byte) table[byte] = static_cast<float>(value_of(byte));
  return table;
}

inline Vec3 look_up(const ByteTable& table, const char* bytes) {
  return {table[byte_at(bytes)], table[byte_at(bytes + 1)], table[byte_at(bytes + 2)]};
}

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }
inline Vec3 exp_of(Vec3 v) { return {std::exp(v.x), std::exp(v.y), std::exp(v.z)}; }
inline Vec3 abs_of(Vec3 v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline Vec3 dc_of_colour(Vec3 colour) { return (colour - Vec3{0.5f, 0.5f, 0.5f}) / kShDegree0; }
inline Vec3 lerp(Vec3 low, Vec3 high, Vec3 t) {
  return {low.x + (high.x - low.x) * t.x, low.y + (high.y - low.y) * t.y, low.z + (high.z - low.z) * t.z};
}

// Base colour and opacity as four bytes, as in .splat, .ksplat and LCC records.
inline void set_rgba(Splats& splats, std::size_t i, const char* bytes) {
  splats.opacities[i] = byte_at(bytes + 3) / 255.0f;
  if (splats.dc.empty()) return;
  splats.dc[i] = dc_of_colour({byte_at(bytes) / 255.0f, byte_at(bytes + 1) / 255.0f, byte_at(bytes + 2) / 255.0f});
}

// A record of nothing but zeros is what a cut-short export leaves. Its splat is skipped and counted.
inline void void_if_blank(Splats& splats, std::size_t i, std::string_view record) {
  if (record.find_first_not_of('\0') == std::string_view::npos) splats.opacities[i] = std::nanf("");
}

// A field of `width` bits, as a share from 0 to 1.
inline float unorm(std::uint32_t bits, int shift, int width) {
  const std::uint32_t highest = (1u << width) - 1;
  return static_cast<float>(bits >> shift & highest) / static_cast<float>(highest);
}

// One of the smallest three components of a quaternion, in ten bits.
inline float quat_component(std::uint32_t bits, int shift) {
  return (unorm(bits, shift, 10) - 0.5f) * std::numbers::sqrt2_v<float>;
}

// All zeros are no rotation, but what a cut-short export leaves. They give NaN, so the splat is skipped and counted.
inline Quat unit_quat(Quat q) {
  const double size = std::sqrt(double{q.w} * q.w + double{q.x} * q.x + double{q.y} * q.y + double{q.z} * q.z);
  const double scale = 1 / size;
  return {static_cast<float>(q.w * scale), static_cast<float>(q.x * scale), static_cast<float>(q.y * scale),
          static_cast<float>(q.z * scale)};
}

enum class QuatOrder { kWxyz, kXyzw };

// Restores the component number `largest` (0 to 3) that was left out between the three stored ones.
inline Quat from_smallest_three(Vec3 stored, unsigned largest, QuatOrder order) {
  const float squared = dot(stored, stored);
  // Tables instead of branches: which component is largest is as good as random.
  constexpr std::uint8_t kSources[2][4][4] = {{{3, 0, 1, 2}, {0, 3, 1, 2}, {0, 1, 3, 2}, {0, 1, 2, 3}},
                                              {{2, 3, 0, 1}, {2, 0, 3, 1}, {2, 0, 1, 3}, {3, 0, 1, 2}}};
  const float parts[4] = {stored.x, stored.y, stored.z, std::sqrt(std::max(0.0f, 1 - squared))};
  const std::uint8_t* source = kSources[order == QuatOrder::kXyzw][largest];
  const Quat q{parts[source[0]], parts[source[1]], parts[source[2]], parts[source[3]]};
  return squared > 1 ? unit_quat(q) : q;
}

// Appends splats `first` to `first + count - 1`. The result has the higher degree of harmonics, padded with zeros.
void append_range(Splats& splats, const Splats& other, std::size_t first, std::size_t count);

// Appends all of `other`, without a copy if `splats` is empty.
void append(Splats& splats, Splats other);

// Takes `origin` from the means, for a format whose own are no finer than floats.
Splats about(Origin origin, Splats splats);

// Removes the splats with a NaN or infinite value, and returns how many there were.
std::size_t remove_non_finite(Splats& splats);

}  // namespace groundwork::splat_io
