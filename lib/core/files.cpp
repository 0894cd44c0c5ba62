#include "groundwork/core/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "groundwork/core/error.h"

namespace groundwork {
namespace fs = std::filesystem;
namespace {

std::string reason(int error_number) { return std::generic_category().message(error_number); }

bool is_lfs_pointer(std::string_view bytes) {
  return bytes.size() < 1024 && bytes.starts_with("version https://git-lfs.github.com/spec/");
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

fs::path temporary_beside(const fs::path& path) {
  static std::atomic<unsigned> serial = 0;
  return folder_of(path) / (".groundwork-" + std::to_string(getpid()) + "-" + std::to_string(serial++) + ".tmp");
}

}  // namespace

InputFile::InputFile(fs::path path) : path_(std::move(path)) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  const int descriptor = open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) throw Error(ErrorKind::kBadInput, "cannot open: " + reason(errno), path_);
  struct stat status {};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor);
    throw Error(ErrorKind::kBadInput, S_ISDIR(status.st_mode) ? "is a folder, not a file" : "is not a regular file",
                path_);
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  void* mapped = size > 0 ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : nullptr;
  const int failure = errno;
  close(descriptor);
  if (mapped == MAP_FAILED) {
    throw Error(failure == ENOMEM ? ErrorKind::kResource : ErrorKind::kBadInput, "cannot read: " + reason(failure),
                path_);
  }
  if (is_lfs_pointer({static_cast<const char*>(mapped), size})) {
    munmap(mapped, size);
    throw Error(ErrorKind::kBadInput, "is a Git LFS pointer, not the data; run `git lfs pull`", path_);
  }
  data_ = static_cast<const char*>(mapped);
  size_ = size;
}

InputFile::InputFile(InputFile&& other) noexcept
    : path_(std::move(other.path_)), data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

InputFile& InputFile::operator=(InputFile&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

InputFile::~InputFile() {
  if (data_ != nullptr) munmap(const_cast<char*>(data_), size_);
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

  // A file without a name leaves nothing behind when the process is killed. Naming it later takes /proc.
  if (access("/proc/self/fd", X_OK) == 0) {
    descriptor_ = open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
  while (descriptor_ < 0) {
    temporary_ = temporary_beside(target_);
    descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail(errno);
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
  const std::string handle = "/proc/self/fd/" + std::to_string(descriptor_);
  while (temporary_.empty()) {
    const fs::path name = temporary_beside(target_);
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0) {
      temporary_ = name;
    } else if (errno != EEXIST) {
      fail(errno);
    }
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  if (rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void OutputFile::fail(int error_number) const {
  throw Error(ErrorKind::kResource, "cannot write: " + reason(error_number), path_);
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void refuse_to_overwrite(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    std::error_code missing;
    if (fs::equivalent(output, input, missing)) {
      throw Error(ErrorKind::kUsage, "is an input, and inputs are never overwritten; choose another output", output);
    }
  }
}

}  // namespace groundwork
