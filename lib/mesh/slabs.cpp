#include "groundwork/mesh/slabs.h"

#include <map>

#include "groundwork/mesh/vec3d.h"

namespace groundwork {
namespace {

constexpr double kBackingM = 0.02;  // a hull needs some thickness
constexpr double kGapDepthM = 0.2;  // bridging a square metre of gap is as bad as standing this proud of one
// A needle between two specks holds no air, but stops a player as if it were this thick.
constexpr double kNeedleAreaM2 = 0.25, kShortestNeedleM = 0.1;
constexpr double kGoodEnoughM3 = 1e-4;
constexpr double kOutlineToleranceM = 0.002;
constexpr std::size_t kMostFacesToSearch = 1024;

using Face = std::array<Vec3d, 3>;
using Faces = std::vector<Face>;

Vec3d area_normal(const Face& face) { return cross(face[1] - face[0], face[2] - face[0]); }

struct Point2 {
  double x, y;
};

double turn(Point2 a, Point2 b, Point2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// Andrew's monotone chain, counter-clockwise.
std::vector<Point2> convex_outline(std::vector<Point2> points) {
  std::sort(points.begin(), points.end(), [](Point2 a, Point2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); });
  std::vector<Point2> outline;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = outline.size();
    for (const Point2 point : points) {
      while (outline.size() >= start + 2 && turn(outline[outline.size() - 2], outline.back(), point) <= 0)
        outline.pop_back();
      outline.push_back(point);
    }
    outline.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return outline;
}

// The prism around some faces, along their mean normal.
struct Slab {
  Faces faces;
  std::array<Vec3d, 3> axes;  // two across it, and the normal
  std::vector<Point2> outline;
  double back = kInfinity, front = -kInfinity;
  double area = 0, offset_times_area = 0;
  double excess_m3 = 0;  // the free space that it fills

  explicit Slab(Faces covered) : faces(std::move(covered)) {
    Vec3d sum;
    for (const Face& face : faces) sum = sum + area_normal(face);
    const Vec3d normal = length(sum) > 0 ? normalized(sum) : Vec3d{0, 0, 1};
    const Vec3d across = normalized(cross(normal, Vec3d(perpendicular(normal.rounded()))));
    axes = {across, cross(normal, across), normal};
    std::vector<Point2> points;
    double depth_times_area = 0;
    for (const Face& face : faces) {
      const double face_area = length(area_normal(face)) / 2;
      area += face_area;
      for (const Vec3d corner : face) {
        points.push_back({dot(corner, axes[0]), dot(corner, axes[1])});
        back = std::min(back, dot(corner, normal));
        front = std::max(front, dot(corner, normal));
        depth_times_area += dot(corner, normal) * face_area / 3;
      }
    }
    outline = convex_outline(std::move(points));
    double outline_area = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) outline_area += turn(outline[0], outline[i - 1], outline[i]) / 2;
    offset_times_area = front * area - depth_times_area;
    excess_m3 = (front - back) * std::max(outline_area, area) + kGapDepthM * std::abs(outline_area - length(sum) / 2);
    excess_m3 += kNeedleAreaM2 * std::max(0.0, front - back - kShortestNeedleM);
  }
};

using Halves = std::array<Faces, 2>;

// Faces are cut, so that the halves of a flat convex patch are convex too.
Halves split_at_plane(const Faces& faces, Vec3d normal, double offset) {
  constexpr double kOnThePlaneM = 1e-4;
  Halves halves;
  for (const Face& face : faces) {
    std::array<double, 3> heights{};
    for (int i = 0; i < 3; ++i) {
      heights[i] = dot(face[i], normal) - offset;
      if (std::abs(heights[i]) < kOnThePlaneM) heights[i] = 0;
    }
    const auto [lowest, highest] = std::minmax({heights[0], heights[1], heights[2]});
    if (lowest >= 0 || highest <= 0) {
      halves[highest > 0].push_back(face);
      continue;
    }
    for (int half = 0; half < 2; ++half) {
      std::vector<Vec3d> ring;
      for (int i = 0, next = 1; i < 3; ++i, next = (i + 1) % 3) {
        if (heights[i] == 0 || (heights[i] > 0) == (half == 1)) ring.push_back(face[i]);
        if (heights[i] * heights[next] < 0)
          ring.push_back(face[i] + (face[next] - face[i]) * (heights[i] / (heights[i] - heights[next])));
      }
      for (std::size_t i = 2; i < ring.size(); ++i) halves[half].push_back({ring[0], ring[i - 1], ring[i]});
    }
  }
  return halves;
}

Halves split_by_facing(const Faces& faces, Vec3d direction, double least_cosine) {
  Halves halves;
  for (const Face& face : faces) halves[dot(normalized(area_normal(face)), direction) > least_cosine].push_back(face);
  return halves;
}

std::pair<double, double> extent_along(const Faces& faces, Vec3d direction) {
  double low = kInfinity, high = -kInfinity;
  for (const Face& face : faces) {
    for (const Vec3d corner : face) {
      low = std::min(low, dot(corner, direction));
      high = std::max(high, dot(corner, direction));
    }
  }
  return {low, high};
}

// The two slabs with the least excess among a few ways to split one; none if it cannot be split.
std::vector<Slab> best_split(const Slab& slab) {
  std::vector<Slab> best;
  const auto consider = [&best](Halves halves, double handicap) {
    if (halves[0].empty() || halves[1].empty()) return;
    std::vector<Slab> pair;
    for (Faces& half : halves) pair.emplace_back(std::move(half));
    const auto excess = [](const std::vector<Slab>& two) { return two[0].excess_m3 + two[1].excess_m3; };
    if (best.empty() || excess(pair) * handicap < excess(best)) best = std::move(pair);
  };
  const auto width = [&slab](Vec3d direction) {
    const auto [low, high] = extent_along(slab.faces, direction);
    return high - low;
  };
  const auto cut = [&slab](Vec3d direction, double share) {
    const auto [low, high] = extent_along(slab.faces, direction);
    return split_at_plane(slab.faces, direction, low + share * (high - low));
  };

  // Halving always makes headway in the end, so any other split has to be clearly better.
  constexpr double kHandicap = 1.02;
  consider(cut(*std::ranges::max_element(slab.axes, {}, width), 0.5), 1);
  if (slab.faces.size() > kMostFacesToSearch) return best;
  for (const Vec3d axis : slab.axes) consider(cut(axis, 0.5), kHandicap);
  const Face& largest = *std::ranges::max_element(slab.faces, {}, [](const Face& f) { return length(area_normal(f)); });
  const Vec3d facing = normalized(area_normal(largest));
  for (const double least_cosine : {0.95, 0.5, -0.3})
    consider(split_by_facing(slab.faces, facing, least_cosine), kHandicap);
  consider(split_at_plane(slab.faces, facing, dot(largest[0], facing) + kBackingM), kHandicap);
  // Along the edges of large faces lie the sides of doors and the corners of rooms.
  for (int side = 0; side < 3; ++side) {
    const Vec3d outward = normalized(cross(largest[(side + 1) % 3] - largest[side], facing));
    consider(split_at_plane(slab.faces, outward, dot(largest[side], outward)), kHandicap);
  }
  return best;
}

// Without corners so slight that rounding could turn them inward.
std::vector<Point2> without_slight_corners(std::vector<Point2> outline) {
  for (std::size_t i = 0; i < outline.size() && outline.size() >= 3;) {
    const Point2 before = outline[(i + outline.size() - 1) % outline.size()], after = outline[(i + 1) % outline.size()];
    if (turn(before, outline[i], after) > kOutlineToleranceM * std::hypot(after.x - before.x, after.y - before.y)) {
      ++i;
    } else {
      outline.erase(outline.begin() + i);
    }
  }
  return outline;
}

// Empty for a slab that is only a sliver.
Mesh prism_of(const Slab& slab, double metres_per_unit) {
  const std::vector<Point2> outline = without_slight_corners(slab.outline);
  const auto corners = static_cast<std::uint32_t>(outline.size());
  Mesh mesh;
  for (std::uint32_t i = 0; i < corners && corners >= 3; ++i) {
    for (const double depth : {std::min(slab.back, slab.front - kBackingM), slab.front}) {
      const Vec3d corner = slab.axes[0] * outline[i].x + slab.axes[1] * outline[i].y + slab.axes[2] * depth;
      mesh.vertices.push_back((corner * (1 / metres_per_unit)).rounded());
    }
    const std::uint32_t back = 2 * i, next = 2 * ((i + 1) % corners);
    mesh.triangles.push_back({back, next, next + 1});
    mesh.triangles.push_back({back, next + 1, back + 1});
    if (i < 2) continue;
    mesh.triangles.push_back({1, back - 1, back + 1});
    mesh.triangles.push_back({0, back, back - 2});
  }
  return mesh;
}

}  // namespace

Slabs cover_with_slabs(const Mesh& mesh, std::size_t most_pieces, double metres_per_unit) {
  Faces faces;
  for (const Triangle& triangle : mesh.triangles) {
    Face& face = faces.emplace_back();
    for (int i = 0; i < 3; ++i) face[i] = Vec3d(mesh.vertices[triangle[i]]) * metres_per_unit;
  }
  if (faces.empty()) return {};

  std::multimap<double, Slab, std::greater<>> worst_first;
  const auto add = [&worst_first](Slab slab) { worst_first.emplace(double{slab.excess_m3}, std::move(slab)); };
  add(Slab(std::move(faces)));
  while (worst_first.size() < most_pieces && worst_first.begin()->first > kGoodEnoughM3) {
    Slab slab = std::move(worst_first.extract(worst_first.begin()).mapped());
    std::vector<Slab> parts = best_split(slab);
    if (parts.empty()) worst_first.emplace(0, std::move(slab));
    for (Slab& part : parts) add(std::move(part));
  }

  Slabs slabs;
  double area = 0, offset_times_area = 0;
  for (const auto& [excess, slab] : worst_first) {
    Mesh prism = prism_of(slab, metres_per_unit);
    if (prism.triangles.empty()) continue;
    slabs.pieces.push_back(std::move(prism));
    area += slab.area;
    offset_times_area += slab.offset_times_area;
    slabs.worst_offset_m = std::max(slabs.worst_offset_m, static_cast<float>(slab.front - slab.back));
  }
  slabs.mean_offset_m = area > 0 ? static_cast<float>(offset_times_area / area) : 0;
  return slabs;
}

}  // namespace groundwork
