#pragma once

#include "groundwork/containers/glb_writer.h"

namespace groundwork::tiles {

// Calls `visit` with each reference to a texture in a material's JSON, and removes those for which it returns false.
template <typename Visit>
void for_each_texture_slot(GltfJson& json, const Visit& visit) {
  if (!json.is_object()) return;
  for (auto member = json.begin(); member != json.end();) {
    const bool is_slot = member.key().ends_with("Texture") && member->is_object();
    if (is_slot && !visit(*member)) {
      member = json.erase(member);
      continue;
    }
    if (!is_slot && member.key() != "extras") for_each_texture_slot(*member, visit);
    ++member;
  }
}

}  // namespace groundwork::tiles
