#pragma once

#include <cstddef>
#include <functional>

namespace groundwork::align {

// Calls `work` for 0 to count - 1, on oneTBB's threads.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace groundwork::align
