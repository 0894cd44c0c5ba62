#include "mesh/walls.h"

#include <map>

#include "groundwork/core/lists.h"
#include "groundwork/mesh/polygon.h"

namespace groundwork::lod {
namespace {

constexpr float kCosFlat = 0.9999f, kSameColour = 0.05f;
constexpr float kFlatness = 2e-4f;  // of the model's size
constexpr std::size_t kFewestWallFaces = 6, kLargestSearchedFan = 64, kLongestRim = 64;
// A larger gap makes its wall a mere frame, and one that fills less of its box would not pass for a rectangle.
constexpr float kLargestOpeningShare = 0.7f, kLeastRectangleShare = 0.6f;

Corner next_of(Corner corner) { return corner - corner % 3 + (corner + 1) % 3; }

// Calls `visit` with the corner at which each neighbour's side of the edge starts.
template <typename Visit>
void for_each_twin(const Surface& surface, const Groups& fans, Corner corner, const Visit& visit) {
  const std::uint32_t from = point_at(surface, corner), to = point_at(surface, next_of(corner));
  const std::span<const std::uint32_t> fan = fans[from].size() < fans[to].size() ? fans[from] : fans[to];
  for (const std::uint32_t f : fan.first(std::min(fan.size(), kLargestSearchedFan))) {
    for (Corner twin = 3 * f; twin < 3 * f + 3; ++twin) {
      if (point_at(surface, twin) == to && point_at(surface, next_of(twin)) == from) visit(twin);
    }
  }
}

class WallReader {
 public:
  WallReader(const Surface& surface, const Regions& regions, std::uint32_t region)
      : surface_(surface), wall_{region, {}, {}} {
    for (const std::uint32_t f : regions.faces[region]) {
      normal_ += surface.normal_of(surface.faces[f], surface.points);
      for (Corner corner = 3 * f; corner < 3 * f + 3; ++corner) {
        bool is_inner = false;
        for_each_twin(surface, regions.fans, corner,
                      [&](Corner twin) { is_inner |= regions.of_face[twin / 3] == region; });
        if (!is_inner) border_.emplace(point_at(surface, corner), corner);
      }
    }
  }

  float area() const { return length(normal_) / 2; }

  Wall read() {
    choose_frame();
    for (const auto& [point, corner] : border_) box_.grow(place_of(corner));
    while (!border_.empty() && box_.size().z < kFlatness) {
      const std::vector<Corner> loop = take_loop();
      if (!add_opening(loop, false)) add_notches(loop);
    }
    return std::move(wall_);
  }

 private:
  Vec3 place_of(Corner corner) const { return wall_.to_wall.point(surface_.points[point_at(surface_, corner)]); }
  Vec3 edge_from(Corner corner) const {
    return surface_.points[point_at(surface_, next_of(corner))] - surface_.points[point_at(surface_, corner)];
  }

  // Of its few longest edges, x follows the one to which most of the border is square, so that a gable does not count.
  void choose_frame() {
    std::vector<Vec3> edges = mapped(border_, [&](const auto& entry) { return edge_from(entry.second); });
    std::ranges::stable_sort(edges, std::greater{}, [](Vec3 edge) { return dot(edge, edge); });
    if (edges.empty()) return;
    const auto square_length = [&](Vec3 way) {
      float sum = 0;
      for (const Vec3 edge : edges) {
        const float cosine = std::abs(dot(normalized(edge), normalized(way)));
        sum += cosine > kCosFlat || cosine < 1 - kCosFlat ? length(edge) : 0;
      }
      return sum;
    };
    const Vec3 z = normalized(normal_);
    const Vec3 x =
        normalized(std::ranges::max(std::span(edges).first(std::min<std::size_t>(edges.size(), 6)), {}, square_length));
    // Faces run anticlockwise in x and y, also if they are mirrored.
    const Face& first = surface_.faces[wall_.region];
    const std::array axes{x, cross(z, x) * (surface_.is_mirrored[first.primitive] ? -1.f : 1.f), z};
    for (int i = 0; i < 3; ++i)
      wall_.to_wall.rows[i] = {axes[i].x, axes[i].y, axes[i].z, -dot(axes[i], surface_.points[first.points()[0]])};
  }

  // It is turned round, so that it runs anticlockwise about a gap.
  std::vector<Corner> take_loop() {
    std::vector<Corner> loop;
    for (auto next = border_.begin(); next != border_.end();) {
      loop.push_back(next->second);
      border_.erase(next);
      const std::uint32_t point = point_at(surface_, next_of(loop.back()));
      next = point == point_at(surface_, loop[0]) ? border_.end() : border_.find(point);
    }
    std::ranges::reverse(loop);
    return loop;
  }

  // A notch leaves a side of the wall's rectangle, and comes back to it.
  void add_notches(std::vector<Corner> loop) {
    const auto sides_at = [&](Corner corner) {
      const Vec3 low = place_of(corner) - box_.min, high = box_.max - place_of(corner);
      return int{low.x < kFlatness} | int{low.y < kFlatness} << 1 | int{high.x < kFlatness} << 2 |
             int{high.y < kFlatness} << 3;
    };
    std::rotate(loop.begin(), std::ranges::find_if(loop, sides_at), loop.end());
    loop.push_back(loop[0]);
    for (auto from = loop.begin(), to = from; (to = std::find_if(from + 1, loop.end(), sides_at)) != loop.end();
         from = to) {
      if ((sides_at(*from) & sides_at(*to)) != 0) add_opening({from, to + 1}, true);
    }
  }

  bool add_opening(std::vector<Corner> rim, bool is_notch) {
    Box box;
    for (const Corner corner : rim) box.grow(place_of(corner));
    if (rim.size() < 4 || rim.size() > kLongestRim || area_of(box) > kLargestOpeningShare * area_of(box_)) return false;
    float area = 0;
    for (std::size_t i = 2; i < rim.size(); ++i) area += area_between(rim[0], rim[i - 1], rim[i]);
    if (area <= kLeastRectangleShare * area_of(box) + kFlatness * kFlatness) return false;
    Mesh gap{mapped(rim, [&](Corner corner) { return place_of(corner); }), {}};
    mesh_io::add_polygon(gap, indices_below(rim.size()));
    for (Triangle& triangle : gap.triangles) triangle = {rim[triangle[0]], rim[triangle[1]], rim[triangle[2]]};
    wall_.openings.push_back({std::move(rim), std::move(gap.triangles), box, is_notch});
    return true;
  }

  float area_between(Corner a, Corner b, Corner c) const {
    return cross(place_of(b) - place_of(a), place_of(c) - place_of(a)).z / 2;
  }

  const Surface& surface_;
  Wall wall_;
  Vec3 normal_;  // twice as long as its area
  Box box_;
  std::multimap<std::uint32_t, Corner> border_;  // by the point at which an edge starts
};

}  // namespace

Regions::Regions(const Surface& surface)
    : fans(surface.points.size(), [&](const auto& add) {
        for (std::uint32_t f = 0; f < surface.faces.size(); ++f) {
          for (const std::uint32_t point : surface.faces[f].points()) add(point, f);
        }
      }) {
  const std::vector<Vec3> normals =
      mapped(surface.faces, [&](const Face& face) { return normalized(surface.normal_of(face, surface.points)); });
  DisjointSets sets(normals.size());
  for (Corner corner = 0; corner < 3 * normals.size(); ++corner) {
    if (point_at(surface, corner) > point_at(surface, next_of(corner))) continue;
    for_each_twin(surface, fans, corner, [&](Corner twin) {
      const Face &own = surface.faces[corner / 3], &other = surface.faces[twin / 3];
      if (dot(normals[corner / 3], normals[twin / 3]) < kCosFlat || own.primitive != other.primitive) return;
      const bool is_seamless = own.corners[kWedge][corner % 3] == other.corners[kWedge][next_of(twin) % 3] &&
                               own.corners[kWedge][next_of(corner) % 3] == other.corners[kWedge][twin % 3];
      if (is_seamless || contrast(surface.colours[corner / 3], surface.colours[twin / 3]) < kSameColour)
        sets.join(corner / 3, twin / 3);
    });
  }
  for (std::uint32_t f = 0; f < normals.size(); ++f) of_face.push_back(sets.find(f));
  faces = Groups(normals.size(), [&](const auto& add) {
    for (std::uint32_t f = 0; f < normals.size(); ++f) add(of_face[f], f);
  });
}

std::vector<Wall> find_walls(const Surface& surface, const Regions& regions) {
  std::multimap<float, Wall, std::greater<>> by_area;
  for (std::uint32_t region = 0; region < regions.faces.size(); ++region) {
    if (regions.faces[region].size() < kFewestWallFaces) continue;
    WallReader reader(surface, regions, region);
    if (Wall wall = reader.read(); !wall.openings.empty()) by_area.emplace(reader.area(), std::move(wall));
  }
  return mapped(by_area, [](const auto& entry) { return entry.second; });
}

}  // namespace groundwork::lod
