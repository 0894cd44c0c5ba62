// Numbers in the text of a request, or of a flag. What is wrong throws kUsage.
#pragma once

#include <cmath>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork::jobs {

// Both ends are allowed.
struct Range {
  double lowest, highest;
};

[[noreturn]] inline void expected(const std::string& form, const std::string& text) {
  throw Error(ErrorKind::kUsage, "expected " + form + ", not " + quote(text));
}

inline double number_in(const std::string& text, Range range, bool whole = false) {
  const auto number = parse_number(text);
  if (number && *number >= range.lowest && *number <= range.highest && (!whole || *number == std::floor(*number)))
    return *number;
  const auto end = [whole](double value) { return whole ? to_fixed(value, 0) : to_text(value); };
  expected((whole ? "a whole number from " : "a number from ") + end(range.lowest) + " to " + end(range.highest), text);
}

}  // namespace groundwork::jobs
