#include "route_walker.h"

#include "character.h"
#include "tiles.h"

namespace groundwork::walking {
namespace {

constexpr int kMostSearchNodes = 65535;  // Detour's own limit
constexpr int kLongestPath = 16384;      // in polygons
constexpr float kSnapM = 1;

// In radii.
constexpr float kLookAhead = 0.6f, kArrival = 0.6f, kHeadway = 4, kOffTheNavmesh = 0.2f;
constexpr float kBlockedShare = 0.1f;  // of a stride
// It is stuck after this many ticks without getting kHeadway from where it was: 8 seconds, at the default size.
constexpr int kPatienceTicks = 120;

Vec3 level(Vec3 v) { return {v.x, 0, v.z}; }

// What a player does on meeting a snag: a few strides to one side and then ahead; failing that, the other side, wider.
class Sidestep {
 public:
  bool is_under_way() const { return ticks_left_ > 0; }

  void start(Vec3 heading) {
    heading_ = heading;
    ticks_left_ = 2 * width(++tries_);
  }
  void stop() { ticks_left_ = 0; }
  void forget_tries() { tries_ = 0; }

  Vec3 next_heading() {
    const Vec3 side = Vec3{heading_.z, 0, -heading_.x} * (tries_ % 2 == 0 ? 1 : -1);
    return ticks_left_-- > width(tries_) ? normalized(side - heading_ * 0.3f) : heading_;
  }

 private:
  // In strides: 2, 2, 4, 4, 6, 6, and again.
  static int width(int tries) { return 2 + (tries - 1) % 6 / 2 * 2; }

  Vec3 heading_;
  int tries_ = 0, ticks_left_ = 0;
};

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
  Sidestep sidestep;
  Vec3 last_headway = character.foot(), last_stood = from.position;
  int ticks_left = static_cast<int>(4 * *planned_m / stride_m) + 3 * kPatienceTicks;
  for (int patience = kPatienceTicks; patience > 0 && ticks_left > 0; --patience, --ticks_left) {
    const Vec3 before = character.foot();
    const bool on_the_path = character.is_supported() && !sidestep.is_under_way();
    const Vec3 heading = sidestep.is_under_way() ? sidestep.next_heading()
                                                 : normalized(level(point_ahead(kLookAhead * radius) - before));
    character.tick(heading * stride_m);
    const Vec3 foot = character.foot();
    result.walked_m += length(level(foot - before));
    if (character.is_supported()) last_stood = foot;
    if (on_the_path) result.end = foot;

    corridor_.movePosition(floats(foot), &query_, &filter_);
    // Along a polygon's edge the corridor keeps its last height, which would make a way downstairs a fall.
    std::array<float, 3> closest{};
    query_.closestPointOnPoly(corridor_.getFirstPoly(), corridor_.getPos(), closest.data(), nullptr);
    const Vec3 on_navmesh = vec3_at(closest.data());
    if (foot.y < on_navmesh.y - kFallDepthM) return {RouteOutcome::kFell, last_stood, result.walked_m};
    const bool at_the_end = length(level(to.position - foot)) < kArrival * radius &&
                            std::abs(to.position.y - foot.y) < std::max(kFallDepthM, agent_.height_m / 3);
    if (at_the_end && character.is_supported()) return {RouteOutcome::kArrived, foot, result.walked_m};

    if (length(level(foot - on_navmesh)) > kOffTheNavmesh * radius) sidestep.stop();
    if (on_the_path && dot(foot - before, heading) < kBlockedShare * stride_m) sidestep.start(heading);
    if (on_the_path && length(foot - last_headway) > kHeadway * radius) {
      last_headway = foot;
      patience = kPatienceTicks;
      sidestep.forget_tries();
    }
  }
  return result;
}

}  // namespace groundwork::walking
