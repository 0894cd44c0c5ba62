#include "groundwork/core/hash.h"

#include <sys/mman.h>
#include <xxhash.h>

#include <memory>

#include "groundwork/core/files.h"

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

Hasher& Hasher::add_file(const std::filesystem::path& path) {
  constexpr std::size_t kPieceBytes = 32 << 20;
  const InputFile file(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), &XXH3_freeState);
  if (!state) throw std::bad_alloc();
  XXH3_128bits_reset(state.get());
  for (std::size_t at = 0; at < file.bytes().size(); at += kPieceBytes) {
    const std::string_view piece = file.bytes().substr(at, kPieceBytes);
    XXH3_128bits_update(state.get(), piece.data(), piece.size());
    madvise(const_cast<char*>(piece.data()), piece.size(), MADV_DONTNEED);
  }
  XXH128_canonical_t result;
  XXH128_canonicalFromHash(&result, XXH3_128bits_digest(state.get()));
  for (const unsigned char byte : result.digest) part_hashes_ += static_cast<char>(byte);
  return *this;
}

std::string Hasher::hex() const {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest(part_hashes_).digest) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace groundwork
