#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {

// The texts of `items`, or those that `text_of` gives for them, with `between` between them.
template <typename Items, typename TextOf = std::identity>
std::string listed(const Items& items, std::string_view between = ", ", TextOf text_of = {}) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : between).append(std::invoke(text_of, item));
  return text;
}

// `names` are those of the enum's values, in order and in lower case. Throws kUsage, and lists them.
template <typename Enum>
Enum parse_name(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), to_lower(name));
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  const std::string known = listed(names.first(names.size() - 1)) + " or " + std::string(names.back());
  throw Error(ErrorKind::kUsage, "expected " + known + ", not " + quote(name));
}

}  // namespace groundwork
