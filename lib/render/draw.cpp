#include "draw.h"

#include <tbb/parallel_for.h>

namespace groundwork::render {

void for_each_pixel(int width, int height, const std::function<void(int, int)>& work) {
  // Neighbouring rays meet the same splats, so tiles keep those in the cache.
  constexpr int kTile = 16;
  const int across = (width + kTile - 1) / kTile, down = (height + kTile - 1) / kTile;
  tbb::parallel_for(0, across * down, [&](int tile) {
    const int left = tile % across * kTile, top = tile / across * kTile;
    for (int y = top; y < std::min(top + kTile, height); ++y) {
      for (int x = left; x < std::min(left + kTile, width); ++x) work(x, y);
    }
  });
}

}  // namespace groundwork::render
