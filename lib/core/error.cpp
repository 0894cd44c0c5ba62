#include "groundwork/core/error.h"

#include <utility>

namespace groundwork {
namespace {

std::string describe(const std::string& cause, const std::filesystem::path& file, const std::string& position) {
  std::string text;
  if (!file.empty()) text += file.string() + ": ";
  if (!position.empty()) text += position + ": ";
  return text + cause;
}

}  // namespace

Error::Error(ErrorKind kind, std::string cause, std::filesystem::path file, std::string position)
    : std::runtime_error(describe(cause, file, position)),
      kind_(kind),
      cause_(std::move(cause)),
      file_(std::move(file)),
      position_(std::move(position)) {}

Error Error::about(std::vector<std::string> settings) const {
  Error error = *this;
  error.settings_ = std::move(settings);
  return error;
}

Error Error::in_file(const std::filesystem::path& file) const {
  return file_.empty() ? Error(kind_, cause_, file, position_).about(settings_) : *this;
}

}  // namespace groundwork
