#pragma once

#include "common/flags.h"
#include "groundwork/jobs/gscollide.h"

namespace groundwork::cli {

// --known-length, --cameras and --no-settings.
void add_scan_flags(Command& command, jobs::ScanOptions& scan);
// --as.
void add_kind_flag(Command& command, std::optional<SceneKind>& kind, jobs::ScanOptions& scan);
// What shapes a scan's collision, from --voxel to the agent's size.
void add_collision_flags(Command& command, CollisionSettings& settings);

// view and publish.
void add_web_commands(Program& program);
// generate, info, check, preview, clip and walk.
void add_scan_commands(Program& program);
void add_align_command(Program& program);
// shapes, probe, drop and responses.
void add_body_commands(Program& program);

// --body, and the flags for channels and presets; with `every_property`, all the others too.
void add_body_flags(Command& command, jobs::BodyChanges& body, bool every_property);

}  // namespace groundwork::cli
