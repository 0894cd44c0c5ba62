#pragma once

#include <functional>

#include "groundwork/image/draw.h"

namespace groundwork::render {

using namespace draw;

// Calls `work` for every pixel of a picture of that size, on all threads.
void for_each_pixel(int width, int height, const std::function<void(int x, int y)>& work);

}  // namespace groundwork::render
