// Names for the sides of a kit's grounds, such that those which look alike have the same.
#pragma once

#include "kit/survey.h"

namespace groundwork::tiles {

struct GroundSockets {
  struct Sides {
    std::array<std::string, 4> json;
    unsigned road = 0, plain = 0;  // a bit for each side with the commonest line, or with level plain ground
  };

  explicit GroundSockets(const std::vector<Surveyed*>& grounds);

  std::vector<Sides> of_ground;
  std::vector<std::string> plain_names;  // which all start with "ground", and fit each other
};

}  // namespace groundwork::tiles
