#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace groundwork {

// A finite decimal number that fills the text, but for spaces around it. The locale plays no part.
std::optional<double> parse_number(std::string_view text);

// Numbers with commas between them.
std::optional<std::vector<double>> parse_numbers(std::string_view text);

// The shortest text that reads back as the same value.
std::string to_text(double value);
std::string to_text(float value);

// `value` rounded to that many decimals.
std::string to_fixed(double value, int decimals);

// "1,495,636".
std::string with_commas(std::uint64_t value);

// Untrusted text for a message: in quotes, cut short, with control characters escaped.
std::string quote(std::string_view text);

// Lowers the ASCII letters only.
std::string to_lower(std::string_view text);

}  // namespace groundwork
