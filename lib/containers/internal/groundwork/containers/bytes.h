#pragma once

#include <string_view>
#include <vector>

namespace groundwork {

template <typename Item>
std::string_view bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

}  // namespace groundwork
