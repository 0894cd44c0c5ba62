#include "simplify/links.h"

#include <utility>

#include "surface/rings.h"

namespace groundwork::collide {
namespace {

// Puts the edges of rings end to end.
class Chainer {
 public:
  explicit Chainer(std::uint32_t vertices) : steps_(vertices, {vertices, 0}) {}

  // Empty unless the ring is one loop, or paths that don't meet. A gap follows each path.
  std::span<const std::uint32_t> link_of(std::uint32_t v, std::span<const Rings::Edge> ring) {
    if (link_.size() < 3 * ring.size() + 1) link_.resize(3 * ring.size() + 1);
    bool forks = false;
    for (const Rings::Edge& edge : ring) forks |= std::exchange(steps_[edge.from], {v, edge.to}).around == v;
    if (forks || ring.empty()) return {};
    std::uint32_t at = ring[0].from;
    bool is_loop = true;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      link_[i] = at;
      is_loop &= steps_[at].around == v && (i == 0 || at != ring[0].from);
      at = steps_[at].to;
    }
    return is_loop && at == ring[0].from ? std::span(link_).first(ring.size()) : paths_of(v, ring);
  }

 private:
  std::span<std::uint32_t> paths_of(std::uint32_t v, std::span<const Rings::Edge> ring) {
    const auto arrivals = [&](std::uint32_t at) { return std::ranges::count(ring, at, &Rings::Edge::to); };
    if (std::ranges::any_of(ring, [&](Rings::Edge edge) { return arrivals(edge.to) > 1; })) return {};
    std::size_t size = 0, passed = 0;
    for (const Rings::Edge& edge : ring) {
      if (arrivals(edge.from) > 0) continue;
      std::uint32_t at = edge.from;
      for (; steps_[at].around == v; at = steps_[at].to, ++passed) link_[size++] = at;
      link_[size++] = at;
      link_[size++] = steps_.size();
    }
    return std::span(link_).first(passed == ring.size() ? size : 0);
  }

  struct Step {
    std::uint32_t around, to;
  };
  std::vector<Step> steps_;  // by the vertex that it starts from
  std::vector<std::uint32_t> link_;
};

}  // namespace

Links::Links(const Mesh& mesh, const std::vector<bool>& locked)
    : places_(mesh.vertices.size() + 1), seen_in_(places_.size()), triangle_count_(mesh.triangles.size()) {
  members_.reserve(kBlock * (places_.size() + places_.size() / 8));
  members_.resize(kBlock + 1);
  const Rings rings(mesh);
  Chainer chainer(gap());
  for (std::uint32_t v = 0; v < gap(); ++v) {
    if (!locked[v]) set(v, chainer.link_of(v, rings[v]));
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    if ((places_[a].count | places_[b].count | places_[c].count) == 0) fixed_.push_back({a, b, c});
  }
}

// One more slot always follows the last block, since a link is shifted by reading past its end.
void Links::set(std::uint32_t v, std::span<const std::uint32_t> link) {
  if (link.empty()) return;
  places_[v] = {static_cast<std::uint32_t>(members_.size() - 1), static_cast<std::uint32_t>(link.size())};
  members_.resize(members_.size() + (link.size() + kBlock - 1) / kBlock * kBlock);
  std::copy(link.begin(), link.end(), members_.begin() + places_[v].first);
}

std::vector<Triangle> Links::triangles() const {
  std::vector<Triangle> found = fixed_;
  found.reserve(triangle_count_);
  for (std::uint32_t v = 0; v < gap(); ++v) {
    // Each is listed by the first of its vertices that has a link.
    const auto leaves_it = [&](std::uint32_t other) {
      return other != gap() && (other > v || places_[other].count == 0);
    };
    const std::span<const std::uint32_t> link = (*this)[v];
    for (std::size_t i = 0, before = link.size() - 1; i < link.size(); before = i++) {
      if (leaves_it(link[before]) && leaves_it(link[i])) found.push_back({v, link[before], link[i]});
    }
  }
  return found;
}

}  // namespace groundwork::collide
