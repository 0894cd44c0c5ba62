// A triangle is cut into columns, and each of those into cells. Every cut vertex is computed from the two ends of a
// whole edge, in a fixed order, so the two polygons that share the edge get the same bits.
#include "cut.h"

#include "bvh.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace chunks {
namespace {

constexpr std::size_t kBatchTriangles = 1 << 16;
constexpr double kMostTrianglesAdded = 50e6;
constexpr std::uint32_t kIsPiece = 1U << 31;

void run(const ForEach& for_each, std::size_t count, const std::function<void(std::size_t)>& work) {
  if (for_each) return for_each(count, work);
  for (std::size_t i = 0; i < count; ++i) work(i);
}

struct Polygon {
  std::array<Vec3, 24> corners;  // each of three slices at most doubles the corners
  int size = 0;

  void add(Vec3 corner) {
    if (size == 0 || corners[size - 1] != corner) corners[size++] = corner;
  }
};

template <int axis>
Vec3 crossing(Vec3 a, Vec3 b, float at) {
  if (a[axis] > b[axis]) std::swap(a, b);
  const double share = (static_cast<double>(at) - a[axis]) / (static_cast<double>(b[axis]) - a[axis]);
  Vec3 point;
  for (int k = 0; k < 3; ++k) point[k] = static_cast<float>(a[k] + share * (static_cast<double>(b[k]) - a[k]));
  point[axis] = at;
  return point;
}

template <int axis>
void slice(const Polygon& polygon, float low, float high, Polygon& inside) {
  inside.size = 0;
  for (int i = 0; i < polygon.size; ++i) {
    const Vec3 a = polygon.corners[i], b = polygon.corners[i + 1 < polygon.size ? i + 1 : 0];
    const float from = a[axis], to = b[axis];
    if (from >= low && from <= high) inside.add(a);
    for (const float at : {from < to ? low : high, from < to ? high : low}) {
      if (std::min(from, to) < at && at < std::max(from, to)) inside.add(crossing<axis>(a, b, at));
    }
  }
}

bool repeats_a_corner(const Corners& c) { return c[0] == c[1] || c[1] == c[2] || c[2] == c[0]; }

double area_of(const Corners& c) { return 0.5 * length(cross(c[1] - c[0], c[2] - c[0])); }

// What becomes of one batch of the mesh's triangles.
struct Batch {
  struct Entry {
    std::uint32_t cell_key;  // row, then column, in 16 bits each
    std::uint32_t item;      // a whole triangle of the batch, or with kIsPiece one of `pieces`
  };
  std::vector<Entry> entries;  // by cell
  std::vector<Corners> pieces;
  double area_m2 = 0, outside_m2 = 0;
};

// One batch's entries for one cell.
struct Share {
  std::uint32_t cell_key, batch, begin, end;
};

class Cutter {
 public:
  explicit Cutter(const ChunkGrid& grid) : grid_(grid), last_{grid.count(0) - 1, grid.count(1) - 1} {}

  Batch cut_batch(const Mesh& mesh, std::size_t first) {
    Batch batch;
    const std::size_t count = std::min(kBatchTriangles, mesh.triangles.size() - first);
    batch.entries.reserve(count + count / 4);
    for (std::uint32_t item = 0; item < count; ++item) {
      const Corners corners = corners_of(mesh, first + item);
      if (repeats_a_corner(corners)) continue;
      const Box box = box_of(corners);
      const bool is_inside = grid_.bounds.contains(box.min) && grid_.bounds.contains(box.max);
      const std::uint32_t x = index_at(0, box.min.x), y = index_at(1, box.min.y);
      if (is_inside && box.max.x <= grid_.border(0, x + 1) && box.max.y <= grid_.border(1, y + 1)) {
        batch.entries.push_back({y << 16 | x, item});
        batch.area_m2 += area_of(corners);
      } else {
        const double kept_m2 = cut_triangle(corners, batch);
        batch.area_m2 += kept_m2;
        if (!is_inside) batch.outside_m2 += std::max(area_of(corners) - kept_m2, 0.0);
      }
    }
    std::stable_sort(batch.entries.begin(), batch.entries.end(),
                     [](Batch::Entry a, Batch::Entry b) { return a.cell_key < b.cell_key; });
    return batch;
  }

 private:
  std::uint32_t index_at(int axis, float coordinate) const {
    return std::min(grid_.index_at(axis, coordinate), last_[axis]);
  }

  // A polygon that lies in a border goes to one side of it only.
  template <int axis, typename Take>
  void for_each_slice(const Polygon& polygon, const Take& take) {
    Box box;
    for (int i = 0; i < polygon.size; ++i) box.grow(polygon.corners[i]);
    const float end = std::min(box.max[axis], grid_.bounds.max[axis]);
    for (std::uint32_t index = index_at(axis, box.min[axis]); index <= last_[axis]; ++index) {
      const float high = std::min(grid_.border(axis, index + 1), grid_.bounds.max[axis]);
      slice<axis>(polygon, grid_.border(axis, index), high, slices_[axis]);
      if (slices_[axis].size >= 3) take(slices_[axis], index);
      if (high >= end) break;
    }
  }

  // Returns the area that it kept.
  double cut_triangle(const Corners& corners, Batch& batch) {
    double area_m2 = 0;
    std::copy(corners.begin(), corners.end(), triangle_.corners.begin());
    slice<2>(triangle_, grid_.bounds.min.z, grid_.bounds.max.z, slices_[2]);
    for_each_slice<0>(slices_[2], [&](const Polygon& column, std::uint32_t x) {
      for_each_slice<1>(column, [&](const Polygon& cell, std::uint32_t y) {
        for (int i = 2; i < cell.size; ++i) {
          const Corners piece{cell.corners[0], cell.corners[i - 1], cell.corners[i]};
          if (repeats_a_corner(piece)) continue;
          batch.entries.push_back({y << 16 | x, kIsPiece | static_cast<std::uint32_t>(batch.pieces.size())});
          batch.pieces.push_back(piece);
          area_m2 += area_of(piece);
        }
      });
    });
    return area_m2;
  }

  const ChunkGrid& grid_;
  std::array<std::uint32_t, 2> last_;
  // Kept from one triangle to the next, since clearing them would cost more than the cuts.
  Polygon triangle_{{}, 3};
  std::array<Polygon, 3> slices_;  // along each axis
};

// The mesh's triangles, sorted into cells.
struct Bins {
  std::vector<Batch> batches;
  std::vector<Share> shares;        // by cell, then by batch
  std::vector<std::size_t> starts;  // in `shares`, of each cell, and their end

  Bins(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each)
      : batches((mesh.triangles.size() + kBatchTriangles - 1) / kBatchTriangles) {
    run(for_each, batches.size(),
        [&](std::size_t i) { batches[i] = Cutter(grid).cut_batch(mesh, i * kBatchTriangles); });
    for (std::uint32_t batch = 0; batch < batches.size(); ++batch) {
      const std::vector<Batch::Entry>& entries = batches[batch].entries;
      for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (i == 0 || entries[i].cell_key != entries[i - 1].cell_key)
          shares.push_back({entries[i].cell_key, batch, i, i});
        ++shares.back().end;
      }
    }
    std::stable_sort(shares.begin(), shares.end(), [](Share a, Share b) { return a.cell_key < b.cell_key; });
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (i == 0 || shares[i].cell_key != shares[i - 1].cell_key) starts.push_back(i);
    }
    starts.push_back(shares.size());
  }

  std::size_t cell_count() const { return starts.size() - 1; }
  std::span<const Share> shares_of(std::size_t cell) const {
    return std::span(shares).subspan(starts[cell], starts[cell + 1] - starts[cell]);
  }
  std::size_t triangle_count(std::size_t cell) const {
    std::size_t count = 0;
    for (const Share& share : shares_of(cell)) count += share.end - share.begin;
    return count;
  }

  Chunk chunk(const Mesh& mesh, std::size_t cell) const {
    std::vector<Corners> triangles;
    triangles.reserve(triangle_count(cell));
    for (const Share& share : shares_of(cell)) {
      const Batch& batch = batches[share.batch];
      for (std::uint32_t i = share.begin; i < share.end; ++i) {
        const std::uint32_t item = batch.entries[i].item;
        triangles.push_back(item & kIsPiece ? batch.pieces[item & ~kIsPiece]
                                            : corners_of(mesh, share.batch * kBatchTriangles + item));
      }
    }
    const std::uint32_t key = shares[starts[cell]].cell_key;
    return chunk_of({key & 0xFFFF, key >> 16}, triangles);
  }
};

void check_grid(const Mesh& mesh, const ChunkGrid& grid) {
  const Vec3 size = grid.bounds.size();
  const bool has_cells = is_finite({grid.cell_m[0], grid.cell_m[1], 0}) && grid.cell_m[0] > 0 && grid.cell_m[1] > 0;
  require(is_finite(size) && !grid.bounds.empty() && has_cells,
          "the grid needs finite bounds, and cells of a finite size above 0");
  if (triangles_added(mesh, grid) <= kMostTrianglesAdded) return;
  throw Error(ErrorKind::kUsage, "cells of " + to_text(grid.cell_m[0]) + " m are too small for a mesh that spans " +
                                     to_text(size.x) + " by " + to_text(size.y) +
                                     " m; choose larger cells, or check the unit and look for stray triangles");
}

}  // namespace

double triangles_added(const Mesh& mesh, const ChunkGrid& grid) {
  for (const int axis : {0, 1}) {
    const float farthest = std::max(std::abs(grid.bounds.min[axis]), std::abs(grid.bounds.max[axis]));
    const bool borders_merge = grid.cell_m[axis] < 1e-6f * farthest;
    if (borders_merge || grid.count(axis) > kMostCellsAcross) return kInfinity;
  }
  const double per_x = 1.0 / grid.cell_m[0], per_y = 1.0 / grid.cell_m[1];
  double pieces = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const Corners c = corners_of(mesh, i);
    const Box box = box_of(c);
    const Vec3 span = max(min(box.max, grid.bounds.max) - max(box.min, grid.bounds.min), {});
    const double columns = span.x * per_x, rows = span.y * per_y;
    const double covered = 0.5 * std::abs(cross(c[1] - c[0], c[2] - c[0]).z) * per_x * per_y;
    pieces += std::min(columns * rows, covered) + columns + rows;
  }
  return 2 * pieces;
}

std::size_t largest_chunk(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each) {
  check_grid(mesh, grid);
  const Bins bins(mesh, grid, for_each);
  std::size_t largest = 0;
  for (std::size_t cell = 0; cell < bins.cell_count(); ++cell) largest = std::max(largest, bins.triangle_count(cell));
  return largest;
}

}  // namespace chunks

SplitMesh split_mesh(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each) {
  using namespace chunks;
  check_grid(mesh, grid);
  const Bins bins(mesh, grid, for_each);
  SplitMesh split;
  split.grid = grid;
  split.chunks.resize(bins.cell_count());
  run(for_each, bins.cell_count(), [&](std::size_t cell) { split.chunks[cell] = bins.chunk(mesh, cell); });
  for (const Batch& batch : bins.batches) {
    split.area_m2 += batch.area_m2;
    split.outside_m2 += batch.outside_m2;
  }
  return split;
}

}  // namespace groundwork
