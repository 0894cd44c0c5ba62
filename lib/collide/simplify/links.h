#pragma once

#include <span>

#include "groundwork/mesh/mesh.h"
#include "tuning.h"

namespace groundwork::collide {

// The link of each vertex that may merge: its neighbours, counter-clockwise. This alone describes a mesh while its
// edges are collapsed, which is about twice as fast as keeping up triangles as Fans does.
class Links {
 public:
  // Vertices that are `locked`, or at which the mesh is no manifold, get no link and never merge.
  Links(const Mesh& mesh, const std::vector<bool>& locked);

  // Stands in a link where a border interrupts it. It is one past the last vertex, and has no link itself.
  std::uint32_t gap() const { return places_.size() - 1; }
  std::span<const std::uint32_t> operator[](std::uint32_t v) const {
    return {members_.data() + places_[v].first, places_[v].count};
  }
  std::size_t triangle_count() const { return triangle_count_; }
  std::vector<Triangle> triangles() const;

  // The link of two neighbours as one. The first is repeated after the last.
  struct Joined {
    static constexpr std::size_t kMost = kMostTrianglesAtVertex;
    std::array<std::uint32_t, kMost + 1> members{};
    std::uint32_t count = 0;
    std::uint32_t of_first = 0;  // so many of the triangles, from the start, were the first vertex's
  };
  // False if the mesh would be no manifold, or the link too long.
  bool join(std::uint32_t v, std::uint32_t w, Joined& joined);
  // Gives `v` that link, and takes `w` away.
  void collapse(std::uint32_t v, std::uint32_t w, const Joined& joined);

 private:
  // Links have room for whole blocks, so that loops over them have one length, and are vectorised.
  static constexpr std::uint32_t kBlock = 16;
  struct Place {
    std::uint32_t first = 0, count = 0;  // in members_, whose first block is spare
  };

  void set(std::uint32_t v, std::span<const std::uint32_t> link);
  template <typename Visit>
  void for_each_slot(Place place, const Visit& visit) {
    std::uint32_t start = 0;
    do {
      std::uint32_t* block = members_.data() + place.first + start;
#pragma GCC unroll 1
      for (std::uint32_t i = 0; i < kBlock; ++i) visit(start + i, block + i);
    } while ((start += kBlock) < place.count);
  }
  std::uint32_t find(Place place, std::uint32_t member) {
    std::uint32_t found = ~0u;
    for_each_slot(place, [&](std::uint32_t i, const std::uint32_t* slot) {
      found = std::min(found, i | -static_cast<std::uint32_t>(*slot != member));
    });
    return found;
  }

  std::vector<Place> places_;
  std::vector<std::uint32_t> members_;
  std::vector<std::uint32_t> seen_in_;  // by vertex: the last call of join() that met it
  std::uint32_t joins_ = 0;
  std::vector<Triangle> fixed_;  // those with no vertex that has a link
  std::size_t triangle_count_;
};

inline bool Links::join(std::uint32_t v, std::uint32_t w, Joined& joined) {
  const Place of_v = places_[v], of_w = places_[w];
  const std::uint32_t count = of_v.count + of_w.count - 4, stamp = ++joins_;
  if (count < 3 || count > Joined::kMost || std::min(of_v.count, of_w.count) < 3) return false;
  const auto after = [](std::uint32_t i, Place place) { return i + 1 == place.count ? 0 : i + 1; };
  std::uint32_t k = 0;
  for (std::uint32_t i = find(of_v, w); k + 1 < of_v.count; ++k) {
    i = after(i, of_v);
    seen_in_[joined.members[k] = members_[of_v.first + i]] = stamp;
  }
  // The two may share no neighbours but the tips of the triangles on their edge.
  bool shares = false;
  for (std::uint32_t i = after(find(of_w, v), of_w); k < count; ++k) {
    i = after(i, of_w);
    shares |= seen_in_[joined.members[k] = members_[of_w.first + i]] == stamp;
  }
  joined.members[count] = joined.members[0];
  joined.count = count;
  joined.of_first = of_v.count - 2;
  return !shares;
}

inline void Links::collapse(std::uint32_t v, std::uint32_t w, const Joined& joined) {
  for (const std::uint32_t tip : {joined.members[0], joined.members[joined.of_first]}) {
    triangle_count_ -= static_cast<std::size_t>(tip != gap());
    if (places_[tip].count == 0) continue;
    const std::uint32_t gone = find(places_[tip], w);
    for_each_slot(places_[tip], [&](std::uint32_t i, std::uint32_t* slot) {
      const std::uint32_t stays = -static_cast<std::uint32_t>(i < gone);
      *slot = (slot[0] & stays) | (slot[1] & ~stays);
    });
    --places_[tip].count;
  }
  for (std::uint32_t k = joined.of_first + 1; k < joined.count; ++k)
    for_each_slot(places_[joined.members[k]],
                  [&](std::uint32_t, std::uint32_t* slot) { *slot = *slot == w ? v : *slot; });
  places_[w].count = 0;
  if (joined.count > kBlock) return set(v, {joined.members.data(), joined.count});
  std::copy_n(joined.members.begin(), kBlock, members_.begin() + places_[v].first);
  places_[v].count = joined.count;
}

}  // namespace groundwork::collide
