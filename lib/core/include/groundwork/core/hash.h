#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace groundwork {

// A 128-bit content hash (XXH3) of a sequence of parts, for cache keys. It is not cryptographic.
class Hasher {
 public:
  // Where one part ends and the next begins is part of the hash.
  Hasher& add(std::string_view bytes);
  // As add() of all the file's bytes, in little memory. Throws kBadInput.
  Hasher& add_file(const std::filesystem::path& path);
  // 32 lower-case hexadecimal digits.
  std::string hex() const;

 private:
  std::string part_hashes_;
};

}  // namespace groundwork
