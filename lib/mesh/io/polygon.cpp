#include <deque>

#include "edit/box_tree.h"
#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

// A polygon as seen along the axis that it faces most, so that it runs counter-clockwise.
class Outline {
 public:
  Outline(const Mesh& mesh, std::span<const std::uint32_t> corners) : mesh_(mesh), corners_(corners) {
    Vec3 normal;
    for (std::size_t i = 2; i < corners.size(); ++i)
      normal += area_normal(mesh, {corners[0], corners[i - 1], corners[i]});
    const Vec3 size = max(normal, -normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    across_ = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    up_ = 3 - axis - across_;
  }

  std::uint32_t size() const { return corners_.size(); }
  Vec3 operator[](std::uint32_t place) const {
    const Vec3 vertex = mesh_.vertices[corners_[place]];
    return is_finite(vertex) ? Vec3{vertex[across_], vertex[up_], 0} : Vec3{};
  }
  // Positive for a turn to the left.
  double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const Vec3d first = (*this)[a];
    return cross(Vec3d((*this)[b]) - first, Vec3d((*this)[c]) - first).z;
  }
  std::vector<std::uint32_t> corners_that_are_not_convex() const {
    std::vector<std::uint32_t> places;
    for (std::uint32_t at = 0; at < size(); ++at) {
      if (turn((at + size() - 1) % size(), at, (at + 1) % size()) <= 0) places.push_back(at);
    }
    return places;
  }

 private:
  const Mesh& mesh_;
  std::span<const std::uint32_t> corners_;
  int across_, up_;
};

// Only a corner that is not convex can lie in an ear, and a cut changes only whether its two neighbours are ears. Those
// wait behind all others, so that ears stay small and meet few corners.
template <typename Add>
void clip_ears(const Outline& outline, const std::vector<std::uint32_t>& blockers, const Add& add) {
  const BoxTree tree(mapped(blockers, [&](std::uint32_t at) { return Box{outline[at], outline[at]}; }));
  const std::uint32_t count = outline.size();
  std::vector<std::uint32_t> before = indices_below(count), after = before, waits(count);
  std::rotate(before.rbegin(), before.rbegin() + 1, before.rend());
  std::rotate(after.begin(), after.begin() + 1, after.end());
  const auto is_ear = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (outline.turn(a, b, c) <= 0) return false;
    const Corners ear{outline[a], outline[b], outline[c]};
    bool is_empty = true;
    tree.for_each_near(TriangleReach(ear), [&](std::uint32_t blocker) {
      const std::uint32_t p = blockers[blocker];
      is_empty = after[before[p]] != p || std::ranges::count(ear, outline[p]) > 0 || outline.turn(a, b, p) < 0 ||
                 outline.turn(b, c, p) < 0 || outline.turn(c, a, p) < 0;
      return is_empty;
    });
    return is_empty;
  };

  std::deque<std::uint32_t> queue;
  const auto wait = [&](std::uint32_t at) {
    queue.push_back(at);
    ++waits[at];
  };
  std::uint32_t first = 0;
  // An outline that touches itself may free a corner from afar, so all get another try while that helps.
  for (std::uint32_t left = count, tried = 0; left > 3 && left != tried; queue.clear()) {
    tried = left;
    for (std::uint32_t i = 0, at = after[first]; i < left; ++i, at = after[at]) wait(at);
    for (; left > 3 && !queue.empty(); queue.pop_front()) {
      const std::uint32_t at = queue.front(), a = before[at], c = after[at];
      if (--waits[at] > 0 || !is_ear(a, at, c)) continue;
      add(a, at, c);
      --left;
      after[a] = c;
      before[c] = first = a;
      wait(a);
      wait(c);
    }
  }
  for (std::uint32_t at = after[first]; after[at] != first; at = after[at]) add(first, at, after[at]);
}

}  // namespace

void add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners, std::vector<Triangle>* places) {
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    mesh.triangles.push_back({corners[a], corners[b], corners[c]});
    if (places != nullptr) places->push_back({a, b, c});
  };
  if (corners.size() > 3) {
    const Outline outline(mesh, corners);
    const std::vector<std::uint32_t> blockers = outline.corners_that_are_not_convex();
    if (!blockers.empty()) return clip_ears(outline, blockers, add);
  }
  for (std::uint32_t i = 2; i < corners.size(); ++i) add(0, i - 1, i);
}

}  // namespace groundwork::mesh_io
