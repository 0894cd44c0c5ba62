// What all kinds of example come down to.
#pragma once

#include "import/draft.h"

namespace groundwork::tiles {

struct Example {
  Int3 size{};
  std::vector<int> cells;  // by index_of: indices into Lesson::tiles
};

struct Lesson {
  struct Tile {
    std::string name;
    Draft::Members members;
  };

  int dimensions = 2;
  std::optional<int> stagger_axis;  // along which every other row or column is shifted
  bool shifts_first = false;
  std::vector<Tile> tiles;
  std::vector<Example> examples;
};

using Paths = std::vector<std::filesystem::path>;

// These also give the draft its settings. All throw kBadInput and kUsage.
Lesson read_tiled_maps(const Paths& files, Draft& draft);
Lesson read_rasters(const Paths& files, bool are_voxels, const LearnSettings& settings, Draft& draft);
Lesson read_scenes(const Paths& files, const LearnSettings& settings, Draft& draft);

// Adds the tiles, with their weights and neighbours.
void teach(const Lesson& lesson, int pattern, Draft& draft);

}  // namespace groundwork::tiles
