// A finished mesh as columns of solid spans, a tile at a time, so that a large scene is never held as a whole.
#pragma once

#include <span>

#include "groundwork/core/groups.h"
#include "groundwork/geometry/grid.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

inline constexpr int kRasterTileCells = 96;
inline constexpr Extent kRasterTile{{kRasterTileCells, kRasterTileCells, 1}};
inline constexpr std::array<Coord, 4> kRasterWays{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}}};

// A list for each cell of a tile and of a halo around it.
template <typename Item>
class Columns {
 public:
  Columns() = default;
  // `fill(cell, items)` appends the items of one cell.
  template <typename Fill>
  Columns(Coord first_cell, int halo_cells, const Fill& fill)
      : first_(first_cell - Coord{halo_cells, halo_cells, 0}),
        extent_{kRasterTile + Coord{halo_cells, halo_cells, 0} * 2} {
    starts_.reserve(extent_.count() + 1);
    items_.reserve(2 * extent_.count());
    for_cells(extent_, {}, extent_, [&](Coord at) {
      fill(first_ + at, items_);
      starts_.push_back(static_cast<std::uint32_t>(items_.size()));
    });
    items_.shrink_to_fit();
  }

  bool empty() const { return extent_.count() == 0; }
  std::span<Item> operator[](Coord cell) {
    const std::size_t index = extent_.index(cell - first_);
    return {items_.data() + starts_[index], items_.data() + starts_[index + 1]};
  }
  std::span<const Item> operator[](Coord cell) const { return const_cast<Columns&>(*this)[cell]; }

 private:
  Coord first_;
  Extent extent_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Item> items_;
};

// A surface that faces down is a ceiling, and can carry nobody. One that faces up is about level.
enum class Facing : std::uint8_t { kDown, kAside, kUp };

// All that triangles touch in one column, between two heights.
struct SolidSpan {
  float bottom_m, top_m;
  Facing top;
};

// Cell (x, y, 0) is the square from (x, y) to (x + 1, y + 1) cell sizes. Threads may share a raster.
class Raster {
 public:
  // The mesh is in Z-up metres, and must outlive this. Only the tiles that meet the plan of `area` exist.
  Raster(const Mesh& mesh, const Box& area, float cell_m, int halo_cells);

  float cell_m() const { return cell_m_; }
  Coord cell_of(Vec3 point) const { return floor_int(Vec3{point.x, point.y, 0} / cell_m_); }
  std::size_t tiles() const { return tiles_.count(); }
  bool covers(Coord cell) const { return cells_.contains(cell - first_); }
  // Of a cell that is covered.
  std::size_t tile_of(Coord cell) const {
    return tiles_.index({(cell.x - first_.x) / kRasterTileCells, (cell.y - first_.y) / kRasterTileCells, 0});
  }
  Coord first_cell(std::size_t tile) const { return first_ + tiles_.at(tile) * kRasterTileCells; }

  // Of a tile and its halo, upward in each column.
  Columns<SolidSpan> spans(std::size_t tile) const;

 private:
  const Mesh& mesh_;
  float cell_m_;
  int halo_cells_;
  Coord first_;
  Extent tiles_, cells_;
  Groups triangles_;  // by tile
};

}  // namespace groundwork::collide
