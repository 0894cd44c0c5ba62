#include "groundwork/core/error.h"
#include "groundwork/core/paths.h"
#include "groundwork/tiles/diagnose.h"
#include "learn/example.h"

namespace groundwork::tiles {
namespace {

enum class Kind { kMap, kPicture, kVoxels, kScene };

Kind kind_of(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (is_folder(file) || extension == ".tsx" || extension == ".tsj")
    throw Error(ErrorKind::kBadInput,
                "holds tiles, and no example of their use; make a set from it with `tileworld import`", file);
  if (extension == ".tmx" || extension == ".tmj" || extension == ".json") return Kind::kMap;
  if (extension == ".glb" || extension == ".gltf") return Kind::kScene;
  return extension == ".vox" ? Kind::kVoxels : Kind::kPicture;
}

Lesson read_lesson(const Paths& examples, const LearnSettings& settings, Draft& draft) {
  const Kind kind = kind_of(examples[0]);
  for (const std::filesystem::path& file : examples) {
    if (kind_of(file) != kind)
      throw Error(ErrorKind::kUsage, "is another kind of example than " + examples[0].string(), file);
  }
  if (settings.tile_size && (kind == Kind::kMap || kind == Kind::kScene))
    throw Error(ErrorKind::kUsage, "`tile_size` is for pictures and .vox files", examples[0]).about({"tile_size"});
  if (kind == Kind::kScene) return read_scenes(examples, settings, draft);
  if (settings.cell_size_m)
    throw Error(ErrorKind::kUsage, "`cell_size_m` is for glTF files", examples[0]).about({"cell_size_m"});
  return kind == Kind::kMap ? read_tiled_maps(examples, draft)
                            : read_rasters(examples, kind == Kind::kVoxels, settings, draft);
}

}  // namespace

Imported learn_tiles(const Paths& examples, const std::filesystem::path& output, const LearnSettings& settings) {
  if (examples.empty()) throw Error(ErrorKind::kUsage, "at least one example is needed");
  if (settings.pattern < 1 || settings.pattern > 3)
    throw Error(ErrorKind::kUsage, "`pattern` must be 1 to 3").about({"pattern"});
  Draft draft(output);
  draft.version = 2;
  draft.files = examples;
  const Lesson lesson = read_lesson(examples, settings, draft);
  try {
    teach(lesson, settings.pattern, draft);
  } catch (const Error& error) {
    throw error.in_file(examples[0]);
  }
  std::size_t cells = 0;
  for (const Example& example : lesson.examples) cells += example.cells.size();
  draft.notes.push_back("The examples have " + with_commas(lesson.tiles.size()) + " different tiles in " +
                        with_commas(cells) + " cells");
  Imported result = draft.finish(examples[0], settings.rules);
  if (!can_fill_any_size(result.set)) {
    result.warnings.emplace_back(
        settings.pattern > 1
            ? "too few patterns repeat, so no world much larger than the examples exists; give more examples, or a "
              "smaller pattern"
            : "too few pairs repeat, so no world much larger than the examples exists; give more examples");
  }
  return result;
}

}  // namespace groundwork::tiles
