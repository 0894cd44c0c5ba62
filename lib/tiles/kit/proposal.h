// The tiles, props and rules that the importer proposes for a surveyed kit.
#pragma once

#include <bit>
#include <set>

#include "kit/survey.h"

namespace groundwork::tiles {

// Writes the parts of a set into a draft. Values are JSON text, and places are in metres from the middle of a cell.
class Proposal {
 public:
  Proposal(Kit& kit, Draft& draft) : kit(kit), draft(draft) {}

  // The piece in the middle of its cell, or moved from there.
  std::string part(const Surveyed& piece, Vec3 shift = {}, Draft::Members more = {}) const;
  // `foot` is the point of the piece that is put on a scatter's place.
  void add_prop(Surveyed& piece, const std::string& kind, Vec3 foot, double turn_degrees = 0);
  // Adds to `scatters`, unless no prop is of those kinds.
  void scatter(std::vector<std::string>& scatters, const std::string& kinds, double chance, Vec3 at, Vec3 area = {},
               const std::vector<int>& turns_degrees = {}) const;
  // `members` stand behind any that the file's name gives.
  void add_tile(const std::string& name, const std::string& group, Draft::Members members,
                const Surveyed* piece = nullptr);
  // `wanted`, with a number if a piece or an earlier result has that name.
  std::string new_name(const std::string& wanted);
  void add_rule(const std::string& rule) { draft.add_to("rules", json_string(rule)); }
  bool has_group(const std::string& group) const { return groups_.contains(group); }
  // Writes the groups, and gives the pieces that nothing took that reason.
  void finish(const std::string& reason);

  Kit& kit;
  Draft& draft;

 private:
  std::set<std::string> prop_kinds_, names_;
  std::map<std::string, std::vector<std::string>> groups_;
};

// "green", "grey" and so on.
std::string colour_name(Vec3 colour);
// The middle of the bottom of its box.
inline Vec3 foot_of(const Surveyed& piece) { return {piece.box.centre().x, piece.box.centre().y, piece.box.min.z}; }

// The number of sides in a mask of them, and whether they are two opposite ones.
inline int count_of_arms(unsigned arms) { return std::popcount(arms); }
inline bool is_straight(unsigned arms) { return arms == 0b0011 || arms == 0b1100; }
std::string sides_in(unsigned arms);
// "straight", "bend" and so on.
std::string shape_of_arms(unsigned arms);

// Whether the grounds carry roads that can turn or branch.
bool has_roads(Kit& kit);
// Tiles of one ground each, with any roads, buildings and street furniture.
void propose_town(Proposal& proposal);

// Whether it has straight walls, or floors and blocks that fill a cell.
bool has_walls(Kit& kit);
// Tiles of a floor and a wall each, with doors and furniture.
void propose_rooms(Proposal& proposal);

}  // namespace groundwork::tiles
