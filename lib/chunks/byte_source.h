#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace groundwork::chunks {

// Ranges of a file, or of bytes in memory, for any number of threads. Unlike a mapped file it keeps nothing resident,
// and a file that shrinks while it is open gives an error rather than a signal. Throws kBadInput.
class ByteSource {
 public:
  explicit ByteSource(std::filesystem::path path);
  ByteSource(std::filesystem::path path, std::string bytes);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  const std::filesystem::path& path() const { return path_; }
  std::uint64_t size() const { return size_; }
  std::size_t memory_bytes() const { return bytes_.capacity(); }

  template <typename Item>
  std::vector<Item> read(std::uint64_t offset, std::size_t count) const {
    require(offset, count * sizeof(Item));
    std::vector<Item> items(count);
    copy(offset, count * sizeof(Item), reinterpret_cast<char*>(items.data()));
    return items;
  }

 private:
  void require(std::uint64_t offset, std::size_t count) const;
  void copy(std::uint64_t offset, std::size_t count, char* target) const;

  std::filesystem::path path_;
  std::string bytes_;
  std::uint64_t size_ = 0;
  int descriptor_ = -1;
};

}  // namespace groundwork::chunks
