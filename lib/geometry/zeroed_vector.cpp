#include "groundwork/geometry/zeroed_vector.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace groundwork {
namespace {

constexpr std::size_t kHugePageBytes = 2 << 20;

std::size_t in_whole_pages(std::size_t bytes) { return (bytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes; }

}  // namespace

void* allocate_zeroed(std::size_t bytes) {
  if (bytes < kHugePageBytes) {
    if (void* memory = std::calloc(bytes, 1)) return memory;
    throw std::bad_alloc();
  }
  void* memory = mmap(nullptr, in_whole_pages(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(memory, in_whole_pages(bytes), MADV_HUGEPAGE);
#endif
  return memory;
}

void free_zeroed(void* memory, std::size_t bytes) noexcept {
  if (bytes < kHugePageBytes) {
    std::free(memory);
  } else {
    munmap(memory, in_whole_pages(bytes));
  }
}

}  // namespace groundwork
