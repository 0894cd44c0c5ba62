#include "pieces/dressing.h"

#include <numbers>

#include "export/looks.h"
#include "groundwork/core/names.h"
#include "groundwork/core/random.h"
#include "set/lists.h"
#include "set/world_rules.h"

namespace groundwork::tiles {
namespace {

Part part_of(const std::string& name, const Surface& surface) {
  Piece piece{name, {}};
  if (!surface.triangles.empty()) piece.nodes.push_back({name, std::make_shared<const Surfaces>(1, surface)});
  return {std::make_shared<const Piece>(std::move(piece))};
}

// Tiles that share a layer meet in its middle, so that no two faces lie in the same place.
Part voxel_part(const TileSet& set, const Looks& looks, TileId tile) {
  Surface surface{{}, {{"COLOR_0", {3, {}}}}, plain_material()};
  for (const Quad& quad : merged_faces(looks.of_tile[tile], {{}, looks.size})) {
    const auto first = static_cast<std::uint32_t>(surface.vertices.size());
    for (const Int3 corner : quad.corners) {
      Vec3& point = surface.vertices.emplace_back();
      for (int axis = 0; axis < 3; ++axis) {
        const float share = (corner[axis] - (looks.size[axis] - looks.pitch[axis]) / 2.0f) / looks.pitch[axis];
        point[axis] = std::clamp(share, 0.0f, 1.0f) * set.cell_size_m[axis];
        const float value = (quad.colour >> 8 * axis & 255) / 255.0f;
        surface.attributes["COLOR_0"].values.push_back(value <= 0.04045f ? value / 12.92f
                                                                         : std::pow((value + 0.055f) / 1.055f, 2.4f));
      }
    }
    surface.triangles.push_back({first, first + 1, first + 2});
    surface.triangles.push_back({first, first + 2, first + 3});
  }
  return part_of(name_of(set, tile), surface);
}

Random random_at(const World& world, Int3 cell) {
  std::uint64_t state = world.seed;
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t first = world.chunk && axis < 2 ? std::int64_t{(*world.chunk)[axis]} * world.size[axis] : 0;
    state = Random(state).next() + (first + cell[axis]);
  }
  return Random(Random(state).next());
}

std::size_t pick_variant(const std::vector<Variant>& variants, Random& random) {
  double total = 0;
  std::size_t picked = 0;
  for (std::size_t i = 0; i < variants.size(); ++i) {
    total += variants[i].weight;
    if (random.uniform() * total < variants[i].weight) picked = i;
  }
  return picked;
}

void scatter_props(const std::vector<Scatter>& scatters, Random& random, Parts& props) {
  for (const Scatter& scatter : scatters) {
    if (random.uniform() >= scatter.chance) continue;
    const Prop& prop = *scatter.props[random.below(scatter.props.size())];
    const std::vector<double>& turns = scatter.turns_degrees;
    const Transform turn = turn_by(turns.empty() ? 15.0 * random.below(24) : turns[random.below(turns.size())]);
    Box turned;
    for (const float x : {prop.box.min.x, prop.box.max.x}) {
      for (const float y : {prop.box.min.y, prop.box.max.y}) turned.grow(turn.point({x, y, 0}));
    }
    Vec3 at = scatter.at;
    for (int axis = 0; axis < 2; ++axis)
      at[axis] += random.uniform(-0.5f, 0.5f) * std::max(scatter.area[axis] - turned.size()[axis], 0.0f);
    props.push_back({prop.part.piece, make_transform(at) * turn * prop.part.to_tile});
  }
}

// The outer wall of a layout of rooms runs through the middles of the outermost cells.
bool is_outdoors(const TileSet& set, const World& world, Vec3 point) {
  if (!set.rules || !set.rules->layout || set.rules->layout->kind != Layout::Kind::kRooms || world.chunk ||
      world.wrap != Wrap{})
    return false;
  const auto is_beyond = [&](int axis) {
    return std::abs(point[axis] / set.cell_size_m[axis] - world.size[axis] / 2.0f) > world.size[axis] / 2.0f - 0.499f;
  };
  return is_beyond(0) || is_beyond(1);
}

}  // namespace

Parts Dressing::parts_with(std::size_t variant) const {
  Parts all = parts;
  if (!variants.empty()) all.insert(all.end(), variants[variant].parts.begin(), variants[variant].parts.end());
  return all;
}

Transform turn_by(double degrees) {
  const auto tidy = [](double value) { return std::round(value * 1e9) / 1e9 + 0.0; };
  const double angle = degrees * std::numbers::pi / 180, cosine = tidy(std::cos(angle)), sine = tidy(std::sin(angle));
  return {{{{cosine, 0 - sine, 0, 0}, {sine, cosine, 0, 0}, {0, 0, 1, 0}}}};
}

void swing(PieceNode& node, double degrees) {
  const Vec3 hinge = node.to_piece.point({});
  node.to_piece = make_transform(hinge) * turn_by(degrees) * make_transform(-hinge) * node.to_piece;
}

Parts DressedCell::all() const {
  Parts both = parts;
  both.insert(both.end(), props.begin(), props.end());
  return both;
}

Surfaces merged(const Parts& parts, const Transform& transform) {
  Surfaces surfaces;
  for (const Part& part : parts) merge_into(surfaces, merged(*part.piece), transform * part.to_tile);
  return surfaces;
}

Mesh mesh_of(const Parts& parts) {
  Mesh mesh;
  for (const Part& part : parts) append(mesh, transformed(part.piece->mesh(), part.to_tile));
  return mesh;
}

float ground_height(const Mesh& mesh) {
  std::map<float, float> area_at{{0, 0}};
  for (const Triangle& triangle : mesh.triangles)
    area_at[std::round(mesh.vertices[triangle[0]].z * 1000) / 1000] += std::max(area_normal(mesh, triangle).z, 0.0f);
  return std::ranges::max_element(area_at, {}, [](const auto& entry) { return entry.second; })->first;
}

Props select_props(const TileSet& set, std::string_view list) {
  const auto held_by = [&](std::string_view entries) {
    Props props = set.props;
    std::erase_if(props, [&](const auto& prop) { return !list_holds(entries, prop->name, prop->kind); });
    return props;
  };
  for (const std::string_view entry : entries_in(list)) {
    if (!held_by(entry.substr(entry.starts_with('!') ? 1 : 0)).empty()) continue;
    const auto shown = std::span(set.props).first(std::min<std::size_t>(set.props.size(), 12));
    throw Error(ErrorKind::kUsage,
                "unknown prop " + quote(entry) + "; the set has " +
                    (shown.empty() ? "none" : listed(shown, ", ", [](const auto& prop) { return quote(prop->name); })));
  }
  Props props = held_by(list);
  if (props.empty()) throw Error(ErrorKind::kUsage, quote(list) + " leaves no prop");
  return props;
}

Parts all_parts(const TileSet& set) {
  Parts all;
  for (const Tile& tile : set.tiles) {
    if (!tile.dressing) continue;
    all.insert(all.end(), tile.dressing->parts.begin(), tile.dressing->parts.end());
    for (const Variant& variant : tile.dressing->variants)
      all.insert(all.end(), variant.parts.begin(), variant.parts.end());
  }
  for (const auto& prop : set.props) all.push_back(prop->part);
  return all;
}

bool varies_by_seed(const TileSet& set) {
  return std::ranges::any_of(set.tiles, [](const Tile& tile) {
    return tile.dressing && (!tile.dressing->variants.empty() || !tile.dressing->scatters.empty());
  });
}

void for_each_dressed_cell(const TileSet& set, const World& world, bool with_voxels,
                           const std::function<void(const DressedCell&)>& visit) {
  with_voxels &= volume(set.tile_size) > 0;
  const Looks looks = with_voxels ? upright_looks(set) : Looks{};
  std::map<int, Part> made;  // by tile for bare meshes, and by the complement of the oriented tile for voxels
  for_each_cell({{}, world.size}, [&](Int3 cell) {
    const TileId id = world[cell];
    const Tile& tile = set.tiles[set.oriented[id].tile];
    const bool has_mesh = !tile.mesh_file.empty();
    if (has_mesh ? !starts_mesh(set, id) : !with_voxels) return;
    DressedCell dressed{cell, id, 0,
                        has_mesh ? placement(set, world, cell) : make_transform(corner_of(set, world, cell))};
    if (tile.dressing) {
      Random random = random_at(world, cell);
      dressed.variant = pick_variant(tile.dressing->variants, random);
      dressed.parts = tile.dressing->parts_with(dressed.variant);
      scatter_props(tile.dressing->scatters, random, dressed.props);
      if (!tile.dressing->variants.empty())
        scatter_props(tile.dressing->variants[dressed.variant].scatters, random, dressed.props);
      std::erase_if(dressed.props, [&](const Part& prop) {
        return is_outdoors(set, world, (dressed.to_world * prop.to_tile).point({}));
      });
    } else {
      Part& part = made[has_mesh ? set.oriented[id].tile : ~id];
      if (!part.piece)
        part = has_mesh ? part_of(tile.name, {tile.mesh, {}, plain_material()}) : voxel_part(set, looks, id);
      dressed.parts = {part};
    }
    for (Parts* parts : {&dressed.parts, &dressed.props})
      std::erase_if(*parts, [](const Part& part) { return part.piece->nodes.empty(); });
    if (!dressed.parts.empty() || !dressed.props.empty()) visit(dressed);
  });
}

}  // namespace groundwork::tiles
