#pragma once

#include "groundwork/core/files.h"
#include "groundwork/jobs/gscollide.h"
#include "groundwork/physics/files.h"

namespace groundwork::jobs {

// Throws kBadInput for a fault in the file, and kUsage, about its key, for one in the text.
inline BodyProperties changed(BodyProperties properties, const BodyChanges& changes) {
  if (!changes.file.empty()) apply_body_json(InputFile(changes.file).bytes(), changes.file, properties);
  try {
    apply_body_json(changes.json, {}, properties);
  } catch (const Error& error) {
    const Error misuse(ErrorKind::kUsage, error.cause(), {}, error.position());
    throw error.position().empty() ? misuse : misuse.about({error.position()});
  }
  return properties;
}

}  // namespace groundwork::jobs
