#include "simplify/foggy_walls.h"

#include "groundwork/geometry/boxes.h"
#include "groundwork/geometry/plane_grower.h"
#include "simplify/fog_fronts.h"

namespace groundwork::collide {
namespace {

// A narrow front must be square to the wall, or it may be the fog in a corner. A floor must lie at the wall's foot,
// or it may be a bed, and a ceiling or a narrow wall must reach its head, or it may be a shelf or a wardrobe.
bool meets(const FogFront& front, const FogFront& wall) {
  const float cosine = std::abs(dot(wall.plane.normal, front.plane.normal)), up = front.plane.normal.z;
  if (!overlap(wall.box, front.box) || cosine >= (front.is_wide ? kCosGround : kCosUpright)) return false;
  if (up > 0) return front.foot_m < wall.foot_m;
  return (up == 0 && front.is_wide) || front.head_m > wall.head_m - kDeepestFogM;
}

// Blank walls come in company, so less is asked of a front that meets half its own area of them. Any other floor
// is left to the usual search for planes, which takes more care of slopes and kerbs.
float least_foggy_share(const FogFront& front, std::span<const FogFront> fronts) {
  float around_m2 = 0;
  for (const FogFront& wall : fronts) {
    if (wall.plane.normal.z == 0 && wall.foggy_share >= kMostly && meets(front, wall)) around_m2 += wall.area_m2;
  }
  const float up = front.plane.normal.z;
  if (around_m2 > kMostly * front.area_m2) return up < 0 ? kPartly : kMostly;
  return up > 0 || !front.is_wide ? kInfinity : kLoneFoggyShare;
}

}  // namespace

FoggyWalls find_foggy_walls(const Simplifiable& surface) {
  const std::vector<FogFront> all = find_fog_fronts(surface);
  // Floors and ceilings go by the walls that are left.
  std::vector<FogFront> fronts = all;
  std::erase_if(fronts, [&](const FogFront& front) {
    return front.plane.normal.z == 0 && front.foggy_share < least_foggy_share(front, all);
  });
  FoggyWalls walls{{}, std::vector(surface.mesh.triangles.size(), kNoRegion)};
  for (const FogFront& front : fronts) {
    if (front.plane.normal.z != 0 && front.foggy_share < least_foggy_share(front, fronts)) continue;
    for (const std::uint32_t t : front.triangles) walls.of_triangle[t] = walls.planes.size();
    walls.planes.push_back(front.plane);
  }
  return walls;
}

}  // namespace groundwork::collide
