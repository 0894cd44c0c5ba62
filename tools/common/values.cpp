#include "common/values.h"

#include <algorithm>

namespace groundwork::cli {

std::vector<double> numbers_of(const std::string& text, std::size_t count) {
  const auto numbers = parse_numbers(text);
  const auto fits_float = [](double number) { return std::isfinite(static_cast<float>(number)); };
  if (!numbers || numbers->size() != count || !std::all_of(numbers->begin(), numbers->end(), fits_float)) {
    expected(std::to_string(count) + " numbers with commas between them", text);
  }
  return *numbers;
}

Vec3 point_in(const std::vector<double>& numbers, std::size_t first) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

Vec3 point_of(const std::string& text) { return point_in(numbers_of(text, 3), 0); }

std::filesystem::path path_of(const std::string& text) {
  if (text.empty()) throw Error(ErrorKind::kUsage, "the path is empty");
  return text;
}

}  // namespace groundwork::cli
