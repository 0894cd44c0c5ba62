// Every change is the split of an edge in all the triangles that share it, so the mesh stays as watertight as it was.
#include "groundwork/mesh/clip.h"

#include <span>
#include <utility>

#include "edge_key.h"
#include "edit/boundary.h"
#include "edit/box_tree.h"
#include "edit/splittable_mesh.h"
#include "groundwork/mesh/repair.h"

namespace groundwork {
namespace {

using Pieces = SplittableMesh::Pieces;

Mesh welded(Mesh mesh) {
  weld_vertices(mesh);
  std::erase_if(mesh.triangles, repeats_a_vertex);
  return mesh;
}

// Merely removing a triangle without area would leave a T-junction. Splitting its long edge at its middle vertex hands
// that vertex to the neighbour.
Mesh without_slivers(Mesh whole) {
  Pieces suspects = indices_below(whole.triangles.size());
  const auto is_sound = [](const Mesh& mesh, std::uint32_t piece) {
    return repeats_a_vertex(mesh.triangles[piece]) || !is_degenerate(mesh, mesh.triangles[piece]);
  };
  std::erase_if(suspects, [&](std::uint32_t piece) { return is_sound(whole, piece); });
  if (suspects.empty()) return whole;
  SplittableMesh mesh(std::move(whole));
  for (int round = 0; round < 8; ++round) {
    for (const std::uint32_t piece : suspects) {
      if (!mesh.is_piece(piece) || is_sound(mesh.all(), piece)) continue;
      const Triangle& triangle = mesh.all().triangles[piece];
      const int side = mesh.longest_side(triangle);
      mesh.plan_split_at_vertex(triangle[side], triangle[(side + 1) % 3], triangle[(side + 2) % 3]);
    }
    const std::size_t first_new = mesh.all().triangles.size();
    if (!mesh.split_planned_edges()) break;
    suspects.resize(mesh.all().triangles.size() - first_new);
    std::iota(suspects.begin(), suspects.end(), first_new);
  }
  return std::move(mesh).finish();
}

class Cutter {
 public:
  Cutter(Mesh mesh, double tolerance) : mesh_(welded(std::move(mesh))), tolerance_(tolerance) {}

  void keep_inside_any(const std::vector<Volume>& volumes) {
    cut_along_each(volumes, true, [&](std::uint32_t piece) { mesh_.mark(piece); });
    for (const std::uint32_t piece : all_pieces()) {
      if (!mesh_.is_marked(piece)) mesh_.remove(piece);
    }
  }

  void remove_inside_each(const std::vector<Volume>& volumes) {
    cut_along_each(volumes, false, [&](std::uint32_t piece) { mesh_.remove(piece); });
  }

  void remove_inside(const Boundary& boundary) {
    candidates_ = all_pieces();
    cut_along({boundary}, false);
    for (const std::uint32_t piece : candidates_) mesh_.remove(piece);
  }

  Mesh finish() && {
    // Rounding can put two cut vertices in one place, or three in a line.
    Mesh mesh = without_slivers(welded(std::move(mesh_).finish()));
    remove_degenerate_triangles(mesh);
    remove_unused_vertices(mesh);
    return mesh;
  }

 private:
  Vec3 vertex(std::uint32_t index) const { return mesh_.all().vertices[index]; }
  TriangleReach reach_of(std::uint32_t triangle) const { return TriangleReach(corners_of(mesh_.all(), triangle)); }

  // A vertex this near to a boundary counts as on it, since a cut any nearer would leave a sliver.
  double snap_distance(Vec3 p) const {
    return std::max(tolerance_ / 50, 3e-7 * std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}));
  }

  int side_of(std::uint32_t index, const Boundary& boundary) const {
    const double distance = boundary.distance(vertex(index)), snap = snap_distance(vertex(index));
    return (distance > snap) - (distance < -snap);
  }

  Pieces all_pieces() const {
    Pieces pieces = indices_below(mesh_.all().triangles.size());
    std::erase_if(pieces, [&](std::uint32_t triangle) { return !mesh_.is_piece(triangle); });
    return pieces;
  }

  template <typename Test>
  void rule_out(const Test& is_outside) {
    std::erase_if(candidates_, [&](std::uint32_t piece) { return is_outside(mesh_.all().triangles[piece]); });
  }

  bool split_planned_edges() {
    if (!mesh_.split_planned_edges()) return false;
    candidates_ = mesh_.pieces_of(candidates_);
    return true;
  }

  void plan_to_halve(const Triangle& triangle, int side) {
    const std::uint32_t a = triangle[side], b = triangle[(side + 1) % 3];
    mesh_.plan_split(a, b, (Vec3d(vertex(a)) + Vec3d(vertex(b))) * 0.5);
  }

  // A cut leaves slivers that reach to the corners of its triangle, and the next volume there has to cut those too. So
  // a triangle that meets many small volumes is first halved, until each part meets few.
  void refine_where_crowded(const std::vector<Box>& boxes, const BoxTree& tree) {
    constexpr std::size_t kCrowd = 4;
    constexpr double kSmallShare = 0.25;
    const auto diameter = [](const Box& box) { return length(Vec3d(box.max) - Vec3d(box.min)); };
    const double smallest = diameter(*std::ranges::min_element(boxes, {}, diameter));
    for (std::uint32_t first = 0, end = 0; boxes.size() > kCrowd && first < mesh_.all().triangles.size(); first = end) {
      end = mesh_.all().triangles.size();
      for (std::uint32_t piece = first; piece < end; ++piece) {
        if (!mesh_.is_piece(piece)) continue;
        const Triangle triangle = mesh_.all().triangles[piece];
        const int side = mesh_.longest_side(triangle);
        const double small = kSmallShare * length(mesh_.edge_vector(triangle, side));
        if (small <= smallest) continue;
        std::size_t met = 0;
        tree.for_each_near(reach_of(piece),
                           [&](std::uint32_t box) { return (met += diameter(boxes[box]) < small) <= kCrowd; });
        if (met > kCrowd) plan_to_halve(triangle, side);
      }
      mesh_.split_planned_edges();
    }
  }

  // Calls `take` with the pieces inside each volume. One that lies in a face is inside a volume that `keeps`.
  template <typename Take>
  void cut_along_each(const std::vector<Volume>& volumes, bool keeps, const Take& take) {
    if (volumes.empty()) return;
    const std::vector<Box> boxes =
        mapped(volumes, [&](const Volume& volume) { return box_around(volume, tolerance_); });
    const BoxTree tree(boxes);
    refine_where_crowded(boxes, tree);
    std::vector<Pieces> near(volumes.size());
    for (const std::uint32_t piece : all_pieces()) {
      tree.for_each_near(reach_of(piece), [&](std::uint32_t volume) {
        near[volume].push_back(piece);
        return true;
      });
    }
    for (std::size_t i = 0; i < volumes.size(); ++i) {
      const auto is_open = [&](std::uint32_t part) {
        return !(keeps && mesh_.is_marked(part)) && reach_of(part).may_touch(boxes[i]);
      };
      candidates_.clear();
      for (const std::uint32_t triangle : std::exchange(near[i], {})) mesh_.add_pieces(triangle, candidates_, is_open);
      cut_along(boundaries_of(volumes[i]), keeps);
      std::ranges::for_each(candidates_, take);
    }
  }

  // Leaves the candidates that are inside all the boundaries.
  void cut_along(const std::vector<Boundary>& boundaries, bool planes_are_inside) {
    for (std::span<const Boundary> left = boundaries; !left.empty(); left = left.subspan(1)) {
      rule_out_clear_misses(left);
      if (!left.front().is_flat()) refine_near(left.front());
      cut(left.front(), planes_are_inside);
    }
  }

  // So that a boundary cuts nothing far from its volume.
  void rule_out_clear_misses(std::span<const Boundary> boundaries) {
    rule_out([&](const Triangle& triangle) {
      const Vec3 a = vertex(triangle[0]), b = vertex(triangle[1]), c = vertex(triangle[2]);
      const double snap = std::max({snap_distance(a), snap_distance(b), snap_distance(c)});
      const auto misses = [&](const Boundary& boundary) { return boundary.least_distance(a, b, c) > snap; };
      return std::any_of(boundaries.begin(), boundaries.end(), misses);
    });
  }

  // Halves the triangles that a curved boundary passes through, until a straight cut is within the tolerance.
  void refine_near(const Boundary& boundary) {
    const double radius = boundary.radius();
    // A triangle with sides up to s and corners on a sphere dips into it by at most s² / 6r.
    const double longest_allowed = std::sqrt(6 * radius * std::min(0.9 * tolerance_, radius / 450));
    do {
      rule_out_clear_misses({&boundary, 1});
      for (const std::uint32_t piece : candidates_) {
        const Triangle& triangle = mesh_.all().triangles[piece];
        if (std::all_of(triangle.begin(), triangle.end(), [&](std::uint32_t v) { return side_of(v, boundary) <= 0; }))
          continue;
        std::array<double, 3> lengths{};
        double limit = longest_allowed;
        for (int side = 0; side < 3; ++side) {
          lengths[side] = length(boundary.radial(mesh_.edge_vector(triangle, side)));
          limit = std::max({limit, 0.75 * lengths[side], 8 * snap_distance(vertex(triangle[side]))});
        }
        for (int side = 0; side < 3; ++side) {
          if (lengths[side] > limit) plan_to_halve(triangle, side);
        }
      }
    } while (split_planned_edges());
  }

  void cut(const Boundary& boundary, bool planes_are_inside) {
    const std::size_t first_cut_vertex = mesh_.all().vertices.size();
    rule_out([&](const Triangle& triangle) {
      const std::array sides{side_of(triangle[0], boundary), side_of(triangle[1], boundary),
                             side_of(triangle[2], boundary)};
      for (int from = 0; from < 3; ++from) {
        for (int to = 0; to < 3; ++to) {
          if (sides[from] >= 0 || sides[to] <= 0) continue;
          const std::uint32_t inside = triangle[from], outside = triangle[to];
          mesh_.plan_split(inside, outside, boundary.crossing(vertex(inside), vertex(outside)));
        }
      }
      return !planes_are_inside && boundary.is_flat() && sides == std::array{0, 0, 0};
    });
    split_planned_edges();
    rule_out([&](const Triangle& triangle) {
      const auto is_outside = [&](std::uint32_t v) { return v < first_cut_vertex && side_of(v, boundary) > 0; };
      return std::any_of(triangle.begin(), triangle.end(), is_outside);
    });
  }

  SplittableMesh mesh_;
  Pieces candidates_;  // which may be inside the volume at hand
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
  for (const SectionPlane& plane : clips.sections) cutter.remove_inside(Boundary::plane(plane.point, -plane.normal));
  if (!clips.keep.empty()) cutter.keep_inside_any(clips.keep);
  cutter.remove_inside_each(clips.remove);
  return std::move(cutter).finish();
}

}  // namespace groundwork
