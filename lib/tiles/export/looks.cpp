#include "export/looks.h"

#include "groundwork/core/random.h"
#include "set/orientation.h"
#include "set/rasters.h"
#include "solve/regions.h"

namespace groundwork::tiles {
namespace {

constexpr int kStandInSide = 16;

Colour colour_for(int tile) { return kOpaque | 0x606060 | (static_cast<Colour>(Random(tile).next()) & 0x7f7f7f); }

Raster voxels_of_mesh(const TileSet& set, const OrientedTile& oriented) {
  const Tile& tile = set.tiles[oriented.tile];
  const Int3 part = place_of(oriented.part, oriented_size(tile.cells, oriented.orientation));
  Mesh mesh = transformed(tile.mesh, orienting_transform(set, tile, oriented.orientation));
  for (Vec3& vertex : mesh.vertices) {
    for (int axis = 0; axis < 3; ++axis)
      vertex[axis] = (vertex[axis] / set.cell_size_m[axis] - part[axis]) * kStandInSide;
  }
  Raster raster({kStandInSide, kStandInSide, kStandInSide});
  for (const Triangle& triangle : mesh.triangles) {
    const Vec3 a = mesh.vertices[triangle[0]], u = mesh.vertices[triangle[1]] - a, v = mesh.vertices[triangle[2]] - a;
    const Vec3 inward = normalized(cross(u, v)) * -0.01f;
    const int steps = 1 + static_cast<int>(std::min(1000.0f, 2 * std::max(length(u), length(v))));
    for (int i = 0; i <= steps; ++i) {
      for (int j = 0; i + j <= steps; ++j) {
        const Vec3 p = a + inward + (u * (i + 0.01f) + v * (j + 0.01f)) / (steps + 0.03f);
        if (!Box{{-0.1f, -0.1f, -0.1f}, Vec3{1, 1, 1} * (kStandInSide + 0.1f)}.contains(p)) continue;
        const auto voxel = [&](int axis) { return std::min(static_cast<int>(p[axis]), kStandInSide - 1); };
        raster[{voxel(0), voxel(1), voxel(2)}] = colour_for(oriented.tile);
      }
    }
  }
  return raster;
}

// The voxel that a slice's mask has at (u, v).
Int3 in_slice(int axis, int layer, int u, int v) {
  Int3 at{};
  at[axis] = layer;
  at[axis == 0 ? 1 : 0] = u;
  at[axis == 2 ? 1 : 2] = v;
  return at;
}

// Empties `mask`, a slice of `width` columns, and calls `add` with the corners and colour of each rectangle.
template <typename Add>
void take_rectangles(std::vector<Colour>& mask, int width, const Add& add) {
  const int height = static_cast<int>(mask.size()) / width;
  for (int v = 0; v < height; ++v) {
    for (int u = 0; u < width; ++u) {
      const Colour colour = mask[v * width + u];
      if (colour == 0) continue;
      int right = u + 1, top = v;
      while (right < width && mask[v * width + right] == colour) ++right;
      for (; top < height; ++top) {
        Colour* row = &mask[top * width];
        if (std::count(row + u, row + right, colour) != right - u) break;
        std::fill(row + u, row + right, 0);
      }
      add(u, v, right, top, colour);
    }
  }
}

}  // namespace

Int3 Looks::extent(Int3 cells) const {
  for (int axis = 0; axis < 3; ++axis) cells[axis] = (cells[axis] - 1) * pitch[axis] + size[axis];
  return cells;
}

Raster Looks::voxels_of(const World& world, const Region& region) const {
  Raster raster(region.size());
  Region cells;
  for (int axis = 0; axis < 3; ++axis) {
    cells.low[axis] = std::max((region.low[axis] - 1) / pitch[axis], 0);
    cells.end[axis] = std::min(region.end[axis] / pitch[axis] + 1, world.size[axis]);
  }
  for_each_cell(cells, [&](Int3 cell) {
    const Int3 low{cell[0] * pitch[0], cell[1] * pitch[1], cell[2] * pitch[2]};
    Region part = overlap({low, sum(low, size)}, region);
    const int length = part.size()[0];
    if (length <= 0) return;
    part.end[0] = part.low[0] + 1;
    const Raster& look = of_tile[world[cell]];
    for_each_cell(part, [&](Int3 at) {
      std::copy_n(&look.colours[index_of(difference(at, low), size)], length, &raster[difference(at, region.low)]);
    });
  });
  return raster;
}

Looks looks_of(const TileSet& set) {
  Looks looks{{}, set.tile_size, set.tile_size};
  const bool has_looks = volume(set.tile_size) > 0;
  const bool has_meshes = is_drawn_by_meshes(set);
  if (!has_looks) looks.size = looks.pitch = {kStandInSide, kStandInSide, set.dimensions == 3 ? kStandInSide : 1};
  for (int axis = 0; axis < set.dimensions; ++axis) looks.pitch[axis] -= set.shared_border;
  for (const OrientedTile& tile : set.oriented) {
    if (has_looks) {
      looks.of_tile.push_back(tile.look);
    } else if (has_meshes && set.dimensions == 3) {
      looks.of_tile.push_back(voxels_of_mesh(set, tile));
    } else {
      looks.of_tile.emplace_back(looks.size).colours.assign(volume(looks.size), colour_for(tile.tile));
    }
  }
  return looks;
}

bool is_drawn_by_meshes(const TileSet& set) {
  return volume(set.tile_size) == 0 &&
         std::ranges::any_of(set.tiles, [](const Tile& tile) { return !tile.mesh_file.empty(); });
}

Looks upright_looks(const TileSet& set) {
  constexpr int kFlipY = 6;
  Looks looks = looks_of(set);
  for (Raster& look : looks.of_tile) {
    if (set.dimensions == 2) look = oriented_raster(look, kFlipY, 2);
  }
  return looks;
}

World upright_world(const TileSet& set, World world) {
  if (set.dimensions == 3) return world;
  std::reverse(world.cells.begin(), world.cells.end());
  for (auto row = world.cells.begin(); row != world.cells.end(); row += world.size[0])
    std::reverse(row, row + world.size[0]);
  if (world.chunk) (*world.chunk)[1] = -(*world.chunk)[1];
  return world;
}

Vec3 corner_of(const TileSet& set, const World& world, Int3 cell) {
  Vec3 corner;
  for (int axis = 0; axis < 3; ++axis) {
    const double first = world.chunk && axis < 2 ? 1.0 * (*world.chunk)[axis] * world.size[axis] : 0;
    corner[axis] = static_cast<float>((first + cell[axis]) * set.cell_size_m[axis]);
  }
  return corner;
}

Transform placement(const TileSet& set, const World& world, Int3 cell) {
  const OrientedTile& tile = set.oriented[world[cell]];
  return make_transform(corner_of(set, world, cell)) * orienting_transform(set, set.tiles[tile.tile], tile.orientation);
}

bool starts_mesh(const TileSet& set, TileId tile) {
  const int low_sides = set.dimensions == 3 ? 0b010101 : 0b011001;
  return (set.oriented[tile].inner_sides & low_sides) == 0;
}

std::vector<Quad> merged_faces(const Raster& raster, const Region& region) {
  std::vector<Quad> quads;
  for (int side = 0; side < 6; ++side) {
    const int axis = side / 2, u_axis = axis == 0 ? 1 : 0, v_axis = axis == 2 ? 1 : 2;
    const int width = region.size()[u_axis], height = region.size()[v_axis], step = side % 2 == 0 ? -1 : 1;
    const auto stride = [&](int along) {
      return static_cast<std::ptrdiff_t>(index_of(beside({}, 2 * along + 1), raster.size));
    };
    const std::ptrdiff_t to_next = step * stride(axis), u_stride = stride(u_axis);
    std::vector<Colour> mask(static_cast<std::size_t>(width) * height);
    for (int layer = region.low[axis]; layer < region.end[axis]; ++layer) {
      const bool at_edge = layer + step < 0 || layer + step == raster.size[axis];
      const auto at = [&](int depth, int u, int v) {
        return in_slice(axis, depth, region.low[u_axis] + u, region.low[v_axis] + v);
      };
      for (int v = 0; v < height; ++v) {
        const Colour* row = &raster.colours[index_of(at(layer, 0, v), raster.size)];
        for (int u = 0; u < width; ++u)
          mask[v * width + u] = at_edge || row[u * u_stride + to_next] == 0 ? row[u * u_stride] : 0;
      }
      take_rectangles(mask, width, [&](int left, int bottom, int right, int top, Colour colour) {
        const int plane = layer + side % 2;
        Quad quad{{at(plane, left, bottom), at(plane, right, bottom), at(plane, right, top), at(plane, left, top)},
                  colour};
        if ((side % 2 == 0) != (axis == 1)) std::swap(quad.corners[1], quad.corners[3]);
        quads.push_back(quad);
      });
    }
  }
  return quads;
}

}  // namespace groundwork::tiles
