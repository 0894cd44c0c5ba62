#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace groundwork {

enum class ErrorKind {
  kCheckFailed,  // a check or budget failed, or a protected file was kept
  kUsage,        // a setting is out of range or contradicts another
  kBadInput,     // a file is missing, damaged or of the wrong kind
  kResource,     // could not write, or out of memory
  kCancelled,    // the progress callback asked to stop
};

// The one exception that the library throws. what() reads "file: position: cause", without the parts that are empty.
class Error : public std::runtime_error {
 public:
  // `position` is where in the file, in words: "line 12", "byte 4096", "clip[0].radius".
  Error(ErrorKind kind, std::string cause, std::filesystem::path file = {}, std::string position = {});

  ErrorKind kind() const { return kind_; }
  const std::string& cause() const { return cause_; }
  const std::filesystem::path& file() const { return file_; }
  const std::string& position() const { return position_; }
  // The settings that the cause names, spelt as in their structs, so that a front end can add its own names for them.
  const std::vector<std::string>& settings() const { return settings_; }

  // A copy that names those settings: `throw Error(kind, "give smaller bounds").about({"bounds"})`.
  Error about(std::vector<std::string> settings) const;
  // A copy that names that file, unless this one names its own.
  Error in_file(const std::filesystem::path& file) const;

 private:
  ErrorKind kind_;
  std::string cause_;
  std::filesystem::path file_;
  std::string position_;
  std::vector<std::string> settings_;
};

}  // namespace groundwork
