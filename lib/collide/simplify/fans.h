#pragma once

#include <span>
#include <utility>

#include "groundwork/mesh/mesh.h"

namespace groundwork::collide {

// The triangles at each vertex of a manifold mesh, kept up while its edges are collapsed, flipped and split.
class Fans {
 public:
  // A triangle at a vertex, and its other two corners in order.
  struct Wing {
    std::uint32_t triangle, next, last;
  };
  using Wings = std::span<const Wing>;

  explicit Fans(Mesh& mesh);
  Fans(const Fans&) = delete;
  Fans& operator=(const Fans&) = delete;
  // Removes the triangles that are gone from the mesh.
  ~Fans();

  static bool is_gone(const Triangle& triangle) { return triangle[0] == kGone; }
  std::size_t triangle_count() const { return triangle_count_; }
  bool is_used(std::uint32_t v) const { return lists_[v].count > 0; }

  // The result lies in `room`. It has no branches, which could not be predicted.
  Wings at(std::uint32_t v, std::vector<Wing>& room) const {
    if (room.size() < lists_[v].count) room.resize(lists_[v].count);
    Wing* wing = room.data();
    for (const std::uint32_t t : std::span(members_.data() + lists_[v].first, lists_[v].count)) {
      const auto [a, b, c] = triangles_[t];
      const std::array corners{b, c, a, b};
      const int at = (b == v) + 2 * (c == v);
      *wing = {t, corners[at % 3], corners[at % 3 + 1]};
      wing += a != kGone;
    }
    return {room.data(), wing};
  }

  // How many triangles the two vertices would have as one; 0 if the mesh would be no manifold then.
  static int triangles_after_collapse(std::uint32_t v, Wings of_v, std::uint32_t w, Wings of_w);
  // Gives the triangles of `w` to `v`, but for those on their edge.
  void collapse(std::uint32_t v, Wings of_v, std::uint32_t w, Wings of_w);
  // Turns the edge from `v` to `left.next`, which is also `right.last`, to join the other corners of its triangles.
  // Those must not be joined yet.
  void flip(std::uint32_t v, Wing left, Wing right);
  // Splits a triangle at `v` where the vertex `middle` lies on its edge to `w`. Returns the half at `w`, which is new.
  std::uint32_t split(std::uint32_t v, Wing wing, std::uint32_t w, std::uint32_t middle);
  void remove(std::uint32_t triangle) { triangles_[triangle][0] = kGone, --triangle_count_; }

 private:
  static constexpr std::uint32_t kGone = ~0u;
  struct List {
    std::uint32_t first = 0, count = 0;  // in members_; some may be gone
  };

  void add(std::uint32_t v, std::uint32_t triangle);
  void remove(std::uint32_t v, std::uint32_t triangle);

  std::vector<Triangle>& triangles_;
  std::size_t triangle_count_;
  std::vector<List> lists_;
  std::vector<std::uint32_t> members_;
};

inline int Fans::triangles_after_collapse(std::uint32_t v, Wings of_v, std::uint32_t w, Wings of_w) {
  const auto is_on_border = [](Wings wings) {
    return std::ranges::any_of(wings,
                               [&](Wing wing) { return std::ranges::count(wings, wing.last, &Wing::next) == 0; });
  };
  const auto has = [](Wings wings, std::uint32_t n) {
    int found = 0;
    for (const Wing& wing : wings) found |= static_cast<int>(wing.next == n) | static_cast<int>(wing.last == n);
    return found;
  };
  const bool v_on_border = is_on_border(of_v), w_on_border = is_on_border(of_w);
  // The two may share no neighbours but the tips of the triangles on their edge.
  int on_edge = 0, shared = 0;
  for (const Wing& wing : of_w) {
    on_edge += static_cast<int>(wing.next == v) | static_cast<int>(wing.last == v);
    shared += has(of_v, wing.next);
    if (w_on_border &&
        std::none_of(of_w.begin(), of_w.end(), [&](const Wing& other) { return other.next == wing.last; }))
      shared += has(of_v, wing.last);
  }
  if (v == w || on_edge == 0 || shared != on_edge || (on_edge == 2 && v_on_border && w_on_border)) return 0;
  const int left = static_cast<int>(of_v.size() + of_w.size()) - 2 * on_edge;
  return left >= (v_on_border || w_on_border ? 1 : 3) ? left : 0;
}

inline void Fans::collapse(std::uint32_t v, Wings of_v, std::uint32_t w, Wings of_w) {
  const auto first = static_cast<std::uint32_t>(members_.size());
  for (const Wing& wing : of_v) {
    if (wing.next == w || wing.last == w) {
      triangles_[wing.triangle][0] = kGone;
      --triangle_count_;
    } else {
      members_.push_back(wing.triangle);
    }
  }
  for (const Wing& wing : of_w) {
    if (wing.next == v || wing.last == v) continue;
    triangles_[wing.triangle] = {v, wing.next, wing.last};
    members_.push_back(wing.triangle);
  }
  lists_[w].count = 0;
  lists_[v] = {first, static_cast<std::uint32_t>(members_.size()) - first};
}

}  // namespace groundwork::collide
