#include "byte_source.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"

namespace groundwork::chunks {

ByteSource::ByteSource(std::filesystem::path path) : path_(std::move(path)) {
  size_ = InputFile(path_).bytes().size();  // which also refuses folders, pipes and LFS pointers
  descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor_ < 0)
    throw Error(ErrorKind::kBadInput, "cannot open: " + std::generic_category().message(errno), path_);
}

ByteSource::ByteSource(std::filesystem::path path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), size_(bytes_.size()) {}

ByteSource::~ByteSource() {
  if (descriptor_ >= 0) close(descriptor_);
}

void ByteSource::require(std::uint64_t offset, std::size_t count) const {
  if (offset > size_ || count > size_ - offset) {
    throw Error(ErrorKind::kBadInput, "is truncated", path_, "byte " + std::to_string(size_));
  }
}

void ByteSource::copy(std::uint64_t offset, std::size_t count, char* target) const {
  if (descriptor_ < 0) {
    std::copy_n(bytes_.data() + offset, count, target);
    return;
  }
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(descriptor_, target + done, count - done, static_cast<off_t>(offset + done));
    if (got > 0) {
      done += got;
    } else if (got == 0 || errno != EINTR) {
      throw Error(
          ErrorKind::kBadInput,
          got == 0 ? "was truncated while it was open" : "cannot read: " + std::generic_category().message(errno),
          path_, "byte " + std::to_string(offset + done));
    }
  }
}

}  // namespace groundwork::chunks
