#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace groundwork {

// A list of numbers for each key, all in one array.
class Groups {
 public:
  Groups() = default;
  // `list(add)` calls add(key, item) for every pair. It runs twice, and each group keeps its order.
  template <typename List>
  Groups(std::size_t keys, const List& list) : starts_(keys + 2, 0) {
    list([&](std::size_t key, std::uint32_t) { ++starts_[key + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([&](std::size_t key, std::uint32_t item) { items_[starts_[key + 1]++] = item; });
    starts_.pop_back();
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::span<const std::uint32_t> operator[](std::size_t key) const {
    return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
  }
  std::vector<std::uint32_t> keys_in_use() const {
    std::vector<std::uint32_t> keys;
    for (std::uint32_t key = 0; key < size(); ++key) {
      if (starts_[key] != starts_[key + 1]) keys.push_back(key);
    }
    return keys;
  }

 private:
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> items_;
};

// Union-find. A set's name is its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parent_(count) { std::iota(parent_.begin(), parent_.end(), 0); }

  std::uint32_t find(std::uint32_t item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parent_;
};

}  // namespace groundwork
