#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

namespace groundwork {

// Throws std::bad_alloc.
void* allocate_zeroed(std::size_t bytes);
void free_zeroed(void* memory, std::size_t bytes) noexcept;

template <typename T>
struct ZeroedAllocator {
  static_assert(std::is_trivially_copyable_v<T>);
  using value_type = T;

  ZeroedAllocator() = default;
  template <typename U>
  ZeroedAllocator(const ZeroedAllocator<U>&) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_zeroed(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_zeroed(memory, count * sizeof(T)); }
  void construct(T*) {}
  friend bool operator==(ZeroedAllocator, ZeroedAllocator) { return true; }
};

// A large array that is sized once, and whose bytes start as zero. Making it takes no time: the system clears each page
// on the thread that first touches it, uses huge pages if it can, and gets them back when the array goes.
template <typename T>
using ZeroedVector = std::vector<T, ZeroedAllocator<T>>;

}  // namespace groundwork
