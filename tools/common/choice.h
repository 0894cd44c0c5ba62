#pragma once

#include <initializer_list>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork::cli {

// `names` are in the order of the enumeration. Throws kUsage for any other text.
template <typename Enum>
Enum choice_of(const std::string& text, std::initializer_list<std::string_view> names) {
  std::string known;
  for (const std::string_view& name : names) {
    if (to_lower(text) == name) return static_cast<Enum>(&name - names.begin());
    known.append(known.empty() ? "" : &name + 1 == names.end() ? " or " : ", ").append(name);
  }
  throw Error(ErrorKind::kUsage, "expected " + known + ", not " + quote(text));
}

}  // namespace groundwork::cli
