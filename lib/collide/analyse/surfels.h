#pragma once

#include <vector>

#include "groundwork/core/quantile.h"
#include "groundwork/splat/splats.h"

namespace groundwork::collide {

// One splat of a sample, as a piece of surface, in the stored frame and unit.
struct Surfel {
  Vec3 centre;
  Vec3 normal;           // of either sign: its own if it is flat, else that of the splats around it
  float flatness = 0;    // 1 on a sheet, 0 in a heap
  float weight = 0;      // its share of the visible area
  float brightness = 0;  // 0 to 1; the same for all if there are no colours
};

// The value that `share` of the weight lies below.
template <typename ValueOf>
float quantile_of(const std::vector<Surfel>& surfels, float share, const ValueOf& value_of) {
  std::vector<Weighted> values;
  for (std::size_t i = 0; i < surfels.size(); i += surfels.size() / 5000 + 1)
    values.push_back({value_of(surfels[i]), surfels[i].weight});
  return weighted_quantile(std::move(values), share);
}

// Some tens of thousands of surfels from the foreground. Nothing here depends on the unit or on the frame.
std::vector<Surfel> find_surfels(const Splats& splats);

}  // namespace groundwork::collide
