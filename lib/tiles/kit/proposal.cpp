#include "kit/proposal.h"

#include "groundwork/core/lists.h"
#include "groundwork/core/names.h"
#include "pieces/dressing.h"
#include "set/lists.h"

namespace groundwork::tiles {

std::string Proposal::part(const Surveyed& piece, Vec3 shift, Draft::Members more) const {
  const Vec3 at = shift - piece.centre;
  if (at == Vec3{} && more.empty()) return draft.path_to(piece.source.file);
  if (at != Vec3{}) more.insert(more.begin(), {"at", json_of(at)});
  more.insert(more.begin(), {"mesh", draft.path_to(piece.source.file)});
  return json_object(more);
}

void Proposal::add_prop(Surveyed& piece, const std::string& kind, Vec3 foot, double turn_degrees) {
  Draft::Members members{
      {"name", json_string(piece.name())}, {"kind", json_string(kind)}, {"mesh", draft.path_to(piece.source.file)}};
  if (length(foot) > 1e-3f * kit.cell_m) members.emplace_back("at", json_of(turn_by(turn_degrees).point(-foot)));
  if (turn_degrees != 0) members.emplace_back("turn", to_text(turn_degrees));
  draft.add_to("props", json_object(members));
  prop_kinds_.insert(kind);
  piece.take_as(KitPiece::Role::kProp, kind);
}

void Proposal::scatter(std::vector<std::string>& scatters, const std::string& kinds, double chance, Vec3 at, Vec3 area,
                       const std::vector<int>& turns_degrees) const {
  std::vector<std::string_view> present = entries_in(kinds);
  std::erase_if(present, [&](std::string_view kind) { return !prop_kinds_.contains(std::string(kind)); });
  if (present.empty()) return;
  Draft::Members members{
      {"props", json_string(listed(present, ","))}, {"chance", to_text(chance)}, {"at", json_of(at)}};
  if (area != Vec3{}) members.emplace_back("area", json_list({json_of(area.x), json_of(area.y)}));
  if (!turns_degrees.empty())
    members.emplace_back("turns", json_list(mapped(turns_degrees, [](int turn) { return std::to_string(turn); })));
  scatters.push_back(json_object(members));
}

void Proposal::add_tile(const std::string& name, const std::string& group, Draft::Members members,
                        const Surveyed* piece) {
  for (const auto& given : piece ? piece->source.members : Draft::Members{}) {
    std::erase_if(members, [&](const auto& member) { return member.first == given.first; });
    members.push_back(given);
  }
  std::erase_if(members, [](const auto& member) { return member.second == "[]"; });
  draft.add_tile(name, members);
  groups_[group].push_back(json_string(name));
}

std::string Proposal::new_name(const std::string& wanted) {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? wanted : wanted + std::to_string(number);
    if (std::ranges::count(kit.pieces, name, &Surveyed::name) == 0 && names_.insert(name).second) return name;
  }
}

void Proposal::finish(const std::string& reason) {
  Draft::Members groups;
  for (const auto& [name, tiles] : groups_) groups.emplace_back(name, json_list(tiles));
  draft.set("groups", json_object(groups));
  for (Surveyed& piece : kit.pieces) {
    if (piece.account.name.empty()) piece.take_as(KitPiece::Role::kLeftOut, reason);
  }
}

std::string colour_name(Vec3 colour) {
  const float most = std::max({colour.x, colour.y, colour.z}), range = most - std::min({colour.x, colour.y, colour.z});
  if (range < 0.15f) return most < 0.25f ? "black" : most > 0.8f ? "white" : "grey";
  if (most == colour.z) return "blue";
  if (most == colour.y) return "green";
  return most - colour.y < 0.35f * range ? "yellow" : most - colour.y < 0.9f * range ? "brown" : "red";
}

std::string sides_in(unsigned arms) {
  std::vector<std::string> names;
  for (int side = 0; side < 4; ++side) {
    if (arms >> side & 1) names.push_back(json_string(kSideNames[side]));
  }
  return json_list(names);
}

std::string shape_of_arms(unsigned arms) {
  constexpr std::array<const char*, 5> kNames{"", "end", "bend", "junction", "crossing"};
  return is_straight(arms) ? "straight" : kNames[count_of_arms(arms)];
}

}  // namespace groundwork::tiles
