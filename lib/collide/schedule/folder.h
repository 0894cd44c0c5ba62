#pragma once

#include <filesystem>
#include <string>

namespace groundwork::collide {

// The files of one job in a work folder. While it lives, no other process removes them.
class WorkFolder {
 public:
  // `key` is a hash of all that the files depend on.
  WorkFolder(std::filesystem::path folder, std::string key);
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  const std::filesystem::path& path() const { return folder_; }
  std::filesystem::path spool() const { return folder_ / (key_ + ".spool"); }
  std::filesystem::path plan() const { return folder_ / (key_ + ".plan"); }
  // `layout` tells apart the plans of one key.
  std::filesystem::path block(const std::string& layout, std::size_t number) const {
    return folder_ / (key_ + "-" + layout + "-" + std::to_string(number + 1) + ".block");
  }

 private:
  std::filesystem::path folder_;
  std::string key_;
  int descriptor_ = -1;
};

}  // namespace groundwork::collide
