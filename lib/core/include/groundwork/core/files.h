#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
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
// is written through. What a killed writer left in the folder is removed. Throws kResource.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  friend class OutputGroup;
  OutputFile() = default;

  [[noreturn]] void fail(int error_number) const;
  void give_name();
  void put_in_place();

  std::filesystem::path path_;       // as the caller named it
  std::filesystem::path target_;     // with links followed
  std::filesystem::path temporary_;  // empty while the file has no name
  int descriptor_ = -1;
};

// Makes the files of one output appear together. While it lives, those that its thread commits are held back: so a
// failure leaves all the old files, and two jobs can't mix theirs. Throws kResource.
class OutputGroup {
 public:
  OutputGroup();
  OutputGroup(const OutputGroup&) = delete;
  OutputGroup& operator=(const OutputGroup&) = delete;
  ~OutputGroup();

  // Of the files that it holds.
  std::vector<std::filesystem::path> paths() const;
  // Where the new content of `path` can be read for now.
  std::filesystem::path readable(const std::filesystem::path& path) const;
  // Ends the group. Inside another, it hands its files to that.
  void commit();

 private:
  friend class OutputFile;

  OutputGroup* outer_;
  std::vector<std::unique_ptr<OutputFile>> held_;
};

// Writes through an OutputFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

// Throws kUsage if `output` is one of `inputs`, by any name.
void refuse_to_overwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

}  // namespace groundwork
