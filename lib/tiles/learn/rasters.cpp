// Pictures and voxel models, which are cut into tiles of one size.
#include <map>

#include "groundwork/tiles/vox.h"
#include "learn/example.h"
#include "set/images.h"

namespace groundwork::tiles {

Lesson read_rasters(const Paths& files, bool are_voxels, const LearnSettings& settings, Draft& draft) {
  if (!settings.tile_size && !are_voxels) {
    static_cast<void>(read_picture(files[0]));
    throw Error(ErrorKind::kUsage, "a picture needs `tile_size`, which is 1 if each pixel is a tile", files[0])
        .about({"tile_size"});
  }
  Lesson lesson;
  lesson.dimensions = are_voxels ? 3 : 2;
  Int3 side = settings.tile_size.value_or(Int3{1, 1, 1});
  if (!are_voxels) side[2] = 1;
  std::map<std::vector<Colour>, int> known;
  for (const std::filesystem::path& file : files) {
    const Raster whole = are_voxels ? read_vox(file) : read_picture(file);
    if (lesson.examples.empty()) side[2] = std::min(side[2], whole.size[2]);
    const std::string sizes = "has a size of " + text_of(whole.size, lesson.dimensions, " x ") +
                              ", and a tile one of " + text_of(side, lesson.dimensions, " x ");
    Example& example = lesson.examples.emplace_back();
    bool has_rest = false;
    for (int axis = 0; axis < 3; ++axis) {
      if (side[axis] < 1 || side[axis] > whole.size[axis])
        throw Error(ErrorKind::kUsage, sizes + "; check `tile_size`", file).about({"tile_size"});
      example.size[axis] = whole.size[axis] / side[axis];
      has_rest |= whole.size[axis] % side[axis] != 0;
    }
    if (has_rest)
      draft.warnings.push_back(file.string() + " " + sizes + ", so what is left over at its far sides is not used");
    const std::string path = draft.path_to(file);
    for_each_cell({{}, example.size}, [&](Int3 at) {
      Region region;
      for (int axis = 0; axis < 3; ++axis) {
        region.low[axis] = at[axis] * side[axis];
        region.end[axis] = region.low[axis] + side[axis];
      }
      const auto [entry, is_new] = known.try_emplace(cut(whole, region).colours, known.size());
      example.cells.push_back(entry->second);
      if (known.size() > kMostOrientedTiles)
        throw Error(ErrorKind::kUsage,
                    "has over " + with_commas(kMostOrientedTiles) + " different tiles; check `tile_size`", file)
            .about({"tile_size"});
      if (!is_new) return;
      const bool is_empty = std::ranges::max(entry->first) == 0;
      lesson.tiles.push_back({is_empty ? "empty" : "t" + std::to_string(entry->second),
                              {{are_voxels ? "voxels" : "image", path},
                               {are_voxels ? "box" : "rect", json_of(region, lesson.dimensions)}}});
    });
  }
  return lesson;
}

}  // namespace groundwork::tiles
