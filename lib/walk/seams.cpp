#include "seams.h"

#include <map>
#include <optional>

namespace groundwork::walking {
namespace {

// The seams at which the coordinate `across` is a multiple of the tile's size.
class Seams {
 public:
  Seams(Mesh& mesh, int across, float tile_m, float step_m)
      : mesh_(mesh), across_(across), along_(2 - across), tile_m_(tile_m), near_m_(tile_m / 4096), step_m_(step_m) {}

  void join() {
    for (std::uint32_t vertex = 0; vertex < mesh_.vertices.size(); ++vertex) merge_or_enter(vertex);
    // A split leaves its first half in place and appends the second, so both are looked at again.
    for (std::size_t index = 0; index < mesh_.triangles.size(); ++index) {
      for (int side = 0; side < 3; ++side) {
        while (const auto middle =
                   vertex_within(mesh_.triangles[index][side], mesh_.triangles[index][(side + 1) % 3])) {
          Triangle second = mesh_.triangles[index];
          second[side] = mesh_.triangles[index][(side + 1) % 3] = *middle;
          mesh_.triangles.push_back(second);
        }
      }
    }
  }

 private:
  std::optional<long> seam_of(Vec3 point) const {
    const long seam = std::lround(point[across_] / tile_m_);
    return std::abs(point[across_] - static_cast<float>(seam) * tile_m_) < near_m_ ? std::optional(seam) : std::nullopt;
  }

  // A vertex of the seam between two places along it, at about the height that `height_at` gives.
  template <typename HeightAt>
  std::optional<std::uint32_t> find(long seam, float from, float to, HeightAt height_at) const {
    for (auto entry = entries_.upper_bound({seam, from}); entry != entries_.end() && entry->first < std::pair(seam, to);
         ++entry) {
      if (std::abs(mesh_.vertices[entry->second].y - height_at(entry->first.second)) <= step_m_) return entry->second;
    }
    return std::nullopt;
  }

  void merge_or_enter(std::uint32_t vertex) {
    Vec3& point = mesh_.vertices[vertex];
    const auto seam = seam_of(point);
    if (!seam) return;
    if (const auto twin =
            find(*seam, point[along_] - near_m_, point[along_] + near_m_, [&](float) { return point.y; })) {
      point = mesh_.vertices[*twin];
    } else {
      entries_.emplace(std::pair(*seam, point[along_]), vertex);
    }
  }

  std::optional<std::uint32_t> vertex_within(std::uint32_t from, std::uint32_t to) const {
    Vec3 a = mesh_.vertices[from], b = mesh_.vertices[to];
    const auto seam = seam_of(a);
    if (!seam || seam != seam_of(b)) return std::nullopt;
    if (a[along_] > b[along_]) std::swap(a, b);
    return find(*seam, a[along_] + near_m_, b[along_] - near_m_,
                [&](float at) { return std::lerp(a.y, b.y, (at - a[along_]) / (b[along_] - a[along_])); });
  }

  Mesh& mesh_;
  int across_, along_;
  float tile_m_, near_m_, step_m_;
  std::multimap<std::pair<long, float>, std::uint32_t> entries_;  // by seam, and by place along it
};

}  // namespace

Mesh with_tile_seams_joined(Mesh surface, float tile_m, float step_m) {
  // A triangle that lies wholly in a seam has no area to speak of, and splitting it would never end.
  for (const int across : {0, 2}) {
    std::erase_if(surface.triangles, [&](const Triangle& triangle) {
      const auto [low, high] =
          std::minmax({surface.vertices[triangle[0]][across], surface.vertices[triangle[1]][across],
                       surface.vertices[triangle[2]][across]});
      return high - low < tile_m / 2048;
    });
    Seams(surface, across, tile_m, step_m).join();
  }
  return surface;
}

}  // namespace groundwork::walking
