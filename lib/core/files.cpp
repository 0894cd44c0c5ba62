#include "groundwork/core/files.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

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

void refuse_to_overwrite(const fs::path& output, const std::vector<fs::path>& inputs) {
  for (const fs::path& input : inputs) {
    std::error_code missing;
    if (fs::equivalent(output, input, missing)) {
      throw Error(ErrorKind::kUsage, "is an input, and inputs are never overwritten; choose another output", output);
    }
  }
}

}  // namespace groundwork
