#include "groundwork/physics/channels.h"

#include <algorithm>
#include <array>

#include "groundwork/core/error.h"
#include "groundwork/core/names.h"

namespace groundwork {
namespace {

constexpr std::size_t kMostCustomChannels = 18, kMostCustomPresets = 256;

const std::vector<Channel>& stock_channels() {
  static const std::vector<Channel> channels{{"WorldStatic"},      {"WorldDynamic"}, {"Pawn"},
                                             {"PhysicsBody"},      {"Vehicle"},      {"Destructible"},
                                             {"Visibility", true}, {"Camera", true}};
  return channels;
}

// `rest` for the stock channels that `listed` leaves out.
Responses row(Response rest, Responses listed = {}) {
  for (const Channel& channel : stock_channels()) listed.emplace(channel.name, rest);
  return listed;
}

const std::vector<Preset>& stock_presets() {
  using enum CollisionEnabled;
  using enum Response;
  static const std::vector<Preset> presets{
      {"NoCollision", kNone, "WorldStatic", {{"Visibility", kIgnore}, {"Camera", kIgnore}}},
      {"BlockAll", kBoth, "WorldStatic", {}},
      {"BlockAllDynamic", kBoth, "WorldDynamic", {}},
      {"OverlapAll", kQuery, "WorldStatic", row(kOverlap)},
      {"OverlapAllDynamic", kQuery, "WorldDynamic", row(kOverlap)},
      {"InvisibleWall", kBoth, "WorldStatic", {{"Visibility", kIgnore}}},
      {"InvisibleWallDynamic", kBoth, "WorldDynamic", {{"Visibility", kIgnore}}},
      {"PhysicsActor", kBoth, "PhysicsBody", {}},
      {"Destructible", kBoth, "Destructible", {}},
      {"Vehicle", kBoth, "Vehicle", {}},
      {"IgnoreOnlyPawn", kQuery, "WorldDynamic", {{"Pawn", kIgnore}, {"Vehicle", kIgnore}}},
      {"OverlapOnlyPawn", kQuery, "WorldDynamic", {{"Pawn", kOverlap}, {"Vehicle", kOverlap}, {"Camera", kIgnore}}},
      {"Pawn", kBoth, "Pawn", {{"Visibility", kIgnore}}},
      {"Spectator", kQuery, "Pawn", row(kIgnore, {{"WorldStatic", kBlock}})},
      {"CharacterMesh", kQuery, "Pawn", {{"Pawn", kIgnore}, {"Vehicle", kIgnore}, {"Visibility", kIgnore}}},
      {"Ragdoll", kBoth, "PhysicsBody", {{"Pawn", kIgnore}, {"Visibility", kIgnore}}},
      {"Trigger", kQuery, "WorldDynamic", row(kOverlap, {{"Visibility", kIgnore}})},
      {"UI", kQuery, "WorldDynamic", row(kOverlap, {{"Visibility", kBlock}})}};
  return presets;
}

[[noreturn]] void refuse(const std::string& key, const std::string& cause) {
  throw Error(ErrorKind::kUsage, cause, {}, "collision." + key);
}

template <typename Named>
const Named& named(const std::vector<Named>& list, std::string_view name, const std::string& key) {
  const auto found = std::ranges::find(list, name, &Named::name);
  if (found == list.end()) refuse(key, quote(name) + " is none of " + listed(list, ", ", &Named::name));
  return *found;
}

template <typename Named>
void check_names(const std::vector<Named>& list, const std::string& key) {
  for (const Named& item : list) {
    const auto is_control = [](unsigned char letter) { return letter < ' '; };
    if (item.name.empty() || std::any_of(item.name.begin(), item.name.end(), is_control)) {
      refuse(key, quote(item.name) + " is not a name");
    }
    if (&named(list, item.name, key) != &item) refuse(key, quote(item.name) + " is defined already");
  }
}

CollisionFilter filter_for(const Preset& preset, const std::vector<Channel>& channels, const std::string& prefix) {
  CollisionFilter filter{preset.enabled, named(channels, preset.object_type, prefix + "object_type"), preset.responses};
  if (filter.object_type.is_trace) {
    refuse(prefix + "object_type", quote(preset.object_type) + " is a trace channel, which no body can belong to");
  }
  for (const auto& [name, response] : preset.responses) named(channels, name, prefix + "responses");
  for (const Channel& channel : channels) filter.responses.emplace(channel.name, channel.default_response);
  return filter;
}

}  // namespace

std::string_view name_of(Response response) {
  return std::array{"ignore", "overlap", "block"}[static_cast<int>(response)];
}

std::string_view name_of(CollisionEnabled enabled) {
  return std::array{"none", "query", "physics", "both"}[static_cast<int>(enabled)];
}

std::vector<Channel> channels_of(const CollisionChoice& choice) {
  std::vector<Channel> all = stock_channels();
  all.insert(all.end(), choice.custom_channels.begin(), choice.custom_channels.end());
  return all;
}

std::vector<Preset> presets_of(const CollisionChoice& choice) {
  std::vector<Preset> all = stock_presets();
  all.insert(all.end(), choice.custom_presets.begin(), choice.custom_presets.end());
  return all;
}

Response CollisionFilter::response_to(const Channel& channel) const {
  const auto found = responses.find(channel.name);
  return found == responses.end() ? channel.default_response : found->second;
}

CollisionFilter filter_of(const CollisionChoice& choice, std::string_view fallback_preset) {
  if (choice.custom_channels.size() > kMostCustomChannels) refuse("custom_channels", "there can be at most 18");
  if (choice.custom_presets.size() > kMostCustomPresets) refuse("custom_presets", "there can be at most 256");
  const std::vector<Channel> channels = channels_of(choice);
  const std::vector<Preset> presets = presets_of(choice);
  check_names(channels, "custom_channels");
  check_names(presets, "custom_presets");
  for (std::size_t i = 0; i < choice.custom_presets.size(); ++i) {
    filter_for(choice.custom_presets[i], channels, "custom_presets[" + std::to_string(i) + "].");
  }
  Preset own = named(presets, choice.preset ? *choice.preset : fallback_preset, "preset");
  own.enabled = choice.enabled.value_or(own.enabled);
  own.object_type = choice.object_type.value_or(own.object_type);
  for (const auto& [name, response] : choice.responses) own.responses[name] = response;
  return filter_for(own, channels, "");
}

Response response_between(const CollisionFilter& a, const CollisionFilter& b) {
  const bool meet =
      (has_queries(a.enabled) && has_queries(b.enabled)) || (has_physics(a.enabled) && has_physics(b.enabled));
  return meet ? std::min(a.response_to(b.object_type), b.response_to(a.object_type)) : Response::kIgnore;
}

}  // namespace groundwork
