#pragma once

#include "common/command.h"

namespace groundwork::cli {

// "X0,Y0,Z0,X1,Y1,Z1": two opposite corners, in any order. Throws kUsage.
inline Box box_of(const std::string& text) {
  const std::vector<double> numbers = numbers_of(text, 6);
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = static_cast<float>(std::min(numbers[axis], numbers[3 + axis]));
    box.max[axis] = static_cast<float>(std::max(numbers[axis], numbers[3 + axis]));
    if (box.min[axis] == box.max[axis]) throw Error(ErrorKind::kUsage, "the corners must differ along every axis");
  }
  return box;
}

}  // namespace groundwork::cli
