// Every change is the split of an edge in all the triangles that share it, so the mesh stays as watertight as it was.
#include "groundwork/mesh/clip.h"

#include <span>
#include <unordered_map>
#include <utility>

#include "edge_key.h"
#include "edit/boundary.h"
#include "groundwork/mesh/repair.h"

namespace groundwork {
namespace {

constexpr std::uint32_t kNoVertex = UINT32_MAX;

// How a triangle stands to the volume at hand. Once all its boundaries are cut, kMayBeInside means inside.
enum class Place : std::uint8_t { kOutside, kMayBeInside, kAlreadyKept };

class Cutter {
 public:
  Cutter(Mesh mesh, double tolerance) : mesh_(std::move(mesh)), tolerance_(tolerance) {
    weld_vertices(mesh_);
    std::erase_if(mesh_.triangles, repeats_a_vertex);
    places_.assign(mesh_.triangles.size(), Place::kOutside);
  }

  void keep_inside_any(const std::vector<Volume>& volumes) {
    for (const Volume& volume : volumes) {
      cut_along(boundaries_of(volume), Place::kMayBeInside);
      std::replace(places_.begin(), places_.end(), Place::kMayBeInside, Place::kAlreadyKept);
    }
    remove_all(Place::kOutside);
  }

  void remove_inside(const std::vector<Boundary>& boundaries) {
    cut_along(boundaries, Place::kOutside);
    remove_all(Place::kMayBeInside);
  }

  Mesh finish() {
    // Rounding can put two cut vertices in one place, or three in a line.
    weld_vertices(mesh_);
    for (int round = 0; round < 8 && dissolve_slivers(); ++round) {
    }
    remove_degenerate_triangles(mesh_);
    remove_unused_vertices(mesh_);
    return std::move(mesh_);
  }

 private:
  // A vertex this near to a boundary counts as on it, since a cut any nearer would leave a sliver.
  double snap_distance(Vec3 p) const {
    return std::max(tolerance_ / 50, 3e-7 * std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}));
  }

  int side_of(std::uint32_t vertex, const Boundary& boundary) const {
    const double distance = boundary.distance(mesh_.vertices[vertex]), snap = snap_distance(mesh_.vertices[vertex]);
    return (distance > snap) - (distance < -snap);
  }

  Vec3d edge_vector(const Triangle& triangle, int side) const {
    return Vec3d(mesh_.vertices[triangle[(side + 1) % 3]]) - Vec3d(mesh_.vertices[triangle[side]]);
  }

  template <typename Action>
  void for_each_candidate(Action action) {
    for (std::size_t index = 0; index < places_.size(); ++index) {
      if (places_[index] == Place::kMayBeInside) action(mesh_.triangles[index], places_[index]);
    }
  }

  // `when_in_a_plane` is the place of a triangle that lies in a flat boundary.
  void cut_along(const std::vector<Boundary>& boundaries, Place when_in_a_plane) {
    std::replace(places_.begin(), places_.end(), Place::kOutside, Place::kMayBeInside);
    for (std::span<const Boundary> left = boundaries; !left.empty(); left = left.subspan(1)) {
      rule_out_clear_misses(left);
      if (!left.front().is_flat()) refine_near(left.front());
      cut(left.front(), when_in_a_plane);
    }
  }

  // So that a boundary cuts nothing far from its volume.
  void rule_out_clear_misses(std::span<const Boundary> boundaries) {
    for_each_candidate([&](const Triangle& triangle, Place& place) {
      const Vec3 a = mesh_.vertices[triangle[0]], b = mesh_.vertices[triangle[1]], c = mesh_.vertices[triangle[2]];
      const double snap = std::max({snap_distance(a), snap_distance(b), snap_distance(c)});
      const auto misses = [&](const Boundary& boundary) { return boundary.least_distance(a, b, c) > snap; };
      if (std::any_of(boundaries.begin(), boundaries.end(), misses)) place = Place::kOutside;
    });
  }

  // Halves the triangles that a curved boundary passes through, until a straight cut is within the tolerance.
  void refine_near(const Boundary& boundary) {
    const double radius = boundary.radius();
    // A triangle with sides up to s and corners on a sphere dips into it by at most s² / 6r.
    const double longest_allowed = std::sqrt(6 * radius * std::min(0.9 * tolerance_, radius / 450));
    do {
      rule_out_clear_misses({&boundary, 1});
      for_each_candidate([&](const Triangle& triangle, Place&) {
        if (std::all_of(triangle.begin(), triangle.end(), [&](std::uint32_t v) { return side_of(v, boundary) <= 0; }))
          return;
        std::array<double, 3> lengths{};
        double limit = longest_allowed;
        for (int side = 0; side < 3; ++side) {
          lengths[side] = length(boundary.radial(edge_vector(triangle, side)));
          limit = std::max({limit, 0.75 * lengths[side], 8 * snap_distance(mesh_.vertices[triangle[side]])});
        }
        for (int side = 0; side < 3; ++side) {
          const std::uint32_t a = triangle[side], b = triangle[(side + 1) % 3];
          if (lengths[side] > limit) plan_split(a, b, (Vec3d(mesh_.vertices[a]) + Vec3d(mesh_.vertices[b])) * 0.5);
        }
      });
    } while (split_planned_edges());
  }

  void cut(const Boundary& boundary, Place when_in_a_plane) {
    const std::size_t first_cut_vertex = mesh_.vertices.size();
    for_each_candidate([&](const Triangle& triangle, Place& place) {
      const std::array sides{side_of(triangle[0], boundary), side_of(triangle[1], boundary),
                             side_of(triangle[2], boundary)};
      if (boundary.is_flat() && sides == std::array{0, 0, 0}) place = when_in_a_plane;
      for (int from = 0; from < 3; ++from) {
        for (int to = 0; to < 3; ++to) {
          if (sides[from] >= 0 || sides[to] <= 0) continue;
          const std::uint32_t inside = triangle[from], outside = triangle[to];
          plan_split(inside, outside, boundary.crossing(mesh_.vertices[inside], mesh_.vertices[outside]));
        }
      }
    });
    split_planned_edges();
    for_each_candidate([&](const Triangle& triangle, Place& place) {
      const auto is_outside = [&](std::uint32_t v) { return v < first_cut_vertex && side_of(v, boundary) > 0; };
      if (std::any_of(triangle.begin(), triangle.end(), is_outside)) place = Place::kOutside;
    });
  }

  // Merely removing a triangle without area would leave a T-junction. Splitting its long edge at its middle vertex
  // hands that vertex to the neighbour. Returns whether there were any.
  bool dissolve_slivers() {
    for (const Triangle& triangle : mesh_.triangles) {
      if (repeats_a_vertex(triangle) || !is_degenerate(mesh_, triangle)) continue;
      int longest = 0;
      for (const int side : {1, 2}) {
        if (length(edge_vector(triangle, side)) > length(edge_vector(triangle, longest))) longest = side;
      }
      planned_.emplace(edge_key(triangle[longest], triangle[(longest + 1) % 3]), triangle[(longest + 2) % 3]);
    }
    return split_planned_edges();
  }

  void plan_split(std::uint32_t a, std::uint32_t b, Vec3d at) {
    if (planned_.emplace(edge_key(a, b), mesh_.vertices.size()).second) mesh_.vertices.push_back(at.rounded());
  }

  // Returns whether there were any.
  bool split_planned_edges() {
    if (planned_.empty()) return false;
    std::vector<bool> ends_a_planned_edge(mesh_.vertices.size());
    for (const auto& [key, vertex] : planned_)
      ends_a_planned_edge[key >> 32] = ends_a_planned_edge[key & UINT32_MAX] = true;
    const std::vector<Triangle> triangles = std::exchange(mesh_.triangles, {});
    const std::vector<Place> places = std::exchange(places_, {});
    mesh_.triangles.reserve(triangles.size() + 2 * planned_.size());
    for (std::size_t index = 0; index < triangles.size(); ++index) {
      Triangle splits{kNoVertex, kNoVertex, kNoVertex};
      for (int side = 0; side < 3; ++side) {
        const std::uint32_t a = triangles[index][side], b = triangles[index][(side + 1) % 3];
        if (!ends_a_planned_edge[a] || !ends_a_planned_edge[b]) continue;
        if (const auto found = planned_.find(edge_key(a, b)); found != planned_.end()) splits[side] = found->second;
      }
      add_split(triangles[index], splits, places[index]);
    }
    planned_.clear();
    return true;
  }

  // `splits` has the vertex to put into each side, if any. The longest goes first, which gives the fattest pieces.
  void add_split(const Triangle& triangle, const Triangle& splits, Place place) {
    int first = -1;
    for (int side = 0; side < 3; ++side) {
      if (splits[side] == kNoVertex) continue;
      if (first < 0 || length(edge_vector(triangle, side)) > length(edge_vector(triangle, first))) first = side;
    }
    if (first < 0) {
      mesh_.triangles.push_back(triangle);
      places_.push_back(place);
      return;
    }
    const int second = (first + 1) % 3, third = (first + 2) % 3;
    add_split({triangle[first], splits[first], triangle[third]}, {kNoVertex, kNoVertex, splits[third]}, place);
    add_split({splits[first], triangle[second], triangle[third]}, {kNoVertex, splits[second], kNoVertex}, place);
  }

  void remove_all(Place place) {
    std::size_t kept = 0;
    for (std::size_t index = 0; index < places_.size(); ++index) {
      if (places_[index] != place) mesh_.triangles[kept++] = mesh_.triangles[index];
    }
    mesh_.triangles.resize(kept);
    places_.assign(kept, Place::kOutside);
  }

  Mesh mesh_;
  std::vector<Place> places_;                                 // of each triangle
  std::unordered_map<std::uint64_t, std::uint32_t> planned_;  // from an edge to the vertex that will split it
  double tolerance_;
};

}  // namespace

bool contains(const Volume& volume, Vec3 point) {
  const std::vector<Boundary> faces = boundaries_of(volume);
  return std::all_of(faces.begin(), faces.end(), [&](const Boundary& face) { return face.distance(point) <= 0; });
}

bool keeps(const Clips& clips, Vec3 point) {
  const auto is_in_any = [&](const std::vector<Volume>& volumes) {
    return std::any_of(volumes.begin(), volumes.end(), [&](const Volume& volume) { return contains(volume, point); });
  };
  const auto cuts = [&](const SectionPlane& plane) { return dot(point - plane.point, plane.normal) > 0; };
  return (clips.keep.empty() || is_in_any(clips.keep)) && !is_in_any(clips.remove) &&
         std::none_of(clips.sections.begin(), clips.sections.end(), cuts);
}

Mesh clipped(Mesh mesh, const Clips& clips, double metres_per_unit) {
  if (clips.empty()) return mesh;
  for (const Volume& volume : clips.keep) validate(volume);
  for (const Volume& volume : clips.remove) validate(volume);
  for (const SectionPlane& plane : clips.sections) validate(plane);

  Cutter cutter(std::move(mesh), kClipToleranceM / metres_per_unit);
  for (const SectionPlane& plane : clips.sections) cutter.remove_inside({Boundary::plane(plane.point, -plane.normal)});
  if (!clips.keep.empty()) cutter.keep_inside_any(clips.keep);
  for (const Volume& volume : clips.remove) cutter.remove_inside(boundaries_of(volume));
  return cutter.finish();
}

}  // namespace groundwork
