#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "groundwork/core/error.h"

namespace groundwork::test {

// A new empty folder, removed with all that it holds.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::filesystem::path source_dir();
// Real files and scorers: $GROUNDWORK_SHARED, or `shared` beside the checkout.
std::filesystem::path shared_dir();

std::string read_bytes(const std::filesystem::path& path);

// Whether `action` throws an Error of that kind whose message holds `part`.
testing::AssertionResult throws(ErrorKind kind, const std::string& part, const std::function<void()>& action);

struct Outcome {
  int exit_code = -1;  // 128 + the signal if it was killed
  std::string out, err;
};

// One of our programs.
std::filesystem::path binary(const std::string& name);

// Runs one of our binaries by name, or any program by its absolute path, without a shell.
Outcome run(const std::string& program, const std::vector<std::string>& arguments);

}  // namespace groundwork::test

#define SKIP_WITHOUT_SHARED_DATA()                                       \
  if (!std::filesystem::exists(groundwork::test::shared_dir() / "data")) \
  GTEST_SKIP() << "no shared data in " << groundwork::test::shared_dir()
