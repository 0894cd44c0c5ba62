// The jobs of tileworld. docs/tileworld.md and docs/tile-sets.md describe the work and the reports.
#pragma once

#include "groundwork/jobs/job.h"
#include "groundwork/tiles/export.h"
#include "groundwork/tiles/generate.h"
#include "groundwork/tiles/import.h"

namespace groundwork::jobs {

// tileworld import.
struct ImportTiles {
  Path source, output = "tileset.json";
  tiles::ImportSettings settings;
  BuildOptions build;
  bool overwrite_edited = false;  // here and below: replace an output that was edited, or is not ours
};

// tileworld learn.
struct LearnTiles {
  Paths examples;
  Path output = "tileset.json";
  tiles::LearnSettings settings;
  BuildOptions build;
  bool overwrite_edited = false;
};

// tileworld check.
struct CheckTiles {
  Path tileset;
  Path sheet;  // if set, gets a contact sheet, as PNG
  bool overwrite_edited = false;
};

// tileworld bake.
struct BakeTiles {
  Path tileset;
  std::optional<int> radius;        // if absent, as baked before, or the set's default
  std::optional<std::string> show;  // a tile, whose neighbourhood is drawn to `output`
  Path output;
  BuildOptions build;
  bool overwrite_edited = false;
};

// As text, since the names of tiles mean nothing until the set is read. TILES is such as "road@1,wall*", and CELLS is
// "X,Y[,Z]" or "X,Y[,Z]:X,Y[,Z]".
struct TileConstraints {
  std::vector<std::string> pins;                             // CELLS=TILES
  std::vector<std::string> counts;                           // TILES=3, TILES=2..5, TILES=10.. or TILES=..20%
  std::optional<std::string> border, ground, sky, walkable;  // TILES; the last implies `connected`
  std::optional<tiles::Wrap> wrap;                           // if absent, that of a given world, or none
  bool connected = false;
};

// tileworld generate.
struct GenerateWorld {
  Path tileset;
  std::optional<tiles::Int3> size;  // required, unless `from` gives it; in 2D the height is 1
  std::uint64_t seed = 0;
  TileConstraints constraints;
  Path from;                                // a world, of which `region` is made anew
  std::optional<std::string> region;        // CELLS
  std::optional<std::array<int, 2>> chunk;  // makes this piece of an endless world
  Paths outputs;                            // .json, .png, .vox, .tmj, .glb or .tscn; without any output, world.json
  Path collision;                           // if set, gets a mesh
  tiles::Order order = tiles::Order::kScanline;
  bool no_cache = false;      // propagate live, without baked neighbourhoods
  std::optional<int> radius;  // of those
  double effort = 1;
  bool lists_all_tiles = false;  // in the report's text, and not only the commonest
  BuildOptions build;
  tiles::ExportSettings exporting = {};
  bool overwrite_edited = false;
};

// tileworld verify.
struct VerifyWorld {
  Path tileset, world;
  TileConstraints constraints;
};

Report run(const ImportTiles& request, const Context& context = {});
Report run(const LearnTiles& request, const Context& context = {});
Report run(const CheckTiles& request, const Context& context = {});
Report run(const BakeTiles& request, const Context& context = {});
Report run(const GenerateWorld& request, const Context& context = {});
Report run(const VerifyWorld& request, const Context& context = {});

}  // namespace groundwork::jobs
