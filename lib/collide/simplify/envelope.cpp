#include "simplify/envelope.h"

#include <atomic>
#include <bit>

#include "parallel.h"

namespace groundwork::collide {
namespace {

constexpr float kWidestCellEdges = 128;
constexpr double kBitsPerCell = 256;  // so few of them are set that the hashes seldom meet

}  // namespace

Envelope::Envelope(const Simplifiable& surface, float edge_m)
    : cell_m_(edge_m), levels_(surface.mesh.triangles.size()) {
  const Mesh& mesh = surface.mesh;
  std::vector<float> cells(levels_.size());
  parallel_each(levels_.size(), [&](std::size_t t) {
    float reach_m = 0;
    for (const std::uint32_t v : mesh.triangles[t])
      reach_m += kEnvelopeTolerances * surface.quadrics[v].tolerance_m() / 3;
    levels_[t] = std::bit_width(static_cast<unsigned>(std::min(kWidestCellEdges, reach_m / cell_m_)) / 2);
    cells[t] = length(area_normal(mesh, mesh.triangles[t])) / (2 * side_m(levels_[t]) * side_m(levels_[t]));
  });
  double count = 0;
  for (std::size_t t = 0; t < levels_.size(); ++t) {
    count += cells[t];
    level_count_ = std::max(level_count_, levels_[t] + 1);
  }
  words_.resize(std::bit_ceil(static_cast<std::size_t>(count * kBitsPerCell / 64) + 1));
  parallel_each(levels_.size(), [&](std::size_t t) { mark(mesh, t); });
}

void Envelope::follow(const Mesh& mesh, std::span<const Vec3> before) {
  parallel_each(levels_.size(), [&](std::size_t t) {
    const auto has_moved = [&](std::uint32_t v) {
      return length(mesh.vertices[v] - before[v]) > side_m(levels_[t]) / 4;
    };
    if (std::ranges::any_of(mesh.triangles[t], has_moved)) mark(mesh, t);
  });
}

// A word is a cube of four cells a side, so that neighbours share it.
std::size_t Envelope::bit_of(Coord cell, int level) const {
  const Coord cube = cell >> 2, within = cell & 3;
  const std::uint64_t hash = cube.x * 0x9E3779B97F4A7C15u + cube.y * 0xC2B2AE3D27D4EB4Fu +
                             cube.z * 0x165667B19E3779F9u + level * 0xD6E8FEB86659FD93u;
  return (hash >> 32 & (words_.size() - 1)) << 6 | within.x << 4 | within.y << 2 | within.z;
}

void Envelope::mark(const Mesh& mesh, std::size_t triangle) {
  const int level = levels_[triangle];
  const auto corner = [&](int i) { return mesh.vertices[mesh.triangles[triangle][i]] / side_m(level); };
  const Vec3 start = corner(0), u = corner(1) - start, v = corner(2) - start;
  const int steps = ceil_int(std::max({length(u), length(v), length(u - v), 1.f}));
  const Vec3 u_step = u / steps, v_step = v / steps;
  for (int i = 0; i <= steps; ++i) {
    for (int j = 0; i + j <= steps; ++j) {
      const std::size_t bit = bit_of(floor_int(start + u_step * i + v_step * j), level);
      const std::uint64_t mask = std::uint64_t{1} << bit % 64;
      const std::atomic_ref word(words_[bit / 64]);
      if ((word.load(std::memory_order_relaxed) & mask) == 0) word.fetch_or(mask, std::memory_order_relaxed);
    }
  }
}

bool Envelope::holds(Vec3 point) const {
  point = point / cell_m_;
  for (int level = 0; level < level_count_; ++level, point = point / 2) {
    const Coord low = floor_int(point - all_axes(0.5f));
    for (int i = 0; i < 8; ++i) {
      const std::size_t bit = bit_of(low + Coord{i & 1, i >> 1 & 1, i >> 2}, level);
      if ((words_[bit / 64] >> bit % 64 & 1) != 0) return true;
    }
  }
  return false;
}

}  // namespace groundwork::collide
