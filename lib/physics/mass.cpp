#include "groundwork/physics/mass.h"

#include "groundwork/geometry/boxes.h"
#include "groundwork/mesh/repair.h"
#include "implicit_shape.h"
#include "moments.h"

namespace groundwork {
using namespace physics;
namespace {

constexpr double kWaterKgM3 = 1000;
constexpr double kColumnsInAll = 1e6;  // over all overlaps

struct Part {
  Moments moments;
  double density = 0;
  std::optional<ImplicitShape> solid;   // none for a mesh
  std::array<Vec3, 3> axes;             // along which its bounds are tight
  std::vector<const Part*> overlapped;  // those before it that it may overlap
};

ShapeGeometry with_volume(ShapeGeometry geometry) {
  const auto* shape = std::get_if<MeshShape>(&geometry);
  if (shape == nullptr) return geometry;
  const Box box = bounds(geometry);
  const double least_volume = 1e-9 * std::pow(length(box.size()), 3);
  const MeshDefects defects = count_defects(shape->mesh);
  if (defects.boundary_edges + defects.flipped_edges + defects.duplicate_triangles == 0 &&
      moments_of(geometry).volume > least_volume) {
    return geometry;
  }
  if (std::optional<HullShape> hull = make_hull(shape->mesh.vertices)) return std::move(*hull);
  return BoxShape{box.centre(), max(box.size(), Vec3{1, 1, 1} * (1e-3f * length(box.size()))), {}};
}

Part part_of(const ShapeGeometry& geometry, double density) {
  Part part{moments_of(geometry), density, {}, {}, {}};
  if (!std::holds_alternative<MeshShape>(geometry)) part.solid.emplace(geometry);
  const auto* box = std::get_if<BoxShape>(&geometry);
  part.axes = box != nullptr ? rotated_axes(box->rotation) : eigen_system(part.moments.spread()).axes;
  return part;
}

bool may_overlap(const ImplicitShape& a, const ImplicitShape& b) {
  if (intersection(a.bounds(), b.bounds()).empty()) return false;
  const auto parts = [](const ImplicitShape& one, const ImplicitShape& other) {
    return std::any_of(one.planes().begin(), one.planes().end(),
                       [&](const HullPlane& plane) { return -other.support(-plane.normal) >= plane.offset; });
  };
  return !parts(a, b) && !parts(b, a);
}

void cut_out(std::vector<Interval>& intervals, Interval hole) {
  for (std::size_t i = 0, count = intervals.size(); i < count && !hole.empty(); ++i) {
    const Interval after{std::max(intervals[i].from, hole.to), intervals[i].to};
    intervals[i].to = std::min(intervals[i].to, hole.from);
    if (!after.empty()) intervals.push_back(after);
  }
  std::erase_if(intervals, [](Interval interval) { return interval.empty(); });
}

// What `part` shares with its overlapped[index], and with none before that. It is summed in columns through the
// overlap's thinnest side, each of which is exact along its length.
Moments shared_with(const Part& part, std::size_t index, int side) {
  const Part& other = *part.overlapped[index];
  const auto& axes = part.moments.volume < other.moments.volume ? part.axes : other.axes;
  Box box;
  int along = 0;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = -std::min(part.solid->support(-axes[axis]), other.solid->support(-axes[axis]));
    box.max[axis] = std::min(part.solid->support(axes[axis]), other.solid->support(axes[axis]));
    if (box.size()[axis] < box.size()[along]) along = axis;
  }
  Moments sum;
  if (box.empty()) return sum;
  const int u = (along + 1) % 3, v = (along + 2) % 3;
  const Vec3 cell = box.size() / side;
  std::vector<Interval> intervals;
  for (int column = 0; column < side * side; ++column) {
    const int row = column / side;
    const Vec3 foot =
        axes[u] * (box.min[u] + (column % side + 0.5f) * cell[u]) + axes[v] * (box.min[v] + (row + 0.5f) * cell[v]);
    const Interval own = part.solid->crossing(foot, axes[along]);
    const Interval theirs = own.empty() ? own : other.solid->crossing(foot, axes[along]);
    intervals = {{std::max(own.from, theirs.from), std::min(own.to, theirs.to)}};
    if (intervals[0].empty()) continue;
    for (std::size_t earlier = 0; earlier < index && !intervals.empty(); ++earlier) {
      cut_out(intervals, part.overlapped[earlier]->solid->crossing(foot, axes[along]));
    }
    for (const auto [from, to] : intervals) {
      const double volume = (to - from) * cell[u] * cell[v];
      sum.add_point(foot + axes[along] * static_cast<float>((from + to) / 2), volume);
      sum.add_spread(axes[along], volume * (to - from) * (to - from) / 12);
    }
  }
  for (const int axis : {u, v}) sum.add_spread(axes[axis], sum.volume * cell[axis] * cell[axis] / 12);
  return sum;
}

// The parts' moments by volume and by mass.
std::pair<Moments, Moments> union_of(std::vector<Part> parts) {
  std::stable_sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) {
    return std::pair(a.density, a.moments.volume) > std::pair(b.density, b.moments.volume);
  });
  std::size_t overlaps = 0;
  for (Part& part : parts) {
    for (const Part* other = parts.data(); other != &part && part.solid; ++other) {
      if (other->solid && may_overlap(*part.solid, *other->solid)) part.overlapped.push_back(other);
    }
    overlaps += part.overlapped.size();
  }
  const int side = std::clamp(static_cast<int>(std::sqrt(kColumnsInAll / (overlaps + 1))), 8, 200);
  Moments by_volume, by_mass;
  for (const Part& part : parts) {
    Moments left = part.moments;
    for (std::size_t i = 0; i < part.overlapped.size(); ++i) left.add(shared_with(part, i, side), -1);
    // What is left of a covered part is the columns' error.
    if (left.volume < 1e-3 * part.moments.volume) continue;
    by_volume.add(left, 1);
    by_mass.add(left, part.density);
  }
  return {by_volume, by_mass};
}

}  // namespace

MassProperties mass_properties(const Body& body) {
  // Far from the origin, second moments would cancel.
  const Vec3 origin = bounds(body.shapes.front().geometry).centre();
  std::vector<Part> parts;
  bool has_density = false;
  for (std::size_t i = 0; i < body.shapes.size(); ++i) {
    const std::optional<float> density = material_of(body, i).density_kg_m3;
    has_density |= density.has_value();
    parts.push_back(part_of(with_volume(transformed(body.shapes[i].geometry, make_transform(-origin))),
                            density.value_or(kWaterKgM3)));
  }
  const auto [by_volume, by_mass] = union_of(std::move(parts));

  const BodyProperties& properties = body.properties;
  MassProperties result;
  result.mass_kg = properties.mass_kg ? *properties.mass_kg : has_density ? by_mass.volume : 1;
  result.volume_m3 = by_volume.volume;
  result.centre_m = origin + by_mass.centre() + properties.centre_of_mass_offset_m;
  const Matrix3 spread = by_mass.spread();
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      const double entry = i == j ? spread[(i + 1) % 3][(i + 1) % 3] + spread[(i + 2) % 3][(i + 2) % 3] : -spread[i][j];
      const double scale = std::sqrt(double{properties.inertia_scale[i]} * properties.inertia_scale[j]);
      result.inertia_kg_m2[i][j] = entry * scale * result.mass_kg / by_mass.volume + 0.0;
    }
  }
  const EigenSystem principal = eigen_system(result.inertia_kg_m2);
  result.principal_inertia_kg_m2 = principal.values;
  result.principal_axes = quat_from_axes(principal.axes);
  return result;
}

}  // namespace groundwork
