#pragma once

#include <filesystem>

namespace groundwork {

// A writer holds it alone while it puts the files of one output in place, and readers share it. Others, such as
// flock(1), may hold a folder for good, so after a second the work goes on without it.
class FolderLock {
 public:
  enum class Use { kRead, kWrite };

  // Of the folder that `file` is in.
  FolderLock(const std::filesystem::path& file, Use use);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_;
};

}  // namespace groundwork
