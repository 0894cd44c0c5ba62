#include "rectangles.h"

#include <algorithm>

namespace groundwork::shapes {

Rectangle fullest_rectangle(const std::vector<Cell>& cells, int width) {
  const int height = static_cast<int>(cells.size()) / width, stride = width + 1;
  std::vector<int> sums(stride * (height + 1));  // of the wanted cells below and to the left
  const auto wanted_in = [&](int left, int right, int bottom, int top) {
    return sums[(top + 1) * stride + right + 1] - sums[(top + 1) * stride + left] - sums[bottom * stride + right + 1] +
           sums[bottom * stride + left];
  };
  Rectangle best;
  std::vector<int> depths(stride), rising;  // the unblocked run below each cell; columns whose runs rise
  for (int y = 0; y < height; ++y) {
    for (int x = 0, in_row = 0; x < width; ++x) {
      in_row += cells[y * width + x] == Cell::kWanted;
      sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + in_row;
      depths[x] = cells[y * width + x] == Cell::kBlocked ? 0 : depths[x] + 1;
    }
    rising.clear();
    for (int x = 0; x <= width; ++x) {
      while (!rising.empty() && depths[rising.back()] >= depths[x]) {
        const int bottom = y + 1 - depths[rising.back()];
        rising.pop_back();
        const int left = rising.empty() ? 0 : rising.back() + 1;
        if (const int wanted = wanted_in(left, x - 1, bottom, y); wanted > best.wanted)
          best = {left, x - 1, bottom, y, wanted};
      }
      rising.push_back(x);
    }
  }
  if (best.wanted == 0) return best;
  constexpr int kOvershoot = 3;  // so that boxes meet behind a rounded corner
  auto& [left, right, bottom, top, wanted] = best;
  while (wanted_in(left, std::min(left + kOvershoot, right), bottom, top) == 0) ++left;
  while (wanted_in(std::max(right - kOvershoot, left), right, bottom, top) == 0) --right;
  while (wanted_in(left, right, bottom, std::min(bottom + kOvershoot, top)) == 0) ++bottom;
  while (wanted_in(left, right, std::max(top - kOvershoot, bottom), top) == 0) --top;
  return best;
}

}  // namespace groundwork::shapes
