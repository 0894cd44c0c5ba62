// The eight ways to lay a tile, numbered as in OrientedTile::orientation.
#pragma once

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

// `first`, then `second`.
constexpr int compose(int first, int second) {
  const int turns = first < 4 ? first + second : first - second + 8;
  return turns % 4 + ((first ^ second) & 4);
}

// `Vector` is Int3 or Vec3. Anticlockwise is as seen, so it depends on whether y runs down, as it does in 2D.
template <typename Vector>
constexpr Vector oriented_vector(Vector v, int orientation, int dimensions) {
  for (int turn = 0; turn < orientation % 4; ++turn) {
    v = dimensions == 2 ? Vector{v[1], -v[0], v[2]} : Vector{-v[1], v[0], v[2]};
  }
  if (orientation >= 4) v[0] = -v[0];
  return v;
}

constexpr Int3 oriented_size(Int3 size, int orientation) {
  return orientation % 2 == 0 ? size : Int3{size[1], size[0], size[2]};
}

// The neighbouring cell.
constexpr Int3 beside(Int3 at, int side) {
  at[side / 2] += side % 2 == 0 ? -1 : 1;
  return at;
}

constexpr int oriented_side(int side, int orientation, int dimensions) {
  const Int3 v = oriented_vector(beside({}, side), orientation, dimensions);
  const int axis = v[0] != 0 ? 0 : v[1] != 0 ? 1 : 2;
  return 2 * axis + (v[axis] > 0);
}

inline Raster oriented_raster(const Raster& raster, int orientation, int dimensions) {
  Raster result(oriented_size(raster.size, orientation));
  const Int3 x_axis = oriented_vector(Int3{1, 0, 0}, orientation, dimensions);
  const Int3 y_axis = oriented_vector(Int3{0, 1, 0}, orientation, dimensions);
  const auto start = [&](int axis) { return x_axis[axis] + y_axis[axis] < 0 ? result.size[axis] - 1 : 0; };
  const int start_x = start(0), start_y = start(1);
  for_each_cell({{}, raster.size}, [&](Int3 at) {
    result[{start_x + at[0] * x_axis[0] + at[1] * y_axis[0], start_y + at[0] * x_axis[1] + at[1] * y_axis[1], at[2]}] =
        raster[at];
  });
  return result;
}

// From a tile's mesh to the turned tile, both measured from the low corner of their box. Meshes are Z-up in 2D too.
inline Transform orienting_transform(const TileSet& set, const Tile& tile, int orientation) {
  Transform transform;
  for (int from = 0; from < 2; ++from) {
    const Int3 image = oriented_vector(beside({}, 2 * from + 1), orientation, 3);
    for (int to = 0; to < 2; ++to) {
      transform.rows[to][from] = image[to];
      if (image[to] < 0) transform.rows[to][3] = double{set.cell_size_m[from]} * tile.cells[from];
    }
  }
  return transform;
}

}  // namespace groundwork::tiles
