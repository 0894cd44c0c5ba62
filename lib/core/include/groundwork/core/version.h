#pragma once

#include <string_view>

namespace groundwork {

// The library's release, such as "1.2.3".
std::string_view version();

}  // namespace groundwork
