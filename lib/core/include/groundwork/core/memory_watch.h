#pragma once

#include <cerrno>
#include <new>

namespace groundwork {

// Most codecs fail alike for damaged data and for lack of memory. Make one of these before the call, on its thread.
class MemoryWatch {
 public:
  MemoryWatch() { errno = 0; }

  // After a failure: throws std::bad_alloc if an allocation has failed since.
  void check() const {  // NOLINT(readability-convert-member-functions-to-static): it needs the constructor
    if (errno == ENOMEM) throw std::bad_alloc();
  }
};

}  // namespace groundwork
