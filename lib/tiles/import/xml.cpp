#include "import/xml.h"

#include <algorithm>
#include <cmath>

#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "import/draft.h"

namespace groundwork::tiles {

XmlFile::XmlFile(std::filesystem::path path) : path_(std::move(path)), bytes_(InputFile(path_).bytes()) {
  const pugi::xml_parse_result result = document_.load_buffer(bytes_.data(), bytes_.size());
  if (result) return;
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  throw Error(ErrorKind::kBadInput,
              "is neither a folder of tiles nor valid XML (WaveFunctionCollapse, or Tiled's): " +
                  std::string(result.description()),
              path_, line_at(result.offset));
}

std::string XmlFile::line_at(std::ptrdiff_t offset) const {
  const auto end = bytes_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, bytes_.size());
  return "line " + std::to_string(1 + std::count(bytes_.begin(), end, '\n'));
}

void XmlFile::fail(pugi::xml_node node, const std::string& cause) const {
  throw Error(ErrorKind::kBadInput, cause, path_, line_at(node.offset_debug()));
}

std::string XmlFile::text(pugi::xml_node node, const char* attribute) const {
  if (!node.attribute(attribute)) fail(node, "<" + std::string(node.name()) + "> has no " + quote(attribute));
  return node.attribute(attribute).value();
}

double XmlFile::number(pugi::xml_node node, const char* attribute, std::optional<double> fallback) const {
  if (fallback && !node.attribute(attribute)) return *fallback;
  const auto value = parse_number(text(node, attribute));
  if (!value || *value < 0) {
    fail(node, quote(attribute) + " must be a number that is not negative, not " + quote(text(node, attribute)));
  }
  return *value;
}

int XmlFile::whole(pugi::xml_node node, const char* attribute, std::optional<double> fallback) const {
  const double value = number(node, attribute, fallback);
  if (value > 1e6 || value != std::floor(value))
    fail(node, quote(attribute) + " must be a whole number up to a million");
  return static_cast<int>(value);
}

pugi::xml_node XmlFile::named(pugi::xml_object_range<pugi::xml_named_node_iterator> nodes,
                              const std::string& name) const {
  std::vector<std::string> names;
  for (const pugi::xml_node node : nodes) {
    if (node.attribute("name").value() == name) return node;
    names.emplace_back(node.attribute("name").value());
  }
  refuse_subset(name, names, path_);
}

}  // namespace groundwork::tiles
