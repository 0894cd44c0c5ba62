// <Name>.scan.json, in the format of schemas/scan.schema.json. Its paths are relative to it.
#pragma once

#include "scan.h"

namespace groundwork::jobs {

inline constexpr std::string_view kFogNames[] = {"pad", "flatten", "keep"};

Path settings_file_of(const Path& scan);

// The settings that are not at their defaults, and those that `given` names, under the keys of `file`. A given one that
// has no value is null.
Json chosen_settings(ScanSettings settings, const std::set<std::string>& given, const Path& file);

// Takes from `file` each setting that `chosen` lacks. Throws kBadInput.
void read_scan_file(const JsonValue& file, const Json& chosen, ScanSettings& settings);

// Puts `chosen` into the file, and keeps all else that it holds. Returns whether that changed it.
bool update_scan_file(const Path& file, const Json& chosen);

}  // namespace groundwork::jobs
