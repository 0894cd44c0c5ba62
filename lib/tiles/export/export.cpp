#include "groundwork/tiles/export.h"

#include <map>

#include "export/colliders.h"
#include "export/looks.h"
#include "export/scene_picture.h"
#include "export/writers.h"
#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"
#include "groundwork/image/png.h"
#include "groundwork/mesh/repair.h"
#include "groundwork/tiles/vox.h"
#include "set/rasters.h"
#include "solve/constraints.h"
#include "solve/regions.h"
#include "tiled/style.h"

namespace groundwork::tiles {
namespace {

constexpr int kIsometricWidth = 1600;
constexpr double kMostFlatPixels = 0x1p32, kMostIsometricPixels = 0x1p28, kMostVoxels = 0x1p33;
constexpr std::size_t kMostTriangles = 100'000'000, kMostNodes = 1 << 22, kMostDrawnCells = 1 << 20;

// Safe from overflow, unlike Looks::extent. Infinite if a side is too long to count in an int.
double voxels_in(const Looks& looks, Int3 cells) {
  double voxels = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = 1.0 * cells[axis] * looks.size[axis];
    voxels *= side < 1 << 26 ? side : kInfinity;
  }
  return voxels;
}

void write_flat_png(const std::filesystem::path& path, const Looks& looks, const World& world) {
  const auto is_opaque = [](const Raster& look) {
    return *std::min_element(look.colours.begin(), look.colours.end()) >= kOpaque;
  };
  const Int3 extent = looks.extent(world.size);
  write_png_rows(path, extent[0], extent[1], std::all_of(looks.of_tile.begin(), looks.of_tile.end(), is_opaque),
                 [&](int y, Rgba* row) {
                   const Raster pixels = looks.voxels_of(world, {{0, y, 0}, {extent[0], y + 1, 1}});
                   std::transform(pixels.colours.begin(), pixels.colours.end(), row, rgba_of);
                 });
}

void write_picture(const std::filesystem::path& path, const TileSet& set, const World& world) {
  Image image;
  if (set.tiled_style) {
    image = set.tiled_style->draw(set, world);
  } else if (is_drawn_by_meshes(set)) {
    image = draw_dressed_world(set, upright_world(set, world));
  } else if (const Looks looks = looks_of(set); set.dimensions == 3) {
    image = draw_isometric(looks, world, isometric_scale(looks.extent(world.size), kIsometricWidth));
  } else {
    return write_flat_png(path, looks, world);
  }
  write_png_rows(path, image.width, image.height, false,
                 [&](int y, Rgba* row) { std::copy_n(&image.at(0, y), image.width, row); });
}

void check_triangles(const TileSet& set, const Mesh& mesh) {
  if (mesh.triangles.size() <= kMostTriangles) return;
  throw Error(ErrorKind::kResource, "the collision has over " + with_commas(kMostTriangles) + " triangles", set.file);
}

Mesh voxel_faces(const TileSet& set, const World& world) {
  constexpr int kRaster = 128;
  Looks looks = upright_looks(set);
  if (voxels_in(looks, world.size) > kMostVoxels)
    throw Error(ErrorKind::kResource, "the world has too many voxels", set.file);
  for (std::size_t tile = 0; tile < set.oriented.size(); ++tile) {
    const bool has_mesh = !set.tiles[set.oriented[tile].tile].mesh_file.empty();
    for (Colour& colour : looks.of_tile[tile].colours) colour = colour != 0 && !has_mesh;
  }
  const Int3 extent = looks.extent(world.size);
  const Vec3 origin = corner_of(set, world, {});
  const auto rasters = [&](int axis) { return (extent[axis] + kRaster - 1) / kRaster; };
  Mesh mesh;
  for_each_cell({{}, {rasters(0), rasters(1), rasters(2)}}, [&](Int3 index) {
    const Int3 low{index[0] * kRaster, index[1] * kRaster, index[2] * kRaster}, one{1, 1, 1};
    const Region region = overlap({low, sum(low, {kRaster, kRaster, kRaster})}, {{}, extent});
    const Raster raster = looks.voxels_of(world, {difference(low, one), sum(region.end, one)});
    for (const Quad& quad : merged_faces(raster, {one, sum(region.size(), one)})) {
      const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
      for (const Int3 corner : quad.corners) {
        Vec3& point = mesh.vertices.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
          const double voxel = low[axis] + corner[axis] - 1 - (looks.size[axis] - looks.pitch[axis]) / 2.0;
          point[axis] = static_cast<float>(origin[axis] + voxel / looks.pitch[axis] * set.cell_size_m[axis]);
        }
      }
      mesh.triangles.push_back({first, first + 1, first + 2});
      mesh.triangles.push_back({first, first + 2, first + 3});
    }
    check_triangles(set, mesh);
  });
  return mesh;
}

}  // namespace

std::vector<std::filesystem::path> check_output(const std::filesystem::path& path, const TileSet& set, Int3 size) {
  validate_size(set, size, {});
  const std::string extension = extension_of(path);
  const auto refuse = [&](const std::string& cause) { throw Error(ErrorKind::kUsage, cause, path); };
  const std::string too_large = "a size of " + text_of(size, set.dimensions, " x ") + " is too large for a " +
                                extension + "; write .json, or use chunks";
  if (extension == ".png" && set.tiled_style) {
    const auto [width, height] = set.tiled_style->grid.pixels_in(size);
    if (1.0 * width * height > kMostIsometricPixels) refuse(too_large);
  } else if (extension == ".png" && is_drawn_by_meshes(set)) {
    if (volume(size) > kMostDrawnCells) refuse(too_large);
  } else if (extension == ".tscn") {
    if (volume(size) > kMostNodes || std::ranges::max(size) > INT16_MAX) refuse(too_large);
    std::vector<std::filesystem::path> files = textures_beside(path, set);
    files.insert(files.begin(), path);
    return files;
  } else if (extension == ".png" || extension == ".vox") {
    const Looks looks = looks_of(set);
    const bool flat_picture = extension == ".png" && set.dimensions == 2;
    if (voxels_in(looks, size) > (flat_picture ? kMostFlatPixels : kMostVoxels)) refuse(too_large);
    const auto picture = isometric_size(looks.extent(size), 2);
    if (extension == ".png" && !flat_picture && 1.0 * picture[0] * picture[1] > kMostIsometricPixels) refuse(too_large);
  } else if (extension == ".glb") {
    if (volume(size) > kMostNodes) refuse(too_large);
  } else if (extension == ".tmj") {
    if (set.dimensions != 2) refuse("a Tiled map takes a 2D set");
    if (!atlas_beside(path, set).empty()) return {path, atlas_beside(path, set)};
  } else if (extension != ".json") {
    refuse("a world is written as .json, .png, .vox, .tmj, .glb or .tscn");
  }
  return {path};
}

void write_world(const std::filesystem::path& path, const TileSet& set, const World& world) {
  export_world(path, set, world, {});
}

Exported export_world(const std::filesystem::path& path, const TileSet& set, const World& world,
                      const ExportSettings& settings) {
  validate_world(set, world);
  check_output(path, set, world.size);
  const std::string extension = extension_of(path);
  if (extension == ".json") write_world_json(path, set, world);
  if (extension == ".png") write_picture(path, set, world);
  if (extension == ".tmj") write_tmj(path, set, world);
  if (extension == ".glb") return write_glb(path, set, world, settings);
  if (extension == ".tscn") write_grid_map(path, set, world, settings);
  if (extension == ".vox") {
    const Looks looks = upright_looks(set);
    const World upright = upright_world(set, world);
    write_vox(path, looks.extent(world.size), colours_of(set, world),
              [&](const Region& region) { return looks.voxels_of(upright, region); });
  }
  return {};
}

std::vector<Colour> colours_of(const TileSet& set, const World& world) {
  const Looks looks = looks_of(set);
  const std::vector<std::size_t> counts = count_tiles(set, world);
  std::map<Colour, std::size_t> uses;
  for (std::size_t tile = 0; tile < counts.size(); ++tile) {
    for (const Colour colour : looks.of_tile[tile].colours) {
      if (colour != 0 && counts[tile] > 0) uses[colour] += counts[tile];
    }
  }
  std::vector<Colour> colours = mapped(uses, [](const auto& entry) { return entry.first; });
  std::stable_sort(colours.begin(), colours.end(), [&](Colour a, Colour b) { return uses[a] > uses[b]; });
  return colours;
}

Mesh collision_mesh(const TileSet& set, const World& world) { return export_collision(set, world, {}); }

Mesh export_collision(const TileSet& set, const World& world, const ExportSettings& settings) {
  validate_world(set, world);
  const World upright = upright_world(set, world);
  const auto has_mesh = [](const Tile& tile) { return !tile.mesh_file.empty(); };
  // The picture of a 2D tile is no obstacle beside tiles that have real ones.
  const bool only_meshes = set.dimensions == 2 && std::any_of(set.tiles.begin(), set.tiles.end(), has_mesh);
  Mesh mesh = volume(set.tile_size) > 0 && !only_meshes ? voxel_faces(set, upright) : Mesh{};
  Colliders colliders(settings);
  for_each_dressed_cell(set, upright, false, [&](const DressedCell& cell) {
    for (const Part& part : cell.all()) {
      for (const Collider& collider : colliders.of(part))
        append(mesh, transformed(collider.mesh, cell.to_world * part.to_tile));
    }
    check_triangles(set, mesh);
  });
  weld_vertices(mesh);
  return mesh;
}

}  // namespace groundwork::tiles
