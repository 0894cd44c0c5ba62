#pragma once

#include "generator.h"

namespace groundwork::jobs {

// What a run achieved. It holds no times or paths, and travels in the output's stamp for skipped runs to give back.
Json report_of(const Generated& collision, Origin origin);

// Adds `seconds`: each stage, and `total`. Logs them as details.
void add_seconds(const std::vector<StageTime>& stages, Json& json, Log& log);

// For people, from a report with `output`, `cached` and `seconds`. Warns of a doubtful up, scale or precision.
std::string describe_report(const Json& json, Log& log);

void warn_of_moved_spawn(const Json& json, const CollisionSettings& settings, Origin origin, Log& log);

}  // namespace groundwork::jobs
