#pragma once

#include <cstdint>
#include <vector>

namespace groundwork::shapes {

enum class Cell : std::uint8_t { kBlocked, kAllowed, kWanted };

// Both ends of each range are part of it.
struct Rectangle {
  int left = 0, right = -1, bottom = 0, top = -1;
  int wanted = 0;  // the cells of that kind in it
};

// The rectangle without blocked cells that holds the most wanted ones, reaching three cells past them where it may.
// `cells` are rows of `width`.
Rectangle fullest_rectangle(const std::vector<Cell>& cells, int width);

}  // namespace groundwork::shapes
