#include "groundwork/containers/gltf.h"
#include "groundwork/core/hash.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/diagnose.h"
#include "groundwork/tiles/export.h"
#include "groundwork/tiles/generate.h"
#include "groundwork/tiles/import.h"
#include "groundwork/tiles/vox.h"
#include "targets.h"

namespace groundwork::fuzz {
namespace {

using namespace tiles;

std::string vox_of(Int3 size) {
  return written("a.vox", [&](const Path& path) {
    write_vox(path, size, {0xff0000ff, 0xff00ff00}, [](const Region& region) {
      Raster raster(region.size());
      raster.colours.front() = 0xff0000ff;
      raster.colours.back() = 0xff00ff00;
      return raster;
    });
  });
}

Files artwork() {
  const auto png = [](int width, int height) {
    Image image(width, height);
    image.at(1, 0) = {255, 0, 0};
    return encode_png(image);
  };
  return {{"a.png", png(2, 2)},
          {"wide.png", png(4, 2)},
          {"wfc/a.png", png(2, 2)},
          {"wfc/b.png", png(2, 2)},
          {"wfc/a 0.png", png(2, 2)},
          {"a.vox", vox_of({2, 2, 2})},
          {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}};
}

Generated small_world(const TileSet& set, const Neighbourhoods* baked) {
  GenerateSettings settings;
  settings.size = {6, 5, 1};
  settings.effort = 0.01;
  settings.neighbourhoods = baked;
  return generate(set, settings);
}

void use(const TileSet& set) {
  if (set.oriented.size() > 64) return;  // slow, and no different
  diagnose(set);
  small_world(set, nullptr);
}

Sample tile_set(const std::string& json) {
  return {{{"set.json", json}}, [](const Path& folder) { use(read_tileset(folder / "set.json")); }, artwork()};
}

Sample to_import(const std::string& name, const std::string& xml, const std::string& subset = "") {
  const auto read = [=](const Path& folder) {
    ImportSettings settings;
    settings.subset = subset;
    use(import_tileset(folder / name, folder / "imported.json", settings));
  };
  return {{{name, xml}}, read, artwork()};
}

// Also writes a world of it.
void use_and_write(const TileSet& set, const Path& output, const ExportSettings& settings = {}) {
  use(set);
  if (set.oriented.size() > 64) return;
  const Generated made = small_world(set, nullptr);
  if (!made.failure) export_world(output, set, made.world, settings);
}

Sample to_learn(const std::string& name, const std::string& text, int pattern) {
  const auto read = [=](const Path& folder) {
    LearnSettings settings;
    settings.pattern = pattern;
    use_and_write(learn_tiles({folder / name}, folder / "learnt.json", settings).set, folder / "world.tmj");
  };
  return {{{name, text}}, read, artwork()};
}

std::string keep_piece(const std::string& name) {
  return test::read_bytes(test::source_dir() / "samples/tiles/keep" / name);
}

// The fuzzer changes the two chunks of the door, which keeps its lengths right.
Sample with_door(const std::function<void(const Path&)>& read, Files fixed) {
  const std::string door = keep_piece("wall-door.glb");
  const GlbChunks chunks = split_glb(door, "door.glb");
  return {{{"json", std::string(chunks.json)}, {"binary", std::string(chunks.binary)}},
          read,
          std::move(fixed),
          [](Files parts) {
            return Files{{"door.glb", join_glb({parts["json"], parts["binary"]})}};
          }};
}

}  // namespace

Samples tile_set_samples() {
  const std::string wfc = R"(<?xml version="1.0"?><set unique="False"><tiles><tile name="a" symmetry="L" weight="0.5"/>
<tile name="b" symmetry="X"/></tiles><neighbors><neighbor left="a 1" right="b"/><neighbor left="b" right="b"/>
</neighbors><subsets><subset name="few"><tile name="b"/></subset></subsets></set>)";
  return {tile_set(R"({"version":1,"rotate":true,"mirror":false,"shared_border":false,"adjacency":"colours","tiles":[
{"name":"a","image":"a.png","weight":6,"walkable":["-x","+x"]},{"name":"b","image":"wide.png","cells":[2,1]},
{"name":"c","image":"wide.png","rect":[2,0,2,2],"orientations":[0,5],"tiled_id":1}],"forbidden":[["b","+x","b@1"]]})"),
          tile_set(R"({"version":1,"adjacency":"pairs","dimensions":2,"tiles":[{"name":"a","symmetry":"I",
"images":["a.png","a.png"]},{"name":"b","symmetry":"X","image":"a.png"}],"allowed":[["a@1","+x","b"],["b","+x","b"]]})"),
          tile_set(R"({"version":1,"dimensions":3,"cell_size":[2,2,1],"mesh_origin":[1,1,0],"tiles":[
{"name":"a","mesh":"a.obj","rotate":true,"walkable":true,"sockets":{"-x":"s","+x":["s"],"-y":["p","q"],"+y":["p","q"],
"-z":"t","+z":"t"}}]})"),
          tile_set(R"({"version":1,"shared_border":true,"cell_size":4,"tiles":[{"name":"a","voxels":"a.vox",
"mirror":true,"cells":[1,1,1]}]})"),
          to_import("wfc.xml", wfc),
          to_import("wfc.xml", wfc, "few"),
          to_import("t.tsx", R"(<tileset tilewidth="2" tileheight="2" columns="0" margin="0" spacing="0">
<image source="wide.png"/><transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
<tile id="1" probability="0.5"><image source="a.png"/></tile><wangsets><wangset name="w"><wangcolor probability="2"/>
<wangcolor/><wangtile tileid="0" wangid="0x10101022"/><wangtile tileid="1" wangid="1,0,1,0,1,0,2,0"/></wangset>
</wangsets></tileset>)")};
}

Samples tile_rule_samples() {
  Files fixed = artwork();
  fixed["set.json"] =
      R"({"version":2,"dimensions":2,"rotate":true,"rules_file":"rules.txt","props":[{"name":"p","mesh":"a.obj"}],
"tiles":[{"name":"a","mesh":"a.obj","sockets":{"-x":"g","+x":"g","-y":"g","+y":"h"}},
{"name":"b","walkable":true,"sockets":{"-x":"r","+x":"r","-y":"g*","+y":"g"}},
{"name":"c","walkable":true,"sockets":{"-x":"r","+x":"r","-y":"r","+y":"g"}}]})";
  const auto read = [](const Path& folder) { use(read_tileset(folder / "set.json")); };
  return {{{{"rules.txt",
             "group ways = b, c # all\nweight a 2.5\nsocket g fits h\nscatter p on a 20%\na faces ways\nlayout "
             "streets 1..2 along r\nconnected\n"}},
           read,
           fixed},
          {{{"rules.txt",
             "a next to b\nc never next to c across r\nb only next to !c@1\na may be next to *\ncount c ..10%\nborder "
             "a,b\nnever scatter p\nlayout rooms 1..3 along r\n"}},
           read,
           fixed}};
}

Samples tiled_samples() {
  return {
      to_learn(
          "a.tmx",
          R"(<map orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" tilewidth="2" tileheight="2"><tileoffset x="0" y="1"/><image source="wide.png" trans="ff0000"/></tileset>
<layer name="a" width="2" height="2"><data encoding="csv">1,2,2147483649,1</data></layer><group opacity="0.5">
<layer width="2" height="2"><data><tile gid="1"/><tile/><tile/><tile/></data></layer></group><objectgroup name="o"/></map>)",
          1),
      to_learn(
          "a.tmj",
          R"({"infinite":true,"tilewidth":2,"tileheight":2,"tilesets":[{"firstgid":1,"tiles":[{"id":0,"image":"wide.png",
"x":2,"y":0,"width":2,"height":2}]}],"layers":[{"encoding":"base64","compression":"zlib","chunks":[{"x":-2,"y":0,"width":2,
"height":2,"data":"eJxjZGBgYETCAAA4AAU="}]}]})",
          2),
      to_import(
          "t.tsj",
          R"({"tilewidth":2,"tileheight":2,"image":"wide.png","grid":{"orientation":"isometric","width":2,"height":1},
"terrains":[{},{}],"tiles":[{"id":0,"terrain":[0,0,0,0]},{"id":1,"terrain":[0,1,-1,1],"probability":2}]})")};
}

Samples kit_samples() {
  const auto import = [](const Path& folder) { use(import_tileset(folder, folder / "kit.json")); };
  const auto learn = [](const Path& folder) { use(learn_tiles({folder / "door.glb"}, folder / "learnt.json").set); };
  const auto write = [](const Path& folder) {
    ExportSettings settings;
    settings.instancing = true;
    const TileSet set = read_tileset(folder / "set.json");
    for (const char* name : {"world.glb", "world.tscn"}) use_and_write(set, folder / "out" / name, settings);
  };
  const std::string dressed =
      R"({"version":2,"dimensions":2,"adjacency":"pairs","cell_size":4,"allowed":[["a","+x","a"],["a","+y","a"]],
"props":[{"name":"p","kind":"k","mesh":"door.glb","node":1,"scale":[1,2,1]}],"tiles":[{"name":"a","front":"+x",
"parts":[{"mesh":"door.glb","at":[0,1,0],"turn":30,"swing":{"leaf":90}}],"variants":[{"weight":2},{"parts":[{"mesh":"door.glb",
"without":["leaf"]}]}],"scatter":[{"props":"k","chance":0.5,"area":[2,2],"turns":[0,45]}]}]})";
  return {with_door(import, {{"wall.glb", keep_piece("wall.glb")}, {"floor.glb", keep_piece("planks.glb")}}),
          with_door(learn, {}),
          with_door(write, {{"set.json", dressed}}),
          {{{"set.json", dressed}}, write, {{"door.glb", keep_piece("wall-door.glb")}}}};
}

Samples vox_samples() {
  const auto read = [](const Path& folder) {
    const Raster raster = read_vox(folder / "a.vox");
    require(raster.colours.size() == volume(raster.size), "a raster is whole");
  };
  return {{{{"a.vox", vox_of({2, 3, 4})}}, read},
          {{{"a.vox", vox_of({258, 2, 1})}}, read},
          {{{"a.vox", test::read_bytes(test::source_dir() / "samples/tiles/harbour/air.vox")}}, read}};
}

Samples world_samples() {
  const Files fixed{{"set.json", R"({"version":1,"adjacency":"pairs","tiles":[{"name":"a","symmetry":"I"},
{"name":"b","symmetry":"X"}],"allowed":[["a@1","+x","b"],["a","+x","b"],["b","+x","b"]]})"}};
  const test::TempDir folder;
  test::write_files(folder.path(), fixed);
  const TileSet set = read_tileset(folder / "set.json");
  World world = small_world(set, nullptr).world;
  world.chunk = {{2, -3}};
  const std::string cache = test::read_bytes(load_or_bake(set).file);
  const auto read_cache = [set](const Path& at) {
    TileSet moved = set;
    moved.file = at / "set.json";
    const CachedBake baked = load_or_bake(moved);
    small_world(set, &baked.neighbourhoods);
    std::filesystem::remove(baked.file);  // it may have been replaced by a sound one
  };
  const std::size_t tables_at = cache.find('\n') + 2 + 64;
  return {{{{"w.json", written("w.json", [&](const Path& path) { write_world_json(path, set, world); })}},
           [set](const Path& at) { verify(set, read_world(at / "w.json", set)); }},
          {{{"set.json.baked", cache}}, read_cache},
          {{{"tables", cache.substr(tables_at)}}, read_cache, {}, [=](Files parts) {
             const std::string& tables = parts["tables"];
             return Files{{"set.json.baked", cache.substr(0, tables_at - 32) + Hasher().add(tables).hex() + tables}};
           }}};
}

}  // namespace groundwork::fuzz
