#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "groundwork/tiles/tileset.h"

namespace groundwork::tiles {

struct ImportSettings {
  std::string subset;  // a subset of a WaveFunctionCollapse file, or a Wang set of a Tiled one
  // With z as the height. If all the pieces of a kit fit such a cell, they are blocks that stack.
  std::optional<Vec3> cell_size_m;
  // For folders, whose files don't say.
  bool rotate = true;
  bool mirror = false;
  std::optional<float> cell_width_m = {};  // of a kit, in place of a guess
  // Patterns such as "road*,base", for the names of a folder's files. Without `include`, all are taken.
  std::vector<std::string> include = {}, exclude = {};
  std::filesystem::path rules = {};  // a file of rules, to which the set refers
};

struct LearnSettings {
  std::optional<Int3> tile_size;    // in pixels or voxels; a picture needs it
  std::optional<Vec3> cell_size_m;  // of a .glb, in place of a guess; with a height of 0 it has one layer
  int pattern = 1;                  // 1 learns pairs, and 2 or 3 the overlapping squares of that many cells a side
  std::filesystem::path rules;
};

// What became of one file of a kit.
struct KitPiece {
  enum class Role { kTile, kProp, kLeftOut };

  std::string name;
  Role role = Role::kTile;
  std::string note;  // what it was taken for, or why it was left out
};

struct Imported {
  TileSet set;
  std::vector<std::filesystem::path> files;  // all that was read
  std::vector<KitPiece> pieces;
  std::vector<std::string> notes, warnings;  // what was done and guessed, and what was lost
};

// Reads WaveFunctionCollapse XML, a Tiled .tsx or .tsj, or a folder of .vox, .glb, .gltf or .png files, and writes a
// tile set that refers to the source's files by paths from `output`. Nothing is written unless it reads back as the
// returned set. Throws kBadInput, kUsage and kResource.
Imported import_tiles(const std::filesystem::path& source, const std::filesystem::path& output,
                      const ImportSettings& settings = {});
// The same, for the set alone.
TileSet import_tileset(const std::filesystem::path& source, const std::filesystem::path& output,
                       const ImportSettings& settings = {});

// The same for examples of one kind: Tiled maps, pictures, .vox files, or glTF files of placed pieces. The set allows
// only the pairs, or patterns, that they have.
Imported learn_tiles(const std::vector<std::filesystem::path>& examples, const std::filesystem::path& output,
                     const LearnSettings& settings = {});

}  // namespace groundwork::tiles
