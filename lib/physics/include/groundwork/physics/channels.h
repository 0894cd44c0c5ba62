// Which bodies meet, and how. The stock channels and presets are Unreal's. Names are case-sensitive.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace groundwork {

// From the weakest to the strongest.
enum class Response { kIgnore, kOverlap, kBlock };

enum class CollisionEnabled { kNone, kQuery, kPhysics, kBoth };

std::string_view name_of(Response response);
std::string_view name_of(CollisionEnabled enabled);
inline bool has_queries(CollisionEnabled e) { return e == CollisionEnabled::kQuery || e == CollisionEnabled::kBoth; }
inline bool has_physics(CollisionEnabled e) { return e == CollisionEnabled::kPhysics || e == CollisionEnabled::kBoth; }

struct Channel {
  std::string name;
  bool is_trace = false;                         // for rays only: no body is of this type
  Response default_response = Response::kBlock;  // of a body that doesn't list it

  friend bool operator==(const Channel&, const Channel&) = default;
};

using Responses = std::map<std::string, Response, std::less<>>;

struct Preset {
  std::string name;
  CollisionEnabled enabled = CollisionEnabled::kBoth;
  std::string object_type = "WorldStatic";
  Responses responses;

  friend bool operator==(const Preset&, const Preset&) = default;
};

// A preset, and what a body changes in it.
struct CollisionChoice {
  std::optional<std::string> preset;
  std::optional<CollisionEnabled> enabled;
  std::optional<std::string> object_type;
  Responses responses;
  std::vector<Channel> custom_channels;  // at most 18
  std::vector<Preset> custom_presets;

  friend bool operator==(const CollisionChoice&, const CollisionChoice&) = default;
};

// The stock ones, then the custom ones.
std::vector<Channel> channels_of(const CollisionChoice& choice);
std::vector<Preset> presets_of(const CollisionChoice& choice);

struct CollisionFilter {
  CollisionEnabled enabled = CollisionEnabled::kBoth;
  Channel object_type;
  Responses responses;  // to every channel that it knows of

  Response response_to(const Channel& channel) const;
};

// `fallback_preset` applies if the choice names none. Throws kUsage for a name that is unknown or defined twice.
CollisionFilter filter_of(const CollisionChoice& choice, std::string_view fallback_preset = "BlockAll");

// The weaker of their responses to each other's type. Bodies that share neither queries nor physics ignore each other.
Response response_between(const CollisionFilter& a, const CollisionFilter& b);

}  // namespace groundwork
