#pragma once

#include "schedule/partition.h"
#include "schedule/plan.h"

namespace groundwork::collide {

// Counts every splat, since a sample of a district is too thin to tell where its detail is. Sets the filter's box and
// what is left out, and returns the squares, with the bytes that their survey takes.
std::vector<Square> take_census(const Spool& spool, Decisions& shared);

}  // namespace groundwork::collide
