#pragma once

#include "groundwork/jobs/job.h"

namespace groundwork::cli {

// One suite, with the report's cases; a report without any is one case. `command` is such as "gscollide check", and
// `subject` is what it was given. Throws kResource.
void write_junit(const std::filesystem::path& path, const std::string& command, const std::string& subject,
                 const jobs::Report& report);

// Throws kCheckFailed, unless `overwrite_edited` is set, if the path holds anything but such a report as it was
// written.
void claim_junit(const std::filesystem::path& path, bool overwrite_edited);

}  // namespace groundwork::cli
