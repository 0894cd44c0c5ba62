// The rules that a designer writes, one to a line. docs/tile-rules.md describes them.
#pragma once

#include "set/definition.h"
#include "set/world_rules.h"

namespace groundwork::tiles {

struct Rule {
  enum class Kind {
    kGroup,
    kWeight,
    kSocket,
    kScatter,
    kNeverScatter,
    kFaces,
    kNextTo,
    kMayBeNextTo,
    kOnlyNextTo,
    kNeverNextTo,
    kCount,
    kBorder,
    kConnected,
    kLayout,
  };

  Kind kind = Kind::kGroup;
  std::string subject{}, object{}, across{};  // lists of names, or for a layout its kind and its socket
  Bound least{}, most{};                      // a single number is both
  std::string text{}, position{};
  std::filesystem::path file{};
};

// Empty for a blank line or a comment. Throws kUsage, without a file.
std::optional<Rule> parse_rule(std::string_view line);

// All throw kBadInput, with the rule's file and line.
class RuleList {
 public:
  // The set's "groups" and "rules", and then those of its "rules_file", which joins its files.
  RuleList(const JsonValue& root, TileSet& set);

  // Before the tiles are oriented, and after.
  void apply_to_tiles(Definition& definition, TileSet& set) const;
  void apply_to_pairs(const Definition& definition, TileSet& set) const;

 private:
  std::vector<Rule> rules_;
};

}  // namespace groundwork::tiles
