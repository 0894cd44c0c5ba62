#include "groundwork/check/evidence.h"

#include <tbb/parallel_for.h>

#include <numbers>
#include <set>

#include "floor_grid.h"
#include "groundwork/geometry/grid.h"

namespace groundwork::check {
namespace {

constexpr Vec3 kUp{0, 0, 1};
constexpr float kHighestCeilingM = 5, kWidestRoomM = 10;

float distance_to_surface(const TracedScene& scene, Vec3 from, Vec3 direction, float reach_m) {
  return scene.splats.depths({from, direction, reach_m}).depth_50;
}

Vec3 heading(float turns) {
  const float angle = 2 * std::numbers::pi_v<float> * turns;
  return {std::cos(angle), std::sin(angle), 0};
}

// The floor within a step of `near`, if the agent can stand on it in a room.
std::optional<Vec3> stand_indoors(const TracedScene& scene, Vec3 near, const Agent& agent) {
  constexpr int kHeadings = 8, kFewestWalls = 5;
  constexpr float kRiseM = kSameFloorM / 2;
  const float drop_m = distance_to_surface(scene, near + kUp * kRiseM, -kUp, 2 * kRiseM);
  if (drop_m == kInfinity) return std::nullopt;
  const Vec3 feet = near + kUp * (kRiseM - drop_m), knee = feet + kUp * kSameFloorM;
  const float ceiling_m = kSameFloorM + distance_to_surface(scene, knee, kUp, kHighestCeilingM);
  if (ceiling_m < agent.height_m || ceiling_m == kInfinity) return std::nullopt;
  int walls = 0;
  for (int i = 0; i < kHeadings; ++i) {
    const Vec3 direction = heading(static_cast<float>(i) / kHeadings);
    if (distance_to_surface(scene, knee, direction, agent.radius_m) < kInfinity) return std::nullopt;
    const float wall_m = distance_to_surface(scene, feet + kUp * (agent.height_m / 2), direction, kWidestRoomM);
    if (wall_m < agent.radius_m) return std::nullopt;
    walls += wall_m < kInfinity;
  }
  return walls >= kFewestWalls ? std::optional(feet) : std::nullopt;
}

std::vector<Vec3> stands_among(const TracedScene& scene, const std::vector<Vec3>& points, const Agent& agent) {
  std::vector<std::optional<Vec3>> found(points.size());
  tbb::parallel_for(std::size_t{0}, points.size(),
                    [&](std::size_t i) { found[i] = stand_indoors(scene, points[i], agent); });
  std::vector<Vec3> stands;
  for (const auto& feet : found) {
    if (feet) stands.push_back(*feet);
  }
  return stands;
}

// Tells which points lie near some of a set, to within about `side_m`.
class Vicinity {
 public:
  Vicinity(const TracedScene& scene, std::span<const Vec3> stored, float side_m) : side_m_(side_m) {
    for (const Vec3 point : stored) cubes_.insert(cube_of(scene.to_z_up.point(point)));
  }
  bool holds(Vec3 point) const {
    for (std::size_t i = 0; i < 27; ++i) {
      if (cubes_.contains(cube_of(point + (to_vec3(Extent{{3, 3, 3}}.at(i)) - all_axes(1)) * side_m_))) return true;
    }
    return false;
  }

 private:
  std::array<float, 3> cube_of(Vec3 point) const {
    return {std::floor(point.x / side_m_), std::floor(point.y / side_m_), std::floor(point.z / side_m_)};
  }

  float side_m_;
  std::set<std::array<float, 3>> cubes_;
};

}  // namespace

std::vector<Vec3> find_missed_rooms(const TracedScene& scene, std::span<const Vec3> known, const Agent& agent) {
  // Half a square metre. A table top, or a floor in a reflection, has a smaller share of the splats.
  constexpr std::size_t kFewestPoints = 50;
  constexpr float kLeastShareOfSplats = 0.008f;
  const Vicinity taken(scene, known, kSameFloorM);
  std::vector<Vec3> samples = scene.body_points;
  std::erase_if(samples, [&](Vec3 point) { return taken.holds(point); });
  const std::vector<Vec3> seeds = stands_among(scene, samples, agent);
  const float fewest_seeds = kLeastShareOfSplats * scene.body_points.size();
  if (seeds.size() < fewest_seeds) return {};

  const Transform to_stored = scene.to_z_up.inverse();
  std::vector<Vec3> missed;
  FloorGrid tried;
  for (const Vec3 seed : seeds) {
    if (!tried.add(seed)) continue;
    FloorGrid floor;
    for (std::vector<Vec3> front{seed}; !front.empty();) {
      std::vector<Vec3> next;
      for (const Vec3 point : front) {
        floor.add(point);
        for (const auto& [x, y] : neighbours_of(point)) {
          const Vec3 neighbour{x * kFloorStepM, y * kFloorStepM, point.z};
          if (tried.add(neighbour) && !taken.holds(neighbour)) next.push_back(neighbour);
        }
      }
      front = stands_among(scene, next, agent);
    }
    const auto is_on_floor = [&](Vec3 point) { return floor.find(column_of(point), point.z) >= 0; };
    if (floor.points().size() < kFewestPoints || std::count_if(seeds.begin(), seeds.end(), is_on_floor) < fewest_seeds)
      continue;
    for (const Vec3 point : floor.points()) missed.push_back(to_stored.point(point));
  }
  return missed;
}

std::size_t count_within_sight(const TracedScene& scene, std::span<const Vec3> standing_places,
                               std::span<const Vec3> sky) {
  if (sky.empty()) return 0;
  const Vicinity sight(scene, standing_places, kReachM * 2 / 3);
  return std::count_if(sky.begin(), sky.end(),
                       [&](Vec3 point) { return sight.holds(scene.to_z_up.point(point) - kUp * kEyeHeightM); });
}

}  // namespace groundwork::check
