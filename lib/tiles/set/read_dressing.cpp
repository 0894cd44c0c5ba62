#include "set/read_dressing.h"

#include "groundwork/core/names.h"
#include "set/paths.h"

namespace groundwork::tiles {
namespace {

Vec3 place_in(const JsonValue& owner) {
  const Vec3 at = owner.has("at") ? owner["at"].vec3() : Vec3{};
  if (!(length(at) < 1e7f)) owner["at"].fail("is too far out");
  return at;
}

double degrees_in(const JsonValue& json) {
  if (std::abs(json.number()) > 360) json.fail("must be -360 to 360 degrees");
  return json.number();
}

// "without" drops nodes, and "swing" turns them.
Piece changed(Piece piece, const JsonValue& json) {
  const auto require_node = [&](const std::string& name, const JsonValue& place) {
    if (std::ranges::count(piece.nodes, name, &PieceNode::name) > 0) return;
    place.fail("unknown node " + quote(name) + "; the file has " +
               listed(piece.nodes, ", ", [](const PieceNode& node) { return quote(node.name); }));
  };
  for (const JsonValue& name : json.items_of("without")) {
    require_node(name.string(), name);
    std::erase_if(piece.nodes, [&](const PieceNode& node) { return node.name == name.string(); });
  }
  for (const std::string& name : json.has("swing") ? json["swing"].keys() : std::vector<std::string>{}) {
    require_node(name, json["swing"]);
    for (PieceNode& node : piece.nodes) {
      if (node.name == name) swing(node, degrees_in(json["swing"][name]));
    }
  }
  return piece;
}

}  // namespace

Part DressingReader::read_part(const JsonValue& json, Vec3 origin) {
  const JsonValue file = json.is_string() ? json : json["mesh"];
  Part part{blaming(file, [&] { return pieces_.read(path_in(file)); }), make_transform(origin)};
  if (json.is_string()) return part;
  const Vec3 scale = json.has("scale") ? json["scale"].vec3() : Vec3{1, 1, 1};
  if (!(std::min({scale.x, scale.y, scale.z}) >= 1e-4f && length(scale) < 1e5f))
    json["scale"].fail("must be 0.0001 to 10000");
  part.to_tile = make_transform(origin + place_in(json)) * turn_by(json.has("turn") ? degrees_in(json["turn"]) : 0) *
                 make_transform({}, {}, scale);
  if (const auto index = json.find("node")) {
    if (index->whole() >= part.piece->nodes.size()) index->fail("the file has fewer nodes with meshes");
    const PieceNode node = part.piece->nodes[index->whole()];
    auto& alone = derived_[{node.surfaces.get(), ""}];
    if (!alone)
      alone = std::make_shared<const Piece>(Piece{node.name, {{node.name, node.surfaces}}, part.piece->from_file});
    return {alone, part.to_tile * node.to_piece};
  }
  if (json.has("without") || json.has("swing")) {
    const auto text = [&](const char* key) { return json.has(key) ? json[key].text() : ""; };
    auto& piece = derived_[{part.piece.get(), text("without") + text("swing")}];
    if (!piece) piece = std::make_shared<const Piece>(changed(*part.piece, json));
    part.piece = piece;
  }
  return part;
}

Parts DressingReader::read_parts(const JsonValue& owner, Vec3 origin, Tile& tile) {
  std::vector<JsonValue> items = owner.items_of("parts");
  if (owner.has("mesh")) items.insert(items.begin(), owner["mesh"]);
  Parts parts;
  for (const JsonValue& json : items) {
    if (!json.is_string()) json.allow_only({"mesh", "at", "turn", "scale", "node", "without", "swing"});
    parts.push_back(read_part(json, origin));
    if (!tile.mesh_file.empty()) continue;
    tile.mesh_file = path_in(json.is_string() ? json : json["mesh"]);
    tile.from_mesh_file = parts.back().to_tile * parts.back().piece->from_file;
  }
  return parts;
}

std::vector<Scatter> DressingReader::read_scatters(const JsonValue& owner, Vec3 origin) const {
  std::vector<Scatter> scatters;
  for (const JsonValue& json : owner.items_of("scatter")) {
    json.allow_only({"props", "chance", "at", "area", "turns"});
    const std::string list = json["props"].string();
    Scatter scatter{blaming(json["props"], [&] { return select_props(set_, list); }),
                    json.has("chance") ? json["chance"].number() : 1,
                    origin + place_in(json),
                    {}};
    if (scatter.chance < 0 || scatter.chance > 1) json["chance"].fail("must be 0 to 1");
    for (int axis = 0; axis < 2 && json.has("area"); ++axis)
      scatter.area[axis] = std::clamp(json["area"].numbers(2)[axis], 0.0, 1e7);
    for (const JsonValue& turn : json.items_of("turns")) scatter.turns_degrees.push_back(degrees_in(turn));
    scatters.push_back(std::move(scatter));
  }
  return scatters;
}

void DressingReader::read_props() {
  for (const JsonValue& json : root_.items_of("props")) {
    json.allow_only({"name", "kind", "mesh", "at", "turn", "scale", "node", "without", "swing"});
    Prop prop{json["name"].string(), json.has("kind") ? json["kind"].string() : "", read_part(json, {}), {}};
    prop.box = bounds(mesh_of({prop.part}));
    if (prop.box.empty()) json["mesh"].fail("has no triangles");
    set_.props.push_back(std::make_shared<const Prop>(std::move(prop)));
  }
}

Dressing DressingReader::read(const JsonValue& json, Tile& tile) {
  const Vec3 cell = set_.cell_size_m;
  const Vec3 origin = root_.has("mesh_origin") ? root_["mesh_origin"].vec3()
                                               : Vec3{cell.x * tile.cells[0] / 2, cell.y * tile.cells[1] / 2, 0};
  Dressing dressing{read_parts(json, origin, tile), {}, read_scatters(json, origin)};
  for (const JsonValue& item : json.items_of("variants")) {
    item.allow_only({"name", "weight", "mesh", "parts", "scatter"});
    dressing.variants.push_back({item.has("name") ? item["name"].string() : "",
                                 item.has("weight") ? item["weight"].number() : 1, read_parts(item, origin, tile),
                                 read_scatters(item, origin)});
    if (dressing.variants.back().weight < 0) item["weight"].fail("must not be negative");
  }
  if (tile.mesh_file.empty() && (json.has("scatter") || json.has("variants")))
    json.fail("a tile with variants or props needs a mesh");
  tile.mesh = mesh_of(dressing.parts_with(0));
  return dressing;
}

void DressingReader::report() {
  set_.files.insert(set_.files.end(), pieces_.files.begin(), pieces_.files.end());
  set_.warnings = pieces_.warnings;
}

}  // namespace groundwork::tiles
