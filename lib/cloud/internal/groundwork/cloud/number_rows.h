#pragma once

#include <vector>

#include "groundwork/core/files.h"

namespace groundwork {

struct NumberRows {
  std::size_t width = 0;
  std::vector<double> numbers;  // row by row; they need not be finite
};

// A text of three or more numbers a line, with any of the separators, headings and comments that a point cloud may
// have. Throws kBadInput, with the line.
NumberRows read_number_rows(const InputFile& file);

}  // namespace groundwork
