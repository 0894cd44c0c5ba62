#include "schedule/folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

#include "groundwork/collide/blocks.h"
#include "groundwork/core/error.h"

namespace groundwork {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t kKeyDigits = 32;

int open_folder(const fs::path& folder) { return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); }

// A file system without locks can't tell, and counts as free.
bool lock_alone(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

// The folder may be the user's, with other things in it.
void remove_work_files(const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    const bool is_ours = name.find_first_not_of("0123456789abcdef") == kKeyDigits &&
                         (name.ends_with(".spool") || name.ends_with(".plan") || name.ends_with(".block"));
    if (is_ours) found.push_back(entry->path());
  }
  for (const fs::path& path : found) fs::remove(path, failure);
}

}  // namespace

collide::WorkFolder::WorkFolder(fs::path folder, std::string key) : folder_(std::move(folder)), key_(std::move(key)) {
  std::error_code failure;
  fs::create_directories(folder_, failure);
  if (!failure && (descriptor_ = open_folder(folder_)) < 0) failure.assign(errno, std::generic_category());
  if (failure) throw Error(ErrorKind::kResource, "cannot write: " + failure.message(), folder_);
  flock(descriptor_, LOCK_SH);
}

collide::WorkFolder::~WorkFolder() { close(descriptor_); }

void remove_block_files(const fs::path& folder) {
  const int descriptor = open_folder(folder);
  if (descriptor < 0) return;
  if (lock_alone(descriptor)) {
    remove_work_files(folder);
    rmdir(folder.c_str());
  }
  close(descriptor);
}

}  // namespace groundwork
