// libFuzzer's entry points. `--list` names the targets; `--target=NAME` picks one; `--seeds=FOLDER` writes its seeds.
#include <sys/types.h>
#include <unistd.h>

#include <cstring>
#include <iostream>

#include "groundwork/core/files.h"
#include "mutate.h"
#include "targets.h"

using namespace groundwork;

namespace {

std::unique_ptr<fuzz::Bench> bench;

std::size_t rest_of_page(std::size_t size) { return -size % getpagesize(); }

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): libFuzzer and the linker set these names.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);
void __asan_poison_memory_region(const volatile void* start, std::size_t size);
void __asan_unpoison_memory_region(const volatile void* start, std::size_t size);
void* __real_mmap(void* address, std::size_t size, int protection, int flags, int file, off_t offset);
int __real_munmap(void* address, std::size_t size);

// Assimp 5.2 leaks the mesh at hand when it refuses an OBJ.
const char* __lsan_default_suppressions() { return "leak:libassimp"; }

// Inputs are mapped, and AddressSanitizer would not see a read past the end of one.
void* __wrap_mmap(void* address, std::size_t size, int protection, int flags, int file, off_t offset) {
  void* start = __real_mmap(address, size, protection, flags, file, offset);
  if (reinterpret_cast<std::intptr_t>(start) != -1) {
    __asan_poison_memory_region(static_cast<char*>(start) + size, rest_of_page(size));
  }
  return start;
}

int __wrap_munmap(void* address, std::size_t size) {
  __asan_unpoison_memory_region(address, size + rest_of_page(size));
  return __real_munmap(address, size);
}

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  std::map<std::string, std::string> flags;
  for (const std::string& word : std::vector<std::string>(*arguments, *arguments + *count)) {
    flags[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }
  if (!fuzz::targets().contains(flags["--target"])) {
    for (const auto& target : fuzz::targets()) std::cout << target.first << "\n";
    std::exit(flags.contains("--list") ? 0 : 2);
  }
  bench = std::make_unique<fuzz::Bench>(fuzz::targets().at(flags["--target"])());
  for (std::size_t i = 0; flags.contains("--seeds") && i < bench->seeds().size(); ++i) {
    write_file(fuzz::Path(flags["--seeds"]) / ("seed-" + std::to_string(i)), bench->seeds()[i]);
  }
  return 0;
}

// Error is the one exception that the library may throw.
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    bench->read({reinterpret_cast<const char*>(data), size});
  } catch (const Error& error) {
    fuzz::require(!error.cause().empty(), "an error names its cause");
  }
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  Random random(seed);
  if (size < 2 || random.below(2) == 0) return LLVMFuzzerMutate(data, size, most);
  std::string bytes(data + 1, data + size);
  fuzz::mutate_value(bytes, random);
  return 1 + bytes.copy(reinterpret_cast<char*>(data + 1), most - 1);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
