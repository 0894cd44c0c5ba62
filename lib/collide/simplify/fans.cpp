#include "simplify/fans.h"

namespace groundwork::collide {

Fans::Fans(Mesh& mesh) : triangles_(mesh.triangles), triangle_count_(triangles_.size()), lists_(mesh.vertices.size()) {
  for (const Triangle& triangle : triangles_) {
    for (const std::uint32_t vertex : triangle) ++lists_[vertex].count;
  }
  std::uint32_t used = 0;
  for (List& list : lists_) list.first = std::exchange(used, used + std::exchange(list.count, 0));
  members_.reserve(std::size_t{used} * 3);
  members_.resize(used);
  for (std::uint32_t t = 0; t < triangles_.size(); ++t) {
    for (const std::uint32_t vertex : triangles_[t]) members_[lists_[vertex].first + lists_[vertex].count++] = t;
  }
}

Fans::~Fans() { std::erase_if(triangles_, is_gone); }

void Fans::flip(std::uint32_t v, Wing left, Wing right) {
  triangles_[left.triangle] = {v, right.next, left.last};
  triangles_[right.triangle] = {left.next, left.last, right.next};
  remove(v, right.triangle);
  remove(left.next, left.triangle);
  add(right.next, left.triangle);
  add(left.last, right.triangle);
}

std::uint32_t Fans::split(std::uint32_t v, Wing wing, std::uint32_t w, std::uint32_t middle) {
  const auto half = static_cast<std::uint32_t>(triangles_.size());
  triangles_.push_back(triangles_[wing.triangle]);
  ++triangle_count_;
  std::ranges::replace(triangles_[wing.triangle], w, middle);
  std::ranges::replace(triangles_[half], v, middle);
  lists_.resize(std::max<std::size_t>(lists_.size(), middle + 1));
  remove(w, wing.triangle);
  add(middle, wing.triangle);
  for (const std::uint32_t corner : triangles_[half]) add(corner, half);
  return half;
}

void Fans::add(std::uint32_t v, std::uint32_t triangle) {
  const List old = std::exchange(lists_[v], {static_cast<std::uint32_t>(members_.size()), lists_[v].count + 1});
  members_.resize(members_.size() + old.count + 1, triangle);
  std::copy_n(members_.begin() + old.first, old.count, members_.begin() + lists_[v].first);
}

void Fans::remove(std::uint32_t v, std::uint32_t triangle) {
  const auto first = members_.begin() + lists_[v].first;
  lists_[v].count = std::remove(first, first + lists_[v].count, triangle) - first;
}

}  // namespace groundwork::collide
