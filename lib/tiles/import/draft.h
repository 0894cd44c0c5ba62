// A tileset.json on its way from another tool's files.
#pragma once

#include <pugixml.hpp>

#include <vector>

#include "groundwork/tiles/import.h"

namespace groundwork::tiles {

// All values are JSON text.
class Draft {
 public:
  using Members = std::vector<std::pair<std::string, std::string>>;

  explicit Draft(std::filesystem::path output) : output_(std::move(output)) {}

  // As a JSON string, from the output's folder.
  std::string path_to(const std::filesystem::path& file) const;
  void set(const std::string& key, const std::string& value) { settings_.emplace_back(key, value); }
  void add_tile(const std::string& name, Members members);
  void allow(const std::string& left, const std::string& right);
  std::string text() const;

 private:
  std::filesystem::path output_;
  Members settings_;
  std::vector<std::string> tiles_, allowed_;
};

std::string json_list(const std::vector<std::string>& values);
std::string json_object(const Draft::Members& members);

// An XML file, whose faults are reported with their line.
class XmlFile {
 public:
  explicit XmlFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  pugi::xml_node root() const { return document_.document_element(); }
  [[noreturn]] void fail(pugi::xml_node node, const std::string& cause) const;
  std::string text(pugi::xml_node node, const char* attribute) const;
  // Not negative. Without a fallback, the attribute must be there.
  double number(pugi::xml_node node, const char* attribute, std::optional<double> fallback = {}) const;
  int whole(pugi::xml_node node, const char* attribute, std::optional<double> fallback = {}) const;
  // The one of `nodes` with that name. Throws kUsage, listing the names.
  pugi::xml_node named(pugi::xml_object_range<pugi::xml_named_node_iterator> nodes, const std::string& name) const;

 private:
  std::string line_at(std::ptrdiff_t offset) const;

  std::filesystem::path path_;
  std::string bytes_;
  pugi::xml_document document_;
};

void import_wfc(const XmlFile& xml, const ImportSettings& settings, Draft& draft);
void import_tiled(const XmlFile& xml, const ImportSettings& settings, Draft& draft);

// One file of a folder, with what its name says.
struct FolderTile {
  std::filesystem::path file;
  std::string name;
  Draft::Members members;
};

// Gives each piece its mesh and sockets.
void import_kit(std::vector<FolderTile>& pieces, Vec3 cell_size_m, Draft& draft);

}  // namespace groundwork::tiles
