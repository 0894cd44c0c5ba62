#include "groundwork/core/hash.h"

#include <xxhash.h>

namespace groundwork {
namespace {

XXH128_canonical_t digest(std::string_view bytes) {
  XXH128_canonical_t result;
  XXH128_canonicalFromHash(&result, XXH3_128bits(bytes.data(), bytes.size()));
  return result;
}

}  // namespace

Hasher& Hasher::add(std::string_view bytes) {
  for (const unsigned char byte : digest(bytes).digest) part_hashes_ += static_cast<char>(byte);
  return *this;
}

std::string Hasher::hex() const {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest(part_hashes_).digest) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace groundwork
