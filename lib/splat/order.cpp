#include "groundwork/splat/order.h"

#include <numeric>
#include "groundwork/core/components.h"

namespace groundwork {
namespace {

constexpr int kBits = 10;  // an axis, and a pass of the radix sort
constexpr std::uint32_t kCells = 1 << kBits;
constexpr std::size_t kCrowd = 16;

constexpr std::array<std::uint32_t, kCells> kSpread = [] {
  std::array<std::uint32_t, kCells> table{};
  for (std::uint32_t cell = 0; cell < kCells; ++cell) {
    for (int bit = 0; bit < kBits; ++bit) table[cell] |= (cell >> bit & 1) << 3 * bit;
  }
  return table;
}();

// By the code in the upper half.
void sort_keys(std::vector<std::uint64_t>& keys) {
  if (keys.size() < 128) return std::sort(keys.begin(), keys.end());
  std::vector<std::uint64_t> sorted(keys.size());
  for (int shift = 32; shift < 32 + 3 * kBits; shift += kBits) {
    std::array<std::uint32_t, kCells> starts{};
    for (const std::uint64_t key : keys) ++starts[key >> shift & (kCells - 1)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0u);
    for (const std::uint64_t key : keys) sorted[starts[key >> shift & (kCells - 1)]++] = key;
    keys.swap(sorted);
  }
}

void sort_along_curve(std::span<const Vec3> points, std::span<std::uint32_t> order) {
  Box box;
  for (const std::uint32_t i : order) box.grow(points[i]);
  const Vec3 size = box.size();
  const float scale = (kCells - 1) / largest(size);
  if (!(scale > 0 && scale < kInfinity)) return;
  std::vector<std::uint64_t> keys(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Vec3 cell = (points[order[i]] - box.min) * scale;
    const auto bits = [&](int axis) { return kSpread[static_cast<int>(cell[axis])] << axis; };
    keys[i] = std::uint64_t{bits(0) | bits(1) | bits(2)} << 32 | order[i];
  }
  sort_keys(keys);
  for (std::size_t first = 0, i = 0; i < order.size(); ++i) {
    order[i] = static_cast<std::uint32_t>(keys[i]);
    if (i + 1 < order.size() && keys[i + 1] >> 32 == keys[i] >> 32) continue;
    if (i + 1 - first > kCrowd) sort_along_curve(points, order.subspan(first, i + 1 - first));
    first = i + 1;
  }
}

}  // namespace

std::vector<std::uint32_t> morton_order(std::span<const Vec3> points) {
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() > 1) sort_along_curve(points, order);
  return order;
}

}  // namespace groundwork
