// A triangle is cut into rows, and each of those into cells. Every cut vertex is computed from the two ends of a
// whole edge, in a fixed order, so the two polygons that share the edge get the same bits.
#include "cut.h"

#include <utility>

#include "bvh.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace chunks {
namespace {

constexpr std::size_t kStripTriangles = 1 << 14, kFewestStrips = 64;
constexpr double kMostTrianglesAdded = 50e6;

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

// The first and last index of the cells that something reaches along one axis.
struct Reach {
  std::uint16_t first, last;
};

// The borders of a grid's cells along one axis. The last cell ends at the bounds.
class Borders {
 public:
  Borders(const ChunkGrid& grid, int axis) : at_(grid.count(axis) + 1), per_m_(1.0 / grid.cell_m[axis]) {
    for (std::size_t i = 0; i < at_.size(); ++i) at_[i] = std::min(grid.border(axis, i), grid.bounds.max[axis]);
  }

  std::size_t cell_count() const { return at_.size() - 1; }
  float operator[](std::size_t index) const { return at_[index]; }

  // What lies in a border goes to one side of it only.
  Reach reach_of(float low, float high) const {
    const std::size_t end = cell_count() - 1;
    auto first = static_cast<std::size_t>(std::clamp<double>((double{low} - at_[0]) * per_m_, 0, end));
    // Borders are rounded to float, which can move one past the coordinate.
    while (first > 0 && at_[first] > low) --first;
    while (first < end && at_[first + 1] <= low) ++first;
    std::size_t last = first + ((first < end) & (at_[first + 1] < high));
    while (last < end && at_[last + 1] < high) ++last;
    return {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(last)};
  }

  template <int axis>
  Reach reach_of(const Polygon& polygon) const {
    float low = kInfinity, high = -kInfinity;
    for (int i = 0; i < polygon.size; ++i) {
      low = std::min(low, polygon.corners[i][axis]);
      high = std::max(high, polygon.corners[i][axis]);
    }
    return reach_of(low, high);
  }

 private:
  std::vector<float> at_;
  double per_m_;
};

// A run of cells in one row, with the pieces of triangles that lie in them.
struct Strip {
  std::uint32_t row, first_column, last_column;
  std::vector<Corners> pieces = {};
  std::vector<std::uint16_t> columns = {};  // of each piece
  double area_m2 = 0;
  double trimmed_area_m2 = 0;  // the part that comes from triangles which leave the bounds

  void add(const Corners& piece, std::uint32_t column) {
    if (repeats_a_corner(piece)) return;
    pieces.push_back(piece);
    columns.push_back(column);
    area_m2 += area_of(piece);
  }

  // Calls `take` with each cell that has pieces, and their indices.
  template <typename Take>
  void for_each_cell(const Take& take) const {
    if (pieces.empty()) return;
    const auto [first, last] = std::ranges::minmax(columns);
    const Groups cells(last - first + 1, [&, first = first](const auto& add) {
      for (std::uint32_t i = 0; i < columns.size(); ++i) add(columns[i] - first, i);
    });
    for (const std::uint32_t cell : cells.keys_in_use()) take(GridCell{first + cell, row}, cells[cell]);
  }
};

// The mesh's triangles, sorted into strips. Each strip is cut by itself, so its pieces stay in the cache, and those of
// the whole mesh are never held at once.
class Cutter {
 public:
  Cutter(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each)
      : mesh_(mesh), bounds_(grid.bounds), columns_(grid, 0), rows_(grid, 1) {
    const std::size_t count = mesh.triangles.size();
    const std::size_t wanted_across = std::max(kFewestStrips, count / kStripTriangles) / rows_.cell_count() + 1;
    strip_width_ = (columns_.cell_count() + wanted_across - 1) / wanted_across;
    strips_across_ = (columns_.cell_count() + strip_width_ - 1) / strip_width_;

    struct Strips {
      Reach across, rows;
    };
    std::vector<Strips> reached(count);
    std::vector<double> overhanging_m2((count + kStripTriangles - 1) / kStripTriangles);
    run(for_each, overhanging_m2.size(), [&](std::size_t batch) {
      for (std::size_t i = batch * kStripTriangles; i < std::min(count, (batch + 1) * kStripTriangles); ++i) {
        const Corners corners = corners_of(mesh, i);
        const Box box = box_of(corners);
        if (!is_inside(box)) overhanging_m2[batch] += area_of(corners);
        reached[i].rows = rows_.reach_of(box.min.y, box.max.y);
        if (strips_across_ == 1) continue;
        const auto [first, last] = columns_.reach_of(box.min.x, box.max.x);
        // One more, since a piece that lies in a border goes to its far side.
        const std::size_t end =
            std::min<std::size_t>(last + (columns_[last + 1] == box.max.x), columns_.cell_count() - 1);
        reached[i].across = {static_cast<std::uint16_t>(first / strip_width_),
                             static_cast<std::uint16_t>(end / strip_width_)};
      }
    });
    overhanging_m2_ = std::accumulate(overhanging_m2.begin(), overhanging_m2.end(), 0.0);
    triangles_ = Groups(rows_.cell_count() * strips_across_, [&](const auto& add) {
      for (std::uint32_t i = 0; i < count; ++i) {
        const auto [across, rows] = reached[i];
        for (std::size_t row = rows.first; row <= rows.last; ++row) {
          for (std::size_t at = across.first; at <= across.last; ++at) add(row * strips_across_ + at, i);
        }
      }
    });
  }

  // In the order of their cells.
  std::size_t strip_count() const { return triangles_.size(); }
  // The whole area of the triangles that leave the bounds.
  double overhanging_m2() const { return overhanging_m2_; }

  Strip cut(std::size_t index) const {
    const auto first = static_cast<std::uint32_t>(index % strips_across_ * strip_width_);
    Strip strip{static_cast<std::uint32_t>(index / strips_across_), first, first + strip_width_ - 1};
    strip.pieces.reserve(3 * triangles_[index].size());
    strip.columns.reserve(3 * triangles_[index].size());
    const float low = rows_[strip.row], high = rows_[strip.row + 1];
    // Kept from one triangle to the next, since clearing them would cost more than the cuts.
    Polygon whole{{}, 3}, trimmed, band, cell;
    for (const std::uint32_t triangle : triangles_[index]) {
      const Corners corners = corners_of(mesh_, triangle);
      if (repeats_a_corner(corners)) continue;
      std::copy(corners.begin(), corners.end(), whole.corners.begin());
      const Box box = box_of(corners);
      if (is_inside(box)) {
        const bool is_in_row = box.min.y >= low && box.max.y <= high;
        if (!is_in_row) slice<1>(whole, low, high, band);
        add_cells(is_in_row ? whole : band, true, cell, strip);
        continue;
      }
      slice<2>(whole, bounds_.min.z, bounds_.max.z, trimmed);
      slice<1>(trimmed, low, high, band);
      const double before_m2 = strip.area_m2;
      add_cells(band, false, cell, strip);
      strip.trimmed_area_m2 += strip.area_m2 - before_m2;
    }
    return strip;
  }

 private:
  bool is_inside(const Box& box) const { return bounds_.contains(box.min) && bounds_.contains(box.max); }

  void add_cells(const Polygon& band, bool is_inside, Polygon& scratch, Strip& strip) const {
    if (band.size < 3) return;
    const Reach reach = columns_.reach_of<0>(band);
    const bool is_in_one_cell = is_inside && reach.first == reach.last;
    const std::uint32_t last = std::min<std::uint32_t>(reach.last, strip.last_column);
    for (std::uint32_t column = std::max<std::uint32_t>(reach.first, strip.first_column); column <= last; ++column) {
      if (!is_in_one_cell) slice<0>(band, columns_[column], columns_[column + 1], scratch);
      const Polygon& cell = is_in_one_cell ? band : scratch;
      for (int i = 2; i < cell.size; ++i) strip.add({cell.corners[0], cell.corners[i - 1], cell.corners[i]}, column);
    }
  }

  const Mesh& mesh_;
  Box bounds_;
  Borders columns_, rows_;
  std::uint32_t strip_width_, strips_across_;
  Groups triangles_;  // by strip
  double overhanging_m2_;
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
  const Cutter cutter(mesh, grid, for_each);
  std::vector<std::size_t> largest(cutter.strip_count());
  run(for_each, largest.size(), [&](std::size_t i) {
    cutter.cut(i).for_each_cell(
        [&](GridCell, std::span<const std::uint32_t> pieces) { largest[i] = std::max(largest[i], pieces.size()); });
  });
  return std::ranges::max(largest);
}

}  // namespace chunks

SplitMesh split_mesh(const Mesh& mesh, const ChunkGrid& grid, const ForEach& for_each) {
  using namespace chunks;
  check_grid(mesh, grid);
  const Cutter cutter(mesh, grid, for_each);
  struct Made {
    std::vector<Chunk> chunks;
    double area_m2 = 0, trimmed_area_m2 = 0;
  };
  std::vector<Made> strips(cutter.strip_count());
  run(for_each, strips.size(), [&](std::size_t i) {
    const Strip strip = cutter.cut(i);
    strips[i] = {{}, strip.area_m2, strip.trimmed_area_m2};
    ChunkBuilder builder(strip.pieces);
    strip.for_each_cell([&](GridCell cell, std::span<const std::uint32_t> pieces) {
      strips[i].chunks.push_back(builder.chunk_of(cell, pieces));
    });
  });
  SplitMesh split;
  split.grid = grid;
  std::size_t count = 0;
  for (const Made& strip : strips) count += strip.chunks.size();
  split.chunks.reserve(count);
  double trimmed_area_m2 = 0;
  for (Made& strip : strips) {
    std::ranges::move(std::exchange(strip.chunks, {}), std::back_inserter(split.chunks));
    split.area_m2 += strip.area_m2;
    trimmed_area_m2 += strip.trimmed_area_m2;
  }
  split.outside_m2 = std::max(cutter.overhanging_m2() - trimmed_area_m2, 0.0);
  return split;
}

}  // namespace groundwork
