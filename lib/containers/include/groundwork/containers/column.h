#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace groundwork {

static_assert(std::endian::native == std::endian::little, "the file readers assume a little-endian machine");

enum class ScalarType { kInt8, kUint8, kInt16, kUint16, kInt32, kUint32, kFloat32, kFloat64 };

// Calls `action` with a zero of the C++ type that `type` stands for.
template <typename Action>
constexpr auto with_scalar_type(ScalarType type, Action action) {
  if (type == ScalarType::kFloat32) return action(float{});
  if (type == ScalarType::kUint32) return action(std::uint32_t{});
  if (type == ScalarType::kInt32) return action(std::int32_t{});
  if (type == ScalarType::kUint8) return action(std::uint8_t{});
  if (type == ScalarType::kInt8) return action(std::int8_t{});
  if (type == ScalarType::kUint16) return action(std::uint16_t{});
  if (type == ScalarType::kInt16) return action(std::int16_t{});
  return action(double{});
}

constexpr std::size_t size_of(ScalarType type) {
  return with_scalar_type(type, [](auto zero) { return sizeof zero; });
}

// A view of one number in each row of a table. Rows are not checked: whoever hands out a Column says how many it has.
struct Column {
  const char* data = nullptr;
  std::size_t stride = 0;
  ScalarType type = ScalarType::kFloat32;
  bool big_endian = false;

  // Exact for every type.
  double operator[](std::size_t row) const {
    return with_scalar_type(type, [&](auto zero) { return static_cast<double>(stored<decltype(zero)>(row)); });
  }

  // Converts `count` rows into `out`. Take a few hundred rows of each column in turn, so that they stay in the cache.
  void read(std::size_t first_row, std::size_t count, float* out) const {
    with_scalar_type(type, [&](auto zero) {
      for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<float>(stored<decltype(zero)>(first_row + i));
    });
  }

  // `Scalar` must be the column's own type.
  template <typename Scalar>
  Scalar stored(std::size_t row) const {
    std::array<char, sizeof(Scalar)> bytes;
    std::memcpy(bytes.data(), data + row * stride, sizeof(Scalar));
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Scalar>(bytes);
  }
};

}  // namespace groundwork
