#pragma once

#include <optional>
#include <string>
#include <string_view>

// Cutting up text files. Each take_ function removes what it returns from the front of `text`.
namespace groundwork {

// Without a leading UTF-8 byte-order mark.
std::string_view without_bom(std::string_view text);

// Up to the next LF, CRLF or lone CR, which is removed too.
std::string_view take_line(std::string_view& text);

// The next run of characters that are not white space; empty at the end of the text.
std::string_view take_word(std::string_view& text);

std::string_view trimmed(std::string_view text);

// "a%20b" becomes "a b". A percent sign without two hexadecimal digits stays.
std::string percent_decoded(std::string_view text);

// A decimal number, "nan" or "inf", that fills the word.
std::optional<double> parse_float_word(std::string_view word);

}  // namespace groundwork
