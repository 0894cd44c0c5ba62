// A program that includes walk.h, and not check.h.
#include "groundwork/walk/walk.h"

void use_released_name(std::vector<groundwork::TroubleSpot>& spots) {
  spots = groundwork::trouble_spots({}, 1);
  spots.push_back({.outcome = groundwork::RouteOutcome::kFell, .position = {}, .routes = 1});
}
