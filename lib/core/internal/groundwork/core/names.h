#pragma once

#include <algorithm>
#include <span>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {

// `names` are those of the enum's values, in order and in lower case. Throws kUsage, and lists them.
template <typename Enum>
Enum parse_name(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), to_lower(name));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  std::string message = "expected ";
  for (std::size_t i = 0; i < names.size(); ++i)
    message.append(i == 0 ? "" : i + 1 < names.size() ? ", " : " or ").append(names[i]);
  throw Error(ErrorKind::kUsage, message + ", not " + quote(name));
}

}  // namespace groundwork
