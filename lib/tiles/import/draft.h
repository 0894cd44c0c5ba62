// A tileset.json on its way from another tool's files, a kit or an example.
#pragma once

#include <vector>

#include "groundwork/containers/json.h"
#include "groundwork/tiles/import.h"

namespace groundwork::tiles {

class XmlFile;

// All values are JSON text.
class Draft {
 public:
  using Members = std::vector<std::pair<std::string, std::string>>;

  explicit Draft(std::filesystem::path output) : output_(std::move(output)) {}

  const std::filesystem::path& output() const { return output_; }
  // As a JSON string, from the output's folder.
  std::string path_to(const std::filesystem::path& file) const;
  // Replaces any earlier value.
  void set(const std::string& key, const std::string& value);
  // To a list that has an item on each line.
  void add_to(const std::string& key, const std::string& item);
  void add_tile(const std::string& name, Members members);
  void allow(const std::string& tile, int side, const std::string& other);
  // Writes it, if it reads back. Its faults are those of `source`, and `rules` may be empty.
  Imported finish(const std::filesystem::path& source, const std::filesystem::path& rules);

  int version = 1;  // 2 if it has what the first release can't read
  std::vector<std::filesystem::path> files;
  std::vector<KitPiece> pieces;
  std::vector<std::string> notes, warnings;

 private:
  std::string text() const;

  std::filesystem::path output_;
  Members settings_;
  std::vector<std::pair<std::string, std::vector<std::string>>> lists_{{"rules", {}}, {"tiles", {}}};
};

std::string json_list(const std::vector<std::string>& values);
std::string json_object(const Draft::Members& members);
// To a hundredth of a millimetre.
std::string json_of(float metres);
std::string json_of(Vec3 metres);
// Its low corner and its size.
std::string json_of(const Region& region, int dimensions);

// The error for a `subset` that is none of `names`.
[[noreturn]] void refuse_subset(const std::string& subset, const std::vector<std::string>& names,
                                const std::filesystem::path& file);

void import_wfc(const XmlFile& xml, const ImportSettings& settings, Draft& draft);
void import_tiled(const JsonValue& tileset, const ImportSettings& settings, Draft& draft);

// One file of a folder, with what its name says.
struct FolderTile {
  std::filesystem::path file;
  std::string name;
  Draft::Members members;
};

// Gives each piece its mesh and sockets. False, and does nothing, unless all lie in one cell of that size.
bool import_blocks(std::vector<FolderTile>& pieces, Vec3 cell_size_m, Draft& draft);
// Sorts the pieces into tiles and props, and adds those.
void import_kit(const std::vector<FolderTile>& files, const ImportSettings& settings, Draft& draft);

}  // namespace groundwork::tiles
