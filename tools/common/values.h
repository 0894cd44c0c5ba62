// From the text of a flag to its value. All of these throw kUsage; the message then gets the flag's name in front.
#pragma once

#include <initializer_list>

#include "groundwork/core/names.h"
#include "groundwork/geometry/vectors.h"
#include "groundwork/jobs/numbers.h"

namespace groundwork::cli {

using jobs::expected;
using jobs::number_in;
using jobs::Range;

std::vector<double> numbers_of(const std::string& text, std::size_t count);
Vec3 point_in(const std::vector<double>& numbers, std::size_t first);
Vec3 point_of(const std::string& text);
std::filesystem::path path_of(const std::string& text);

// `names` are in the order of the enumeration.
template <typename Enum>
Enum choice_of(const std::string& text, std::initializer_list<std::string_view> names) {
  return parse_name<Enum>(names, text);
}

}  // namespace groundwork::cli
