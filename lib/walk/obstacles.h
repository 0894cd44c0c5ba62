// What keeps the agent from the floor that it can't reach.
#pragma once

#include "islands.h"

namespace groundwork::walking {

// For each island that is not reached and is large enough to matter, in their order.
std::vector<UnreachableArea> explain_unreachable(const std::vector<Island>& islands,
                                                 const std::vector<bool>& is_reached, const Mesh& mesh,
                                                 const Agent& agent);

}  // namespace groundwork::walking
