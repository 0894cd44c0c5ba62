#include "groundwork/core/hash.h"

#include <sys/mman.h>
#include <xxhash.h>

#include <memory>

#include "groundwork/core/files.h"

namespace groundwork {
namespace {

std::string bytes_of(XXH128_hash_t hash) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, hash);
  return {std::begin(canonical.digest), std::end(canonical.digest)};
}

std::string digest(std::string_view bytes) { return bytes_of(XXH3_128bits(bytes.data(), bytes.size())); }

}  // namespace

Hasher& Hasher::add(std::string_view bytes) {
  part_hashes_ += digest(bytes);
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
  part_hashes_ += bytes_of(XXH3_128bits_digest(state.get()));
  return *this;
}

std::string Hasher::hex() const {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : digest(part_hashes_)) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace groundwork
