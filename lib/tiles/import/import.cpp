#include <algorithm>
#include <set>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"
#include "groundwork/image/png.h"
#include "groundwork/tiles/vox.h"
#include "import/draft.h"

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
    const std::string stem = file.stem().string();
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

void import_folder(const fs::path& folder, const ImportSettings& settings, Draft& draft) {
  if (!settings.subset.empty())
    throw Error(ErrorKind::kUsage, "a folder has no subsets to choose with `subset`", folder).about({"subset"});
  std::vector<FolderTile> tiles = files_in(folder, {".vox"});
  std::vector<FolderTile> pieces = files_in(folder, {".glb", ".gltf"});
  bool square = true;
  if (!tiles.empty()) {
    const Int3 size = add_looks(tiles, true, draft);
    square = size[0] == size[1];
    draft.set("adjacency", "\"colours\"");
    draft.set("shared_border", "true");
  } else if (!pieces.empty()) {
    if (!settings.cell_size_m)
      throw Error(ErrorKind::kUsage, "a kit of .glb pieces needs `cell_size_m`", folder).about({"cell_size_m"});
    tiles = std::move(pieces);
    square = settings.cell_size_m->x == settings.cell_size_m->y;
    import_kit(tiles, *settings.cell_size_m, draft);
  } else {
    tiles = files_in(folder, {".png"});
    if (tiles.empty()) throw Error(ErrorKind::kBadInput, "holds no .vox, .glb or .png files", folder);
    const Int3 size = add_looks(tiles, false, draft);
    square = size[0] == size[1];
    draft.set("adjacency", "\"colours\"");
  }
  draft.set("rotate", settings.rotate && square ? "true" : "false");
  draft.set("mirror", settings.mirror ? "true" : "false");
  for (const FolderTile& tile : tiles) draft.add_tile(tile.name, tile.members);
}

}  // namespace

TileSet import_tileset(const fs::path& source, const fs::path& output, const ImportSettings& settings) {
  Draft draft(output);
  if (const auto& size = settings.cell_size_m) {
    if (!(std::min({size->x, size->y, size->z}) > 0)) throw Error(ErrorKind::kUsage, "the cell size must be above 0");
    draft.set("cell_size", json_list({to_text(size->x), to_text(size->y), to_text(size->z)}));
  }
  if (is_folder(source)) {
    import_folder(source, settings, draft);
  } else {
    const XmlFile xml(source);
    const std::string_view kind = xml.root().name();
    if (kind != "set" && kind != "tileset") xml.fail(xml.root(), "expected <set> or <tileset>, not " + quote(kind));
    (kind == "set" ? import_wfc : import_tiled)(xml, settings, draft);
  }

  // Paths through ".." only resolve once the output's folder is there.
  std::error_code ignored;
  fs::create_directories(fs::absolute(output).parent_path(), ignored);
  OutputFile file(output);
  const std::string text = draft.text();
  TileSet set;
  try {
    set = parse_tileset(text, output);
  } catch (const Error& error) {
    throw Error(error.kind(), error.cause(), source, error.position());
  }
  std::vector<fs::path> inputs(set.files.begin() + 1, set.files.end());
  inputs.push_back(source);
  refuse_to_overwrite(output, inputs);
  file.write(text);
  file.commit();
  return set;
}

}  // namespace groundwork::tiles
