#pragma once

#include <cmath>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork::jobs {

// Both ends are allowed. Throws kUsage.
inline double parse_number_within(const std::string& text, double lowest, double highest, bool whole = false) {
  const auto number = parse_number(text);
  if (number && *number >= lowest && *number <= highest && (!whole || *number == std::floor(*number))) {
    return *number;
  }
  const auto end = [whole](double value) { return whole ? to_fixed(value, 0) : to_text(value); };
  throw Error(ErrorKind::kUsage, std::string("expected a ") + (whole ? "whole " : "") + "number from " + end(lowest) +
                                     " to " + end(highest) + ", not " + quote(text));
}

}  // namespace groundwork::jobs
