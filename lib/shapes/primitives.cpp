#include "primitives.h"

#include <Eigen/Eigenvalues>

#include "groundwork/convex/hull_builder.h"
#include "groundwork/core/components.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/require.h"

namespace groundwork::shapes {
namespace {

// Orientation and centre come from this many extreme points; the size then comes from all.
constexpr std::size_t kGuidePoints = 128;

Box extents_along(const std::array<Vec3, 3>& axes, std::span<const Vec3> points) {
  Box box;
  for (const Vec3 point : points) box.grow({dot(point, axes[0]), dot(point, axes[1]), dot(point, axes[2])});
  return box;
}

float farthest(std::span<const Vec3> points, Vec3 from, Vec3* which = nullptr) {
  float most = -1;
  for (const Vec3 point : points) {
    const float found = dot(point - from, point - from);
    if (found <= most) continue;
    most = found;
    if (which != nullptr) *which = point;
  }
  return std::sqrt(most);
}

// Of the smallest sphere: ever shorter steps towards the farthest point, unless `guess` is as good.
Vec3 centre_of(std::span<const Vec3> points, Vec3 guess) {
  Vec3 best = guess, centre = guess, far;
  float least = kInfinity;
  for (int step = 4; step < 400; ++step) {
    if (const float radius = farthest(points, centre, &far); radius < least) least = radius, best = centre;
    centre += (far - centre) / static_cast<float>(step);
  }
  return best;
}

// The shortest capsule of that radius on the line through `base` along `axis`.
CapsuleShape capsule_on(Vec3 base, Vec3 axis, float radius, std::span<const Vec3> points) {
  float low = kInfinity, high = -kInfinity;
  for (const Vec3 point : points) {
    const float along = dot(point - base, axis);
    const Vec3 aside = point - base - axis * along;
    const float cap = std::sqrt(std::max(0.f, radius * radius - dot(aside, aside)));
    low = std::min(low, along + cap);
    high = std::max(high, along - cap);
  }
  const float half = std::max((high - low) / 2, radius / 100);  // engines refuse a capsule without a middle
  return {base + axis * ((low + high) / 2 - half), base + axis * ((low + high) / 2 + half), radius};
}

float distance_from_line(std::span<const Vec3> points, Vec3 base, Vec3 axis) {
  float most = 0;
  for (const Vec3 point : points) most = std::max(most, length(cross(point - base, axis)));
  return most;
}

}  // namespace

std::array<Vec3, 3> principal_axes(std::span<const Vec3> points) {
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
  for (const Vec3 point : points) {
    const Eigen::Vector3d at(point.x - points[0].x, point.y - points[0].y, point.z - points[0].z);
    sum += at;
    moments += at * at.transpose();
  }
  Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
  solver.computeDirect(moments - sum * sum.transpose() / static_cast<double>(points.size()));
  const Eigen::Matrix3f vectors = solver.eigenvectors().cast<float>();
  const Vec3 most = normalized({vectors(0, 2), vectors(1, 2), vectors(2, 2)});
  const Vec3 middle = normalized(cross({vectors(0, 0), vectors(1, 0), vectors(2, 0)}, most));
  if (!(length(cross(most, middle)) > 0.99f)) return rotated_axes({});
  return {most, middle, cross(most, middle)};
}

std::vector<Vec3> extreme_points(std::span<const Vec3> points, float slack, std::size_t most) {
  thread_local HullBuilder builder;
  Mesh hull{{points.begin(), points.end()}, builder.build(points, slack, most)};
  if (hull.triangles.empty()) {
    // The hull of flat points and an apex has their outline for its base.
    const std::array<Vec3, 3> axes = principal_axes(points);
    const float size = largest(extents_along(axes, points).size());
    hull.vertices.push_back(points[0] + axes[2] * size);
    hull.triangles = builder.build(hull.vertices, slack, most);
    if (hull.triangles.empty()) {
      const auto [low, high] = std::ranges::minmax_element(points, {}, [&](Vec3 point) { return dot(point, axes[0]); });
      return {*low, *high};
    }
    for (Triangle& triangle : hull.triangles)
      std::replace(triangle.begin(), triangle.end(), static_cast<std::uint32_t>(points.size()),
                   std::min({triangle[0], triangle[1], triangle[2]}));
  }
  remove_unused_vertices(hull);
  return std::move(hull.vertices);
}

BoxShape box_along(const std::array<Vec3, 3>& axes, std::span<const Vec3> points, float thickness) {
  const Box box = extents_along(axes, points);
  const Vec3 middle = box.centre();
  return {axes[0] * middle.x + axes[1] * middle.y + axes[2] * middle.z,
          max(box.size(), {thickness, thickness, thickness}), quat_from_axes(axes)};
}

// One face of the box lies on a large face of the hull, and another along an edge of it, nearly always.
BoxShape smallest_box(std::span<const Vec3> points, float thickness) {
  const std::vector<Vec3> guides = extreme_points(points, 0, kGuidePoints);
  std::array<Vec3, 3> best;
  float least = kInfinity;
  const auto offer = [&](const std::array<Vec3, 3>& axes) {
    const Vec3 size = extents_along(axes, guides).size();
    const float volume = (size.x + thickness) * (size.y + thickness) * (size.z + thickness);
    if (volume < 0.9995f * least) least = volume, best = axes;  // the earlier, plainer axes win ties
  };
  offer(rotated_axes({}));
  const std::array<Vec3, 3> principal = principal_axes(guides);
  offer(principal);

  std::vector<Vec3> normals{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, principal[2], principal[0]};
  thread_local HullBuilder builder;
  const Mesh hull{guides, builder.build(guides)};
  std::vector<Vec3> faces = mapped(hull.triangles, [&](const Triangle& t) { return area_normal(hull, t); });
  std::stable_sort(faces.begin(), faces.end(), [](Vec3 a, Vec3 b) { return dot(a, a) > dot(b, b); });
  for (std::size_t i = 0; i < faces.size() && i < 24; ++i) normals.push_back(normalized(faces[i]));

  for (const Vec3 normal : normals) {
    if (length(normal) < 0.5f) continue;
    const Vec3 across = perpendicular(normal);
    // Gift-wraps the outline as seen along the normal.
    Vec3 at = *std::ranges::min_element(guides, {}, [&](Vec3 point) { return dot(point, across); });
    const Vec3 start = at;
    for (std::size_t edges = 0; edges < guides.size(); ++edges) {
      Vec3 edge, next = at;
      for (const Vec3 point : guides) {
        const Vec3 step = point - at - normal * dot(point - at, normal);
        if (dot(step, step) < 1e-10f) continue;
        if (edge == Vec3{} || dot(cross(edge, step), normal) < 0) edge = step, next = point;
      }
      if (edge == Vec3{}) break;
      const Vec3 side = normalized(cross(normal, edge));
      offer({cross(side, normal), side, normal});
      if (at = next; length(cross(at - start, normal)) < 1e-5f) break;
    }
  }
  return box_along(best, points, thickness);
}

SphereShape smallest_sphere(std::span<const Vec3> points, float thickness) {
  const Vec3 middle = extents_along(rotated_axes({}), points).centre();
  const Vec3 found = centre_of(extreme_points(points, 0, kGuidePoints), middle);
  const Vec3 centre = farthest(points, found) < farthest(points, middle) ? found : middle;
  return {centre, std::max(farthest(points, centre), thickness / 2)};
}

CapsuleShape smallest_capsule(std::span<const Vec3> points, float thickness) {
  const std::vector<Vec3> guides = extreme_points(points, 0, kGuidePoints);
  const BoxShape box = smallest_box(guides, thickness);
  Vec3 tip, other_tip;
  farthest(guides, box.centre, &tip);
  farthest(guides, tip, &other_tip);
  const std::array<Vec3, 3> box_axes = rotated_axes(box.rotation);
  CapsuleShape best;
  float least = kInfinity;
  for (const Vec3 axis :
       {box_axes[0], box_axes[1], box_axes[2], principal_axes(points)[0], normalized(other_tip - tip)}) {
    if (axis == Vec3{}) continue;
    std::vector<Vec3> flattened = guides;
    for (Vec3& point : flattened) point -= axis * dot(point - box.centre, axis);
    const Vec3 base = centre_of(flattened, box.centre);
    const float thinnest = std::max(distance_from_line(points, base, axis), thickness / 2);
    // A fatter capsule can be much shorter.
    for (const float fatness : {1.f, 1.002f, 1.02f, 1.06f, 1.12f, 1.2f}) {
      const CapsuleShape capsule = capsule_on(base, axis, thinnest * fatness, points);
      const float volume =
          capsule.radius * capsule.radius * (length(capsule.to - capsule.from) + capsule.radius * 4 / 3);
      if (volume < least) least = volume, best = capsule;
    }
  }
  return best;
}

HullShape smallest_cylinder(std::span<const Vec3> points, HullLimits limits, float thickness) {
  const std::vector<Vec3> guides = extreme_points(points, 0, kGuidePoints);
  const BoxShape box = smallest_box(guides, thickness);
  CylinderShape best;
  float least = kInfinity;
  for (const std::array<Vec3, 3>& axes : {rotated_axes(box.rotation), principal_axes(points)}) {
    for (const Vec3 axis : axes) {
      const std::vector<Vec3> flattened =
          mapped(guides, [&](Vec3 point) { return point - axis * dot(point - box.centre, axis); });
      const Vec3 base = centre_of(flattened, box.centre);
      const Box along = extents_along({axis, axis, axis}, points);
      const float radius = std::max(distance_from_line(points, base, axis), thickness / 2),
                  height = std::max(along.size().x, thickness);
      if (radius * radius * height >= 0.999f * least) continue;
      least = radius * radius * height;
      const Vec3 middle = base + axis * (along.centre().x - dot(base, axis));
      best = {middle - axis * (height / 2), middle + axis * (height / 2), radius};
    }
  }
  std::optional<HullShape> prism = make_prism(best, limits);
  require(prism.has_value(), "a cylinder needs a limit of at least 12 vertices and 20 planes");
  return *std::move(prism);
}

HullShape solid_hull(std::span<const Vec3> points, HullLimits limits, float thickness) {
  std::vector<Vec3> corners = extreme_points(points, 0);
  const BoxShape box = smallest_box(corners, 0);
  const std::array<Vec3, 3> axes = rotated_axes(box.rotation);
  for (int axis = 0; axis < 3; ++axis) {
    if (box.size[axis] >= thickness) continue;
    const Vec3 half = axes[axis] * (thickness / 2);
    std::vector<Vec3> doubled;
    for (const Vec3 corner : corners) {
      const Vec3 middle = corner - axes[axis] * dot(corner - box.centre, axes[axis]);
      doubled.insert(doubled.end(), {middle + half, middle - half});
    }
    corners = std::move(doubled);
  }
  if (std::optional<HullShape> hull = make_hull(corners, limits)) return *std::move(hull);
  return make_hull(mesh_of(box_along(axes, points, thickness)).vertices, limits).value();
}

}  // namespace groundwork::shapes
