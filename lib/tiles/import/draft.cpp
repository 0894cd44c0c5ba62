#include "import/draft.h"

#include <algorithm>

#include "groundwork/containers/json.h"
#include "groundwork/core/files.h"
#include "groundwork/core/names.h"
#include "set/paths.h"

namespace groundwork::tiles {
namespace {

namespace fs = std::filesystem;

}  // namespace

std::string json_list(const std::vector<std::string>& values) { return "[" + listed(values, ", ") + "]"; }

std::string json_object(const Draft::Members& members) {
  const auto text_of = [](const auto& member) { return json_string(member.first) + ": " + member.second; };
  return "{" + listed(members, ", ", text_of) + "}";
}

std::string Draft::path_to(const fs::path& file) const { return json_string(path_from(output_, file)); }

void Draft::add_tile(const std::string& name, Members members) {
  members.insert(members.begin(), {"name", json_string(name)});
  tiles_.push_back(json_object(members));
}

void Draft::allow(const std::string& left, const std::string& right) {
  allowed_.push_back(json_list({json_string(left), "\"+x\"", json_string(right)}));
}

std::string Draft::text() const {
  std::string text = "{\n  \"version\": 1,\n";
  for (const auto& [key, value] : settings_)
    text.append("  ").append(json_string(key)).append(": ").append(value) += ",\n";
  text += "  \"tiles\": [\n    " + listed(tiles_, ",\n    ") + "\n  ]";
  if (!allowed_.empty()) text += ",\n  \"allowed\": [\n    " + listed(allowed_, ",\n    ") + "\n  ]";
  return text + "\n}\n";
}

XmlFile::XmlFile(fs::path path) : path_(std::move(path)), bytes_(InputFile(path_).bytes()) {
  const pugi::xml_parse_result result = document_.load_buffer(bytes_.data(), bytes_.size());
  if (result) return;
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  throw Error(ErrorKind::kBadInput,
              "is neither a folder of tiles nor valid XML (WaveFunctionCollapse, or a Tiled .tsx): " +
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
    names.push_back(quote(node.attribute("name").value()));
  }
  throw Error(ErrorKind::kUsage,
              "`subset` " + quote(name) + " is unknown; it has " + (names.empty() ? "none" : listed(names, ", ")),
              path_)
      .about({"subset"});
}

}  // namespace groundwork::tiles
