#pragma once

#include <pugixml.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace groundwork::tiles {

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

}  // namespace groundwork::tiles
