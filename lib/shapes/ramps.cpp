// Ramps over modelled stairs. The work is in a frame with z up.
#include <map>

#include "groundwork/core/frame.h"
#include "groundwork/core/groups.h"
#include "subject.h"

namespace groundwork {
namespace {

constexpr float kLevelCosine = 0.98f, kLeastSlope = 0.25f, kSteepestSlope = 1.5f;
constexpr float kStepSlack = 0.2f;  // by which steps may differ, as a share of one

struct Tread {
  std::vector<Vec3> points;
  Vec3 centre;
  float area = 0;

  // Along `way`, across it, and up.
  Box extents(Vec3 way) const {
    Box box;
    for (const Vec3 point : points) box.grow({dot(point, way), cross(way, point).z, point.z});
    return box;
  }
};

// From the lowest.
std::vector<Tread> treads_of(const Mesh& mesh) {
  std::vector<Triangle> level = mesh.triangles;
  std::erase_if(level, [&](const Triangle& face) { return normalized(area_normal(mesh, face)).z < kLevelCosine; });
  DisjointSets sets(mesh.vertices.size());
  for (const Triangle& triangle : level) {
    for (const std::uint32_t corner : triangle) sets.join(corner, triangle[0]);
  }
  std::map<std::uint32_t, Tread> by_root;
  for (const Triangle& triangle : level) {
    Tread& tread = by_root[sets.find(triangle[0])];
    const float area = length(area_normal(mesh, triangle)) / 6;
    for (const std::uint32_t corner : triangle) {
      tread.area += area;
      tread.centre += (tread.points.emplace_back(mesh.vertices[corner]) - tread.centre) * (area / tread.area);
    }
  }
  std::vector<Tread> treads;
  treads.reserve(by_root.size());
  for (auto& [root, tread] : by_root) treads.push_back(std::move(tread));
  std::ranges::stable_sort(treads, {}, [](const Tread& tread) { return tread.centre.z; });
  return treads;
}

struct Flight {
  Vec3 way;
  float run = 0, rise = 0;
  Box first;           // the extents of its lowest tread
  float top_nose = 0;  // along `way`
  float top_height = 0;
  std::vector<std::size_t> treads;
};

// The flight that begins with these two treads. Its last may be a landing of any size.
std::optional<Flight> flight_from(const std::vector<Tread>& treads, std::size_t first, std::size_t second) {
  const Vec3 step = treads[second].centre - treads[first].centre, level{step.x, step.y, 0};
  const float run = length(level), slack = kStepSlack * run;
  if (step.z <= kLeastSlope * run || step.z > kSteepestSlope * run) return std::nullopt;
  if (std::abs(treads[second].area - treads[first].area) > kStepSlack * treads[first].area) return std::nullopt;
  const Box box = treads[first].extents(level / run);
  // Bevels make a tread shallower than the run, and a nosing deeper. A stair is wider than one step is long.
  if (box.size().x < 0.5f * run || box.size().x > 1.6f * run || box.size().y < run) return std::nullopt;
  Flight flight{level / run, run, step.z, box, box.min.x, treads[first].centre.z, {first}};
  for (std::size_t next = second; next < treads.size(); ++next) {
    if (std::abs(treads[next].centre.z - flight.top_height - step.z) > kStepSlack * step.z) continue;
    const Box above = treads[next].extents(flight.way);
    if (std::abs(above.min.x - flight.top_nose - run) > slack || above.min.y > box.min.y + slack ||
        above.max.y < box.max.y - slack)
      continue;
    flight.top_nose = above.min.x;
    flight.top_height = treads[next].centre.z;
    flight.treads.push_back(next);
    if (above.size().x > 1.6f * run) break;
  }
  return flight.treads.size() >= 3 ? std::optional(flight) : std::nullopt;
}

// The ramp touches the noses, and so starts one run before the first.
void lay_ramp(const Flight& flight, Mesh& mesh) {
  const float foot = flight.first.min.x - flight.run, floor = flight.first.centre().z - flight.rise;
  const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const float across : {flight.first.min.y, flight.first.max.y}) {
    for (const auto& [along, height] : {std::pair{foot, floor},
                                        {flight.top_nose, flight.top_height},
                                        {flight.top_nose, flight.top_height - flight.rise},
                                        {flight.first.min.x, floor}})
      mesh.vertices.push_back(flight.way * along + cross({0, 0, 1}, flight.way) * across + Vec3{0, 0, height});
  }
  const float slope = (flight.top_height - floor) / (flight.top_nose - foot), slack = kStepSlack * flight.rise;
  const auto is_covered = [&](std::uint32_t vertex) {
    const Vec3 at = mesh.vertices[vertex];
    const float along = dot(at, flight.way), across = cross(flight.way, at).z;
    const float depth = floor + slope * (along - foot) - at.z;
    return depth > -slack && depth < flight.rise + slack && at.z > floor - slack && along < flight.top_nose + slack &&
           across > flight.first.min.y - slack && across < flight.first.max.y + slack;
  };
  std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return std::ranges::all_of(triangle, is_covered); });
  // Its top, its sides and the bottom of its foot. The rest lies in the stair.
  for (const auto& [a, b, c, d] : {std::array{0u, 1u, 5u, 4u}, {0u, 3u, 2u, 1u}, {4u, 5u, 6u, 7u}, {0u, 4u, 7u, 3u}})
    mesh.triangles.insert(mesh.triangles.end(), {{base + a, base + b, base + c}, {base + a, base + c, base + d}});
}

}  // namespace

Mesh with_ramps(const Mesh& original, Vec3 up) {
  const Transform upright = to_z_up_metres({normalized(up), 1});
  Mesh mesh = transformed(shapes::cleaned(original), upright);
  const std::vector<Tread> treads = treads_of(mesh);
  std::vector<bool> is_taken(treads.size());
  bool has_ramp = false;
  for (std::size_t first = 0; first < treads.size(); ++first) {
    const float highest = treads[first].centre.z + 2 * kSteepestSlope * std::sqrt(treads[first].area);
    for (std::size_t second = first + 1;
         second < treads.size() && treads[second].centre.z < highest && !is_taken[first]; ++second) {
      const std::optional<Flight> flight = is_taken[second] ? std::nullopt : flight_from(treads, first, second);
      if (!flight) continue;
      for (const std::size_t tread : flight->treads) is_taken[tread] = true;
      lay_ramp(*flight, mesh);
      has_ramp = true;
    }
  }
  return has_ramp ? transformed(std::move(mesh), upright.inverse()) : original;
}

}  // namespace groundwork
