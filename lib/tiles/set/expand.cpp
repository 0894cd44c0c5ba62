#include <algorithm>
#include <map>
#include <set>

#include "groundwork/core/hash.h"
#include "groundwork/core/names.h"
#include "set/definition.h"
#include "set/lists.h"
#include "set/orientation.h"
#include "set/pairs.h"
#include "set/rasters.h"

namespace groundwork::tiles {
namespace {

using Face = std::vector<std::string>;  // equal names fit
using Faces = std::array<Face, 6>;

// Where the middle of a socket's label lies on its face, from the face's centre. Side faces list their labels along
// the rising axis; the top and bottom list them round the rim, from the corner at -x, -y towards +x.
Int3 label_place(int side, int label, int labels) {
  if (side < 2) return {0, 2 * label + 1 - labels, 0};
  if (side < 4) return {2 * label + 1 - labels, 0, 0};
  const int per_edge = labels / 4;
  return oriented_vector(Int3{2 * (label % per_edge) + 1 - per_edge, -per_edge, 0}, label / per_edge, 3);
}

Faces oriented_sockets(const TileDefinition& tile, int orientation, int dimensions) {
  Faces faces;
  for (int side = 0; side < 2 * dimensions; ++side) {
    const std::vector<std::string>& labels = tile.sockets[side];
    const int count = static_cast<int>(labels.size());
    std::map<Int3, std::string_view> placed;
    if (std::count(labels.begin(), labels.end(), labels[0]) == count) {
      placed[{}] = labels[0];
    } else {
      for (int i = 0; i < count; ++i)
        placed[oriented_vector(label_place(side, i, count), orientation, dimensions)] = labels[i];
    }
    Face& face = faces[oriented_side(side, orientation, dimensions)];
    for (const auto& entry : placed) face.emplace_back(entry.second);
  }
  return faces;
}

// The same for a turn that maps the mesh's vertices onto each other.
std::vector<Int3> vertex_pattern(const TileSet& set, const Tile& tile, int orientation) {
  const Transform transform = orienting_transform(set, tile, orientation);
  std::set<Int3> places;
  for (const Vec3 vertex : tile.mesh.vertices) {
    const Vec3 moved = transform.point(vertex);
    // The odd offset keeps round coordinates away from the steps.
    const auto step = [&](int axis) {
      return static_cast<int>(std::clamp(std::floor(moved[axis] / set.cell_size_m[axis] * 1000 + 0.37f), -1e9f, 1e9f));
    };
    places.insert({step(0), step(1), step(2)});
  }
  return {places.begin(), places.end()};
}

class Expander {
 public:
  Expander(const Definition& definition, TileSet& set) : definition_(definition), set_(set) {}

  void run() {
    for (std::size_t tile = 0; tile < set_.tiles.size(); ++tile) {
      for (const int orientation : definition_.tiles[tile].orientations) add(static_cast<int>(tile), orientation);
    }
    if (definition_.shares_weights) share_weights();
    set_.neighbour_bits.assign(6 * set_.oriented.size() * set_.words(), 0);
    if (set_.adjacency != Adjacency::kPairs) match_faces();
    for (const PairRule& rule : definition_.allowed) apply(rule, true);
    for (const PairRule& rule : definition_.forbidden) apply(rule, false);
    for (std::size_t first = 0; first < set_.oriented.size(); ++first) {
      if (set_.oriented[first].part == 0) join_parts(first);
    }
  }

 private:
  Int3 cells_of(std::size_t id) const {
    return oriented_size(set_.tiles[set_.oriented[id].tile].cells, set_.oriented[id].orientation);
  }

  Raster look_of(const Tile& tile, const TileDefinition& definition, int orientation) const {
    const bool has_mesh = !tile.mesh.triangles.empty();
    if (orientation % 2 == 1 &&
        (set_.tile_size[0] != set_.tile_size[1] || (has_mesh && set_.cell_size_m.x != set_.cell_size_m.y))) {
      definition.json.fail("only square tiles can rotate");
    }
    if (definition.looks.size() > 1) return definition.looks[(*definition.symmetry)[orientation]];
    if (!definition.looks.empty()) return oriented_raster(definition.looks[0], orientation, set_.dimensions);
    const Int3 cells = oriented_size(tile.cells, orientation), side = set_.tile_size;
    if (volume(cells) * volume(side) > 1 << 24) definition.json.fail("the tile is too large");
    return Raster({cells[0] * side[0], cells[1] * side[1], cells[2] * side[2]});
  }

  Raster part_of(const Raster& whole, Int3 cells, Int3 cell) const {
    Region region;
    for (int axis = 0; axis < 3; ++axis) {
      const int side = set_.tile_size[axis];
      region.low[axis] = cell[axis] * (whole.size[axis] == cells[axis] * side ? side : side - 1);
      region.end[axis] = region.low[axis] + side;
    }
    return cut(whole, region);
  }

  void add(int index, int orientation) {
    Tile& tile = set_.tiles[index];
    const TileDefinition& definition = definition_.tiles[index];
    const Raster whole = look_of(tile, definition, orientation);
    const Int3 cells = oriented_size(tile.cells, orientation);
    Faces faces;
    if (set_.adjacency == Adjacency::kSockets) faces = oriented_sockets(definition, orientation, set_.dimensions);
    std::uint8_t walkable = 0;
    for (int side = 0; side < 6; ++side) {
      walkable |= (definition.walkable_sides >> side & 1) << oriented_side(side, orientation, set_.dimensions);
    }

    // Two tiles are one only where their look is all there is to them.
    Hasher key;
    const bool only_a_look = set_.adjacency == Adjacency::kColours && tile.mesh_file.empty() && !definition.symmetry;
    key.add(only_a_look ? "" : tile.name);
    if (definition.symmetry) {
      key.add(std::to_string((*definition.symmetry)[orientation]));
    } else {
      key.add(text_of(cells, 3)).add(bytes_of(whole.colours)).add(std::to_string(walkable));
      key.add(bytes_of(vertex_pattern(set_, tile, orientation)));
      for (const Face& face : faces) key.add(listed(face, "", json_string));
    }
    if (definition.shows_front) key.add(std::to_string(oriented_side(definition.front, orientation, set_.dimensions)));
    const auto entry = known_.emplace(key.hex(), set_.oriented.size());
    const int first = tile.first_oriented[orientation] = entry.first->second;
    if (first + volume(cells) > kMostOrientedTiles) {
      definition.json.fail("the set has over " + with_commas(kMostOrientedTiles) + " oriented tiles");
    }
    for_each_cell({{}, cells}, [&](Int3 cell) {
      const int part = static_cast<int>(index_of(cell, cells));
      if (!entry.second) {
        set_.oriented[first + part].weight = std::max(set_.oriented[first + part].weight, definition.weight);
        return;
      }
      OrientedTile oriented{index, orientation, part, definition.weight, part_of(whole, cells, cell), walkable, 0};
      for (int side = 0; side < 2 * set_.dimensions; ++side) {
        if (Region{{}, cells}.contains(beside(cell, side))) oriented.inner_sides |= 1 << side;
        if (set_.adjacency == Adjacency::kSockets) oriented.sockets[side] = listed(faces[side], "|");
        if (set_.adjacency != Adjacency::kColours) continue;
        faces[side] = {Hasher().add(bytes_of(cut(oriented.look, face_region(set_.tile_size, side)).colours)).hex()};
      }
      oriented.barred_edges = definition.barred_edges;
      if (walkable != 0) oriented.walkable_sides |= oriented.inner_sides;
      faces_.push_back(faces);
      set_.oriented.push_back(std::move(oriented));
    });
  }

  bool is_inner(std::size_t id, int side) const { return set_.oriented[id].inner_sides >> side & 1; }

  void share_weights() {
    std::vector<int> orientations(set_.tiles.size());
    for (const OrientedTile& tile : set_.oriented) orientations[tile.tile] += tile.part == 0;
    for (OrientedTile& tile : set_.oriented) tile.weight /= orientations[tile.tile];
  }

  bool labels_fit(const std::string& a, const std::string& b) const {
    const auto joins = [&](const std::array<std::string, 2>& lists) {
      return (list_holds(lists[0], a) && list_holds(lists[1], b)) ||
             (list_holds(lists[0], b) && list_holds(lists[1], a));
    };
    return a == b || (definition_.has_wildcards && (matches(a, b) || matches(b, a))) ||
           std::any_of(definition_.fitting_sockets.begin(), definition_.fitting_sockets.end(), joins);
  }

  // A single name stands for a list of any length.
  bool faces_fit(const Face& a, const Face& b) const {
    if (a.size() != b.size() && a.size() > 1 && b.size() > 1) return false;
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
      if (!labels_fit(a[i % a.size()], b[i % b.size()])) return false;
    }
    return true;
  }

  void match_faces() {
    const bool is_loose =
        set_.adjacency == Adjacency::kSockets && (definition_.has_wildcards || !definition_.fitting_sockets.empty());
    for (int side = 1; side < 2 * set_.dimensions; side += 2) {
      std::map<Face, std::vector<std::size_t>> ending_with, starting_with;
      for (std::size_t id = 0; id < faces_.size(); ++id) {
        if (!is_inner(id, side)) ending_with[faces_[id][side]].push_back(id);
        if (!is_inner(id, side ^ 1)) starting_with[faces_[id][side ^ 1]].push_back(id);
      }
      for (const auto& ending : ending_with) {
        const auto join = [&](const std::vector<std::size_t>& others) {
          for (const std::size_t id : ending.second) {
            for (const std::size_t other : others) set_pair(set_, id, side, other, true);
          }
        };
        if (!is_loose) {
          join(starting_with[ending.first]);
          continue;
        }
        for (const auto& starting : starting_with) {
          if (faces_fit(ending.first, starting.first)) join(starting.second);
        }
      }
    }
  }

  // A rule holds in every orientation that both of its tiles have.
  void apply(const PairRule& rule, bool fits) {
    for (int turn = 0; turn < 8; ++turn) {
      const int a = set_.tiles[rule.tiles[0]].first_oriented[compose(rule.orientations[0], turn)];
      const int b = set_.tiles[rule.tiles[1]].first_oriented[compose(rule.orientations[1], turn)];
      if (a < 0 || b < 0) continue;
      const int side = oriented_side(rule.side, turn, set_.dimensions);
      for (std::size_t from = a; from < a + volume(cells_of(a)); ++from) {
        for (std::size_t to = b; to < b + volume(cells_of(b)); ++to) {
          if (!is_inner(from, side) && !is_inner(to, side ^ 1)) set_pair(set_, from, side, to, fits);
        }
      }
    }
  }

  void join_parts(std::size_t first) {
    const Int3 cells = cells_of(first);
    for_each_cell({{}, cells}, [&](Int3 cell) {
      const std::size_t id = first + index_of(cell, cells);
      for (int side = 1; side < 6; side += 2) {
        if (is_inner(id, side)) set_pair(set_, id, side, first + index_of(beside(cell, side), cells), true);
      }
    });
  }

  const Definition& definition_;
  TileSet& set_;
  std::map<std::string, int> known_;
  std::vector<Faces> faces_;
};

}  // namespace

const Variants* variants_of(std::string_view symmetry) {
  static const std::map<std::string_view, Variants> classes{
      {"X", {0, 0, 0, 0, 0, 0, 0, 0}}, {"I", {0, 1, 0, 1, 0, 1, 0, 1}}, {"\\", {0, 1, 0, 1, 1, 0, 1, 0}},
      {"L", {0, 1, 2, 3, 1, 0, 3, 2}}, {"T", {0, 1, 2, 3, 0, 3, 2, 1}}, {"F", {0, 1, 2, 3, 4, 5, 6, 7}}};
  const auto found = classes.find(symmetry);
  return found == classes.end() ? nullptr : &found->second;
}

void expand(const Definition& definition, TileSet& set) { Expander(definition, set).run(); }

}  // namespace groundwork::tiles
