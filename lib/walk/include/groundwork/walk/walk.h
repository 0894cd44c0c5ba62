#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "groundwork/core/agent.h"
#include "groundwork/core/frame.h"
#include "groundwork/core/progress.h"
#include "groundwork/mesh/mesh.h"

// Whether a character can walk a mesh. Positions are in the mesh's stored coordinates.
// The same arguments give the same results for any number of threads.
namespace groundwork {

// Each end is taken to the navigation mesh, if that is within a metre.
struct Route {
  Vec3 from, to;
};

enum class RouteOutcome {
  kArrived,
  kFell,    // the capsule dropped kFallDepthM below the navigation mesh
  kStuck,   // it got no further
  kNoPath,  // the navigation mesh doesn't join the ends
};

inline constexpr float kFallDepthM = 0.5f;
inline constexpr float kShortestRouteM = 5;

struct RouteResult {
  RouteOutcome outcome = RouteOutcome::kNoPath;
  Vec3 end;  // where the capsule's foot last stood
  float walked_m = 0;
};

enum class ObstacleKind {
  kStep,         // its size is its height
  kGap,          // too narrow a way; its size is its width
  kLowCeiling,   // its size is the headroom
  kHole,         // its size is how far the floor is missing
  kSlope,        // its size is in degrees
  kRoughGround,  // nothing is over a limit by itself
  kWall,
  kDistance,  // no floor that can be reached is near
};

struct Obstacle {
  ObstacleKind kind = ObstacleKind::kDistance;
  Vec3 position;
  float size = 0;  // in metres, but for a slope
};

struct UnreachableArea {
  Vec3 position;
  double area_m2 = 0;
  Obstacle obstacle;  // on the way in that comes nearest to being open
};

// A stretch of edge over which a player leaves the world.
struct Escape {
  Vec3 position;  // the last ground underfoot, in its middle
  float width_m = 0;
  bool is_reachable = true;  // from the start
};

struct Exploration {
  std::optional<Vec3> start;  // on the navigation mesh; if empty, there is none near, and all else is empty too
  double reachable_m2 = 0;
  std::vector<UnreachableArea> unreachable;  // the largest first
  std::vector<Escape> escapes;               // the reachable ones first, and then the widest
};

// Where the agent's centre may go, according to Recast.
class NavigationMesh {
 public:
  // Throws kUsage for an impossible agent, and kBadInput for a mesh over 20 km wide or with more floor than fits.
  NavigationMesh(const Mesh& mesh, const Frame& frame, const Agent& agent = {}, const Progress& progress = {});

  Mesh surface() const;
  // The area of each connected part, largest first.
  std::vector<double> islands_m2() const;
  // The area of the islands that are wide enough for random routes.
  double routable_m2() const;

  // Ends spread evenly by area, joined, and at least kShortestRouteM apart. Fewer, or none, if there is no room.
  std::vector<Route> random_routes(std::size_t count, std::uint64_t seed) const;

  // Steers a Bullet capsule along each route. It stands on and collides with the triangles of `collision` alone,
  // which is usually the mesh that this was built from, and must be in the same frame.
  std::vector<RouteResult> walk(const Mesh& collision, const std::vector<Route>& routes,
                                const Progress& progress = {}) const;

  // What a player gets to from `start`, or without one from the largest island, who also runs and drops over edges.
  // With `try_doors`, escapes are also sought from the floors that lie at the same level behind a door or a pane.
  Exploration explore(const Mesh& collision, std::optional<Vec3> start = {}, bool try_doors = false) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

// Where several routes ended badly.
struct RouteTrouble {
  RouteOutcome outcome = RouteOutcome::kStuck;
  Vec3 position;
  std::size_t routes = 0;
};

// The former name. check.h has it too, so each keeps it in a namespace of its own.
inline namespace route_trouble {
using TroubleSpot = RouteTrouble;
}

// The ends of the routes that fell or stuck, grouped within `radius`. Falls come first, then the larger groups.
std::vector<RouteTrouble> trouble_spots(const std::vector<RouteResult>& results, float radius);

}  // namespace groundwork
