#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <mutex>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/folder_lock.h"
#include "groundwork/core/lists.h"

namespace groundwork {
namespace fs = std::filesystem;
namespace {

thread_local OutputGroup* open_group = nullptr;

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path temporary_beside(const fs::path& path) {
  static std::atomic<unsigned> serial = 0;
  return folder_of(path) / (".groundwork-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
}

fs::path handle_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  bool lock(int how) const { return flock(number_, how) == 0; }

 private:
  int number_;
};

// A writer holds a lock on its temporary file, so one without a lock was abandoned.
void remove_abandoned_files(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> swept;
  if (const std::lock_guard guard(mutex); !swept.insert(folder).second) return;
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end; entry.increment(failure)) {
    const std::string name = entry->path().filename().string();
    if (!name.starts_with(".groundwork-") || !name.ends_with(".tmp")) continue;
    const Descriptor file(open(entry->path().c_str(), O_WRONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW));
    if (file.lock(LOCK_EX | LOCK_NB)) unlink(entry->path().c_str());
  }
}

// A group keeps its files open, and may have thousands. Descriptors are given out lowest first.
bool is_short_of_descriptors(int newest) {
  rlimit limit{};
  return getrlimit(RLIMIT_NOFILE, &limit) == 0 && static_cast<rlim_t>(newest) > limit.rlim_cur / 2;
}

}  // namespace

FolderLock::FolderLock(const fs::path& file, Use use)
    : descriptor_(open(folder_of(file).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  const int how = (use == Use::kWrite ? LOCK_EX : LOCK_SH) | LOCK_NB;
  for (int tries = 0; tries < 200 && flock(descriptor_, how) != 0 && errno == EWOULDBLOCK; ++tries) usleep(5000);
}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code failure;
  if (fs::is_symlink(path_, failure)) {
    const fs::path resolved = fs::canonical(path_, failure);
    if (!failure) target_ = resolved;
  }
  // Renaming over a device or a pipe would replace it.
  if (const auto status = fs::status(target_, failure); fs::exists(status) && !fs::is_regular_file(status)) {
    throw Error(ErrorKind::kResource,
                fs::is_directory(status) ? "cannot write: it is a folder" : "cannot write: it is not a regular file",
                path_);
  }
  fs::create_directories(folder_of(target_), failure);
  if (failure) fail(failure.value());
  remove_abandoned_files(folder_of(target_));

  // A file without a name leaves nothing behind when the process is killed. Naming it later takes /proc.
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
  if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
  while (descriptor_ < 0) {
    temporary_ = temporary_beside(target_);
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail(errno);
    // Another process may have swept it away before it was locked.
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) == 0 && access(temporary_.c_str(), F_OK) != 0) {
      close(std::exchange(descriptor_, -1));
    }
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void OutputFile::commit() {
  // A network file system tells of a full disk only on closing. The first descriptor keeps the lock.
  if (const int copy = dup(descriptor_); copy < 0 || close(copy) != 0) fail(errno);
  if (open_group == nullptr) {
    give_name();
    put_in_place();
    return;
  }
  OutputFile& held = *open_group->held_.emplace_back(std::unique_ptr<OutputFile>(new OutputFile));
  held.path_ = path_;
  held.target_ = target_;
  held.temporary_.swap(temporary_);
  std::swap(held.descriptor_, descriptor_);
  if (!is_short_of_descriptors(held.descriptor_)) return;
  // It then waits without its lock: if another writer sweeps it away, the group's commit fails.
  held.give_name();
  close(std::exchange(held.descriptor_, -1));
}

void OutputFile::give_name() {
  while (temporary_.empty()) {
    fs::path name = temporary_beside(target_);
    if (linkat(AT_FDCWD, handle_of(descriptor_).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      temporary_ = std::move(name);
    } else if (errno != EEXIST) {
      fail(errno);
    }
  }
}

void OutputFile::put_in_place() {
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
}

void OutputFile::fail(int error_number) const {
  throw Error(ErrorKind::kResource, "cannot write: " + std::generic_category().message(error_number), path_);
}

OutputGroup::OutputGroup() : outer_(std::exchange(open_group, this)) {}

OutputGroup::~OutputGroup() {
  if (open_group == this) open_group = outer_;
}

std::vector<fs::path> OutputGroup::paths() const { return mapped(held_, &OutputFile::path_); }

fs::path OutputGroup::readable(const fs::path& path) const {
  for (auto file = held_.rbegin(); file != held_.rend(); ++file) {
    if ((*file)->path_ == path)
      return (*file)->temporary_.empty() ? handle_of((*file)->descriptor_) : (*file)->temporary_;
  }
  return outer_ != nullptr ? outer_->readable(path) : path;
}

void OutputGroup::commit() {
  open_group = outer_;
  if (outer_ != nullptr) {
    for (auto& file : held_) outer_->held_.push_back(std::move(file));
  } else if (!held_.empty()) {
    // Names take room too, so all get theirs before any old file goes.
    for (const auto& file : held_) file->give_name();
    const FolderLock lock(held_.back()->target_, FolderLock::Use::kWrite);
    for (const auto& file : held_) file->put_in_place();
  }
  held_.clear();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace groundwork
