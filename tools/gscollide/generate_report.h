#pragma once

#include "common/console.h"
#include "groundwork/collide/generate.h"
#include "groundwork/splat/read.h"

namespace groundwork::cli {

// What a run achieved. It holds no times or paths, and travels in the output's header for cached runs to print.
Json report_of(const SplatScene& scene, const Collision& collision);

// Adds `seconds`: each stage, and `total`. Logs them with -v.
void add_seconds(const std::vector<StageTime>& stages, Json& json, Console& console);

// For people, from a report with `output`, `cached` and `seconds`.
std::string describe_report(const Json& json);

}  // namespace groundwork::cli
