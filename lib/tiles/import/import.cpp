#include <algorithm>
#include <set>
#include <utility>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/vox.h"
#include "import/draft.h"
#include "import/xml.h"
#include "pieces/piece.h"
#include "set/lists.h"
#include "tiled/document.h"

namespace groundwork::tiles {
namespace {

namespace fs = std::filesystem;

// The number after "_prior" or "_prior_".
std::optional<double> weight_in(std::string_view name) {
  for (std::size_t at = name.find("_prior"); at != std::string_view::npos; at = name.find("_prior", at + 1)) {
    std::string_view rest = name.substr(at + 6);
    if (rest.starts_with('_')) rest.remove_prefix(1);
    std::size_t length = std::min(rest.find_first_not_of("0123456789.e-"), rest.size());
    for (; length > 0; --length) {
      if (const auto weight = parse_number(rest.substr(0, length))) return weight;
    }
  }
  return std::nullopt;
}

std::vector<FolderTile> files_in(const fs::path& folder, const std::set<std::string>& extensions) {
  std::error_code error;
  const std::set<fs::path> files = entries_of(folder, error);
  if (error) throw Error(ErrorKind::kBadInput, "cannot be read: " + error.message(), folder);
  std::vector<FolderTile> tiles;
  std::set<std::string> names;
  for (const fs::path& file : files) {
    // Hidden ones are such as macOS's "._name".
    if (is_hidden(file) || is_folder(file) || !extensions.contains(extension_of(file))) continue;
    const std::string stem = piece_name(file);
    FolderTile& tile =
        tiles.emplace_back(FolderTile{file, names.insert(stem).second ? stem : file.filename().string(), {}});
    if (const auto weight = weight_in(stem)) tile.members.emplace_back("weight", to_text(*weight));
    if (stem.find("norotation") != std::string::npos) tile.members.emplace_back("orientations", "[0]");
  }
  return tiles;
}

// A model that is a whole multiple of the usual size covers several cells. Returns the usual size.
Int3 add_looks(std::vector<FolderTile>& tiles, bool voxels, Draft& draft) {
  std::vector<Int3> sizes;
  for (const FolderTile& tile : tiles) {
    const Image image = voxels ? Image{} : read_png(tile.file);
    sizes.push_back(voxels ? read_vox(tile.file).size : Int3{image.width, image.height, 1});
  }
  const auto rank = [&](Int3 size) { return std::pair(-std::count(sizes.begin(), sizes.end(), size), volume(size)); };
  const auto usual = std::min_element(sizes.begin(), sizes.end(), [&](Int3 a, Int3 b) { return rank(a) < rank(b); });
  const int dimensions = voxels ? 3 : 2;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    tiles[i].members.insert(tiles[i].members.begin(), {voxels ? "voxels" : "image", draft.path_to(tiles[i].file)});
    if (sizes[i] == *usual) continue;
    Int3 cells{};
    for (int axis = 0; axis < 3; ++axis) {
      cells[axis] = sizes[i][axis] / (*usual)[axis];
      if (voxels && sizes[i][axis] % (*usual)[axis] == 0) continue;
      throw Error(ErrorKind::kBadInput,
                  "has a size of " + text_of(sizes[i], dimensions, " x ") + ", but " +
                      quote(tiles[usual - sizes.begin()].file.filename().string()) + " has " +
                      text_of(*usual, dimensions, " x ") + "; all tiles must be one size",
                  tiles[i].file);
    }
    tiles[i].members.emplace_back("cells", "[" + text_of(cells, dimensions, ", ") + "]");
  }
  return *usual;
}

// Applies `include` and `exclude`, and reports what they leave out.
void choose(std::vector<FolderTile>& tiles, const ImportSettings& settings, const fs::path& folder,
            std::vector<KitPiece>& left_out) {
  const auto holds = [](const std::vector<std::string>& lists, const FolderTile& tile) {
    return std::ranges::any_of(lists, [&](const std::string& list) {
      return list_holds(list, tile.name) || list_holds(list, tile.file.filename().string());
    });
  };
  for (const auto& [setting, lists] : {std::pair{"include", &settings.include}, {"exclude", &settings.exclude}}) {
    for (const std::string& list : *lists) {
      if (std::ranges::any_of(tiles, [&](const FolderTile& tile) { return holds({list}, tile); })) continue;
      throw Error(ErrorKind::kUsage, std::string("`") + setting + "` " + quote(list) + " matches no file", folder)
          .about({setting});
    }
  }
  std::erase_if(tiles, [&](const FolderTile& tile) {
    const bool goes = (!settings.include.empty() && !holds(settings.include, tile)) || holds(settings.exclude, tile);
    if (goes) left_out.push_back({tile.name, KitPiece::Role::kLeftOut, "was not asked for"});
    return goes;
  });
  if (tiles.empty())
    throw Error(ErrorKind::kUsage, "`include` and `exclude` leave no file", folder).about({"include", "exclude"});
}

// A download keeps its models some folders down, beside its previews and other formats.
std::vector<FolderTile> most_models_under(const fs::path& folder, int depth) {
  std::error_code ignored;
  std::vector<FolderTile> most;
  for (const fs::path& entry : entries_of(folder, ignored)) {
    if (depth == 0 || is_hidden(entry) || !is_folder(entry) || fs::is_symlink(entry, ignored) ||
        entries_of(entry, ignored).empty())
      continue;
    for (const auto& found : {files_in(entry, {".glb", ".gltf"}), most_models_under(entry, depth - 1)}) {
      if (found.size() > most.size()) most = found;
    }
  }
  return most;
}

void import_folder(const fs::path& folder, const ImportSettings& settings, Draft& draft) {
  if (!settings.subset.empty())
    throw Error(ErrorKind::kUsage, "a folder has no subsets to choose with `subset`", folder).about({"subset"});
  std::vector<FolderTile> tiles = files_in(folder, {".vox"});
  if (tiles.empty()) tiles = files_in(folder, {".glb", ".gltf"});
  if (tiles.empty()) {
    tiles = files_in(folder, {".png"});
    if (std::vector<FolderTile> models = most_models_under(folder, 5); models.size() > tiles.size()) {
      tiles = std::move(models);
      draft.files.push_back(tiles[0].file.parent_path());
      draft.notes.push_back("The pieces are those in " + draft.files.back().lexically_relative(folder).string());
    }
  }
  if (tiles.empty()) throw Error(ErrorKind::kBadInput, "holds no .vox, .glb, .gltf or .png files", folder);
  std::vector<KitPiece> left_out;
  choose(tiles, settings, folder, left_out);

  bool square = true;
  if (const std::string extension = extension_of(tiles[0].file); extension == ".vox" || extension == ".png") {
    const Int3 size = add_looks(tiles, extension == ".vox", draft);
    square = size[0] == size[1];
    draft.set("adjacency", "\"colours\"");
    if (extension == ".vox") draft.set("shared_border", "true");
  } else if (settings.cell_size_m && import_blocks(tiles, *settings.cell_size_m, draft)) {
    square = settings.cell_size_m->x == settings.cell_size_m->y;
    draft.notes.emplace_back("Every piece is a block that stacks, since a cell's size was given and all fit it");
  } else if (settings.cell_size_m && settings.cell_size_m->x != settings.cell_size_m->y) {
    throw Error(ErrorKind::kBadInput, "its pieces do not all lie in one cell of `cell_size_m`", folder)
        .about({"cell_size_m"});
  } else {
    import_kit(std::exchange(tiles, {}), settings, draft);
  }
  draft.set("rotate", settings.rotate && square ? "true" : "false");
  draft.set("mirror", settings.mirror ? "true" : "false");
  for (const FolderTile& tile : tiles) draft.add_tile(tile.name, tile.members);
  draft.pieces.insert(draft.pieces.end(), left_out.begin(), left_out.end());
}

void import_file(const fs::path& source, const ImportSettings& settings, Draft& draft) {
  if (!settings.include.empty() || !settings.exclude.empty())
    throw Error(ErrorKind::kUsage, "`include` and `exclude` choose among a folder's files", source)
        .about({"include", "exclude"});
  if (!is_tiled_json(source)) {
    const XmlFile xml(source);
    const std::string_view kind = xml.root().name();
    if (kind == "set") return import_wfc(xml, settings, draft);
    if (kind != "tileset" && kind != "map") xml.fail(xml.root(), "expected <set> or <tileset>, not " + quote(kind));
  }
  const JsonValue json = read_tiled(source);
  if (json.has("layers")) json.fail("is a map; make a set from it with `tileworld learn`");
  import_tiled(json, settings, draft);
}

}  // namespace

Imported import_tiles(const fs::path& source, const fs::path& output, const ImportSettings& settings) {
  Draft draft(output);
  if (settings.cell_size_m && settings.cell_width_m)
    throw Error(ErrorKind::kUsage, "give only one of `cell_size_m` and `cell_width_m`")
        .about({"cell_size_m", "cell_width_m"});
  if (const auto size = settings.cell_width_m ? Vec3{1, 1, 1} * *settings.cell_width_m : settings.cell_size_m) {
    if (!(std::min({size->x, size->y, size->z}) > 0)) throw Error(ErrorKind::kUsage, "the cell size must be above 0");
    draft.set("cell_size", json_list({to_text(size->x), to_text(size->y), to_text(size->z)}));
  }
  (is_folder(source) ? import_folder : import_file)(source, settings, draft);
  return draft.finish(source, settings.rules);
}

TileSet import_tileset(const fs::path& source, const fs::path& output, const ImportSettings& settings) {
  return import_tiles(source, output, settings).set;
}

}  // namespace groundwork::tiles
