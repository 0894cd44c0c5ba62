#include "mutate.h"

#include <array>
#include <cstring>
#include <limits>

namespace groundwork::fuzz {
namespace {

constexpr std::array kNumbers{"0",
                              "1",
                              "2",
                              "3",
                              "4",
                              "7",
                              "-1",
                              "0.5",
                              "64",
                              "255",
                              "256",
                              "65535",
                              "65536",
                              "16777217",
                              "1e-45",
                              "1e-30",
                              "1e30",
                              "3e38",
                              "-3e38",
                              "1e39",
                              "1e308",
                              "1e-320",
                              "5121",
                              "5123",
                              "2147483647",
                              "2147483648",
                              "4294967295",
                              "4294967296",
                              "9007199254740992",
                              "18446744073709551615",
                              "-2147483648"};
constexpr std::array kValues{"null", "true", "[]", "{}", "\"\"", "0", "[0,0,0]", "[[]]", "\"\\u0000\"", "\".\""};
using Limits = std::numeric_limits<float>;
constexpr std::array kFloats{Limits::quiet_NaN(),
                             Limits::infinity(),
                             Limits::max(),
                             Limits::lowest(),
                             Limits::denorm_min(),
                             1e20f,
                             -1e9f,
                             1e-20f};

struct Span {
  std::size_t at = 0, size = 0;
};

Span number_after(const std::string& text, std::size_t from) {
  const std::size_t digit = text.find_first_of("0123456789", from);
  if (digit == std::string::npos) return {};
  constexpr const char* kLetters = "0123456789.-";
  const std::size_t at = text.find_last_not_of(kLetters, digit) + 1;
  return {at, std::min(text.find_first_not_of(kLetters, digit), text.size()) - at};
}

// Up to the comma or bracket that ends it. Strings that hold those are rare enough to ignore.
Span value_after(const std::string& text, std::size_t from, const char* opening) {
  const std::size_t before = text.find_first_of(opening, from);
  if (before == std::string::npos) return {};
  std::size_t end = before + 1;
  for (int depth = 0; end < text.size(); ++end) {
    const char letter = text[end];
    depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
    if (depth < 0 || (depth == 0 && letter == ',')) break;
  }
  return {before + 1, end - before - 1};
}

}  // namespace

void mutate_value(std::string& bytes, Random& random) {
  if (bytes.size() < sizeof(float)) return;
  const auto anywhere = [&] { return random.below(bytes.size() - sizeof(float) + 1); };
  const auto any_of = [&](const auto& list) { return list[random.below(list.size())]; };
  const auto text_of = [&](Span span) { return bytes.substr(span.at, span.size); };
  const auto replace = [&](Span span, const std::string& text) { bytes.replace(span.at, span.size, text); };
  const std::uint32_t kind = random.below(10);
  if (kind < 4) {
    replace(number_after(bytes, anywhere()), any_of(kNumbers));
  } else if (kind == 4) {
    replace(value_after(bytes, anywhere(), ":["), any_of(kValues));
  } else if (kind == 5) {
    replace(value_after(bytes, anywhere(), ":["), text_of(value_after(bytes, anywhere(), ":[")));
  } else if (kind == 6) {  // a member or an item goes
    const Span span = value_after(bytes, anywhere(), ",");
    if (span.at > 0) replace({span.at - 1, span.size + 1}, "");
  } else if (kind == 7) {  // or comes
    replace({value_after(bytes, anywhere(), ",").at, 0}, text_of(value_after(bytes, anywhere(), ",")) + ",");
  } else {
    const float value = any_of(kFloats);
    std::memcpy(&bytes[anywhere()], &value, sizeof value);
  }
}

}  // namespace groundwork::fuzz
