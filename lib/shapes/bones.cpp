#include "errors.h"
#include "misfit.h"
#include "primitives.h"
#include "subject.h"

namespace groundwork {
namespace {
using namespace shapes;

struct Share {
  std::vector<Vec3> points;
  float area = 0;
};

// A triangle between bones is divided at the middles of its edges, so that their shapes meet.
std::vector<Share> shares_of_bones(const Mesh& mesh, const Skeleton& skeleton) {
  std::vector<Share> shares(skeleton.bones.size() + 1);  // the last is what no bone moves
  const auto bone_of = [&](std::uint32_t vertex) {
    return skeleton.bone_of_vertex[vertex].value_or(skeleton.bones.size());
  };
  for (const Triangle& triangle : mesh.triangles) {
    const float area = length(area_normal(mesh, triangle)) / 2;
    for (const std::uint32_t vertex : triangle) {
      if (area == 0) break;
      Share& share = shares[bone_of(vertex)];
      share.area += area / 3;
      Vec3 sum;
      bool is_shared = false;
      for (const std::uint32_t other : triangle) {
        sum += mesh.vertices[other];
        is_shared |= bone_of(other) != bone_of(vertex);
        if (other == vertex || bone_of(other) != bone_of(vertex))
          share.points.push_back((mesh.vertices[vertex] + mesh.vertices[other]) / 2);
      }
      if (is_shared) share.points.push_back(sum / 3);
    }
  }
  return shares;
}

// The smallest share goes to the nearest bone above that has one, or failing that to the largest.
void reduce_to(std::size_t most, const Skeleton& skeleton, std::vector<Share>& shares) {
  const auto is_used = [](const Share& share) { return !share.points.empty(); };
  for (auto used = static_cast<std::size_t>(std::count_if(shares.begin(), shares.end(), is_used)); used > most;
       --used) {
    const auto smallest =
        std::ranges::min_element(shares, {}, [&](const Share& s) { return std::pair(!is_used(s), s.area); });
    const Share given = std::exchange(*smallest, {});
    auto taker = std::ranges::max_element(shares, {}, &Share::area);
    std::optional<std::size_t> bone = smallest - shares.begin();
    for (std::size_t steps = 0; steps < shares.size() && bone && *bone < skeleton.bones.size(); ++steps) {
      bone = skeleton.bones[*bone].parent;
      if (!bone || !is_used(shares[*bone])) continue;
      taker = shares.begin() + *bone;
      break;
    }
    taker->points.insert(taker->points.end(), given.points.begin(), given.points.end());
    taker->area += given.area;
  }
}

}  // namespace

FittedShapes fit_bones(const Model& model, double metres_per_unit, const ShapeSettings& settings) {
  validate(settings);
  if (settings.kind == ShapeKind::kDecompose || settings.kind == ShapeKind::kMesh)
    throw Error(ErrorKind::kUsage, "a bone gets one shape: a capsule, a hull, a box or a sphere");
  const Skeleton skeleton = model.skeleton();
  if (skeleton.bones.empty()) throw Error(ErrorKind::kBadInput, "has no skin, and so no bones");
  const auto unit_m = static_cast<float>(metres_per_unit);
  const Mesh posed = transformed(model.posed(model.geometry()), make_transform({}, {}, {unit_m, unit_m, unit_m}));
  const Subject subject(posed);
  const SignedDistanceField sdf = distance_field_of(subject);
  std::vector<Share> shares = shares_of_bones(transformed(posed, subject.to_original.inverse()), skeleton);
  reduce_to(settings.max_shapes.value_or(shares.size()), skeleton, shares);

  FittedShapes fitted;
  fitted.tolerance_m = subject.tolerance_of(settings);
  const auto shape_around = [&](std::span<const Vec3> points) -> ShapeGeometry {
    if (settings.kind == ShapeKind::kBox) return smallest_box(points, subject.thickness);
    if (settings.kind == ShapeKind::kSphere) return smallest_sphere(points, subject.thickness);
    if (settings.kind == ShapeKind::kCylinder) return smallest_cylinder(points, settings.hull, subject.thickness);
    if (settings.kind != ShapeKind::kHull) {
      const CapsuleShape capsule = smallest_capsule(points, subject.thickness);
      if (settings.kind == ShapeKind::kCapsule || misfit_of(capsule, sdf).worst_bulge <= fitted.tolerance_m)
        return capsule;
    }
    return solid_hull(points, settings.hull, subject.thickness);
  };
  for (std::size_t bone = 0; bone < shares.size(); ++bone) {
    if (!shares[bone].points.empty())
      fitted.shapes.push_back(
          {shape_around(shares[bone].points), bone < skeleton.bones.size() ? skeleton.bones[bone].name : ""});
  }
  measure_errors(fitted, sdf, sample_surface(subject.mesh, 8000));
  fitted = restored(std::move(fitted), subject.to_original);
  fitted.tolerance_m = settings.tolerance_m.value_or(fitted.tolerance_m);
  return fitted;
}

}  // namespace groundwork
