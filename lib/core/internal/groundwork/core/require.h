#pragma once

#include "groundwork/core/error.h"

namespace groundwork {

// Throws kUsage unless a rule about the caller's settings holds.
inline void require(bool holds, const char* rule) {
  if (!holds) throw Error(ErrorKind::kUsage, rule);
}

}  // namespace groundwork
