#pragma once

#include "common/flags.h"
#include "groundwork/jobs/gscollide.h"

namespace groundwork::cli {

// --known-length, --cameras and --no-settings.
void add_scan_flags(Command& command, jobs::ScanOptions& scan);

// generate, info, check, preview, clip and walk.
void add_scan_commands(Program& program);
// shapes, probe, drop and responses.
void add_body_commands(Program& program);

// --body, and the flags for channels and presets; with `every_property`, all the others too.
void add_body_flags(Command& command, jobs::BodyChanges& body, bool every_property);

}  // namespace groundwork::cli
