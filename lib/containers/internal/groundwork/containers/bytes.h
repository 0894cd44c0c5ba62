#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace groundwork {

template <typename Item>
std::string_view bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

template <typename Value>
std::string_view bytes_of_one(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

// A little-endian value at any alignment. The caller has checked the length.
template <typename Value>
Value load(const char* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// The inverse of percent_decoded. Bytes that are `is_plain` stay, but for the percent sign itself.
inline std::string percent_encoded(std::string_view bytes, bool (*is_plain)(unsigned char)) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string text;
  for (const unsigned char byte : bytes)
    text +=
        is_plain(byte) && byte != '%' ? std::string(1, byte) : std::string{'%', kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace groundwork
