#include "set/rule_list.h"

#include <set>

#include "groundwork/containers/words.h"
#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "set/lists.h"
#include "set/orientation.h"
#include "set/pairs.h"
#include "set/paths.h"

namespace groundwork::tiles {
namespace {

using Kind = Rule::Kind;

[[noreturn]] void refuse(const std::string& cause) { throw Error(ErrorKind::kUsage, cause); }

template <typename Action>
void at_line(const std::filesystem::path& file, const std::string& position, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    throw Error(ErrorKind::kBadInput, error.cause(), file, position);
  }
}

void require_sockets(const Definition& definition, std::string_view list) {
  std::set<std::string> known;
  for (const TileDefinition& tile : definition.tiles) {
    for (const auto& labels : tile.sockets) known.insert(labels.begin(), labels.end());
  }
  for (const std::string_view entry : entries_in(list)) {
    if (std::ranges::any_of(known, [&](const std::string& name) { return list_holds(entry, name); })) continue;
    if (known.size() > 12) known.erase(std::next(known.begin(), 12), known.end());
    refuse("unknown socket " + quote(entry) + "; the set has " + (known.empty() ? "none" : listed(known, ", ", quote)));
  }
}

// A name may also be that of a variant.
void set_weights(const Rule& rule, Definition& definition, const TileSet& set) {
  std::vector<std::string_view> others;
  for (const std::string_view entry : entries_in(rule.subject)) {
    bool is_variant = false;
    for (TileDefinition& tile : definition.tiles) {
      for (Variant& variant : tile.dressing.variants) {
        if (variant.name != entry || tile.json["name"].string() == entry) continue;
        variant.weight = rule.least.value;
        is_variant = true;
      }
    }
    if (!is_variant) others.push_back(entry);
  }
  if (others.empty()) return;
  for (const int tile : select_whole_tiles(set, listed(others, ","))) definition.tiles[tile].weight = rule.least.value;
}

void add_scatter(const Rule& rule, Definition& definition, const TileSet& set) {
  const Props props = select_props(set, rule.subject);
  for (const int index : select_whole_tiles(set, rule.object)) {
    const Tile& tile = set.tiles[index];
    if (tile.mesh_file.empty()) refuse(quote(tile.name) + " has no mesh for props to stand on");
    const Vec3 size{set.cell_size_m.x * tile.cells[0], set.cell_size_m.y * tile.cells[1], 0};
    definition.tiles[index].dressing.scatters.push_back(
        {props, rule.least.value / 100, size / 2 + Vec3{0, 0, ground_height(tile.mesh)}, size * 0.9f});
  }
}

void remove_scatter(const Rule& rule, Definition& definition, const TileSet& set) {
  const Props props = select_props(set, rule.subject);
  const auto remove = [&](std::vector<Scatter>& scatters) {
    for (Scatter& scatter : scatters)
      std::erase_if(scatter.props, [&](const auto& prop) { return std::ranges::count(props, prop) > 0; });
    std::erase_if(scatters, [](const Scatter& scatter) { return scatter.props.empty(); });
  };
  for (TileDefinition& tile : definition.tiles) {
    remove(tile.dressing.scatters);
    for (Variant& variant : tile.dressing.variants) remove(variant.scatters);
  }
}

class PairRules {
 public:
  PairRules(const Definition& definition, TileSet& set) : definition_(definition), set_(set) {}

  void apply(const Rule& rule) {
    switch (rule.kind) {
      case Kind::kFaces: {
        const std::vector<bool> faced = chosen(rule.object);
        for (const int tile : select_whole_tiles(set_, rule.subject)) facing_[tile] = {&rule, faced};
        break;
      }
      case Kind::kNextTo:
        world_.companies.push_back({rule.text, chosen(rule.subject), chosen(rule.object)});
        break;
      case Kind::kMayBeNextTo:
      case Kind::kOnlyNextTo:
      case Kind::kNeverNextTo:
        relate(rule);
        break;
      case Kind::kCount:
        world_.quotas.push_back({select_tiles(set_, rule.subject), rule.least, rule.most});
        break;
      case Kind::kBorder:
        world_.border = select_tiles(set_, rule.subject);
        break;
      case Kind::kConnected:
        world_.connected = rule.subject == "connected";
        if (world_.connected && std::ranges::none_of(set_.oriented, &OrientedTile::walkable_sides))
          refuse("`connected` needs tiles that are \"walkable\"");
        break;
      case Kind::kLayout:
        set_layout(rule);
        break;
      default:
        break;
    }
  }

  // Fronts come last, so that only the last rule about each tile's front counts.
  WorldRules finish() {
    for (std::size_t id = 0; id < set_.oriented.size(); ++id) {
      OrientedTile& tile = set_.oriented[id];
      const auto found = facing_.find(tile.tile);
      if (found == facing_.end() || std::ranges::count(found->second.second, false) == 0) continue;
      const int front = oriented_side(definition_.tiles[tile.tile].front, tile.orientation, set_.dimensions);
      if (tile.inner_sides >> front & 1) continue;
      tile.barred_edges |= 1 << front;
      for (std::size_t other = 0; other < set_.oriented.size(); ++other) {
        if (!found->second.second[other]) forbid(*found->second.first, id, front, other);
      }
    }
    return std::move(world_);
  }

 private:
  std::vector<bool> chosen(const std::string& list) const {
    std::vector<bool> marks(set_.oriented.size());
    for (const TileId tile : select_tiles(set_, list)) marks[tile] = true;
    return marks;
  }

  void forbid(const Rule& rule, std::size_t tile, int side, std::size_t other) {
    if (!set_.fits(tile, side, other)) return;
    set_pair(set_, tile, side, other, false);
    world_.narrowed_by[{tile, side}] = world_.narrowed_by[{other, side ^ 1}] = rule.text;
  }

  void relate(const Rule& rule) {
    if (!rule.across.empty()) require_sockets(definition_, rule.across);
    const std::vector<bool> objects = chosen(rule.object);
    for (const TileId tile : select_tiles(set_, rule.subject)) {
      for (int side = 0; side < 4; ++side) {
        if (set_.oriented[tile].inner_sides >> side & 1) continue;
        if (!rule.across.empty() && !list_holds(rule.across, set_.oriented[tile].sockets[side])) continue;
        for (std::size_t other = 0; other < objects.size(); ++other) {
          if (set_.oriented[other].inner_sides >> (side ^ 1) & 1) continue;
          if (rule.kind == Kind::kMayBeNextTo) {
            if (objects[other]) set_pair(set_, tile, side, other, true);
          } else if (objects[other] == (rule.kind == Kind::kNeverNextTo)) {
            forbid(rule, tile, side, other);
          }
        }
      }
    }
  }

  void set_layout(const Rule& rule) {
    world_.layout.reset();
    if (rule.subject == "none") return;
    if (!rule.object.empty()) line_socket_ = rule.object;
    if (line_socket_.empty()) refuse("the first layout names the socket of its lines, as in `along road`");
    require_sockets(definition_, line_socket_);
    Layout layout{rule.subject == "rooms"     ? Layout::Kind::kRooms
                  : rule.subject == "circuit" ? Layout::Kind::kCircuit
                                              : Layout::Kind::kStreets,
                  static_cast<int>(rule.least.value),
                  static_cast<int>(rule.most.value),
                  {}};
    for (const OrientedTile& tile : set_.oriented) {
      std::uint8_t& arms = layout.arms.emplace_back();
      for (int side = 0; side < 4; ++side) arms |= list_holds(line_socket_, tile.sockets[side]) << side;
    }
    world_.layout = std::move(layout);
  }

  const Definition& definition_;
  TileSet& set_;
  WorldRules world_;
  std::map<int, std::pair<const Rule*, std::vector<bool>>> facing_;  // by tile
  std::string line_socket_;
};

}  // namespace

RuleList::RuleList(const JsonValue& root, TileSet& set) {
  const auto add = [&](std::string_view line, const std::filesystem::path& file, const std::string& position) {
    at_line(file, position, [&] {
      std::optional<Rule> rule = parse_rule(line);
      if (!rule) return;
      rule->file = file;
      rule->position = position;
      rules_.push_back(std::move(*rule));
    });
  };
  for (const std::string& name : root.has("groups") ? root["groups"].keys() : std::vector<std::string>{}) {
    std::vector<int>& group = set.groups[name];
    for (const JsonValue& entry : root["groups"][name].items()) {
      const std::vector<int> tiles = blaming(entry, [&] { return select_whole_tiles(set, entry.string()); });
      group.insert(group.end(), tiles.begin(), tiles.end());
    }
  }
  std::size_t number = 0;
  for (const JsonValue& line : root.items_of("rules"))
    add(line.string(), root.file(), "rules[" + std::to_string(number++) + "]");
  const auto named = root.find("rules_file");
  if (!named) return;
  set.files.push_back(path_in(*named));
  const InputFile file = blaming(*named, [&] { return InputFile(set.files.back()); });
  std::string_view text = without_bom(file.bytes());
  if (text.find('\0') != std::string_view::npos)
    throw Error(ErrorKind::kBadInput, "is not UTF-8 text; save it as that", file.path());
  for (number = 1; !text.empty(); ++number) add(take_line(text), file.path(), "line " + std::to_string(number));
}

void RuleList::apply_to_tiles(Definition& definition, TileSet& set) const {
  for (const Rule& rule : rules_) {
    at_line(rule.file, rule.position, [&] {
      if (rule.kind == Kind::kGroup) {
        if (std::ranges::count(set.tiles, rule.subject, &Tile::name) > 0)
          refuse(quote(rule.subject) + " is a tile; give the group another name");
        std::vector<int> tiles = select_whole_tiles(set, rule.object);
        set.groups[rule.subject] = std::move(tiles);
      }
      if (rule.kind == Kind::kWeight) set_weights(rule, definition, set);
      if (rule.kind == Kind::kScatter) add_scatter(rule, definition, set);
      if (rule.kind == Kind::kNeverScatter) remove_scatter(rule, definition, set);
      if (rule.kind == Kind::kSocket) {
        require_sockets(definition, rule.subject + "," + rule.object);
        definition.fitting_sockets.push_back({rule.subject, rule.object});
      }
      if (rule.kind != Kind::kFaces) return;
      for (const int tile : select_whole_tiles(set, rule.subject)) definition.tiles[tile].shows_front = true;
    });
  }
}

void RuleList::apply_to_pairs(const Definition& definition, TileSet& set) const {
  PairRules pairs(definition, set);
  for (const Rule& rule : rules_) at_line(rule.file, rule.position, [&] { pairs.apply(rule); });
  set.rules = std::make_shared<const WorldRules>(pairs.finish());
}

}  // namespace groundwork::tiles
