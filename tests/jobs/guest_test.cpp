// The library is a guest in games and editors.
#include <regex>
#include <sstream>

#include "support/support.h"

namespace groundwork::test {
namespace {
namespace fs = std::filesystem;

TEST(Library, NamesNoFlagAndChangesNothingOfTheProcess) {
  const std::regex forbidden(
      R"("[^"]*[ (]--[a-z][^"]*"|"--[a-z]|\b(setrlimit|mallopt|malloc_trim|global_control\s+\w+)\()");
  for (const fs::path& file : fs::recursive_directory_iterator(source_dir() / "lib")) {
    if (file.extension() != ".cpp" && file.extension() != ".h") continue;
    if (file.filename() == "supersplat.cpp") continue;  // it writes a command for another program
    std::istringstream text(read_bytes(file));
    for (std::string line; std::getline(text, line);) {
      const auto holds = [&line](const char* part) { return line.find(part) != std::string::npos; };
      const bool is_suspect = holds("--") || holds("rlimit") || holds("mall") || holds("global_control");
      EXPECT_FALSE(is_suspect && std::regex_search(line, forbidden)) << file << ": " << line;
    }
  }
}

}  // namespace
}  // namespace groundwork::test
