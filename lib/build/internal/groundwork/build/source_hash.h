#pragma once

#include <string_view>

namespace groundwork::build {

// Stands for the content of the library's sources when it was built. It belongs in every cache key, so that no change
// to the code can leave a stale output. Two checkouts of one commit agree on it.
std::string_view source_hash();

}  // namespace groundwork::build
