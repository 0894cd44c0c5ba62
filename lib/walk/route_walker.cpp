#include "route_walker.h"

#include "character.h"
#include "tiles.h"

namespace groundwork::walking {
namespace {

constexpr int kMostSearchNodes = 65535;  // Detour's own limit
constexpr int kLongestPath = 16384;      // in polygons
constexpr float kSnapM = 1;

// In radii.
constexpr float kLookAhead = 0.6f, kArrival = 0.6f, kHeadway = 3;
// It is stuck after this many ticks without getting kHeadway from where it was: 6 seconds, at the default size.
constexpr int kPatienceTicks = 90;

Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }

}  // namespace

RouteWalker::RouteWalker(const dtNavMesh& navmesh, const CapsuleWorld& world, const Agent& agent)
    : world_(world), agent_(agent), path_(kLongestPath) {
  if (dtStatusFailed(query_.init(&navmesh, kMostSearchNodes)) || !corridor_.init(2 * kLongestPath))
    throw std::bad_alloc();
}

RouteWalker::Place RouteWalker::nearest_place(Vec3 position) const {
  const Vec3 reach{kSnapM, kSnapM, kSnapM};
  Place place;
  query_.findNearestPoly(floats(position), floats(reach), &filter_, &place.polygon, floats(place.position));
  return length(place.position - position) <= kSnapM ? place : Place{};
}

std::optional<float> RouteWalker::plan(const Place& from, const Place& to) {
  if (from.polygon == 0 || to.polygon == 0) return std::nullopt;
  int polygons = 0;
  query_.findPath(from.polygon, to.polygon, floats(from.position), floats(to.position), &filter_, path_.data(),
                  &polygons, kLongestPath);
  if (polygons == 0 || path_[polygons - 1] != to.polygon) return std::nullopt;
  corridor_.reset(from.polygon, floats(from.position));
  corridor_.setCorridor(floats(to.position), path_.data(), polygons);

  std::vector<Vec3> corners(polygons + 2);
  int count = 0;
  query_.findStraightPath(floats(from.position), floats(to.position), path_.data(), polygons, floats(corners[0]),
                          nullptr, nullptr, &count, corners.size());
  float total = 0;
  for (int i = 1; i < count; ++i) total += length(corners[i] - corners[i - 1]);
  return total;
}

Vec3 RouteWalker::point_ahead(float distance) {
  constexpr int kCorners = 4;
  std::array<Vec3, kCorners> corners;
  std::array<unsigned char, kCorners> flags{};
  std::array<dtPolyRef, kCorners> polygons{};
  const int count =
      corridor_.findCorners(floats(corners[0]), flags.data(), polygons.data(), kCorners, &query_, &filter_);
  Vec3 point = vec3_at(corridor_.getPos());
  for (int i = 0; i < count; ++i) {
    const float leg = length(level(corners[i] - point));
    if (leg > distance) return point + (corners[i] - point) * (distance / leg);
    distance -= leg;
    point = corners[i];
  }
  return point;
}

RouteResult RouteWalker::walk(const Route& route) {
  const Place from = nearest_place(route.from), to = nearest_place(route.to);
  const std::optional<float> planned_m = plan(from, to);
  if (!planned_m) return {RouteOutcome::kNoPath, route.from, 0};

  const float radius = agent_.radius_m, stride_m = Character::kStrideRadii * radius;
  Character character(world_, agent_, from.position);
  RouteResult result{RouteOutcome::kStuck, from.position, 0};
  Vec3 last_headway = character.foot();
  int ticks_left = static_cast<int>(4 * *planned_m / stride_m) + 3 * kPatienceTicks;
  for (int patience = kPatienceTicks; patience > 0 && ticks_left > 0; --patience, --ticks_left) {
    const Vec3 before = character.foot();
    character.tick(normalized(level(point_ahead(kLookAhead * radius) - before)) * stride_m);
    const Vec3 foot = character.foot();
    result.walked_m += length(level(foot - before));
    if (character.is_supported()) result.end = foot;

    corridor_.movePosition(floats(foot), &query_, &filter_);
    if (foot.y < corridor_.getPos()[1] - kFallDepthM) return {RouteOutcome::kFell, result.end, result.walked_m};
    const bool at_the_end = length(level(to.position - foot)) < kArrival * radius &&
                            std::abs(to.position.y - foot.y) < std::max(kFallDepthM, agent_.height_m / 3);
    if (at_the_end && character.is_supported()) return {RouteOutcome::kArrived, foot, result.walked_m};
    if (length(foot - last_headway) > kHeadway * radius) {
      last_headway = foot;
      patience = kPatienceTicks;
    }
  }
  return result;
}

}  // namespace groundwork::walking
