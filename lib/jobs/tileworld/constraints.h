#pragma once

#include "groundwork/jobs/tileworld.h"

namespace groundwork::jobs {

// These throw kUsage.
tiles::Constraints constraints_of(const TileConstraints& given, const tiles::TileSet& set, tiles::Int3 size);
// "X,Y[,Z]" or "X,Y[,Z]:X,Y[,Z]", with both corners inside. Without Z, all the layers of a world of that size.
tiles::Region region_of(std::string text, const tiles::TileSet& set, tiles::Int3 size);

// Runs `action`, and names the setting in any complaint about its value.
template <typename Action>
auto for_setting(const std::string& setting, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.kind(), error.cause(), error.file(), setting).about({setting});
  }
}

}  // namespace groundwork::jobs
