#pragma once

#include "common/command.h"
#include "groundwork/tiles/world.h"

namespace groundwork::cli {

// As typed, since tile names mean nothing until the set is read.
struct ConstraintFlags {
  std::vector<std::string> pins, counts;
  std::optional<std::string> border, ground, sky, walkable, wrap;
  bool connected = false;
};

void add_constraint_flags(Command& command, ConstraintFlags& flags);

// These throw kUsage.
tiles::Constraints constraints_of(const ConstraintFlags& flags, const tiles::TileSet& set, tiles::Int3 size);
tiles::Wrap wrap_of(const ConstraintFlags& flags);
// "X,Y[,Z]" or "X,Y[,Z]:X,Y[,Z]", with both corners inside. Without Z, all the layers of a world of that size.
tiles::Region region_of(std::string text, const tiles::TileSet& set, tiles::Int3 size);

// Runs `action`, and puts the flag's name into any complaint about its value.
template <typename Action>
auto for_flag(const std::string& flag, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.kind(), error.cause(), error.file(), flag);
  }
}

}  // namespace groundwork::cli
