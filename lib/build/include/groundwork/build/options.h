#pragma once

#include <filesystem>

namespace groundwork {

// For work that writes assets, and skips those that are up to date.
struct BuildOptions {
  bool force = false;              // build even what is up to date
  bool check = false;              // write nothing, and fail if an output is stale or over budget
  std::filesystem::path depfile;   // if set, gets the list of files that were read, for Make or Ninja
  bool watches_folders = true;     // the depfile lists the folders in which missing files would appear
  bool overwrite_depfile = false;  // even if it is a file that Groundwork did not write
};

}  // namespace groundwork
