#pragma once

#include "finish/nosings.h"

namespace groundwork::collide {

// Two or more nosings, from the lowest up.
using Flight = std::vector<Nosing>;

// The level distance from one nosing to the next, halfway across the width that they share.
float going_between(const Nosing& lower, const Nosing& upper);

// Chains the nosings that are each one tread and one riser from the last. Leaves out stairs that are so steep that the
// agent could climb their steps but not their ramp.
std::vector<Flight> find_flights(const std::vector<Nosing>& nosings, const Agent& agent);

}  // namespace groundwork::collide
