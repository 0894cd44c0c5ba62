// What rays through the splats say of the floors and the sky that a mesh was made with. None of it shares code
// or rules with lib/collide, so that a mistake there need not be repeated here. Points are in stored coordinates.
#pragma once

#include <span>
#include <vector>

#include "groundwork/core/agent.h"
#include "groundwork/rays/traced_scene.h"

namespace groundwork::check {

// Points, 10 cm apart, on the floors of rooms that have none of the `known` standing places. A room has a ceiling and
// walls, and its floor is as dense with splats as only a floor that the scanner walked on is.
std::vector<Vec3> find_missed_rooms(const TracedScene& scene, std::span<const Vec3> known, const Agent& agent);

// How many of `sky` a sightline from some standing place could reach.
std::size_t count_within_sight(const TracedScene& scene, std::span<const Vec3> standing_places,
                               std::span<const Vec3> sky);

}  // namespace groundwork::check
