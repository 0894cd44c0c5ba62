#pragma once

#include <cstdint>
#include <memory>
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
