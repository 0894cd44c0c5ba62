#pragma once

#include "common/command.h"
#include "groundwork/core/agent.h"

namespace groundwork::cli {

inline void add_agent_flags(Command& command, Agent& agent) {
  command.number("--agent-radius", "M", agent.radius_m, {0.05, 5}, "The radius of the character's capsule");
  command.number("--agent-height", "M", agent.height_m, {0.1, 20}, "The character's height");
  command.number("--step-height", "M", agent.step_height_m, {0, 5}, "The highest step that the character climbs");
  command.number("--max-slope", "DEGREES", agent.max_slope_degrees, {1, 89}, "The steepest slope that it walks");
}

}  // namespace groundwork::cli
