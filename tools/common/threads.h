#pragma once

#include <cstddef>
#include <functional>

namespace groundwork::cli {

// Calls `work` with 0 to count - 1, on as many threads as --threads allows.
void on_all_threads(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace groundwork::cli
