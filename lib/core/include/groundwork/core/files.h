#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

namespace groundwork {

// A whole file's bytes, mapped read-only. Throws kBadInput if the path is missing, unreadable or not a regular file,
// or if it holds a Git LFS pointer in place of its data.
class InputFile {
 public:
  explicit InputFile(std::filesystem::path path);
  InputFile(InputFile&& other) noexcept;
  InputFile& operator=(InputFile&& other) noexcept;
  ~InputFile();

  std::string_view bytes() const { return {data_, size_}; }
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  const char* data_ = nullptr;
  std::size_t size_ = 0;
};

// A file that appears at its path, whole, on commit(), or not at all. Missing folders are made, and a symbolic link
// is written through. Throws kResource.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(int error_number) const;

  std::filesystem::path path_;       // as the caller named it
  std::filesystem::path target_;     // with links followed
  std::filesystem::path temporary_;  // empty while the file has no name
  int descriptor_ = -1;
};

// Writes through an OutputFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Throws kUsage if `output` is one of `inputs`, by any name.
void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

}  // namespace groundwork
