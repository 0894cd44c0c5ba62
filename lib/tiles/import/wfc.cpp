// The simple-tiled XML of WaveFunctionCollapse.
#include <algorithm>
#include <set>

#include "groundwork/containers/words.h"
#include "groundwork/core/text.h"
#include "import/draft.h"
#include "import/xml.h"
#include "set/definition.h"

namespace groundwork::tiles {

void import_wfc(const XmlFile& xml, const ImportSettings& settings, Draft& draft) {
  const pugi::xml_node root = xml.root();
  const bool unique = to_lower(root.attribute("unique").value()) == "true";
  // The older layout is a data.xml among its images.
  std::filesystem::path folder = std::filesystem::path(xml.path()).replace_extension();
  std::error_code ignored;
  if (!is_directory(folder, ignored) && to_lower(folder.filename().string()) == "data") folder = folder.parent_path();

  std::set<std::string> all, chosen;
  for (const pugi::xml_node tile : root.child("tiles").children("tile")) all.insert(xml.text(tile, "name"));
  if (all.empty()) xml.fail(root, "has no <tiles>");
  if (settings.subset.empty()) {
    chosen = all;
  } else {
    for (const pugi::xml_node tile :
         xml.named(root.child("subsets").children("subset"), settings.subset).children("tile")) {
      const std::string name = xml.text(tile, "name");
      if (!all.contains(name)) xml.fail(tile, "unknown tile " + quote(name));
      chosen.insert(name);
    }
  }

  draft.set("adjacency", "\"pairs\"");
  for (const pugi::xml_node tile : root.child("tiles").children("tile")) {
    const std::string name = xml.text(tile, "name"), symmetry = tile.attribute("symmetry").as_string("X");
    if (!chosen.contains(name)) continue;
    const Variants* variants = variants_of(symmetry);
    if (!variants) xml.fail(tile, "\"symmetry\" must be X, I, \\, L, T or F, not " + quote(symmetry));
    std::vector<std::string> images;
    for (int variant = 0; unique && variant <= *std::max_element(variants->begin(), variants->end()); ++variant) {
      images.push_back(draft.path_to(folder / (name + " " + std::to_string(variant) + ".png")));
    }
    draft.add_tile(name,
                   {{unique ? "images" : "image", unique ? json_list(images) : draft.path_to(folder / (name + ".png"))},
                    {"symmetry", json_string(symmetry)},
                    {"weight", to_text(xml.number(tile, "weight", 1))}});
  }

  for (const pugi::xml_node rule : root.child("neighbors").children("neighbor")) {
    bool kept = true;
    const auto reference = [&](const char* attribute) {
      std::string name(trimmed(xml.text(rule, attribute))), action;
      if (!all.contains(name) && name.size() > 2 && name[name.size() - 2] == ' ' && name.back() >= '0' &&
          name.back() < '8') {
        action = {'@', name.back()};
        name = std::string(trimmed(std::string_view(name).substr(0, name.size() - 2)));
      }
      if (!all.contains(name)) xml.fail(rule, quote(attribute) + ": unknown tile " + quote(name));
      kept = kept && chosen.contains(name);
      return name + action;
    };
    const std::string left = reference("left"), right = reference("right");
    if (kept) draft.allow(left, 1, right);
  }
}

}  // namespace groundwork::tiles
